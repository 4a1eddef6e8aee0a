//! Lowering one op at a time, on tensors whose sizes may be known only when the program runs.

mod site;
mod size;
mod tensor;

use mlirs::dialects::quant::Storage;
use mlirs::pass::{Conversion, ConversionRewriter, ConversionTarget, PatternResult, TypeConverter};
use mlirs::{Module, OpId, OpName, Result, SharedBuilder, Type, ValueId};
pub(crate) use site::Site;
pub(crate) use size::{Size, mixed, numbers};
pub(crate) use tensor::{Tensor, clamped, convert, generate, identity};

use crate::common::signless;

/// Builds what replaces the results of an op.
pub(crate) type Rule = for<'b> fn(&Site<'b>) -> Result<Vec<ValueId>>;

/// A list of [`Rule`]s, by the views of their ops.
macro_rules! rules {
    ($($($view:ident)|+ => $rule:expr,)*) => {
        vec![$($(($view::op_name(), $rule as $crate::sized::Rule),)+)*]
    };
}
pub(crate) use rules;

/// `ty` with signless integers for elements that are quantized or unsigned.
pub(crate) fn stored(ty: Type) -> Type {
    let element = ty.element_type_or_self();
    let plain = signless(Storage::of(element).map_or(element, |storage| storage.ty));
    if ty.is_shaped() { ty.with_element_type(plain).unwrap_or(ty) } else { plain }
}

/// A conversion in which the ops that have a rule are illegal.
pub(crate) fn conversion(rules: Vec<(OpName, Rule)>, convert_type: fn(Type) -> Type) -> Conversion<'static> {
    let mut types = TypeConverter::new();
    types.add_rule(move |_, ty| Some(convert_type(ty)).filter(|_| ty.as_function().is_none()));
    let mut conversion = Conversion::new(ConversionTarget::new(), types);
    for (name, rule) in rules {
        conversion.target_mut().illegal(&[name.as_str()]);
        conversion.add_for(name, move |rewriter, op| apply(rewriter, op, rule));
    }
    conversion
}

/// Lowers the ops inside `root` that have a rule. Casts stand where quantized or unsigned tensors meet other ops.
pub(crate) fn lower(module: &mut Module, root: OpId, rules: Vec<(OpName, Rule)>) -> Result {
    conversion(rules, stored).apply_partial(module, root)
}

fn apply(rewriter: &mut ConversionRewriter<'_>, op: OpId, rule: Rule) -> PatternResult {
    let operands = rewriter.converted_operands(op);
    let result_types = rewriter.op(op).results().types().map(|ty| rewriter.converted_type(ty)).collect();
    let builder = SharedBuilder::new(&mut *rewriter);
    let site = Site::new(&builder, op, operands, result_types);
    let results = site.fitted(&rule(&site)?)?;
    drop(site);
    rewriter.replace_op(op, &results);
    Ok(())
}
