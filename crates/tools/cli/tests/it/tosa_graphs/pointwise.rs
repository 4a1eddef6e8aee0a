//! Elementwise ops, and control flow around them.

use super::graph::Element::*;
use super::graph::{Element, Graph, Step};

pub const STEPS: &[Step] = &[
    |g| unary(g, "abs", &[F32, I32], f64::abs),
    |g| unary(g, "ceil", &[F32], f64::ceil),
    |g| unary(g, "floor", &[F32], f64::floor),
    |g| unary(g, "bitwise_not", &[I8, I16, I32], |x| -x - 1.0),
    |g| unary(g, "logical_not", &[I1], |x| 1.0 - x),
    |g| unary(g, "clz", &[I32], |x| (x as i32).leading_zeros().into()),
    function,
    |g| binary(g, "add", &[F32, I32], None, |a, b| a + b),
    |g| binary(g, "sub", &[F32, I32], None, |a, b| a - b),
    |g| binary(g, "maximum", &[F32, I32], None, f64::max),
    |g| binary(g, "minimum", &[F32, I32], None, f64::min),
    |g| binary(g, "bitwise_and", &[I8, I32], None, |a, b| (a as i32 & b as i32).into()),
    |g| binary(g, "bitwise_xor", &[I16, I32], None, |a, b| (a as i32 ^ b as i32).into()),
    |g| binary(g, "logical_or", &[I1], None, f64::max),
    |g| binary(g, "equal", &[F32, I32], Some(I1), |a, b| (a == b).into()),
    |g| binary(g, "greater", &[F32, I32], Some(I1), |a, b| (a > b).into()),
    |g| binary(g, "greater_equal", &[F32, I32], Some(I1), |a, b| (a >= b).into()),
    by_amount,
    multiply,
    negate,
    clamp,
    select,
    cast,
    rescale,
    rescale,
    table,
    branch,
    repeat,
];

fn unary(g: &mut Graph, name: &str, elements: &[Element], compute: fn(f64) -> f64) {
    let a = g.operand(elements, 0..=4);
    let result = g.result(a.element, &a.shape, |at| compute(a.at(at)));
    g.op(name, &[&a], "", result);
}

