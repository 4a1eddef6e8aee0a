//! Constants, comparisons, and the directives of ops on values.

use mlirs::text::{
    CustomOpSyntax, Delimiter, OpDirective, OpParser, OpPrinter, ParsedArguments, Parser, PrintedArguments,
};
use mlirs::{AttrKind, Attribute, NamedAttribute, OpState, Result, Type};

use super::super::{
    CharacterType, CmpcOp, CustomRangeSubscriptDirective, InsertOnRangeOp, PackArrayConstraintsDirective, StringLitOp,
    TypeDescOp, TypeDescType,
};
use super::{colon_type, integer_attribute};
use mlirs::dialects::arith::CmpFPredicate;

/// `"text"(4) : !fir.char<1,4>`. The size, not the written type, decides the length.
impl CustomOpSyntax for StringLitOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (start, content) = (p.mark(), p.attribute()?);
        let name = match content.kind() {
            AttrKind::String { .. } => "value",
            AttrKind::Dense(_) | AttrKind::Array(_) => "xlist",
            _ => return Err(p.error_at(start, "found an invalid constant")),
        };
        state.set_attribute(name, content);
        p.expect("(")?;
        let size = integer_attribute(p)?;
        state.set_attribute("size", size);
        p.expect(")")?;
        let start = p.mark();
        let written: CharacterType =
            colon_type(p)?.downcast().ok_or_else(|| p.error_at(start, "must have character type"))?;
        state.result_types.push(CharacterType::get(written.f_kind(), size.as_i64().unwrap_or_default()).into());
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.separated(self.attribute("value").or(self.attribute("xlist")), |p, content| p.attribute(content));
        write!(p, "({}) : ", self.attribute("size").and_then(Attribute::as_i64).unwrap_or_default());
        p.ty(self.result(0).ty());
    }
}

impl CustomOpSyntax for TypeDescOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let ty = p.ty()?;
        state.set_attribute("in_type", ty);
        state.result_types.push(TypeDescType::get(ty).into());
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.separated(self.in_type_attr(), |p, ty| p.attribute(ty));
        p.attr_dict(*self, &["in_type"]);
    }
}

/// `"oeq", %a, %b {attributes} : type`.
impl CustomOpSyntax for CmpcOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let predicate = p.optional_string().and_then(|name| name.as_str().parse::<CmpFPredicate>().ok());
        let predicate =
            predicate.ok_or_else(|| p.error_at(p.name_mark(), "expected string comparison predicate attribute"))?;
        p.expect(",")?;
        let operands = p.operands()?;
        p.attr_dict(state)?;
        state.set_attribute("predicate", Attribute::integer(Type::I64, predicate.value() as i64));
        let ty = colon_type(p)?;
        state.result_types.push(Type::I1);
        p.resolve_all(state, &operands, &[ty, ty])
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        write!(p, " \"{}\", ", self.predicate().map_or("", CmpFPredicate::as_str));
        p.operands(self.operands());
        p.attr_dict(*self, &["predicate"]);
        p.text(" : ");
        p.ty(self.lhs().ty());
    }
}

fn parse_indices(p: &mut Parser<'_>, keyword: &str) -> Result<Vec<i64>> {
    let mut indices = Vec::new();
    p.expect(keyword)?;
    p.list(Delimiter::Paren, |p| p.integer().map(|index| indices.push(index)))?;
    Ok(indices)
}

/// `from (0, 0) to (9, 4)`.
impl OpDirective for CustomRangeSubscriptDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let start = p.mark();
        let (first, last) = (parse_indices(p, "from")?, parse_indices(p, "to")?);
        if first.len() != last.len() {
            return Err(p.error_at(start, "has uneven number of values in ranges"));
        }
        let bounds = first.into_iter().zip(last).flat_map(<[i64; 2]>::from);
        let bounds: Vec<_> = bounds.map(|bound| Attribute::integer(Type::INDEX, bound)).collect();
        let ty = Type::tensor(&[bounds.len() as i64], Type::INDEX, None)?;
        arguments.set_attribute(0, Attribute::dense(p.context(), ty, &bounds)?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let bounds = arguments.attribute(0).map(InsertOnRangeOp::bounds).unwrap_or_default();
        for (end, opening) in ["from (", ") to ("].into_iter().enumerate() {
            p.text(opening);
            p.separated(bounds.iter().skip(end).step_by(2), |p, &bound| p.integer(bound));
        }
        p.text(")");
    }
}

/// The directive's arguments, in order.
const LIMITS: [&str; 3] = ["max_size", "max_element_size", "min_stride"];

/// `{max_size = 100 : ui64}`.
impl OpDirective for PackArrayConstraintsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let start = p.mark();
        for entry in p.optional_dictionary()?.entries() {
            let index = LIMITS.iter().position(|&name| entry.name == name);
            let index = index.ok_or_else(|| p.error_at(start, format!("unknown constraint '{}'", entry.name)))?;
            arguments.set_attribute(index, entry.value);
        }
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let entry = |(index, name)| Some(NamedAttribute::new(name, arguments.attribute(index)?));
        p.entries(LIMITS.into_iter().enumerate().filter_map(entry), " {");
    }
}
