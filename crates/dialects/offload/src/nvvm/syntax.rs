//! The syntax of the `mma` ops: `A[…] B[…] C[…]`, further lists, and one type for each matrix.

use mlirs::dialects::llvm::StructType;
use mlirs::support::syntax::{SEGMENTS, exactly};
use mlirs::text::{CustomOpSyntax, Delimiter, OpParser, OpPrinter};
use mlirs::{Attribute, Op, OpState, Result, Type};

use super::{MMATypes, MMATypesAttr, MmaBlockScaleOp, MmaOp, MmaSpBlockScaleOp, MmaSpOp};

const MATRICES: [&str; 3] = ["A", "B", "C"];
pub(super) const FACTOR_TYPES: [&str; 2] = ["multiplicandAPtxType", "multiplicandBPtxType"];

/// A keyword, and the types of the operands in the brackets after it.
type List = (&'static str, &'static [Type]);

const METADATA: List = ("sparseMetadata", &[Type::I32]);
const SELECTOR: List = ("selector", &[Type::I32]);
const SCALE_A: List = ("scaleA", &[Type::I32, Type::I16, Type::I16]);
const SCALE_B: List = ("scaleB", &[Type::I32, Type::I16, Type::I16]);

pub(super) fn half_pair() -> Type {
    Type::vector(&[2], Type::F16).expect("two halves make a vector")
}

/// The elements that a register of this type holds, if the type tells.
pub(super) fn held_elements(mut register: Type, is_sum: bool) -> Option<MMATypes> {
    // One level is all that a result has, and a struct may hold itself.
    if let Some(registers) = register.downcast::<StructType>() {
        register = *registers.fields().first()?;
    }
    match register {
        _ if register == Type::F64 => Some(MMATypes::F64),
        _ if register == Type::F16 || register == half_pair() => Some(MMATypes::F16),
        _ if register == Type::F32 => Some(if is_sum { MMATypes::F32 } else { MMATypes::Tf32 }),
        _ => (is_sum && register.is_integer()).then_some(MMATypes::S32),
    }
}

fn implied_factor_type(register: Type) -> Option<Attribute> {
    Some(MMATypesAttr::get(held_elements(register, false)?).into())
}

fn parse_product(p: &mut OpParser<'_>, state: &mut OpState, lists: &[List]) -> Result {
    let mut matrices = Vec::new();
    for keyword in MATRICES {
        p.expect(keyword)?;
        matrices.push(if p.is_at("[") { p.operand_list(Delimiter::Square)? } else { Vec::new() });
    }
    let mut others = Vec::new();
    for (keyword, types) in lists {
        p.expect(keyword)?;
        let operands = p.operand_list(Delimiter::Square)?;
        others.push((exactly(p, types.len(), operands)?, *types));
    }
    p.attr_dict(state)?;
    p.expect(":")?;
    p.expect("(")?;
    let types = p.types()?;
    p.expect(")")?;
    if types.len() != MATRICES.len() {
        let message = match lists.contains(&SCALE_A) {
            true => "expected exactly 3 types".into(),
            false => format!("expected one type for each operand segment but got {} types", types.len()),
        };
        return Err(p.error_at(p.name_mark(), message));
    }
    for (operands, &ty) in matrices.iter().zip(&types) {
        p.resolve_all_as(state, operands, ty)?;
    }
    let mut segments: Vec<usize> = matrices.iter().map(Vec::len).collect();
    for (operands, types) in others {
        p.resolve_all(state, &operands, types)?;
        segments.extend(operands.iter().map(|_| 1));
    }
    state.set_operand_segments(&segments);
    p.expect("->")?;
    state.result_types.push(p.ty()?);
    for (name, &register) in FACTOR_TYPES.into_iter().zip(&types) {
        let Some(ty) = state.attribute(name).or_else(|| implied_factor_type(register)) else {
            let message = format!("attribute {name} is not provided explicitly and cannot be inferred");
            return Err(p.error_at(p.name_mark(), message));
        };
        state.set_attribute(name, ty);
    }
    Ok(())
}

/// `closing` ends the list of each matrix.
fn print_product(p: &mut OpPrinter<'_>, op: Op<'_>, lists: &[List], closing: &str) {
    let mut count = 0;
    for (group, keyword) in MATRICES.into_iter().enumerate() {
        write!(p, " {keyword}[");
        p.operands(op.operand_group(group));
        p.text(closing);
        count += op.operand_group(group).len();
    }
    for (keyword, types) in lists {
        write!(p, " {keyword}[");
        p.operands(op.operands().slice(count..count + types.len()));
        p.text("]");
        count += types.len();
    }
    let registers = [0, 1, 2].map(|group| op.operand_group(group).types().next().unwrap_or(Type::I32));
    let mut elided = vec![SEGMENTS];
    for (name, register) in FACTOR_TYPES.into_iter().zip(registers) {
        if op.attribute(name) == implied_factor_type(register) {
            elided.push(name);
        }
    }
    p.attr_dict(op, &elided);
    p.text(" : (");
    p.types(registers);
    p.text(") -> ");
    p.types(op.results().types());
}

macro_rules! products {
    ($($view:ident: $lists:expr, $closing:literal;)*) => {$(
        impl CustomOpSyntax for $view<'_> {
            fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
                parse_product(p, state, &$lists)
            }

            fn print(self, p: &mut OpPrinter<'_>) {
                print_product(p, *self, &$lists, $closing);
            }
        }
    )*};
}

products! {
    MmaOp: [], "] ";
    MmaSpOp: [METADATA, SELECTOR], "]";
    MmaBlockScaleOp: [SCALE_A, SCALE_B], "]";
}

/// It has no form with unordered metadata, so its text need not say so.
impl CustomOpSyntax for MmaSpBlockScaleOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse_product(p, state, &[METADATA, SELECTOR, SCALE_A, SCALE_B])?;
        state.set_attribute("orderedMetadata", state.attribute("orderedMetadata").unwrap_or(Attribute::UNIT));
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_product(p, *self, &[METADATA, SELECTOR, SCALE_A, SCALE_B], "]");
    }
}