fn function(g: &mut Graph) {
    type Function = (&'static str, fn(f64) -> f64);
    let functions: [Function; 8] = [
        ("exp", f64::exp),
        ("tanh", f64::tanh),
        ("sin", f64::sin),
        ("cos", f64::cos),
        ("sigmoid", |x| 1.0 / (1.0 + (-x).exp())),
        ("log", f64::ln),
        ("reciprocal", f64::recip),
        ("rsqrt", |x| x.sqrt().recip()),
    ];
    let (name, compute) = g.one_of(&functions);
    let positive = g.numbers(6, 1..=20);
    let a = g.argument(F32, &[2, 3], &positive);
    let result = g.result(F32, &a.shape, |at| compute(a.at(at)));
    g.rounded_op(name, &[&a], "", result);
}

fn binary(g: &mut Graph, name: &str, elements: &[Element], output: Option<Element>, compute: fn(f64, f64) -> f64) {
    let whole = g.operand(elements, 0..=4);
    let part = g.partner(whole.element, &whole);
    let (a, b) = g.one_of(&[(&whole, &part), (&part, &whole)]);
    let result = g.result(output.unwrap_or(a.element), &whole.shape, |at| compute(a.at(at), b.at(at)));
    g.op(name, &[a, b], "", result);
}

/// The ops whose second operand must be small, or not 0.
fn by_amount(g: &mut Graph) {
    type Row = (&'static str, &'static str, i64, fn(i32, i32) -> i32);
    let rows: [Row; 5] = [
        ("intdiv", "", 1, |a, b| a / b),
        ("logical_left_shift", "", 0, |a, b| a << b),
        ("logical_right_shift", "", 0, |a, b| (a as u32 >> b) as i32),
        ("arithmetic_right_shift", "round = false", 0, |a, b| a >> b),
        ("arithmetic_right_shift", "round = true", 0, |a, b| (a + (1 << b >> 1)) >> b),
    ];
    let (name, attributes, least, compute) = g.one_of(&rows);
    let a = g.operand(&[I32], 1..=3);
    let amounts = g.numbers(a.data.len(), least..=9);
    let b = g.argument(I32, &a.shape, &amounts);
    let result = g.result(I32, &a.shape, |at| compute(a.at(at) as i32, b.at(at) as i32).into());
    g.op(name, &[&a, &b], attributes, result);
}

fn multiply(g: &mut Graph) {
    let a = g.operand(&[F32, I8, I16, I32], 1..=4);
    let b = g.partner(a.element, &a);
    let amount = if a.element == I32 { g.one_of(&[0, 1, 7]) } else { 0 };
    let shift = g.constant(I8, &[1], amount.into());
    let result = g.result(if a.element == F32 { F32 } else { I32 }, &a.shape, |at| match a.at(at) * b.at(at) {
        product if amount == 0 => product,
        product => (product / f64::from(1 << amount) + 0.5).floor(),
    });
    g.op("mul", &[&a, &b, &shift], "", result);
}

fn negate(g: &mut Graph) {
    let a = g.operand(&[F32, I8, I32], 1..=3);
    let (before, after) = (g.zero_point(a.element), g.zero_point(a.element));
    let result = g.result(a.element, &a.shape, |at| a.element.saturate(before.data[0] - a.at(at) + after.data[0]));
    g.op("negate", &[&a, &before, &after], "", result);
}

fn clamp(g: &mut Graph) {
    let mut a = g.operand(&[F32, I8], 1..=3);
    for _ in 0..g.random.usize(1..=2) {
        let min = f64::from(g.random.i8(-3..=2));
        let max = min + f64::from(g.random.i8(0..=4));
        let [low, high] = [min, max].map(|bound| format!("{} : {}", a.element.literal(bound), a.element.name()));
        let result = g.result(a.element, &a.shape, |at| a.at(at).clamp(min, max));
        g.op("clamp", &[&a], &format!("min_val = {low}, max_val = {high}"), result.clone());
        a = result;
    }
}

fn select(g: &mut Graph) {
    let condition = g.operand(&[I1], 1..=3);
    let element = g.one_of(&[F32, I8]);
    let (a, b) = (g.partner(element, &condition), g.partner(element, &condition));
    let result = g.result(element, &condition.shape, |at| if condition.at(at) != 0.0 { a.at(at) } else { b.at(at) });
    g.op("select", &[&condition, &a, &b], "", result);
}

fn cast(g: &mut Graph) {
    let all = [F32, I1, I8, I16, I32];
    let (a, to) = (g.operand(&all, 0..=3), g.one_of(&all));
    let result = g.result(to, &a.shape, |at| match (a.element, to, a.at(at)) {
        (_, F32, x) => x,
        (_, I1, x) => (x != 0.0).into(),
        (F32, _, x) => to.saturate(x.round_ties_even()),
        (_, I8, x) => (x as i64 as i8).into(),
        (_, I16, x) => (x as i64 as i16).into(),
        (_, I32, x) => x,
    });
    g.op("cast", &[&a], "", result);
}

pub fn apply_scale(value: i64, multiplier: i64, shift: i64, rounds_twice: bool) -> i64 {
    let mut round = 1 << (shift - 1);
    if rounds_twice && shift > 31 {
        round += if value >= 0 { 1 << 30 } else { -(1 << 30) };
    }
    (value * multiplier + round) >> shift
}

fn rescale(g: &mut Graph) {
    let (a, to) = (g.operand(&[I8, I16, I32], 1..=4), g.one_of(&[I8, I16, I32]));
    let (per_channel, scale32) = (g.random.bool(), g.random.bool());
    let rounds_twice = scale32 && g.random.bool();
    let bits = if scale32 { 31 } else { 15 };
    let count = if per_channel { a.shape[a.shape.len() - 1] } else { 1 };
    let multipliers = g.numbers(count as usize, 1 << (bits - 1)..=(1 << bits) - 1);
    let shifts = g.numbers(count as usize, bits - 2..=bits + 5);
    let multiplier = g.argument(if scale32 { I32 } else { I16 }, &[count], &multipliers);
    let shift = g.argument(I8, &[count], &shifts);
    let (before, after) = (g.zero_point(a.element), g.zero_point(to));
    let result = g.result(to, &a.shape, |at| {
        let channel = if per_channel { at[at.len() - 1] as usize } else { 0 };
        let scaled =
            apply_scale((a.at(at) - before.data[0]) as i64, multipliers[channel], shifts[channel], rounds_twice);
        to.saturate(scaled as f64 + after.data[0])
    });
    let mode = if rounds_twice { "DOUBLE_ROUND" } else { "SINGLE_ROUND" };
    let attributes = format!(
        "scale32 = {scale32}, rounding_mode = {mode}, per_channel = {per_channel}, input_unsigned = false, \
         output_unsigned = false"
    );
    g.op("rescale", &[&a, &multiplier, &shift, &before, &after], &attributes, result);
}

fn table(g: &mut Graph) {
    let element = g.one_of(&[I8, I16]);
    let numbers = g.numbers(12, element.range().0 as i64..=element.range().1 as i64);
    let a = g.argument(element, &[3, 4], &numbers);
    let length = if element == I8 { 256 } else { 513 };
    let entries = g.numbers(length, -128..=127);
    let table = g.argument(element, &[length as i64], &entries);
    let result = g.result(if element == I8 { I8 } else { I32 }, &a.shape, |at| {
        if element == I8 {
            return entries[(a.at(at) + 128.0) as usize] as f64;
        }
        let position = (a.at(at) + 32768.0) as usize;
        let (base, next) = (entries[position / 128], entries[position / 128 + 1]);
        (base * 128 + (next - base) * (position % 128) as i64) as f64
    });
    g.op("table", &[&a, &table], "", result);
}

fn branch(g: &mut Graph) {
    let (condition, a) = (g.fresh(I1, &[]), g.operand(&[F32, I32], 1..=3));
    let result =
        g.result(a.element, &a.shape, |at| if condition.data[0] != 0.0 { 2.0 * a.at(at) } else { a.at(at).abs() });
    let (x, from, to) = (&a.name, &a.ty, &result.ty);
    g.line(&format!("{} = tosa.cond_if {} : tensor<i1> -> {to} {{", result.name, condition.name));
    g.line(&format!("  %r = tosa.add {x}, {x} : ({from}, {from}) -> {to}\n    tosa.yield %r : {to}\n  }} else {{"));
    g.line(&format!("  %r = tosa.abs {x} : ({from}) -> {to}\n    tosa.yield %r : {to}\n  }}"));
}

/// Doubles a tensor a number of times.
fn repeat(g: &mut Graph) {
    let rounds = g.random.i64(0..=3);
    let (count, one) = (g.argument(I32, &[], &[rounds]), g.constant(I32, &[], 1.0));
    let a = g.operand(&[F32, I32], 1..=3);
    let left = g.result(I32, &[], |_| 0.0);
    let result = g.result(a.element, &a.shape, |at| a.at(at) * f64::from(1 << rounds));
    let (n, from, to, one) = (&count.ty, &a.ty, &result.ty, &one.name);
    g.line(&format!(
        "{}, {} = tosa.while_loop (%n = {}, %x = {}) : ({n}, {from}) -> ({n}, {to}) {{
    %more = tosa.greater_equal %n, {one} : ({n}, {n}) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  }} do {{
  ^bb0(%n: {n}, %x: {from}):
    %less = tosa.sub %n, {one} : ({n}, {n}) -> {n}
    %twice = tosa.add %x, %x : ({from}, {from}) -> {from}
    tosa.yield %less, %twice : {n}, {from}
  }}",
        left.name, result.name, count.name, a.name
    ));
}
