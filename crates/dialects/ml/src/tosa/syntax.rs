//! The syntax of control flow, of variables, and of the ops whose enums are bare keywords.

use mlirs::text::{CustomOpSyntax, OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments, RegionStyle};
use mlirs::{Attribute, DYNAMIC, NamedAttribute, Op, OpState, Result, Type, Values};

use super::*;
use crate::elements::MAX_LIST_LENGTH;

/// The value of the enum attribute `name` that `keyword` spells, if `name` is one that is written so.
fn enum_attribute(name: &str, keyword: &str) -> Option<Option<Attribute>> {
    Some(match name {
        "nan_mode" => keyword.parse().ok().map(|case| NanPropagationModeAttr::get(case).into()),
        "rounding_mode" => keyword.parse().ok().map(|case| RoundingModeAttr::get(case).into()),
        "mode" => keyword.parse().ok().map(|case| ResizeModeAttr::get(case).into()),
        "block_size" => keyword.parse().ok().map(|case| BlockSizeAttr::get(case).into()),
        _ => return None,
    })
}

fn enum_keyword(entry: NamedAttribute) -> Option<&'static str> {
    let value = entry.value;
    match entry.name.as_str() {
        "nan_mode" => Some(value.downcast::<NanPropagationModeAttr>()?.value().as_str()),
        "rounding_mode" => Some(value.downcast::<RoundingModeAttr>()?.value().as_str()),
        "mode" => Some(value.downcast::<ResizeModeAttr>()?.value().as_str()),
        "block_size" => Some(value.downcast::<BlockSizeAttr>()?.value().as_str()),
        _ => None,
    }
}

fn parse_entry(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let (mark, name) = (p.mark(), p.keyword_or_string()?);
    if name.as_bytes().is_empty() {
        return Err(p.error_at(mark, "expected valid attribute name"));
    }
    if state.attribute(name.as_str()).is_some() {
        return Err(p.error_at(mark, format!("attribute '{name}' occurs more than once in the attribute list")));
    }
    p.expect("=")?;
    // Files in the wild give the long form of this one a type, which says nothing.
    if name == "block_size" && p.eat("#tosa.block_size") {
        state.set_attribute(name, p.stripped_attribute(BlockSizeAttr::definition())?);
        return if p.eat(":") { p.ty().map(drop) } else { Ok(()) };
    }
    let keyword = p.peek_keyword().unwrap_or_default();
    let value = match enum_attribute(name.as_str(), keyword) {
        Some(Some(case)) => p.keyword().map(|_| case)?,
        Some(None) if keyword.starts_with(char::is_uppercase) => {
            let what = if name == "mode" { "resize mode" } else { name.as_str() };
            return Err(p.error(format!("invalid {what} value: {keyword}")));
        }
        _ => p.attribute()?,
    };
    state.set_attribute(name, value);
    Ok(())
}

fn parse_with_keywords(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let operands = p.operands()?;
    if p.eat("{") {
        while !p.eat("}") {
            parse_entry(p, state)?;
            p.eat(",");
        }
    }
    p.expect(":")?;
    let (inputs, outputs) = p.function_type()?;
    state.result_types.extend_from_slice(outputs);
    p.resolve_all(state, &operands, inputs)
}

fn print_with_keywords(op: Op<'_>, p: &mut OpPrinter<'_>) {
    p.text(" ");
    p.operands(op.operands());
    let is_default = |entry: &NamedAttribute| enum_keyword(*entry) == Some(NanPropagationMode::Propagate.as_str());
    let mut entries: Vec<NamedAttribute> = op.inherent_attributes().filter(|entry| !is_default(entry)).collect();
    entries.extend(op.discardable_attributes().entries());
    entries.sort_by_key(|entry| entry.name.as_bytes());
    if !entries.is_empty() {
        p.text(" {");
        p.separated(entries, |p, entry| {
            p.keyword_or_string(entry.name.as_bytes());
            p.text(" = ");
            match enum_keyword(entry) {
                Some(keyword) => p.text(keyword),
                None => p.attribute(entry.value),
            }
        });
        p.text("}");
    }
    p.text(" : ");
    p.functional_type(op.operands().types(), op.results().types());
}

macro_rules! keyword_syntax {
    ($($view:ident)*) => {$(
        impl CustomOpSyntax for $view<'_> {
            fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
                parse_with_keywords(p, state)
            }

            fn print(self, p: &mut OpPrinter<'_>) {
                print_with_keywords(*self, p);
            }
        }
    )*};
}

keyword_syntax! {
    ApplyScaleOp ArgMaxOp CastFromBlockScaledOp CastToBlockScaledOp ClampOp MatmulTBlockScaledOp MaxPool2dOp MaximumOp
    MinimumOp ReduceMaxOp ReduceMinOp RescaleOp ResizeOp
}

