//! The generator's own answers.

use std::path::PathBuf;

use mlirs_codegen::Generator;

fn generator(name: &str, text: &str) -> Generator {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, format!("include \"mlir/IR/OpBase.td\"\n{text}")).unwrap();
    Generator::new(path)
}

fn error(generator: &Generator) -> String {
    generator.generate().unwrap_err().to_string()
}

#[test]
fn one_of_several_dialects_must_be_chosen() {
    let two = generator("two.td", r#"def A : Dialect { let name = "a"; } def B : Dialect { let name = "b"; }"#);
    assert!(error(&two).ends_with("has several dialects; choose one of: a, b"));
    assert!(error(&two.clone().dialect("c")).ends_with("has no dialect named 'c'"));
    assert!(two.dialect("b").generate().unwrap().code().contains("\"b\", "));
    assert!(error(&generator("none.td", "")).ends_with("defines no dialect and no interface"));
}

#[test]
fn an_error_shows_its_source_line() {
    let message = error(&generator("broken.td", "def A : Dialekt;"));
    assert!(message.contains("broken.td:2:9") && message.contains("def A : Dialekt;"), "{message}");
}

#[test]
fn every_included_file_is_an_input() {
    let root = generator("root.td", "include \"Costs.td\"\ndef A : Dialect { let name = \"a\"; }");
    let generated = root.include_dir("td").generate().unwrap();
    let mut names: Vec<_> = generated.inputs().iter().filter_map(|path| path.file_name()).collect();
    names.sort();
    assert_eq!(names, ["Costs.td", "root.td"]);
}

#[test]
fn a_method_that_rust_cannot_state_is_named_in_the_docs() {
    let generated = Generator::new("td/Costs.td").generate().unwrap();
    assert!(generated.code().contains("/// Left out, for C++ types that Rust has no match for: `getPlan`."));
}
