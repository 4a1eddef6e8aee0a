//! Loading dialects into a context.

use mlirs::{Context, ContextBuilder, DialectLoader, Module, ReadModule};

const SHARED: &str = r#"
include "mlir/IR/OpBase.td"
def Toy : Dialect { let name = "toy"; }
def Token : TypeDef<Toy, "Token"> { let mnemonic = "token"; }
"#;

fn load(builder: ContextBuilder, name: &str, text: &str) -> ContextBuilder {
    DialectLoader::new().text(name, text).load(builder).unwrap().into_builder()
}

fn with_op(name: &str) -> String {
    format!(
        r#"{SHARED} def TheOp : Op<Toy, "{name}"> {{ let results = (outs Token); let assemblyFormat = "attr-dict"; }}"#
    )
}

#[test]
fn later_loads_add_to_a_dialect() {
    let cx =
        ["a", "b", "c"].iter().fold(Context::builder(), |builder, name| load(builder, name, &with_op(name))).build();
    Module::parse(&cx, "%a = toy.a  %b = toy.b  %c = toy.c").unwrap();
}

#[test]
fn a_load_that_adds_nothing_keeps_the_dialect_and_its_hooks() {
    let first = load(Context::builder(), "Toy.td", &with_op("a"));
    let op = first.clone().build().op_name("toy.a").unwrap();
    op.attach_verifier(|op| Err(op.error("is not wanted")));
    let error = Module::parse(&load(first, "Shared.td", SHARED).build(), "%a = toy.a").unwrap_err();
    assert!(error.message().contains("is not wanted"));
}

#[test]
fn a_dialect_that_is_only_mentioned_may_hold_more() {
    let text = format!("include \"mlir/Dialect/Tensor/IR/TensorBase.td\" {SHARED}");
    let cx = load(Context::builder(), "Toy.td", &text).allow_unregistered_dialects(true).build();
    Module::parse(&cx, r#""tensor.other"() : () -> !tensor.other"#).unwrap();
    assert!(Module::parse(&cx, r#""toy.other"() : () -> ()"#).is_err());
}

#[test]
fn a_file_that_has_changed_takes_the_place_of_its_earlier_text() {
    let both = load(load(Context::builder(), "A.td", &with_op("a")), "B.td", &with_op("b"));
    let edited = with_op("a").replace("attr-dict", "`now` attr-dict");
    let cx = load(both.clone(), "A.td", &edited).build();
    Module::parse(&cx, "%a = toy.a now  %b = toy.b").unwrap();
    Module::parse(&both.clone().build(), "%a = toy.a").unwrap();

    let renamed = load(both, "A.td", &with_op("c")).build();
    assert_eq!(["toy.a", "toy.b", "toy.c"].map(|name| renamed.op_name(name).is_some()), [false, true, true]);
}

#[test]
fn a_loaded_dialect_goes_with_its_last_user() {
    let cx = load(Context::builder(), "Toy.td", &with_op("a")).build();
    let dialect = cx.dialect("toy").unwrap();
    let module = Module::parse(&cx, "%a = toy.a").unwrap();
    let token = module.body().first_op().unwrap().result(0).ty();
    drop(cx);
    assert_eq!(token.to_string(), "!toy.token");

    drop(module);
    assert!(dialect.is_freed());
    assert_eq!(dialect.ops()[0].as_str(), "toy.a");
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| token.to_string())).unwrap_err();
    assert!(panic.downcast_ref::<&str>().unwrap().contains("after the last context that had it was dropped"));
}

#[test]
fn a_context_keeps_the_dialect_of_an_op_that_is_built_in_it() {
    let owner = load(Context::builder(), "Toy.td", &with_op("a")).build();
    let name = owner.op_name("toy.a").unwrap();
    let mut module = Module::new(&Context::builder().build(), mlirs::Location::UNKNOWN);
    let mut state = mlirs::OpState::new(name, mlirs::Location::UNKNOWN);
    state.result_types.push(owner.type_definition("toy.token").unwrap().get_type(&owner, &[]).unwrap());
    let body = module.body().id();
    module.create_op(mlirs::InsertionPoint::End(body), &state);
    drop(owner);
    assert!(module.to_string().contains("%0 = toy.a"));
}
