//! Extensions: a context owns their hooks, and refuses those that clash.

use mlirs::dialects::{arith, func, scf};
use mlirs::pass::{
    AlwaysInline, AttachInliner, AttachPatterns, ExtensionPasses, PassContext, PassInfo, PassManager, PassRegistry,
    Rewriter,
};
use mlirs::prelude::*;
use mlirs::text::AttachOpSyntax;
use mlirs::{ContextBuilder, DialectLoader};

const TOY: &str = r#"
include "mlir/IR/OpBase.td"
def Toy : Dialect { let name = "toy"; }
def Ping : Op<Toy, "ping"> { let hasCustomAssemblyFormat = 1; let hasVerifier = 1; }
"#;

fn toy() -> ContextBuilder {
    DialectLoader::new().text("Toy.td", TOY).load(Context::builder()).unwrap().into_builder()
}

fn spelled(word: &'static str) -> Extension {
    Extension::new(word).hooks_for("toy", move |toy| {
        toy.op("ping").unwrap().attach_syntax(move |p, _| p.expect(word), move |_, p| p.text(&format!(" {word}")));
    })
}

fn refusing(reason: &'static str) -> Extension {
    Extension::new(reason).hooks_for("toy", move |toy| {
        toy.op("ping").unwrap().attach_verifier(move |op| Err(op.error(reason)));
    })
}

fn marking(mark: &'static str) -> Extension {
    Extension::new(mark).hooks_for("toy", move |toy| {
        toy.op("ping").unwrap().attach_patterns(move |patterns| {
            patterns.add(move |rewriter: &mut Rewriter<'_>, op| {
                if rewriter.op(op).attribute(mark).is_some() {
                    return None;
                }
                mlirs::Edit::edit(rewriter, op).set_attribute(op, mark, Some(Attribute::UNIT));
                Some(())
            });
        });
    })
}

fn run(builder: ContextBuilder, pipeline: &str, text: &str) -> String {
    let cx = builder.build();
    let mut module = Module::parse(&cx, text).unwrap();
    PassManager::parse(&PassRegistry::with_extensions(cx.extensions()), pipeline).unwrap().run(&mut module).unwrap();
    module.to_string()
}

fn refusal(builder: ContextBuilder) -> String {
    builder.try_build().unwrap_err().message().to_owned()
}

const PING: &str = r#""toy.ping"() : () -> ()"#;

#[test]
fn two_contexts_give_one_op_different_syntax() {
    let toy = toy();
    let [left, right] = ["left", "right"].map(|word| toy.clone().extension(spelled(word)).build());
    assert_eq!(left.op_name("toy.ping"), right.op_name("toy.ping"));
    assert!(Module::parse(&left, PING).unwrap().to_string().contains("toy.ping left"));
    assert!(Module::parse(&right, PING).unwrap().to_string().contains("toy.ping right"));
    assert!(Module::parse(&right, "toy.ping left").is_err());
    assert!(Module::parse(&toy.build(), PING).unwrap().to_string().contains(PING));
}

#[test]
fn two_contexts_give_one_op_different_verifiers() {
    let toy = toy();
    Module::parse(&toy.clone().build(), PING).unwrap();
    for reason in ["is loud", "is late"] {
        let error = Module::parse(&toy.clone().extension(refusing(reason)).build(), PING).unwrap_err();
        assert_eq!(error.message(), format!("'toy.ping' op {reason}"));
    }
    Module::parse(&toy.build(), PING).unwrap();
}

#[test]
fn patterns_add_up_within_a_context() {
    let toy = toy();
    let canonical = |builder| run(builder, "builtin.module(canonicalize)", PING);
    assert!(canonical(toy.clone().extension(marking("a")).extension(marking("b"))).contains("{a, b}"));
    assert!(canonical(toy.clone().extension(marking("b"))).contains("{b}"));
    assert!(canonical(toy).contains(PING));
}

#[test]
fn a_second_verifier_or_syntax_names_both_extensions() {
    for (extension, noun) in [(refusing as fn(_) -> _, "verifier"), (spelled, "syntax")] {
        let message = refusal(toy().extension(extension("one")).extension(extension("two")));
        assert!(
            message.starts_with(&format!("'toy.ping' gets its {noun} twice: from the extension 'one' (")),
            "{message}"
        );
        assert!(message.contains("and from the extension 'two' (") && message.contains(file!()), "{message}");
    }
}

