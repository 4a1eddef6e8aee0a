//! One of each kind of part, parameter and hook.

use mlirs::prelude::*;
use mlirs::text::*;
use mlirs::{Dialect, InferTypeOpInterface, Inference, Param, Result, Verify, VerifyRegions};

include!(concat!(env!("OUT_DIR"), "/demo.rs"));

fn attach(_: Dialect) {
    PercentAttr::definition().attach_attribute_alias(|_| Some("share".into()));
}

impl HasSize for BufferType {
    fn size(&self) -> Option<i64> {
        mlirs::element_count(self.shape())?.checked_mul(i64::from(self.element_type().bit_width()?) / 8)
    }
}

impl Named for TagAttr {
    fn label(&self) -> Name {
        self.text()
    }
}

impl NodeType {
    /// The type of what follows the node, once that is set.
    pub fn next(self) -> Option<Type> {
        self.mutable_part().get()?[0].as_type()
    }

    /// Sets the type of what follows the node, unless it is set to another.
    pub fn set_next(self, next: Type) -> Result {
        self.mutable_part().set(&[Param::Type(next)]).map_err(|_| Diagnostic::error("the node is set already"))
    }
}

impl CustomSyntax for NodeType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let node = Self::get(p.context(), p.string()?);
        if p.eat(",") {
            node.set_next(p.inside(*node, Parser::ty)?)?;
        }
        p.expect(">").map(|()| node)
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        p.string(self.name());
        if let Some(next) = self.next().filter(|_| !p.is_inside(*self)) {
            p.text(", ");
            p.inside(*self, |p| p.ty(next));
        }
        p.text(">");
    }
}

impl Verify for PercentAttr {
    fn verify(self) -> Result {
        if self.value() <= 100 { Ok(()) } else { Err(Diagnostic::error("more than the whole")) }
    }
}

impl ParamDirective for TenthsDirective {
    fn parse(p: &mut Parser<'_>, values: &mut [ParamValue]) -> Result {
        values[0] = ParamValue::Single(Param::Int(i64::from(p.integer::<u8>()?) * 10));
        Ok(())
    }

    fn print(p: &mut Printer<'_>, values: &[Param<'_>]) {
        p.integer(values[0].as_int().unwrap_or_default() / 10);
    }
}

impl OpDirective for PlusDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        arguments.push_operand(0, p.operand()?);
        p.expect("plus")?;
        arguments.push_operand(1, p.operand()?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.operands(arguments.values(0));
        p.text(" plus ");
        p.operands(arguments.values(1));
    }
}

impl<'a> crate::costs::Cost<'a> for AddOp<'a> {
    fn cycles(&self, lanes: u32) -> u64 {
        2 * u64::from(lanes)
    }

    fn collect_inputs(&self, inputs: &mut Vec<Value<'a>>) {
        inputs.extend([self.lhs(), self.rhs()]);
    }
}

impl InferTypeOpInterface for PackOp<'_> {
    fn infer_return_types(op: Inference<'_>) -> Result<Vec<Type>> {
        Ok(vec![Type::tuple(op.operand_types())])
    }
}

impl VerifyRegions for ScopeOp<'_> {
    fn verify_regions(self) -> Result {
        if self.main().is_empty() { Err(self.error("has no main block")) } else { Ok(()) }
    }
}
