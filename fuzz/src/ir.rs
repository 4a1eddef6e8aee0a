//! Targets whose input is a module.

use std::sync::LazyLock;

use mlirs::bytecode::{WriteOptions, is_bytecode, write};
use mlirs::pass::{PassManager, PassRegistry};
use mlirs::prelude::*;
use mlirs::text::{PrintOptions, write_op};
use mlirs::{Renderer, SourceFile};

pub(crate) fn context() -> Context {
    Context::builder()
        .built_in_dialects()
        .allow_unregistered_dialects(true)
        .multithreaded(false)
        .nesting_limit(mlirs::text::MAX_NESTING)
        .build()
}

/// A valid module. An error is rendered, since that reads the input too.
pub(crate) fn read(cx: &Context, input: &[u8]) -> Option<Module> {
    let file = SourceFile::new("input", input);
    let render = |error: Diagnostic| {
        let mut renderer = Renderer::new();
        renderer.add_file(file.clone());
        renderer.render(&error)
    };
    Module::parse_source(cx, &file).map_err(render).ok()
}

pub(crate) fn print(module: &Module, options: PrintOptions) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    write_op(module.root(), &options, &mut text).ok().map(|()| text)
}

pub(crate) fn encode(module: &Module) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    write(module, &WriteOptions::new(), &mut bytes).ok().map(|_| bytes)
}

/// Whatever is written must read back.
fn write_every_way(module: &Module) {
    print(module, PrintOptions::new().locations(true));
    for written in [print(module, PrintOptions::new().generic(true)), encode(module)].into_iter().flatten() {
        if let Err(error) = Module::parse_source(&context(), &SourceFile::new("written", &written[..])) {
            panic!("the output does not read back: {error}\n{}", String::from_utf8_lossy(&written));
        }
    }
}

pub(crate) fn text(input: &[u8]) -> bool {
    !is_bytecode(input) && read(&context(), input).inspect(write_every_way).is_some()
}

pub(crate) fn bytecode(input: &[u8]) -> bool {
    is_bytecode(input) && read(&context(), input).inspect(write_every_way).is_some()
}

static REGISTRY: LazyLock<PassRegistry> = LazyLock::new(|| {
    let mut registry = PassRegistry::with_extensions(context().extensions());
    mlirs::lower::passes().into_iter().chain(mlirs::transforms::passes()).for_each(|pass| registry.register(pass));
    registry
});

const OPTIMISE: [&str; 7] =
    ["mem2reg", "canonicalize", "cse", "sccp", "inline", "loop-invariant-code-motion", "symbol-dce"];

/// A pass may fail, but not leave invalid IR behind and say that it has succeeded.
fn run_pass(module: &mut Module, name: &str) -> bool {
    let mut manager = PassManager::new();
    // A pass that needs an option refuses to be added.
    let has_succeeded =
        manager.verify_each(false).add_named(&REGISTRY, name, "").is_ok() && manager.run(module).is_ok();
    if has_succeeded && let Err(error) = module.verify() {
        // As in MLIR, a lowering adds blocks wherever its op stands, and leaves it to the verifier to refuse that.
        let has_split_a_single_block = !OPTIMISE.contains(&name) && error.message().contains("to have 0 or 1 blocks");
        assert!(has_split_a_single_block, "--{name} left invalid IR: {error}");
    }
    has_succeeded
}

/// Runs one pass that the input's length picks; then, afresh, the optimisations, the lowering and the export.
pub(crate) fn passes(input: &[u8]) -> bool {
    let Some(mut module) = read(&context(), input) else { return false };
    let names: Vec<&str> = REGISTRY.passes().map(|pass| pass.name()).collect();
    run_pass(&mut module, names[input.len() % names.len()]);
    let Some(mut module) = read(&context(), input) else { return false };
    if OPTIMISE.iter().all(|name| run_pass(&mut module, name))
        && mlirs::lower::to_llvm(&mut module).is_ok()
        && module.verify().is_ok()
        && let Ok(ir) = mlirs::export::to_llvm_ir(&module)
    {
        ir.write_to(&mut std::io::sink()).expect("a sink takes anything");
    }
    true
}

const TENSOR_PASS_WORDS: [&str; 7] = ["affine", "buffer", "linalg", "stablehlo", "tensor", "tosa", "vector"];

/// Runs three passes on tensors, which the input's length picks.
pub(crate) fn tensors(input: &[u8]) -> bool {
    let Some(mut module) = read(&context(), input) else { return false };
    let mut names: Vec<&str> = REGISTRY.passes().map(|pass| pass.name()).collect();
    names.retain(|name| TENSOR_PASS_WORDS.iter().any(|word| name.contains(word)));
    for stride in [1, 7, 31] {
        if !run_pass(&mut module, names[input.len() * stride % names.len()]) || module.verify().is_err() {
            break;
        }
    }
    true
}