#[test]
fn a_hook_that_a_built_in_dialect_has_cannot_be_given_again() {
    let again = Extension::new("again").hooks_for("func", |func| _ = func.attach_inliner(AlwaysInline));
    let message = refusal(Context::builder().built_in_dialects().extension(again));
    assert!(
        message.contains("gets its inliner twice")
            && message.contains("'again'")
            && message.contains("extension 'func'")
    );

    let again =
        Extension::new("again").hooks_for("func", |_| _ = func::ReturnOp::op_name().attach_verifier(|_| Ok(())));
    assert!(refusal(Context::builder().built_in_dialects().extension(again)).contains("from the dialect itself"));
}

#[test]
fn hooks_stay_within_their_dialect() {
    let stray = Extension::new("stray").hooks_for("func", |_| _ = arith::AddIOp::op_name().attach_verifier(|_| Ok(())));
    let message = refusal(Context::builder().built_in_dialects().extension(stray));
    assert!(message.contains("attaches to 'arith.addi' among its hooks for the dialect 'func'"), "{message}");
}

#[test]
#[should_panic(expected = "'toy.ping' gets its verifier twice: from the dialect itself")]
fn outside_an_extension_a_repeat_changes_nothing_and_a_rival_panics() {
    let cx = toy().build();
    let ping = cx.op_name("toy.ping").unwrap();
    assert_eq!([(); 2].map(|()| ping.attach_verifier(|_| Ok(()))), [true, false]);
    ping.attach_verifier(|op| Err(op.error("is a rival")));
}

#[test]
fn two_extensions_cannot_have_one_name() {
    let built_in = Context::builder().built_in_dialects().dialect(&func::DIALECT);
    let message = refusal(built_in.clone().extension(Extension::new("func")));
    assert!(message.starts_with("two extensions are named 'func'"), "{message}");
    assert!(message.contains("func/mod.rs") && message.contains(file!()), "{message}");
    assert!(built_in.without("cuf").extension(Extension::new("cuf")).build().dialect("cuf").is_none());
}

#[test]
fn a_missing_dependency_is_named_with_what_needs_it() {
    for needy in [Extension::new("needy").requires("toy"), Extension::new("needy").hooks_for("toy", |_| {})] {
        let message = refusal(Context::builder().extension(needy.clone()));
        assert!(message.starts_with("the extension 'needy' (") && message.contains("needs 'toy'"), "{message}");
        toy().extension(needy).build();
    }
}

#[test]
fn a_dialect_brings_those_that_it_builds_on() {
    let cx = Context::builder().dialect(&scf::DIALECT).build();
    assert_eq!(cx.dialect_names().collect::<Vec<_>>(), ["arith", "builtin", "cf", "scf", "ub"]);
}

#[test]
fn an_extension_brings_its_passes() {
    let with_pass = |name| {
        Extension::new(name).pass(PassInfo::new("sign", "Sign the module", move |cx: &mut PassContext<'_>| {
            let (module, op) = cx.edit();
            module.set_attribute(op, "test.by", Some(Attribute::string(name)));
            Ok(())
        }))
    };
    let builder = Context::builder().extension(with_pass("first"));
    assert!(run(builder.clone(), "builtin.module(sign)", "").contains(r#"test.by = "first""#));
    let message = refusal(builder.extension(with_pass("second")));
    assert!(message.starts_with("'sign' is provided twice: by the extension 'first'") && message.contains("'second'"));
}

#[test]
fn equal_large_constants_are_equal_in_any_two_contexts() {
    let ty = mlirs::text::parse_type(&Context::builder().build(), "tensor<2000xi8>").unwrap();
    let bytes: Vec<u8> = (0..2000).map(|index| (index % 251) as u8).collect();
    let [first, second] = [(); 2].map(|()| Context::builder().build());
    let constants = [&first, &second].map(|cx| Attribute::dense_from_bytes(cx, ty, bytes.clone()).unwrap());
    assert_eq!(constants[0], constants[1]);
    drop(first);
    assert_eq!(*constants[0].as_dense().unwrap().bytes(), *bytes);
}

#[test]
fn an_extension_may_be_added_before_the_dialect_that_it_needs_is_loaded() {
    let loaded = DialectLoader::new().text("Toy.td", TOY).load(Context::builder().extension(spelled("early"))).unwrap();
    Module::parse(&loaded.into_builder().build(), "toy.ping early").unwrap();
}