fn print_assignments(p: &mut OpPrinter<'_>, arguments: Values<'_>, operands: Values<'_>) {
    if operands.is_empty() {
        return;
    }
    p.text(" (");
    for (index, (argument, operand)) in arguments.zip(operands).enumerate() {
        p.text(if index == 0 { "" } else { ", " });
        p.operand(argument);
        p.text(" = ");
        p.operand(operand);
    }
    p.text(")");
}

/// The function type of a list of `count` assignments.
fn assigned_types(p: &mut OpParser<'_>, count: usize) -> Result<(&'static [Type], &'static [Type])> {
    let (mark, (inputs, outputs)) = (p.mark(), p.function_type()?);
    if inputs.len() != count {
        let message = format!("expected as many input types as operands (expected {count} got {})", inputs.len());
        return Err(p.error_at(mark, message));
    }
    Ok((inputs, outputs))
}

impl CustomOpSyntax for IfOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let condition = p.operand()?;
        let assigned = if p.is_at("(") { Some(p.assignments()?.1) } else { None };
        if !p.eat(":") {
            return Err(p.missing("expected type for condition operand"));
        }
        let ty = p.ty()?;
        p.resolve_all(state, &[condition], &[ty])?;
        match assigned {
            Some(operands) => {
                let (inputs, outputs) = assigned_types(p, operands.len())?;
                state.result_types.extend_from_slice(outputs);
                p.resolve_all(state, &operands, inputs)?;
            }
            None => state.result_types.extend(p.optional_arrow_types()?),
        }
        state.regions.push(p.region(&[])?);
        state.regions.push(if p.eat("else") { p.region(&[])? } else { p.empty_region() });
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.operand(self.condition());
        print_assignments(p, self.then_graph().arguments(), self.input_list());
        p.text(" : ");
        p.ty(self.condition().ty());
        if !self.input_list().is_empty() {
            p.text(" (");
            p.types(self.input_list().types());
            p.text(")");
        }
        p.text(" -> ");
        p.result_types(self.results().types());
        p.text(" ");
        p.region(self.then_graph(), RegionStyle::new());
        p.text(" else ");
        p.region(self.else_graph(), RegionStyle::new());
        p.attr_dict(*self, &[]);
    }
}

impl CustomOpSyntax for WhileOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (arguments, operands) = if p.is_at("(") { p.assignments()? } else { Default::default() };
        p.expect(":")?;
        let (inputs, outputs) = assigned_types(p, operands.len())?;
        state.result_types.extend_from_slice(outputs);
        p.resolve_all(state, &operands, inputs)?;
        let arguments: Vec<_> =
            arguments.into_iter().zip(inputs).map(|(argument, &ty)| argument.with_type(ty)).collect();
        state.regions.push(p.region(&arguments)?);
        p.expect("do")?;
        state.regions.push(p.region(&[])?);
        p.attr_dict_with_keyword(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_assignments(p, self.cond_graph().arguments(), self.input_list());
        p.text(" : ");
        p.functional_type(self.input_list().types(), self.results().types());
        p.text(" ");
        p.region(self.cond_graph(), RegionStyle::new().without_arguments());
        p.text(" do ");
        p.region(self.body_graph(), RegionStyle::new());
        p.attr_dict_with_keyword(*self, &[]);
    }
}

impl VariableOp<'_> {
    /// The type of the tensor that it holds, if its attributes make one.
    pub fn tensor_type(self) -> Option<Type> {
        let sizes = self.var_shape().as_dense().filter(|sizes| sizes.len() <= MAX_LIST_LENGTH)?;
        let size = |size: Attribute| size.as_i64().map(|size| if size == -1 { DYNAMIC } else { size });
        Type::tensor(&sizes.values().map(size).collect::<Option<Vec<_>>>()?, self.type_(), None).ok()
    }
}

impl OpDirective for VariableTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let ty = if p.eat("=") {
            let value = p.attribute()?;
            arguments.set_attribute(2, value);
            value.ty().ok_or_else(|| p.error("expected Typed attr"))?
        } else {
            if !p.eat(":") {
                return Err(p.missing("expected type after colon"));
            }
            p.ty()?
        };
        let element = ty.element_type().ok_or_else(|| p.error("expected shaped type"))?;
        let shape = ty.shape().ok_or_else(|| p.error("expected ranked type"))?;
        let sizes: Vec<i64> = shape.iter().map(|&size| if size == DYNAMIC { -1 } else { size }).collect();
        arguments.set_attribute(0, super::fold::index_list(p.context(), &sizes)?);
        arguments.set_attribute(1, element);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        match arguments.attribute(2) {
            Some(value) => {
                p.text("= ");
                p.attribute(value);
            }
            None => {
                p.text(": ");
                p.types(VariableOp(arguments.op()).tensor_type());
            }
        }
    }
}
