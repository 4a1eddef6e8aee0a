//! Random valid modules, as text.

use std::fmt::Write;

use fastrand::Rng;
use mlirs::prelude::*;
use mlirs::text::{PrintOptions, print_op};

pub fn context() -> Context {
    Context::builder().built_in_dialects().allow_unregistered_dialects(true).build()
}

/// All that a module holds.
pub fn everything(module: &Module) -> String {
    print_op(module.root(), &PrintOptions::new().generic(true).locations(true))
}

const TYPES: &[&str] = &[
    "i1",
    "si7",
    "ui200",
    "index",
    "bf16",
    "f8E5M2",
    "f128",
    "none",
    "complex<f32>",
    "tuple<i8, tuple<>>",
    "(i1) -> (() -> ())",
    "vector<2x[4]xf16>",
    "tensor<?x3xi8, \"code\">",
    "tensor<*xf32>",
    "memref<4x?xf32, strided<[?, 1], offset: 2>, 3>",
    "memref<*xi1, \"space\">",
    "memref<f32>",
    "memref<2xi8, affine_map<(d0) -> (d0 * 2)>>",
    "!async.value<!async.token>",
    "!u.t<\"x\">",
];

const ATTRIBUTES: &[&str] = &[
    "unit",
    "true",
    "-1 : i8",
    "-3 : i200",
    "18446744073709551615 : ui64",
    "2.5 : f80",
    "0x7FC00001 : f32",
    "\"a\\00\\FF\"",
    "\"s\" : i8",
    "@a::@\"b c\"",
    "[1, [], {k = @f}]",
    "array<i1: true, false>",
    "array<f64>",
    "dense<[true, false, true]> : vector<3xi1>",
    "dense<true> : tensor<9xi1>",
    "dense<> : tensor<0xi8>",
    "dense<[(1.0, 2.0)]> : tensor<1xcomplex<f32>>",
    "dense<[\"a\", \"b\"]> : tensor<2x!u.s>",
    "sparse<[[1]], [4]> : tensor<3xi16>",
    "dense_resource<blob> : tensor<2xi16>",
    "affine_set<(d0)[s0] : (d0 - s0 >= 0)>",
    "distinct[0]<>",
    "distinct[1]<[distinct[0]<>]>",
    "memref<1xi8, {d = distinct[0]<>}>",
    "#u.a<[1]> : i4",
    "#arith.fastmath<nnan,ninf>",
    "loc(\"f\":1:2 to 3:4)",
];

const LOCATIONS: &[&str] = &[
    "",
    "",
    " loc(unknown)",
    " loc(\"a.c\":3:900)",
    " loc(\"a.c\":3:4 to :9)",
    " loc(\"name\"(\"a.c\":1:1))",
    " loc(callsite(\"f\" at \"a.c\":7:1))",
    " loc(fused<1>[\"x\", \"y\"])",
];

struct Generator {
    rng: Rng,
    text: String,
    count: usize,
}

impl Generator {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn name(&mut self) -> String {
        self.count += 1;
        format!("%v{}", self.count)
    }

    /// Each statement defines an `i32`. In a graph, it may use one that comes later.
    fn statements(&mut self, mut visible: Vec<String>, depth: usize, is_graph: bool) -> Vec<String> {
        let names: Vec<String> = (0..self.rng.usize(1..5)).map(|_| self.name()).collect();
        visible.extend(names.iter().filter(|_| is_graph).cloned());
        for name in &names {
            let (a, b) = (self.pick(&visible), self.pick(&visible));
            let outer: Vec<String> = visible.iter().filter(|known| *known != name).cloned().collect();
            match self.rng.usize(..if depth < 3 { 6 } else { 4 }) {
                0 => write!(self.text, "{name} = arith.addi {a}, {b} overflow<nsw> : i32").unwrap(),
                1 => write!(self.text, "{name} = arith.constant {} : i32", self.rng.i8(..) / 32).unwrap(),
                2 if depth == 0 => write!(self.text, "{name} = func.call @callee({a}) : (i32) -> i32").unwrap(),
                2 | 3 => {
                    let (ty, attribute, extra) = (self.pick(TYPES), self.pick(ATTRIBUTES), self.name());
                    write!(
                        self.text,
                        "{name}, {extra}:2 = \"u.op\"({a}) {{a = {attribute}}} : (i32) -> (i32, {ty}, {ty})"
                    )
                    .unwrap();
                }
                4 => {
                    let (index, sum) = (self.name(), self.name());
                    writeln!(
                        self.text,
                        "{name} = scf.for {index} = {a} to {b} step {b} iter_args({sum} = {a}) -> i32 : i32 {{"
                    )
                    .unwrap();
                    let inner = self.statements([outer, vec![index, sum]].concat(), depth + 1, false);
                    write!(self.text, "scf.yield {} : i32\n}}", inner.last().unwrap()).unwrap();
                }
                _ => {
                    writeln!(self.text, "{name} = \"u.graph\"() ({{}}, {{").unwrap();
                    self.statements(outer, depth + 1, true);
                    self.text += "}) : () -> i32";
                }
            }
            let location = self.pick(LOCATIONS);
            writeln!(self.text, "{location}").unwrap();
            visible.push(name.clone());
        }
        visible
    }
}

pub fn module_text(seed: u64) -> String {
    let mut generator =
        Generator { rng: Rng::with_seed(seed), text: "func.func private @callee(i32 {u.a}) -> i32\n".into(), count: 0 };
    for function in 0..generator.rng.usize(1..4) {
        let location = generator.pick(LOCATIONS);
        writeln!(
            generator.text,
            "func.func @f{function}(%x: i32{location}, %c: i1) {{\ncf.br ^first(%x : i32)\n^second:"
        )
        .unwrap();
        generator.statements(vec!["%x".into(), "%y".into()], 0, false);
        generator.text += "return\n^first(%y: i32):\n";
        let last = generator.statements(vec!["%y".into()], 0, false).pop().unwrap();
        writeln!(generator.text, "cf.cond_br %c, ^first({last} : i32), ^second\n}}").unwrap();
    }
    generator.text + "{-# dialect_resources: {builtin: {blob: \"0x4000000001000200\"}} #-}"
}
