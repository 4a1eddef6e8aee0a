//! Random chains of the ops that only rearrange a tensor, against a plain evaluation; and weights in bytecode.

#![cfg(all(feature = "jit", target_arch = "x86_64", target_os = "linux"))]

use std::fmt::Write;

use crate::mlirs;

#[derive(Clone)]
struct Array {
    shape: Vec<usize>,
    elements: Vec<i64>,
}

impl Array {
    fn new(shape: Vec<usize>, element: impl Fn(&[usize]) -> i64) -> Self {
        let index = |position: usize, at: usize| position / shape[at + 1..].iter().product::<usize>() % shape[at];
        let indices = |position| (0..shape.len()).map(|at| index(position, at)).collect::<Vec<_>>();
        Self { elements: (0..shape.iter().product()).map(|position| element(&indices(position))).collect(), shape }
    }

    fn at(&self, indices: impl IntoIterator<Item = usize>) -> i64 {
        self.elements[indices.into_iter().zip(&self.shape).fold(0, |position, (index, size)| position * size + index)]
    }

    fn ty(&self) -> String {
        format!("tensor<{}i64>", self.shape.iter().map(|size| format!("{size}x")).collect::<String>())
    }
}

/// A random op on `x`, as far as its types, and its result.
fn step(random: &mut fastrand::Rng, x: &Array, name: &str) -> (String, Array) {
    let rank = x.shape.len();
    let axis = random.usize(..rank);
    let size = x.shape[axis];
    let resized = |size| [&x.shape[..axis], &[size], &x.shape[axis + 1..]].concat();
    let moved = |at: &[usize], index| x.at((0..rank).map(|own| if own == axis { index } else { at[own] }));
    let only = |value: i64| (0..rank).map(|at| if at == axis { value } else { 0 }).collect::<Vec<_>>();
    let mut order: Vec<usize> = (0..rank).collect();
    random.shuffle(&mut order);
    let from = x.ty();
    match random.u8(..7) {
        0 => {
            let source = |at: &[usize]| x.at((0..rank).map(|own| at[order.iter().position(|&it| it == own).unwrap()]));
            (
                format!("transpose {name}, dims = {order:?} : ({from})"),
                Array::new(order.iter().map(|&at| x.shape[at]).collect(), source),
            )
        }
        1 if rank < 5 => {
            let places: Vec<usize> = order.iter().map(|&at| at + usize::from(at >= axis)).collect();
            let mut shape: Vec<usize> = (0..=rank).map(|_| random.usize(1..3)).collect();
            places.iter().zip(&x.shape).filter(|(_, size)| **size != 1).for_each(|(&place, &size)| shape[place] = size);
            let source = |at: &[usize]| x.at(places.iter().zip(&x.shape).map(|(&place, size)| at[place] % size));
            (format!("broadcast_in_dim {name}, dims = {places:?} : ({from})"), Array::new(shape, source))
        }
        2 => {
            let start = random.usize(..size);
            let stride = random.usize(1..3);
            let range =
                |at: usize| if at == axis { format!("{start}:{size}:{stride}") } else { format!("0:{}", x.shape[at]) };
            let result =
                Array::new(resized((size - start).div_ceil(stride)), |at| moved(at, start + stride * at[axis]));
            (format!("slice {name} [{}] : ({from})", (0..rank).map(range).collect::<Vec<_>>().join(", ")), result)
        }
        3 => {
            let (low, stride) = (random.i64(-2..3), random.i64(1..3));
            let length = random.i64(1..6);
            let high = length - low - (size as i64 - 1) * stride - 1;
            let source = |at: &[usize]| match at[axis] as i64 - low {
                offset if offset >= 0 && offset % stride == 0 && offset / stride < size as i64 => {
                    moved(at, (offset / stride) as usize)
                }
                _ => -1,
            };
            let amounts = format!("low = {:?}, high = {:?}, interior = {:?}", only(low), only(high), only(stride - 1));
            (
                format!("pad {name}, %filler, {amounts} : ({from}, tensor<i64>)"),
                Array::new(resized(length as usize), source),
            )
        }
        4 => {
            let result = Array::new(x.shape.clone(), |at| moved(at, size - 1 - at[axis]));
            (format!("reverse {name}, dims = [{axis}] : ({from})"), result)
        }
        5 => (
            format!("add {name}, {name} : ({from}, {from})"),
            Array::new(x.shape.clone(), |at| 2 * moved(at, at[axis])),
        ),
        _ => {
            let mut shape: Vec<usize> = order.iter().map(|&at| x.shape[at]).filter(|&size| size != 1).collect();
            shape.insert(random.usize(..=shape.len()), 1);
            (format!("reshape {name} : ({from})"), Array { shape, elements: x.elements.clone() })
        }
    }
}

