//! What the page is told, with no browser.

mod graph;
mod pipeline;

use std::path::Path;

use mlirs::bytecode::{self, WriteOptions};
use mlirs::prelude::*;
use mlirs_playground::{File, Files, Pane, Playground, Report};

fn files(program: &str, pipeline: &str) -> Files {
    let file = |name: &str, text: &str| File { name: name.into(), text: text.into() };
    Files {
        dialect: file("Dialect.td", ""),
        patterns: file("Patterns.td", ""),
        program: file("program.mlir", program),
        pipeline: file("pipeline.txt", pipeline),
    }
}

fn example(name: &str, dialect: Option<&str>, patterns: Option<&str>) -> Files {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../playground/examples").join(name);
    let read = |name: &str| File { name: name.into(), text: std::fs::read_to_string(folder.join(name)).unwrap() };
    let blank = files(&read("program.mlir").text, &read("pipeline.txt").text);
    Files { dialect: dialect.map_or(blank.dialect, read), patterns: patterns.map_or(blank.patterns, read), ..blank }
}

fn poly() -> Files {
    example("poly", Some("Poly.td"), Some("PolyToArith.td"))
}

fn run(files: &Files) -> Report {
    Playground::default().run(files)
}

/// The pane and the text of each underline.
fn underlined(files: &Files) -> Vec<(Pane, String)> {
    let text = |pane| match pane {
        Pane::Dialect => &files.dialect.text,
        Pane::Patterns => &files.patterns.text,
        Pane::Program => &files.program.text,
        Pane::Pipeline => &files.pipeline.text,
    };
    let places = run(files).problems.into_iter().map(|problem| problem.place);
    let units = |pane| text(pane).encode_utf16().collect::<Vec<_>>();
    places.map(|place| (place.pane, String::from_utf16(&units(place.pane)[place.from..place.to]).unwrap())).collect()
}

#[test]
fn each_pass_of_each_example_changes_it() {
    let examples = [
        (poly(), "arith.constant 4.200000e+01"),
        (example("tensor", None, None), "affine.for"),
        (example("loops", None, None), "llvm.cond_br"),
        (example("pdll", None, Some("Rules.pdll")), "arith.muli %arg0, %1"),
        (example("stablehlo", None, None), "math.tanh"),
    ];
    for (files, expected) in examples {
        let report = run(&files);
        assert!(report.problems.is_empty(), "{:?}", report.problems);
        let texts: Vec<_> = report.steps.iter().map(|step| step.ir.as_ref().expect(&step.name)).collect();
        assert!(texts.last().unwrap().contains(expected), "{texts:?}");
    }
}

#[test]
fn an_edit_of_the_dialect_is_seen() {
    let mut playground = Playground::default();
    let mut edited = poly();
    edited.dialect.text = edited.dialect.text.replace("`at`", "`on`");
    let counts = [poly(), edited.clone(), poly()].map(|files| playground.run(&files).problems.len());
    assert_eq!(counts, [0, 1, 0]);
    assert_eq!(underlined(&edited), [(Pane::Program, "at".into())]);
}

#[test]
fn pdll_includes_the_dialect() {
    let mut files = poly();
    files.patterns.name = "Rules.pdll".into();
    files.patterns.text = "#include \"Poly.td\"\nPattern => replace op<poly.add>(x: Value<_: Poly>, x) with x;".into();
    files.pipeline.text = "--apply-patterns=file=Rules.pdll".into();
    let report = run(&files);
    let sums: Vec<_> = report.steps.iter().map(|step| step.ops.get("poly.add")).collect();
    assert_eq!(sums, [Some(&1), None], "{:?}", report.problems);
}

#[test]
fn every_pane_shows_its_errors_in_utf16() {
    let mut files = files("module attributes {a.b = \"é😀\"} {\n  arith.nope\n  arith.nada\n}", "--cse --nothing");
    files.patterns.text = "def : Missing;".into();
    let expected = [
        (Pane::Patterns, "Missing"),
        (Pane::Program, "arith.nope"),
        (Pane::Program, "arith.nada"),
        (Pane::Pipeline, "--nothing"),
    ];
    assert_eq!(underlined(&files), expected.map(|(pane, text)| (pane, text.to_owned())));
}

#[test]
fn an_error_is_where_its_op_is_written() {
    let program = "func.func @f() -> i32 {\n  return loc(\"model.py\":9:9)\n}";
    assert_eq!(underlined(&files(program, "")), [(Pane::Program, "return".into())]);
}

#[test]
fn a_text_that_is_cut_anywhere_has_its_errors_inside_it() {
    let whole = example("loops", None, None);
    for end in 0..whole.pipeline.text.len() {
        let cut = files("", &whole.pipeline.text[..end]);
        let is_open = cut.pipeline.text.contains('(') && !cut.pipeline.text.ends_with("\n)");
        let errors = underlined(&cut);
        assert!(!is_open || errors == [(Pane::Pipeline, "(".into())], "{errors:?} at {end}");
    }
    for end in whole.program.text.find("func").unwrap() + 1..whole.program.text.len() - 2 {
        let errors = underlined(&files(&whole.program.text[..end], ""));
        assert_eq!(errors[0].0, Pane::Program);
    }
}

#[test]
fn bytecode_opens_with_the_dialect_of_the_pane() {
    let files = poly();
    let loaded = mlirs::DialectLoader::new().text("Poly.td", &files.dialect.text);
    let cx = loaded.load(Context::builder().built_in_dialects()).unwrap().into_builder().build();
    let module = Module::parse(&cx, &files.program.text).unwrap();
    let mut bytes = Vec::new();
    bytecode::write(&module, &WriteOptions::default(), &mut bytes).unwrap();

    let mut playground = Playground::default();
    assert_eq!(playground.open(&files, "a.mlirbc", bytes.clone()).unwrap().trim(), module.to_string().trim());
    let refusal = playground.open(&crate::files("", ""), "a.mlirbc", bytes).unwrap_err();
    assert!(refusal.message().contains("poly"), "{refusal}");
}
