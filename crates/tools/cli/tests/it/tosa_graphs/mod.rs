//! Random TOSA graphs, run by the JIT and checked against the specification's loops, written plainly.

#![cfg(all(feature = "jit", target_arch = "x86_64", target_os = "linux"))]

mod graph;
mod layers;
mod layout;
mod pointwise;

use mlirs::jit::{Kernel, Tensor};
use mlirs::pass::{PassManager, PassRegistry};
use mlirs::prelude::*;

use self::graph::{Array, Element, Graph};

const OPS_IN_A_GRAPH: usize = 8;

fn random_graph(seed: u64, is_dynamic: bool) -> Graph {
    let steps = [pointwise::STEPS, layout::STEPS, layers::STEPS].concat();
    let mut graph = Graph::new(seed, is_dynamic);
    for _ in 0..OPS_IN_A_GRAPH {
        steps[graph.random.usize(..steps.len())](&mut graph);
    }
    graph
}

fn encode(array: &Array) -> Tensor<'static> {
    let (ty, size) = match array.element {
        Element::F32 => (Type::F32, 4),
        Element::I1 => (Type::I1, 1),
        Element::I8 => (Type::I8, 1),
        Element::I16 => (Type::I16, 2),
        Element::I32 => (Type::I32, 4),
    };
    let bytes = |&x: &f64| if ty == Type::F32 { (x as f32).to_le_bytes() } else { (x as i32).to_le_bytes() };
    let bytes: Vec<u8> = array.data.iter().flat_map(|x| bytes(x).into_iter().take(size)).collect();
    Tensor::from_bytes(ty, &array.shape.iter().map(|&size| size as usize).collect::<Vec<_>>(), bytes).unwrap()
}

fn check(seed: u64, is_dynamic: bool, is_canonicalized: bool) {
    let graph = random_graph(seed, is_dynamic);
    let text = graph.text();
    let cx = Context::builder().built_in_dialects().build();
    let mut module = Module::parse(&cx, &text).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
    if is_canonicalized {
        let registry = PassRegistry::with_extensions(cx.extensions());
        PassManager::parse(&registry, "builtin.module(canonicalize)").unwrap().run(&mut module).unwrap();
    }
    let kernel = Kernel::compile(module, "main").unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
    let results = kernel.call(&graph.inputs.iter().map(encode).collect::<Vec<_>>()).unwrap();
    for (expected, found) in graph.outputs.iter().zip(&results) {
        let wanted = encode(expected);
        let is_close = |(&a, b): (&f64, f32)| (a - f64::from(b)).abs() <= 1e-4 * a.abs().max(1.0) || a as f32 == b;
        let agrees = match expected.element {
            Element::F32 => expected.data.iter().zip(found.to_vec::<f32>().unwrap()).all(is_close),
            _ => wanted.bytes() == found.bytes(),
        };
        let name = &expected.name;
        assert!(agrees && wanted.shape() == found.shape(), "seed {seed}: {name} is {found}, not {wanted}\n{text}");
    }
}

/// `TOSA_GRAPHS=1000` tries more.
fn seeds(first: u64) -> impl Iterator<Item = u64> {
    let count = std::env::var("TOSA_GRAPHS").map_or(12, |count| count.parse().unwrap());
    (first..).step_by(3).take(count)
}

#[test]
fn static_graphs_give_what_the_specification_does() {
    seeds(0).for_each(|seed| check(seed, false, false));
}

#[test]
fn so_do_graphs_of_dynamic_sizes() {
    seeds(1).for_each(|seed| check(seed, true, false));
}

#[test]
fn so_do_canonicalized_graphs() {
    seeds(2).for_each(|seed| check(seed, seed % 4 == 0, true));
}