#[test]
fn views_agree_with_a_plain_evaluation() {
    let mut random = fastrand::Rng::with_seed(18);
    let mut body = "%filler = stablehlo.constant dense<-1> : tensor<i64>\n".to_owned();
    body += "%iota = stablehlo.iota dim = 2 : tensor<2x1x3xi64>\n";
    body += "%constant = stablehlo.constant dense<[[[0, 1, 2]], [[3, 4, 5]]]> : tensor<2x1x3xi64>\n";
    let (mut names, mut results) = (Vec::new(), Vec::new());
    for chain in 0..60 {
        let mut name = ["%input", "%constant", "%iota"][chain % 3].to_owned();
        let mut array = Array::new(vec![2, 1, 3], |at| (at[2] + if name == "%iota" { 0 } else { 3 * at[0] }) as i64);
        for link in 0..6 {
            let op;
            (op, array) = step(&mut random, &array, &name);
            name = format!("%v{chain}_{link}");
            writeln!(body, "{name} = stablehlo.{op} -> {}", array.ty()).unwrap();
        }
        names.push(name);
        results.push(array);
    }
    let types = results.iter().map(Array::ty).collect::<Vec<_>>().join(", ");
    let program = format!(
        "func.func @main(%input: tensor<2x1x3xi64>) -> ({types}) {{\n{body}return {} : {types}\n}}",
        names.join(", ")
    );
    let outcome = mlirs(&["run", "--input=dense<[[[0, 1, 2]], [[3, 4, 5]]]> : tensor<2x1x3xi64>"], &program);
    assert_eq!(outcome.stdout.lines().count(), results.len(), "{}", outcome.stderr);
    for ((line, expected), name) in outcome.stdout.lines().zip(&results).zip(&names) {
        let literal = line.split_once(" : ").unwrap().0;
        let mut found: Vec<i64> =
            literal.split(['<', '>', '[', ']', ',', ' ']).filter_map(|word| word.parse().ok()).collect();
        if let [splat] = found[..] {
            found = vec![splat; expected.elements.len()];
        }
        assert_eq!(found, expected.elements, "{name} in\n{program}");
    }
}

/// The file is large enough to be mapped, and the constant to be read in place, also by a loop that updates a copy.
#[test]
fn large_weights_are_read_from_bytecode() {
    const COUNT: u32 = 100_000;
    let bytes: String = (0..COUNT).flat_map(u32::to_le_bytes).map(|byte| format!("{byte:02X}")).collect();
    let ty = format!("tensor<{COUNT}xui32>");
    let program = format!(
        r#"func.func @main(%at: tensor<i32>) -> tensor<ui32> {{
          %weights = stablehlo.constant dense<"0x{bytes}"> : {ty}
          %patch = stablehlo.constant dense<0> : tensor<1xui32>
          %patched = stablehlo.dynamic_update_slice %weights, %patch, %at : ({ty}, tensor<1xui32>, tensor<i32>) -> {ty}
          %difference = stablehlo.subtract %weights, %patched : {ty}
          %zero = stablehlo.constant dense<0> : tensor<ui32>
          %sum = stablehlo.reduce(%difference init: %zero) applies stablehlo.add across dimensions = [0] : ({ty}, tensor<ui32>) -> tensor<ui32>
          return %sum : tensor<ui32>
        }}"#
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.mlirbc");
    let path = path.to_str().unwrap();
    assert_eq!(mlirs(&["opt", "--emit-bytecode", "-o", path], &program).stderr, "");
    let outcome = mlirs(&["run", path, "--input=dense<76543> : tensor<i32>", "--benchmark=2"], "");
    assert_eq!(outcome.stdout, "dense<76543> : tensor<ui32>\n", "{}", outcome.stderr);
}
