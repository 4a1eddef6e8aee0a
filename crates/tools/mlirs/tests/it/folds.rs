//! Integer folds against Rust's own arithmetic.

use fastrand::Rng;
use mlirs::pass::{GreedyOptions, Patterns, apply_patterns_greedily, constant_value};
use mlirs::prelude::*;

use crate::random::context;

const OPS: &[&str] = &[
    "addi",
    "subi",
    "muli",
    "divui",
    "divsi",
    "ceildivui",
    "ceildivsi",
    "floordivsi",
    "remui",
    "remsi",
    "andi",
    "ori",
    "xori",
    "shli",
    "shrui",
    "shrsi",
    "maxsi",
    "minsi",
    "maxui",
    "minui",
];

fn unsigned(value: i128, width: u32) -> u128 {
    (value as u128) << (128 - width) >> (128 - width)
}

fn signed(value: i128, width: u32) -> i128 {
    value << (128 - width) >> (128 - width)
}

fn number(rng: &mut Rng, width: u32) -> i128 {
    let least = 1 << (width - 1);
    signed([rng.i128(..), rng.i128(-3..9), least, least - 1, width.into()][rng.usize(..5)], width)
}

/// The result's bits, unless it is undefined.
fn evaluate(op: &str, a: i128, b: i128, width: u32) -> Option<u128> {
    let (x, y) = (unsigned(a, width), unsigned(b, width));
    let quotient = a.checked_div(b).filter(|&quotient| quotient == signed(quotient, width));
    let amount = u32::try_from(y).ok().filter(|&amount| amount < width);
    let result = match op {
        "addi" => a + b,
        "subi" => a - b,
        "muli" => a.wrapping_mul(b),
        "divui" => x.checked_div(y)? as i128,
        "divsi" => quotient?,
        "ceildivui" => (x + y).saturating_sub(1).checked_div(y)? as i128,
        "ceildivsi" => quotient.map(|_| -(-a * b.signum()).div_euclid(b.abs()))?,
        "floordivsi" => quotient.map(|_| (a * b.signum()).div_euclid(b.abs()))?,
        "remui" => x.checked_rem(y)? as i128,
        "remsi" => a.checked_rem(b)?,
        "andi" => a & b,
        "ori" => a | b,
        "xori" => a ^ b,
        "shli" => a << amount?,
        "shrui" => (x >> amount?) as i128,
        "shrsi" => a >> amount?,
        "maxsi" => a.max(b),
        "minsi" => a.min(b),
        "maxui" => x.max(y) as i128,
        "minui" => x.min(y) as i128,
        _ => unreachable!("{op}"),
    };
    Some(unsigned(result, width))
}

fn canonicalized(cx: &Context, text: &str) -> Module {
    let mut module = Module::parse(cx, text).unwrap();
    let root = module.root().id();
    apply_patterns_greedily(&mut module, root, &Patterns::canonicalization(), &GreedyOptions::default());
    module
}

fn bits(constant: Attribute) -> u128 {
    constant.as_wide_int().unwrap().words().iter().rev().fold(0, |all, &word| all << 64 | u128::from(word))
}

#[test]
fn constants_fold_exactly_unless_the_result_is_undefined() {
    let (cx, mut rng) = (context(), Rng::with_seed(6));
    for round in 0..2000 {
        let (op, width) = (OPS[round % OPS.len()], [2, 7, 8, 32, 63, 64, 65, 120][rng.usize(..8)]);
        let pairs = [(); 2].map(|()| (number(&mut rng, width), number(&mut rng, width)));
        let [(a, b), (c, d)] = pairs;
        let (pairs, ty, lhs, rhs) = match rng.bool() {
            true => (&pairs[..1], format!("i{width}"), a.to_string(), b.to_string()),
            false => {
                (&pairs[..], format!("vector<2xi{width}>"), format!("dense<[{a}, {c}]>"), format!("dense<[{b}, {d}]>"))
            }
        };
        let text = format!(
            "func.func @f() -> {ty} {{
               %a = arith.constant {lhs} : {ty}
               %b = arith.constant {rhs} : {ty}
               %r = arith.{op} %a, %b : {ty}
               return %r : {ty}
             }}"
        );
        let module = canonicalized(&cx, &text);
        let folded =
            constant_value(module.walk().last().unwrap().operand(0)).map(|constant| match constant.as_dense() {
                Some(elements) => elements.values().map(bits).collect(),
                None => vec![bits(constant)],
            });
        let expected: Option<Vec<u128>> = pairs.iter().map(|&(a, b)| evaluate(op, a, b, width)).collect();
        let may_stay = op == "ceildivsi" && pairs.iter().any(|&(a, b)| a.min(b) == -1 << (width - 1));
        assert!(folded == expected || folded.is_none() && may_stay, "{text} gave {folded:?}, not {expected:?}");
    }
}

#[test]
fn identities_and_patterns_keep_the_value_for_every_argument() {
    const WIDTH: u32 = 4;
    let run = |module: &Module, argument: i128| -> Option<u128> {
        let mut values = std::collections::HashMap::new();
        for op in module.walk().skip(2) {
            let operand = |at: usize| *values.get(&op.operand(at).id()).unwrap_or(&argument);
            let result = match op.name().as_str().strip_prefix("arith.") {
                Some("constant") => bits(constant_value(op.result(0)).unwrap()),
                Some(name) => evaluate(name, operand(0), operand(1), WIDTH)?,
                None => return Some(unsigned(operand(0), WIDTH)),
            };
            values.insert(op.result(0).id(), signed(result as i128, WIDTH));
        }
        unreachable!("a function returns")
    };
    let (cx, mut rng) = (context(), Rng::with_seed(7));
    for _ in 0..600 {
        let mut text = String::from("func.func @f(%0: i4) -> i4 {\n");
        text += &format!("%a = arith.constant {} : i4\n%b = arith.constant {} : i4\n", rng.i8(-1..2), rng.i8(-8..8));
        for at in 1..5 {
            let kinds = if rng.bool() { &OPS[..3] } else { OPS };
            let other = ["a".into(), "b".into(), rng.usize(..at).to_string()][rng.usize(..3)].clone();
            let mut operands = [(at - 1).to_string(), other];
            rng.shuffle(&mut operands);
            text += &format!("%{at} = arith.{} %{} : i4\n", kinds[rng.usize(..kinds.len())], operands.join(", %"));
        }
        text += "return %4 : i4\n}";
        let (before, after) = (Module::parse(&cx, &text).unwrap(), canonicalized(&cx, &text));
        for argument in -8..8 {
            let expected = run(&before, argument);
            assert!(expected.is_none() || run(&after, argument) == expected, "{text}\n{after}\nfor {argument}");
        }
    }
}
