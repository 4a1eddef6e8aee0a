//! Random bits, by the counter-based generators Threefry and Philox, laid out as XLA does.

use std::f64::consts::TAU;

use mlirs::dialects::stablehlo::{RngAlgorithm, RngAlgorithmAttr, RngDistribution, RngDistributionAttr};
use mlirs::dialects::{math, memref};
use mlirs::{Attribute, OpState, Result, Type};

use super::custom_call::require;
use super::elements::{convert, held, unsigned};
use super::elementwise::{log, sqrt};
use super::movement::concatenate;
use super::nest::generate;
use super::site::Site;
use super::tensor::{Tensor, context};
use crate::common::{Scalar, tensor_type};

fn halves(word: Scalar<'_>) -> [Scalar<'_>; 2] {
    [word, word >> 32].map(|half| half.resize(unsigned(32)))
}

fn joined<'b>(low: Scalar<'b>, high: Scalar<'b>) -> Scalar<'b> {
    low.resize(unsigned(64)) | (high.resize(unsigned(64)) << 32)
}

/// Threefry-2x32 with 20 rounds.
fn threefry<'b>(key: Scalar<'b>, counter: Scalar<'b>) -> [Scalar<'b>; 2] {
    const ROTATIONS: [[i64; 4]; 2] = [[13, 15, 26, 6], [17, 29, 16, 24]];
    let [low, high] = halves(key);
    let keys = [low, high, low ^ high ^ 0x1BD1_1BDA];
    let [mut x, mut y] = halves(counter);
    x = x + keys[0];
    y = y + keys[1];
    for group in 1..=5 {
        for distance in ROTATIONS[(group - 1) % 2] {
            x = x + y;
            y = ((y << distance) | (y >> (32 - distance))) ^ x;
        }
        x = x + keys[group % 3];
        y = y + keys[(group + 1) % 3] + group as i64;
    }
    [x, y]
}

/// Philox-4x32 with 10 rounds. The counter is two words, the low one first.
fn philox<'b>(key: Scalar<'b>, counter: [Scalar<'b>; 2]) -> [Scalar<'b>; 4] {
    let mut key = halves(key);
    let [[mut a, mut b], [mut c, mut d]] = counter.map(halves);
    for _ in 0..10 {
        let [first_low, first_high] = halves(a.resize(unsigned(64)) * 0xD251_1F53);
        let [second_low, second_high] = halves(c.resize(unsigned(64)) * 0xCD9E_8D57);
        [a, b, c, d] = [second_high ^ b ^ key[0], second_low, first_high ^ d ^ key[1], first_low];
        key = [key[0] + 0x9E37_79B9, key[1] + 0xBB67_AE85];
    }
    [a, b, c, d]
}

fn advanced<'b>([low, high]: [Scalar<'b>; 2], steps: Scalar<'b>) -> [Scalar<'b>; 2] {
    let sum = low + steps.resize(low.ty);
    [sum, high + sum.lt(low).resize(high.ty)]
}

