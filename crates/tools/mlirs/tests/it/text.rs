use mlirs::prelude::*;
use mlirs::text::{PrintOptions, print_op};

use crate::random::{context, everything, module_text};

#[test]
fn printing_then_parsing_gives_the_same_module() {
    for seed in 0..100 {
        let module = Module::parse(&context(), &module_text(seed)).unwrap();
        for is_generic in [false, true] {
            let printed = print_op(module.root(), &PrintOptions::new().generic(is_generic).locations(true));
            let again = Module::parse(&context(), &printed).unwrap();
            let without_locations = |module: &Module| print_op(module.root(), &PrintOptions::new().generic(true));
            assert_eq!(without_locations(&again), without_locations(&module), "seed {seed}");
            assert!(!is_generic || everything(&again) == everything(&module), "seed {seed}");
        }
    }
}

#[test]
fn damaged_text_is_read_or_refused_with_a_place() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for seed in 0..300 {
        let mut text = module_text(seed % 20).into_bytes();
        let (at, from) = (rng.usize(..text.len()), rng.usize(..text.len()));
        text[at] = text[from];
        match Module::parse_source(&context(), &mlirs::SourceFile::new("damaged", text)) {
            Ok(module) => assert!(Module::parse(&context(), &module.to_string()).is_ok(), "seed {seed}"),
            Err(error) => refused += usize::from(error.position().is_some()),
        }
    }
    assert!(refused > 150);
}

/// A comment at the end of a line keeps the parser from learning a stencil of it.
#[test]
fn repeated_lines_mean_what_they_would_alone() {
    for seed in 0..100 {
        let written = module_text(seed);
        let printed = Module::parse(&context(), &written).unwrap().to_string();
        for text in [written, printed] {
            let commented = text.replace('\n', " // \n");
            let [quick, slow] = [text, commented].map(|text| everything(&Module::parse(&context(), &text).unwrap()));
            assert_eq!(quick, slow, "seed {seed}");
        }
    }
}

#[test]
fn a_large_file_with_locations_at_its_end_means_the_same_on_any_number_of_threads() {
    let function = |n| {
        format!(
            "func.func @f{n}(%x: i32 loc(\"x{n}\")) {{\n  cf.br ^next(%x : i32)\n^next(%y: i32 loc(\"y{n}\")):\n  \
             builtin.module {{ func.func private @inner() }}\n  return\n}}\n"
        )
    };
    let module = Module::parse(&context(), &(0..4000).map(function).collect::<String>()).unwrap();
    let printed = print_op(module.root(), &PrintOptions::new().locations(true));
    assert!(printed.len() > 1 << 20 && printed.trim_end().lines().next_back().unwrap().starts_with("#loc"));
    for is_parallel in [false, true] {
        let cx = Context::builder().built_in_dialects().multithreaded(is_parallel).build();
        assert!(everything(&Module::parse(&cx, &printed).unwrap()) == everything(&module), "parallel: {is_parallel}");
    }
}

/// After so many types that differ, the parser stops looking types up by their text, and the printer by their handle.
fn after_many_distinct_types(line: &str) -> String {
    let declaration =
        |n| format!("func.func private @d{n}(!llvm.array<{n} x i8>, memref<{n}xi8>) attributes {{n = {n}}}\n");
    (1..2500).map(declaration).chain([line.to_owned()]).collect()
}

#[test]
fn a_type_means_the_same_after_many_distinct_ones() {
    let cx = || Context::builder().built_in_dialects().multithreaded(false).build();
    let outcome = |text: &str| match Module::parse(&cx(), text) {
        Ok(module) => Ok(module.to_string().lines().find(|line| line.contains("@last")).unwrap().to_owned()),
        Err(error) => Err((error.message().to_owned(), error.position().unwrap().column())),
    };
    for (ty, is_valid) in [
        (r#"!llvm.struct<"node", (ptr, !llvm.array<2 x !llvm.struct<"node">>, !llvm.struct<packed (i8)>)>"#, true),
        ("!async.value<tuple<(i1) -> !llvm.ptr<3>, vector<4xf32>>>", true),
        ("!llvm.array<2 x // two\n i8>", true),
        ("!llvm.array<2 x // )\n i8>", false),
        ("!async.value<tensor<2xi8, affine_set<(d0) : (d0 >= 0)>>>", false),
        ("!llvm.array<2 x !llvm.array<x>>", false),
        ("!llvm.array<2 x void>", false),
        ("!llvm.struct<(i8>", false),
    ] {
        let line = format!("func.func private @last({ty})");
        assert_eq!(outcome(&line).is_ok(), is_valid, "{ty}");
        assert_eq!(outcome(&after_many_distinct_types(&line)), outcome(&line), "{ty}");
    }
}

#[test]
fn large_constants_are_printed_in_order_on_any_number_of_threads() {
    let function = |n: usize| {
        let bytes = if n % 500 < 3 { 400_000 } else { 101 };
        let digits = format!("{:04X}{}", n, "00".repeat(bytes - 2));
        format!("func.func @f{n}() {{\n%c = arith.constant dense<\"0x{digits}\"> : tensor<{bytes}xi8>\nreturn\n}}\n")
    };
    let text: String = (1..1500).map(function).collect();
    let [serial, parallel] = [false, true].map(|is_parallel| {
        let cx = Context::builder().built_in_dialects().multithreaded(is_parallel).build();
        Module::parse(&cx, &text).unwrap().to_string()
    });
    assert!(serial.len() > 6 << 20 && serial == parallel);
}

#[test]
fn a_carriage_return_late_in_a_large_file_is_a_space() {
    let start = "// A long preamble.\n".repeat(60_000);
    let text = module_text(1);
    let [plain, mixed] = [text.clone(), text.replace('\n', "\r\n")].map(|rest| {
        let file = mlirs::SourceFile::new("mixed", start.clone() + &rest);
        everything(&Module::parse_source(&context(), &file).unwrap())
    });
    assert_eq!(plain, mixed);
}
