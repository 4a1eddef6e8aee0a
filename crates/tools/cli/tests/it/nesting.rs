//! A context's default nesting limit is safe on a thread with an ordinary stack.

use mlirs::bytecode::{self, WriteOptions};
use mlirs::pass::{PassManager, PassRegistry};
use mlirs::{BuiltInDialects, Context, ContextBuilder, Module, ReadModule, SourceFile};

const ORDINARY_STACK_BYTES: usize = 2 << 20;

/// What opens a level, what is innermost, and what closes a level. `N` stands for the level's number.
type Shape = [&'static str; 3];

const STORE: &str = "%z = arith.constant 1.0 : f32\nmemref.store %z, %m[%i] : memref<4xf32>\n";

const REGIONS: [Shape; 8] = [
    ["\"t.op\"() ({\n", "", "}) : () -> ()\n"],
    ["builtin.module {\n", "", "}\n"],
    ["scf.if %c {\n", STORE, "}\n"],
    ["scf.for %aN = %i to %j step %j {\n", STORE, "}\n"],
    ["scf.parallel (%aN) = (%i) to (%j) step (%j) {\n", STORE, "}\n"],
    ["scf.execute_region {\n", STORE, "scf.yield }\n"],
    ["%tN = async.execute {\n", STORE, "async.yield }\n"],
    ["memref.alloca_scope {\n", STORE, "}\n"],
];

const ATTRIBUTES: [Shape; 12] = [
    ["[", "1", "]"],
    ["{a = ", "1", "}"],
    ["distinct[N]<", "1", ">"],
    ["tuple<", "i1", ">"],
    ["(", "i1", ") -> i1"],
    ["memref<1x", "i1", ">"],
    ["tensor<1xi1, ", "1", ">"],
    ["!async.value<", "i1", ">"],
    ["!llvm.struct<(", "i1", ")>"],
    ["!llvm.struct<\"sN\", (", "i1", ")>"],
    ["!fir.type<tN{a: ", "i1", "}>"],
    ["#llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = ", "#llvm.di_null_type", ">"],
];

fn nested([open, innermost, close]: Shape, depth: u32) -> String {
    let openers: String = (0..depth).map(|level| open.replace('N', &level.to_string())).collect();
    format!("{openers}{innermost}{}", close.repeat(depth as usize))
}

fn builder() -> ContextBuilder {
    Context::builder().built_in_dialects().allow_unregistered_dialects(true)
}

/// The deepest module of a shape that the context accepts.
fn deepest(builder: &ContextBuilder, text: impl Fn(u32) -> String) -> Module {
    let limit = builder.clone().build().nesting_limit();
    let parse = |depth| Module::parse(&builder.clone().build(), &text(depth));
    let refusal = parse(limit + 2).map(drop).unwrap_err().to_string();
    assert!(refusal.contains(&format!("limit of {limit} levels")), "{refusal}");
    let depths: Vec<u32> = (1..limit + 2).collect();
    let depth = depths.partition_point(|&depth| parse(depth).is_ok()) as u32;
    assert!(depth >= limit / 4, "{depth}: {}", text(2));
    parse(depth).unwrap()
}

fn print_and_encode(module: &Module) {
    assert!(!module.to_string().is_empty());
    let mut bytes = Vec::new();
    bytecode::write(module, &WriteOptions::new(), &mut bytes).unwrap();
    let cx = module.context().to_builder().build();
    if let Err(error) = Module::parse_source(&cx, &SourceFile::new("bytes", bytes)) {
        assert!(error.message().contains("deeper than the limit"), "{error}");
    }
}

fn exercise(builder: &ContextBuilder) {
    for shape in REGIONS {
        let function = |depth| {
            let signature = "%c: i1, %i: index, %j: index, %m: memref<4xf32>";
            format!("func.func @f({signature}) {{\n{}return }}", nested(shape, depth))
        };
        let mut module = deepest(builder, function);
        print_and_encode(&module);
        let pipeline = "builtin.module(cse,sccp,loop-invariant-code-motion,mem2reg,inline,canonicalize,symbol-dce)";
        PassManager::parse(&PassRegistry::new(), pipeline).unwrap().run(&mut module).unwrap();
        // Some shapes have no lowering. What counts is that the attempt ends.
        let mut module = deepest(builder, function);
        if mlirs::lower::to_llvm(&mut module).is_ok() {
            module.verify().unwrap();
        }
    }
    for shape in ATTRIBUTES {
        print_and_encode(&deepest(builder, |depth| {
            format!("\"t.op\"() {{t.a = {}}} : () -> ()", nested(shape, depth))
        }));
        // An alias, or an entry of bytecode, is as deep as it is wherever it is used.
        let limit = builder.clone().build().nesting_limit();
        print_and_encode(&deepest(builder, |depth| {
            let op = format!("\"t.op\"() {{t.a = {}}} : () -> ()\n", nested(shape, depth / 2));
            let half = depth.div_ceil(2).min(limit) as usize;
            format!("{}{op}{}", "builtin.module {\n".repeat(half), "}\n".repeat(half))
        }));
    }
    let sum = |depth| nested(["(", "d0", " floordiv 2 + s0)"], depth);
    print_and_encode(&deepest(builder, |depth| {
        format!("\"t.op\"() {{t.a = affine_map<(d0)[s0] -> ({})>}} : () -> ()", sum(depth))
    }));
}

fn on_stack(bytes: usize, work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(bytes).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_default_limit_fits_an_ordinary_thread() {
    on_stack(ORDINARY_STACK_BYTES, || exercise(&builder()));
}

#[test]
fn bytecode_obeys_the_limit_of_the_context_that_reads_it() {
    for text in [nested(REGIONS[1], 40), format!("\"t.op\"() {{t.a = {}}} : () -> ()", nested(ATTRIBUTES[0], 40))] {
        let mut bytes = Vec::new();
        bytecode::write(&Module::parse(&builder().build(), &text).unwrap(), &WriteOptions::new(), &mut bytes).unwrap();
        let file = SourceFile::new("bytes", bytes);
        let error = bytecode::read(&builder().nesting_limit(30).build(), &file).map(drop).unwrap_err();
        assert!(error.message().contains("limit of 30 levels"), "{error}");
        bytecode::read(&builder().nesting_limit(50).build(), &file).unwrap();
    }
}