fn chosen<'b>(index: Scalar<'b>, words: &[Scalar<'b>]) -> Scalar<'b> {
    (1..).zip(&words[1..]).fold(words[0], |so_far, (at, &word)| index.eq(at as i64).select(word, so_far))
}

/// The next state, and the bits.
pub(super) fn bits<'b>(site: &Site<'_, 'b>, shape: &[i64]) -> Result<Vec<Tensor<'b>>> {
    let b = site.b;
    let state = &site.inputs[0].defined();
    let element = site.element(1);
    let width = held(element).bit_width().unwrap_or(0);
    let state_width = state.element.integer_width().unwrap_or(0);
    let word_count = state.count() * i64::from(state_width) / 64;
    let is_valid = state.rank() == 1
        && matches!(state_width, 32 | 64)
        && word_count * 64 == state.count() * i64::from(state_width);
    require(
        site,
        is_valid && (2..=3).contains(&word_count) && width > 0,
        "a state of 128 or 192 bits, and real results",
    )?;
    let part = |at: i64| state.at(&[Scalar::index(b, at)]).unsigned();
    let word = |at: i64| if state_width == 64 { part(at) } else { joined(part(2 * at), part(2 * at + 1)) };
    let mut words: Vec<Scalar<'b>> = (0..word_count).map(word).collect();
    let key = words[0];
    let count: i64 = shape.iter().product();
    let finish = |word: Scalar<'b>| word.resize(unsigned(width)).bitcast(held(element));

    let output = if site.typed::<RngAlgorithmAttr>("rng_algorithm")?.value() == RngAlgorithm::ThreeFry {
        let start = words[1];
        let draw = |position: Scalar<'b>| threefry(key, start + position.resize(start.ty));
        if width > 32 {
            words[1] = start + count;
            generate(b, &[count], element, |at| {
                let [low, high] = draw(at[0]);
                finish(joined(low, high))
            })
        } else {
            // The two halves of a draw are neighbours along the first even dimension, or else the longest.
            let sizes = if shape.is_empty() { &[1] } else { shape };
            let longest = (0..sizes.len()).rev().max_by_key(|&at| sizes[at]).unwrap_or(0);
            let split = sizes.iter().position(|size| size % 2 == 0).unwrap_or(longest);
            let [outer, inner] = [&sizes[..split], &sizes[split + 1..]].map(|sizes| sizes.iter().product::<i64>());
            let pairs = (sizes[split] + 1) / 2;
            words[1] = start + outer * pairs * inner;
            generate(b, &[outer, sizes[split], inner], element, |at| {
                finish(chosen(at[1] & 1, &draw((at[0] * pairs + (at[1] >> 1)) * inner + at[2])))
            })
        }
    } else {
        let counter = [words[1], words.get(2).copied().unwrap_or(key)];
        let per_draw = if width > 32 { 2 } else { 4 };
        let next = advanced(counter, Scalar::index(b, (count + per_draw - 1) / per_draw));
        words[1..].copy_from_slice(&next[..word_count as usize - 1]);
        generate(b, &[count], element, |at| {
            let [p, q, r, s] = philox(key, advanced(counter, at[0] / per_draw));
            let words = if width > 32 { vec![joined(p, q), joined(r, s)] } else { vec![p, q, r, s] };
            finish(chosen(at[0] % per_draw, &words))
        })
    };
    let parts = words.into_iter().flat_map(|word| if state_width == 64 { vec![word] } else { halves(word).to_vec() });
    let parts: Vec<Tensor<'b>> = parts.map(|part| Tensor::splat(part, &[1], state.element)).collect();
    Ok(vec![concatenate(&parts, 0), output.reshape(shape)])
}

/// How many times this op has run, kept in a global of its own, and a key that no other op has.
fn next_stream<'b>(site: &Site<'_, 'b>) -> Result<[Scalar<'b>; 2]> {
    let b = site.b;
    let name = site.lowering.functions.fresh_name("rng_calls");
    let ty = Type::memref(&[], Type::I64, None, None)?;
    let mut state = OpState::new(memref::GlobalOp::op_name(), site.location());
    state.set_attribute("sym_name", Attribute::string(name.as_bytes()));
    state.set_attribute("sym_visibility", Attribute::string("private"));
    state.set_attribute("type", ty);
    state.set_attribute(
        "initial_value",
        Attribute::dense(&context(b), tensor_type(&[], Type::I64), &[Attribute::integer(Type::I64, 0)])?,
    );
    site.lowering.create_symbol(&state);
    let key = b.borrow_mut().module().body().ops().count();
    let global = memref::get_global(b, ty, name);
    let calls = Scalar::of(b, memref::load(b, global, &[])).unsigned();
    memref::store(b, (calls + 1).id, global, &[]);
    Ok([calls, calls.whole(key as i64)])
}

/// `stablehlo.rng`, which has no seed. Each run of a program draws the same numbers.
pub(super) fn rng<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let shape = site.shape_in(2, 0)?;
    let element = site.element(0);
    let is_normal = site.typed::<RngDistributionAttr>("rng_distribution")?.value() == RngDistribution::Normal;
    let [calls, key] = next_stream(site)?;
    let [first, second] = [0, 1].map(|at| site.inputs[at].first());
    let numbers = generate(site.b, &[shape.iter().product()], element, |at| {
        let [p, q, r, s] = philox(key, [at[0].resize(key.ty), calls]);
        if !is_normal && !element.is_float() {
            let [low, high] = [first, second].map(|bound| bound.resize(key.ty));
            return (low + joined(p, q) % (high - low).max(1)).resize(first.ty);
        }
        let [x, y] = [first, second].map(|value| convert(value, element, Type::F64));
        let [u, v] = [joined(p, q), joined(r, s)].map(|word| (word >> 11).to_float(Type::F64) * 2f64.powi(-53));
        if is_normal {
            return convert(x + y * sqrt(log(-u + 1.0) * -2.0) * (v * TAU).unary::<math::CosOp>(), Type::F64, element);
        }
        // Rounding may reach the upper bound, which is excluded.
        let value = convert(x + (y - x) * u, Type::F64, element);
        convert(value, element, Type::F64).lt(y).select(value, first)
    });
    Ok(numbers.reshape(&shape))
}
