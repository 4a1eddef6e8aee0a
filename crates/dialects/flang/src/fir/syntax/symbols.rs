//! Globals, and the entries of globals and of dispatch tables.

use mlirs::text::{CustomOpSyntax, OpParser, OpPrinter, RegionStyle};
use mlirs::{AttrKind, Name, Op, OpState, Result};

use super::super::{DTEntryOp, FirEndOp, GlobalLenOp, GlobalOp};
use super::{colon_type, integer_attribute, parse_flag, symbol_reference};

const LINKAGES: [&str; 5] = ["common", "internal", "linkonce", "linkonce_odr", "weak"];
const QUALIFIERS: [&str; 2] = ["constant", "target"];

/// `linkage @name(value) {attributes} constant target : type {initializer}`.
impl CustomOpSyntax for GlobalOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        if let Some(linkage) = p.peek_keyword() {
            if !LINKAGES.contains(&linkage) {
                return Err(p.error(format!("expected a linkage, one of: {}", LINKAGES.join(", "))));
            }
            state.set_attribute("linkName", Name::new(p.keyword()?));
        }
        let reference = symbol_reference(p)?;
        state.set_attribute("symref", reference);
        if let AttrKind::SymbolRef { root, .. } = *reference.kind() {
            state.set_attribute("sym_name", root);
        }
        let has_value = p.eat("(");
        if has_value {
            state.set_attribute("initVal", p.attribute()?);
            p.expect(")")?;
        }
        p.attr_dict(state)?;
        for qualifier in QUALIFIERS {
            parse_flag(p, state, qualifier, qualifier);
        }
        state.set_attribute("type", colon_type(p)?);
        state.regions.push(if has_value { p.empty_region() } else { p.optional_region(&[])? });
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        if let Some(linkage) = self.link_name() {
            write!(p, " {linkage}");
        }
        p.text(" ");
        p.attribute(self.symref());
        if let Some(value) = self.init_val() {
            p.text("(");
            p.attribute(value);
            p.text(")");
        }
        p.attr_dict(*self, &["sym_name", "symref", "type", "constant", "target", "linkName", "initVal"]);
        for qualifier in QUALIFIERS.into_iter().filter(|name| self.attribute(name).is_some()) {
            write!(p, " {qualifier}");
        }
        p.text(" : ");
        p.ty(self.type_());
        if self.region().ops().next().is_some_and(|first| !first.is::<FirEndOp<'_>>()) {
            p.text(" ");
            p.region(self.region(), RegionStyle::new().without_arguments());
        }
    }
}

/// Writes `"name", value`: the first two properties.
fn print_entry(p: &mut OpPrinter<'_>, op: Op<'_>, properties: [&str; 2]) {
    p.text(" ");
    p.separated(properties.into_iter().filter_map(|name| op.attribute(name)), |p, value| p.attribute(value));
}

impl CustomOpSyntax for GlobalLenOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        state.set_attribute("lenparam", p.keyword_or_string()?);
        p.expect(",")?;
        state.set_attribute("intval", integer_attribute(p)?);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_entry(p, *self, ["lenparam", "intval"]);
    }
}

impl CustomOpSyntax for DTEntryOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        state.set_attribute("method", p.keyword_or_string()?);
        p.expect(",")?;
        state.set_attribute("proc", symbol_reference(p)?);
        parse_flag(p, state, "deferred", "deferred");
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_entry(p, *self, ["method", "proc"]);
        if self.deferred() {
            p.text(" deferred");
        }
    }
}
