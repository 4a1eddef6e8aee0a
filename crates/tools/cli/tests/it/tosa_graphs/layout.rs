//! Ops that move elements.

use super::graph::Element::*;
use super::graph::{Array, Graph, Step, listed};

pub const STEPS: &[Step] = &[concat, pad, reshape, reverse, slice, tile, transpose, gather, scatter];

fn operand(g: &mut Graph) -> Array {
    g.operand(&[F32, I1, I8, I16, I32], 1..=4)
}

/// `list` with `value` at `position`.
pub fn with(list: &[i64], position: usize, value: i64) -> Vec<i64> {
    let mut list = list.to_vec();
    list[position] = value;
    list
}

fn each(left: &[i64], right: &[i64], combine: fn(i64, i64) -> i64) -> Vec<i64> {
    left.iter().zip(right).map(|(&left, &right)| combine(left, right)).collect()
}

fn concat(g: &mut Graph) {
    let a = operand(g);
    let (axis, more) = (g.random.usize(..a.shape.len()), g.random.i64(1..=3));
    let b = g.fresh(a.element, &with(&a.shape, axis, more));
    let result = g.result(a.element, &with(&a.shape, axis, a.shape[axis] + more), |at| {
        a.get(at).unwrap_or_else(|| b.at(&with(at, axis, at[axis] - a.shape[axis])))
    });
    g.op("concat", &[&a, &b], &format!("axis = {axis} : i32"), result);
}

fn pad(g: &mut Graph) {
    let a = operand(g);
    let [before, after] = [0, 1].map(|_| g.numbers(a.shape.len(), 0..=1));
    let padding = g.shape(&before.iter().zip(&after).flat_map(|(&before, &after)| [before, after]).collect::<Vec<_>>());
    let value = g.constant(a.element, &[1], 1.0);
    let shape = each(&each(&a.shape, &before, |a, b| a + b), &after, |a, b| a + b);
    let result = g.result(a.element, &shape, |at| a.get(&each(at, &before, |a, b| a - b)).unwrap_or(1.0));
    g.op("pad", &[&a, &padding, &value], "", result);
}

fn reshape(g: &mut Graph) {
    let a = operand(g);
    let mut shape = vec![1; g.random.usize(1..=4)];
    for &size in &a.shape {
        let position = g.random.usize(..shape.len());
        shape[position] *= size;
    }
    let open = g.random.usize(..shape.len());
    let entry = g.one_of(&[-1, shape[open]]);
    let target = g.shape(&with(&shape, open, entry));
    let position = |at: &[i64]| at.iter().zip(&shape).fold(0, |position, (at, size)| position * size + at);
    let result = g.result(a.element, &shape, |at| a.data[position(at) as usize]);
    g.op("reshape", &[&a, &target], "", result);
}

fn reverse(g: &mut Graph) {
    let a = operand(g);
    let axis = g.random.usize(..a.shape.len());
    let result = g.result(a.element, &a.shape, |at| a.at(&with(at, axis, a.shape[axis] - 1 - at[axis])));
    g.op("reverse", &[&a], &format!("axis = {axis} : i32"), result);
}

fn slice(g: &mut Graph) {
    let a = operand(g);
    let starts: Vec<i64> = a.shape.iter().map(|&size| g.random.i64(0..size)).collect();
    let sizes: Vec<i64> = a.shape.iter().zip(&starts).map(|(size, start)| g.random.i64(1..=size - start)).collect();
    let (start, size) = (g.shape(&starts), g.shape(&sizes));
    let result = g.result(a.element, &sizes, |at| a.at(&each(at, &starts, |a, b| a + b)));
    g.op("slice", &[&a, &start, &size], "", result);
}

fn tile(g: &mut Graph) {
    let a = operand(g);
    let times = g.numbers(a.shape.len(), 1..=2);
    let multiples = g.shape(&times);
    let result =
        g.result(a.element, &each(&a.shape, &times, |a, b| a * b), |at| a.at(&each(at, &a.shape, |a, b| a % b)));
    g.op("tile", &[&a, &multiples], "", result);
}

fn transpose(g: &mut Graph) {
    let mut a = operand(g);
    for _ in 0..g.random.usize(1..=2) {
        let mut order: Vec<usize> = (0..a.shape.len()).collect();
        g.random.shuffle(&mut order);
        let shape: Vec<i64> = order.iter().map(|&from| a.shape[from]).collect();
        let source = |at: &[i64]| order.iter().zip(at).fold(at.to_vec(), |index, (&from, &at)| with(&index, from, at));
        let result = g.result(a.element, &shape, |at| a.at(&source(at)));
        g.op("transpose", &[&a], &format!("perms = array<i32: {}>", listed(&order)), result.clone());
        a = result;
    }
}

fn gather(g: &mut Graph) {
    let a = g.operand(&[F32, I8], 3..=3);
    let rows = g.numbers(a.shape[0] as usize * 3, 0..=a.shape[1] - 1);
    let rows = g.argument(I32, &[a.shape[0], 3], &rows);
    let result = g.result(a.element, &with(&a.shape, 1, 3), |at| a.at(&with(at, 1, rows.at(&at[..2]) as i64)));
    g.op("gather", &[&a, &rows], "", result);
}

fn scatter(g: &mut Graph) {
    let a = g.operand(&[F32, I8], 3..=3);
    let count = g.random.i64(1..=a.shape[1]);
    let mut targets = Vec::new();
    for _ in 0..a.shape[0] {
        let mut all: Vec<i64> = (0..a.shape[1]).collect();
        g.random.shuffle(&mut all);
        targets.extend(&all[..count as usize]);
    }
    let rows = g.argument(I32, &[a.shape[0], count], &targets);
    let new = g.fresh(a.element, &with(&a.shape, 1, count));
    let result = g.result(a.element, &a.shape, |at| {
        let source = (0..count).find(|&row| rows.at(&[at[0], row]) as i64 == at[1]);
        source.map_or(a.at(at), |row| new.at(&with(at, 1, row)))
    });
    g.op("scatter", &[&a, &rows, &new], "", result);
}
