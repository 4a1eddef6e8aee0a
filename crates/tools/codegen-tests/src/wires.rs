//! A dialect with `builders`, beside code whose names are those of its ops.

use mlirs::dialects::arith;
use mlirs::prelude::*;

include!(concat!(env!("OUT_DIR"), "/wires.rs"));

/// Takes the place of the function for `wires.probe`.
pub fn probe(text: String) -> usize {
    let length = text.len();
    drop(text);
    length
}

impl<'a> Expand<'a> for JoinOp<'a> {
    fn expand(&self) -> Box<dyn FnOnce(&mut dyn Build, &[ValueId]) -> ValueId> {
        let inputs = self.inputs().ids();
        Box::new(move |builder, others| {
            let b = &SharedBuilder::new(builder);
            inputs[1..].iter().chain(others).fold(inputs[0], |joined, &next| arith::ori(b, joined, next))
        })
    }
}

impl Zeroed for BusType {
    fn build_zero(&self, builder: &mut dyn Build) -> ValueId {
        let op = LiteralOp::build(builder, (*self).into(), Attribute::integer(self.lane(), 0));
        builder.result(op)
    }
}
