//! The syntax caches change no result: every file test reads and prints the same with them on and off.

use std::path::{Path, PathBuf};

use mlirs::prelude::*;
use mlirs::text::AttachOpSyntax;

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "mlir")).collect()
}

fn printed(builder: &mlirs::ContextBuilder, caches: bool, text: &str) -> Result<String, String> {
    let module = Module::parse(&builder.clone().cache_syntax(caches).build(), text);
    module.map(|module| module.to_string()).map_err(|error| error.to_string())
}

#[test]
fn every_file_test_reads_and_prints_the_same_with_the_caches_off() {
    let builder = Context::builder().built_in_dialects().allow_unregistered_dialects(true);
    let mut valid = 0;
    for path in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests")) {
        for chunk in String::from_utf8_lossy(&std::fs::read(&path).unwrap()).split("// -----") {
            let Ok(once) = printed(&builder, false, chunk) else { continue };
            // The first copy fills the caches, and the later ones are served from them.
            let text = if once.starts_with("module {") { once.repeat(3) } else { chunk.to_owned() };
            assert_eq!(printed(&builder, true, &text), printed(&builder, false, &text), "{}", path.display());
            valid += 1;
        }
    }
    assert!(valid > 100, "only {valid} chunks are valid");
}

#[test]
fn an_op_that_has_not_opted_in_is_printed_afresh_each_time() {
    let td = r#"include "mlir/IR/OpBase.td"
        def Toy : Dialect { let name = "toy"; }
        def Pair : Op<Toy, "pair"> { let arguments = (ins I32:$a, I32:$b); let hasCustomAssemblyFormat = 1; }"#;
    let loaded = mlirs::DialectLoader::new().text("Toy.td", td).load(Context::builder().built_in_dialects()).unwrap();
    let builder = |opts_in: bool| {
        loaded.clone().into_builder().extension(Extension::new("pairs").hooks_for("toy", move |toy| {
            let pair = toy.op("pair").unwrap();
            pair.attach_syntax(
                |_, _| Ok(()),
                |op, p| {
                    op.operands().for_each(|operand| {
                        p.text(" ");
                        p.value(operand);
                    });
                    p.text(if op.operand(0) == op.operand(1) { " same" } else { " different" });
                },
            );
            if opts_in {
                pair.cache_syntax();
            }
        }))
    };
    let pairs =
        ["%a, %b"; 8].into_iter().chain(["%a, %a"]).map(|it| format!("\"toy.pair\"({it}) : (i32, i32) -> ()\n"));
    let text = format!("func.func @f(%a: i32, %b: i32) {{ {} return }}", pairs.collect::<String>());
    let says_same = |opts_in, caches| printed(&builder(opts_in), caches, &text).unwrap().contains("same");
    assert!(says_same(false, true));
    // A false promise shows as a difference.
    assert_eq!([says_same(true, true), says_same(true, false)], [false, true]);
}
