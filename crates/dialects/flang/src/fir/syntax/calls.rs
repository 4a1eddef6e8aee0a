//! `fir.call`.

use mlirs::text::{CustomOpSyntax, Delimiter, OpParser, OpPrinter};
use mlirs::{Attribute, CallOpInterface, Callee, Definition, OpState, Result, Type};

use super::super::{CallOp, FortranProcedureFlagsEnumAttr};
use super::symbol_reference;
use mlirs::dialects::arith::FastMathFlagsAttr;

/// Reads `keyword<flags>` into the property `name`, if it is next.
fn parse_flags(p: &mut OpParser<'_>, state: &mut OpState, keyword: &str, name: &str, kind: Definition) -> Result {
    if p.eat(keyword) {
        state.set_attribute(name, p.stripped_attribute(kind)?);
    }
    Ok(())
}

fn print_flags(p: &mut OpPrinter<'_>, keyword: &str, flags: Option<Attribute>) {
    if let Some(flags) = flags {
        p.text(keyword);
        p.stripped_attribute(flags);
    }
}

/// `@callee(%arguments) proc_attrs<…> fastmath<…> {attributes} : signature`, or the same with `%callee`.
impl CustomOpSyntax for CallOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let callee = p.optional_operand()?;
        if callee.is_none() {
            state.set_attribute("callee", symbol_reference(p)?);
        }
        let arguments = p.operand_list(Delimiter::Paren)?;
        parse_flags(p, state, "proc_attrs", "procedure_attrs", FortranProcedureFlagsEnumAttr::definition())?;
        parse_flags(p, state, "fastmath", "fastmath", FastMathFlagsAttr::definition())?;
        p.attr_dict(state)?;
        p.expect(":")?;
        let signature = p.call_signature()?;
        signature.store_attributes(state);
        let (inputs, results) = (signature.argument_types(), signature.result_types());
        if let Some(callee) = callee {
            p.resolve_all_as(state, &[callee], Type::function(&inputs, &results))?;
        }
        state.result_types.extend(results);
        p.resolve_all(state, &arguments, &inputs)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        match self.callable_for_callee() {
            Callee::Symbol(reference) => p.attribute(reference),
            Callee::Value(function) => p.operand(function),
        }
        p.text("(");
        p.operands(self.arg_operands());
        p.text(")");
        let is_set = |flags: &Attribute| flags.downcast::<FastMathFlagsAttr>().is_some_and(|it| !it.value().is_empty());
        let has_flags = self.procedure_attrs().is_some_and(|flags| !flags.is_empty());
        print_flags(p, " proc_attrs", self.procedure_attrs_attr().filter(|_| has_flags));
        print_flags(p, " fastmath", self.fastmath_attr().filter(is_set));
        p.attr_dict(*self, &["callee", "fastmath", "procedure_attrs", "arg_attrs", "res_attrs"]);
        p.text(" : ");
        p.call_signature(*self, self.arg_operands().types());
    }
}
