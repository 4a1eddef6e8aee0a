//! Maps, and memory on a device.

use mlirs::support::syntax::SEGMENTS;
use mlirs::text::{CustomOpSyntax, Delimiter, OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};
use mlirs::{Attribute, Diagnostic, OpState, Result, Type, nearest_name};

use super::super::{
    ClauseMapFlags as Flags, ClauseMapFlagsAttr, MapFlagsDirective, MemberPathsDirective, TargetAllocMemOp,
};
use crate::accomp::{items, parse_each, print_typed, print_typed_list};

/// The words of `map_clauses`, in the order in which they are printed.
fn map_words() -> [(&'static str, Flags); 21] {
    [
        ("always", Flags::ALWAYS),
        ("implicit", Flags::IMPLICIT),
        ("ompx_hold", Flags::OMPX_HOLD),
        ("close", Flags::CLOSE),
        ("present", Flags::PRESENT),
        ("tofrom", Flags::TO | Flags::FROM),
        ("from", Flags::FROM),
        ("to", Flags::TO),
        ("delete", Flags::DEL),
        ("return_param", Flags::RETURN_PARAM),
        ("storage", Flags::STORAGE),
        ("private", Flags::PRIV),
        ("literal", Flags::LITERAL),
        ("attach", Flags::ATTACH),
        ("attach_always", Flags::ATTACH_ALWAYS),
        ("attach_none", Flags::ATTACH_NONE),
        ("attach_auto", Flags::ATTACH_AUTO),
        ("ref_ptr", Flags::REF_PTR),
        ("ref_ptee", Flags::REF_PTEE),
        ("ref_ptr_ptee", Flags::REF_PTR_PTEE),
        ("is_device_ptr", Flags::IS_DEVICE_PTR),
    ]
}

/// The flags of a word. As in MLIR, one that is not known, such as a vendor's, has none; but a slip of the pen must not
/// quietly keep data from moving.
fn flags_of(word: &str) -> Result<Flags> {
    if let Some((_, flags)) = map_words().into_iter().find(|&(known, _)| known == word) {
        return Ok(flags);
    }
    match nearest_name(word, map_words().map(|(known, _)| known)) {
        Some(meant) => {
            Err(Diagnostic::error(format!("invalid clause value: '{word}'"))
                .with_help(format!("did you mean '{meant}'?")))
        }
        None => Ok(Flags::empty()),
    }
}

impl OpDirective for MapFlagsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut flags = Flags::empty();
        parse_each(p, |p| {
            let mark = p.mark();
            let word = p.keyword()?;
            flags |= p.locate(mark, flags_of(word))?;
            Ok(())
        })?;
        arguments.set_attribute(0, ClauseMapFlagsAttr::get(flags));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let Some(flags) = arguments.attribute(0).and_then(Attribute::downcast::<ClauseMapFlagsAttr>) else { return };
        let mut left = flags.value();
        if left == Flags::empty() {
            return p.text("none");
        }
        let words = map_words().into_iter().filter(|&(_, flag)| {
            let is_set = left.contains(flag);
            if is_set {
                left -= flag;
            }
            is_set
        });
        p.separated(words, |p, (word, _)| p.text(word));
    }
}

/// `[0, 1], [2]`
impl OpDirective for MemberPathsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut paths = Vec::new();
        parse_each(p, |p| {
            let mut path = Vec::new();
            p.list(Delimiter::Square, |p| p.integer().map(|field| path.push(Attribute::integer(Type::I64, field))))?;
            paths.push(Attribute::array(&path));
            Ok(())
        })?;
        arguments.set_attribute(0, Attribute::array(&paths));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.separated(items(arguments.attribute(0)), |p, &path| {
            p.text("[");
            p.separated(items(Some(path)), |p, &field| p.attribute_without_type(field));
            p.text("]");
        });
    }
}

impl CustomOpSyntax for TargetAllocMemOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let device = p.operand()?;
        p.expect(":")?;
        let device_type = p.ty()?;
        p.resolve_all_as(state, &[device], device_type)?;
        p.expect(",")?;
        state.set_attribute("in_type", p.ty()?);
        let mut lengths = Vec::new();
        if p.eat("(") {
            lengths = p.operands()?;
            p.expect(":")?;
            let types = p.types()?;
            p.expect(")")?;
            p.resolve_all(state, &lengths, &types)?;
        }
        let extents = if p.eat(",") { p.operands()? } else { Vec::new() };
        p.resolve_all_as(state, &extents, Type::INDEX)?;
        state.set_operand_segments(&[1, lengths.len(), extents.len()]);
        state.result_types.push(Type::I64);
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        print_typed(p, self.device());
        p.text(", ");
        p.ty(self.in_type());
        if !self.typeparams().is_empty() {
            p.text("(");
            print_typed_list(p, self.typeparams());
            p.text(")");
        }
        for extent in self.shape() {
            p.text(", ");
            p.operand(extent);
        }
        p.attr_dict(*self, &["in_type", SEGMENTS]);
    }
}
