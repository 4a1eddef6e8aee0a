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
