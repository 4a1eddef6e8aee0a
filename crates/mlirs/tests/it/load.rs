//! Loading dialects into a context.

use mlirs::{Context, ContextBuilder, DialectLoader, Module, ReadModule};

const SHARED: &str = r#"
include "mlir/IR/OpBase.td"
def Toy : Dialect { let name = "toy"; }
def Token : TypeDef<Toy, "Token"> { let mnemonic = "token"; }
"#;

fn load(builder: ContextBuilder, text: &str) -> ContextBuilder {
    DialectLoader::new().text("Toy.td", text).load(builder).unwrap().into_builder()
}

fn with_op(name: &str) -> String {
    format!(
        r#"{SHARED} def TheOp : Op<Toy, "{name}"> {{ let results = (outs Token); let assemblyFormat = "attr-dict"; }}"#
    )
}

#[test]
fn later_loads_add_to_a_dialect() {
    let cx = ["a", "b", "c"].map(with_op).iter().fold(Context::builder(), |builder, text| load(builder, text)).build();
    Module::parse(&cx, "%a = toy.a  %b = toy.b  %c = toy.c").unwrap();
}

#[test]
fn a_load_that_adds_nothing_keeps_the_dialect_and_its_hooks() {
    let first = load(Context::builder(), &with_op("a"));
    let op = first.clone().build().op_name("toy.a").unwrap();
    op.attach_verifier(|op| Err(op.error("is not wanted")));
    let error = Module::parse(&load(first, SHARED).build(), "%a = toy.a").unwrap_err();
    assert!(error.message().contains("is not wanted"));
}

#[test]
fn a_dialect_that_is_only_mentioned_may_hold_more() {
    let text = format!("include \"mlir/Dialect/Tensor/IR/TensorBase.td\" {SHARED}");
    let cx = load(Context::builder(), &text).allow_unregistered_dialects(true).build();
    Module::parse(&cx, r#""tensor.other"() : () -> !tensor.other"#).unwrap();
    assert!(Module::parse(&cx, r#""toy.other"() : () -> ()"#).is_err());
}
