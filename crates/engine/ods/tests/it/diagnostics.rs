//! What is refused or warned about, and where.

use crate::load;

#[test]
fn each_case_gives_its_outcome() {
    let mut failures = Vec::new();
    for case in include_str!("diagnostics.txt").trim().split("\n\n").skip(1) {
        let (text, expected) = case.rsplit_once('\n').unwrap();
        let outcome = match load(text) {
            Ok(loaded) => loaded.warnings.first().map_or("ok".into(), |warning| warning.to_string()),
            Err(error) => error.diagnostic().to_string(),
        };
        if !expected.splitn(2, ": ").all(|phrase| outcome.contains(phrase)) || (expected == "ok") != (outcome == "ok") {
            failures.push(format!("{case}\nbut got: {outcome}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn a_format_error_marks_its_place_in_the_string() {
    let error = load("\ndef a : Op<D, \"a\"> {\n  let assemblyFormat = [{\n    attr-dict\n    `to` $nothing\n  }];\n}")
        .unwrap_err();
    let position = error.diagnostic().position().unwrap();
    assert_eq!((position.to_string().as_str(), position.length()), ("test.td:5:10", 8));
}

#[test]
fn every_faulty_definition_is_reported() {
    let error = load(r#"def a : O<(ins), "">; def b : O<(ins), "$x">;"#).unwrap_err();
    assert_eq!(error.diagnostic().iter().count(), 2);
}

#[test]
fn a_predicate_that_doubles_at_each_level_is_refused() {
    let levels: String = (1..60).map(|n| format!("def p{n} : And<[p{0}, p{0}]>;", n - 1)).collect();
    let text = format!(r#"def p0 : CPred<"f()">; {levels} def a : O<(ins Type<p59>:$x), ?>;"#);
    assert!(load(&text).unwrap_err().diagnostic().message().contains("exceeds the limit"));
}

#[test]
fn a_deeply_nested_format_is_refused() {
    let text = format!(r#"def a : O<(ins), "{}">;"#, "(".repeat(100_000));
    assert!(load(&text).unwrap_err().diagnostic().message().contains("limit of 32"));
}
