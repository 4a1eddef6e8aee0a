//! What `acc` and `omp` have in common: clauses that are found by name on any op, addresses, and atomics.

pub(crate) mod atomics;

use hashbrown::HashSet;
use mlirs::dialects::llvm;
use mlirs::text::{OpParser, OpPrinter, ParsedArguments};
use mlirs::{Attribute, Op, OpView, Result, Type, Value, Values};

/// Implements `Verify` or `VerifyRegions` for each op by its checks, in the order in which they run.
macro_rules! checks {
    ($hook:ident::$method:ident { $($view:ident => [$($check:expr),+ $(,)?],)+ }) => {$(
        impl mlirs::$hook for $view<'_> {
            fn $method(self) -> mlirs::Result {
                let checks: &[fn(mlirs::Op<'_>) -> mlirs::Result] = &[$($check),+];
                checks.iter().try_for_each(|check| check(*self))
            }
        }
    )+};
}

/// Implements `SymbolUserOpInterface` for each op by its checks.
macro_rules! symbol_checks {
    ($($view:ident => [$($check:expr),+ $(,)?],)+) => {$(
        impl<'a> mlirs::SymbolUserOpInterface<'a> for $view<'a> {
            fn verify_symbol_uses(&self, symbols: &mut mlirs::SymbolTableCollection) -> mlirs::Result {
                $($check(**self, symbols)?;)+
                Ok(())
            }
        }
    )+};
}

pub(crate) use {checks, symbol_checks};

/// The operands of the group `name`; none if the op has no such clause.
pub(crate) fn operands<'a>(op: Op<'a>, name: &str) -> Values<'a> {
    match op.name().operand_group_index(name) {
        Some(index) => op.operand_group(index),
        None => op.operands().slice(0..0),
    }
}

pub(crate) fn has_operands(op: Op<'_>, name: &str) -> bool {
    !operands(op, name).is_empty()
}

/// The items of an array attribute; none if it is absent.
pub(crate) fn items(array: Option<Attribute>) -> &'static [Attribute] {
    array.and_then(Attribute::as_array).unwrap_or_default()
}

/// The numbers of a dense array attribute; none if it is absent.
pub(crate) fn numbers(array: Option<Attribute>) -> Vec<i64> {
    array.and_then(Attribute::as_dense_array).map_or_else(Vec::new, |array| array.integers().collect())
}

pub(crate) fn has_repeats(mut values: Values<'_>) -> bool {
    let mut seen = HashSet::new();
    values.any(|value| !seen.insert(value.id()))
}

pub(crate) fn is_result_of<'a, T: OpView<'a>>(value: Value<'a>) -> bool {
    value.defining_op().is_some_and(Op::is::<T>)
}

/// Fails unless `holds`, with a message that starts with the op's name.
pub(crate) fn require(op: Op<'_>, holds: bool, message: impl std::fmt::Display) -> Result {
    if holds { Ok(()) } else { Err(op.error(message)) }
}

/// Fails unless `holds`, with a message that does not name the op.
pub(crate) fn require_at(op: Op<'_>, holds: bool, message: impl std::fmt::Display) -> Result {
    if holds { Ok(()) } else { Err(op.location().error(message.to_string())) }
}

/// Whether a type that need not declare `PointerLikeType` is one in both dialects.
pub(crate) fn is_common_address(ty: Type) -> bool {
    ty.is::<llvm::PointerType>() || (ty.is_memref() && ty.shape().is_some())
}

/// What a pointer-like type points to, if it says.
pub(crate) fn pointee(ty: Type) -> Option<Type> {
    let Some(instance) = ty.instance() else { return ty.element_type() };
    let mut types = instance.parameters().iter().filter_map(|parameter| parameter.as_type());
    let first = types.next()?;
    types.next().is_none().then_some(first)
}

/// Reads `%value : type` into the group at `index`, whose types are the next argument.
pub(crate) fn parse_typed(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>, index: usize) -> Result {
    arguments.push_operand(index, p.operand()?);
    p.expect(":")?;
    arguments.push_type(index + 1, p.ty()?);
    Ok(())
}

pub(crate) fn print_typed(p: &mut OpPrinter<'_>, value: Value<'_>) {
    p.operand(value);
    p.text(" : ");
    p.ty(value.ty());
}

/// Writes `%a, %b : i32, i64`.
pub(crate) fn print_typed_list(p: &mut OpPrinter<'_>, values: Values<'_>) {
    p.operands(values);
    p.text(" : ");
    p.types(values.types());
}

/// Reads one or more items with commas between them.
pub(crate) fn parse_each<'s>(p: &mut OpParser<'s>, mut item: impl FnMut(&mut OpParser<'s>) -> Result) -> Result {
    item(p)?;
    while p.eat(",") {
        item(p)?;
    }
    Ok(())
}

/// Reads an attribute that `fits`.
pub(crate) fn attribute_of_kind(p: &mut OpParser<'_>, fits: impl FnOnce(Attribute) -> bool) -> Result<Attribute> {
    let mark = p.mark();
    let attribute = p.attribute()?;
    if fits(attribute) { Ok(attribute) } else { Err(p.error_at(mark, "invalid kind of attribute specified")) }
}

pub(crate) fn is_symbol_reference(attribute: Attribute) -> bool {
    matches!(attribute.kind(), mlirs::AttrKind::SymbolRef { .. })
}

/// Reads exactly `count` operands.
pub(crate) fn parse_operands(p: &mut OpParser<'_>, count: usize) -> Result<Vec<mlirs::text::Operand>> {
    let operands = p.operands()?;
    mlirs::support::syntax::exactly(p, count, operands)
}
