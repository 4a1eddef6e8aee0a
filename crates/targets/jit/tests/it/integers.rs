//! Every integer op, at machine and odd widths, against `WideInt`.

use mlirs::WideInt;
use mlirs::jit::Compiler;

use crate::compile_with;

/// What an op gives for two operands, or `None` where that is undefined.
type Model = fn(&WideInt, &WideInt) -> Option<WideInt>;

fn number(like: &WideInt, value: u32) -> Option<WideInt> {
    Some(WideInt::from_u64(like.width(), value.into()))
}

fn amount(b: &WideInt) -> Option<u32> {
    b.to_u64().filter(|&amount| amount < b.width().into()).map(|amount| amount as u32)
}

fn saturate((value, has_overflowed): (WideInt, bool), limit: WideInt) -> Option<WideInt> {
    Some(if has_overflowed { limit } else { value })
}

fn signed_limit(a: &WideInt) -> WideInt {
    if a.is_negative() { WideInt::signed_min(a.width()) } else { WideInt::signed_max(a.width()) }
}

fn can_divide(a: &WideInt, b: &WideInt) -> Option<()> {
    (!(a.is_signed_min() && b.is_all_ones())).then_some(())
}

/// `T` stands for the type. A line that starts with `?` gives an `i1`, and one with `!` an overflow flag.
const OPS: &[(&str, Model)] = &[
    ("llvm.add %a, %b : T", |a, b| Some(a.wrapping_add(b))),
    ("llvm.sub %a, %b : T", |a, b| Some(a.wrapping_sub(b))),
    ("llvm.mul %a, %b : T", |a, b| Some(a.wrapping_mul(b))),
    ("llvm.udiv %a, %b : T", WideInt::unsigned_div),
    ("llvm.urem %a, %b : T", WideInt::unsigned_rem),
    ("llvm.sdiv %a, %b : T", |a, b| can_divide(a, b).and(a.signed_div(b))),
    ("llvm.srem %a, %b : T", |a, b| can_divide(a, b).and(a.signed_rem(b))),
    ("llvm.shl %a, %b : T", |a, b| Some(a.shift_left(amount(b)?))),
    ("llvm.lshr %a, %b : T", |a, b| Some(a.logical_shift_right(amount(b)?))),
    ("llvm.ashr %a, %b : T", |a, b| Some(a.arithmetic_shift_right(amount(b)?))),
    ("?llvm.icmp \"sle\" %a, %b : T", |a, b| number(a, a.signed_cmp(b).is_le().into())),
    ("?llvm.icmp \"ugt\" %a, %b : T", |a, b| number(a, a.unsigned_cmp(b).is_gt().into())),
    ("llvm.intr.smax(%a, %b) : (T, T) -> T", |a, b| Some(std::cmp::max_by(a, b, |a, b| a.signed_cmp(b)).clone())),
    ("llvm.intr.umin(%a, %b) : (T, T) -> T", |a, b| Some(std::cmp::min_by(a, b, |a, b| a.unsigned_cmp(b)).clone())),
    ("llvm.intr.ctpop(%a) : (T) -> T", |a, _| number(a, a.count_ones())),
    ("\"llvm.intr.ctlz\"(%a) <{is_zero_poison = false}> : (T) -> T", |a, _| number(a, a.leading_zeros())),
    ("\"llvm.intr.cttz\"(%a) <{is_zero_poison = false}> : (T) -> T", |a, _| number(a, a.trailing_zeros())),
    ("\"llvm.intr.abs\"(%a) <{is_int_min_poison = false}> : (T) -> T", |a, _| Some(a.wrapping_abs())),
    ("llvm.intr.bitreverse(%a) : (T) -> T", |a, _| {
        Some(wide(a.width(), narrow(a).reverse_bits() >> (128 - a.width())))
    }),
    ("llvm.intr.fshl(%a, %a, %b) : (T, T, T) -> T", |a, b| {
        let by = (narrow(b) % u128::from(a.width())) as u32;
        Some(wide(a.width(), narrow(a) << by | narrow(a).checked_shr(a.width() - by).unwrap_or(0)))
    }),
    ("llvm.intr.sadd.sat(%a, %b) : (T, T) -> T", |a, b| saturate(a.signed_overflowing_add(b), signed_limit(a))),
    ("llvm.intr.ssub.sat(%a, %b) : (T, T) -> T", |a, b| saturate(a.signed_overflowing_sub(b), signed_limit(a))),
    ("llvm.intr.uadd.sat(%a, %b) : (T, T) -> T", |a, b| {
        saturate(a.unsigned_overflowing_add(b), WideInt::all_ones(a.width()))
    }),
    ("llvm.intr.usub.sat(%a, %b) : (T, T) -> T", |a, b| {
        saturate(a.unsigned_overflowing_sub(b), WideInt::zero(a.width()))
    }),
    ("!smul", |a, b| number(a, a.signed_overflowing_mul(b).1.into())),
    ("!umul", |a, b| number(a, a.unsigned_overflowing_mul(b).1.into())),
];

fn wide(width: u32, bits: u128) -> WideInt {
    WideInt::from_le_bytes(128, &bits.to_le_bytes()).truncate(width)
}

fn narrow(number: &WideInt) -> u128 {
    number.words().iter().rev().fold(0, |high, &word| high << 64 | u128::from(word))
}

/// A function from and to `i128` that does the op at `width`.
fn function(index: usize, op: &str, width: u32) -> String {
    let cast = |name, value, from, to| match from == to {
        true => format!("llvm.freeze {value} : i{to}"),
        false => format!("llvm.{name} {value} : i{from} to i{to}"),
    };
    let (body, result_width) = match op.split_at(1) {
        ("?", op) => (format!("%r = {op}"), 1),
        ("!", name) => {
            let pair = "!llvm.struct<(T, i1)>";
            let call = format!("\"llvm.intr.{name}.with.overflow\"(%a, %b) : (T, T) -> {pair}");
            (format!("%pair = {call}\n%r = llvm.extractvalue %pair[1] : {pair}"), 1)
        }
        _ => (format!("%r = {op}"), width),
    };
    let [a, b] = ["%x", "%y"].map(|value| cast("trunc", value, 128, width));
    let (body, result) = (body.replace('T', &format!("i{width}")), cast("zext", "%r", result_width, 128));
    format!(
        "llvm.func @f{index}(%x: i128, %y: i128) -> i128 {{\n%a = {a}\n%b = {b}\n{body}\n%z = {result}\nllvm.return %z : i128 }}\n"
    )
}

#[test]
fn ops_agree_with_the_model() {
    let mut random = fastrand::Rng::with_seed(1);
    for (width, optimizes) in [1, 5, 8, 16, 24, 32, 33, 64, 100, 128].into_iter().flat_map(|w| [(w, false), (w, true)])
    {
        let text: String = OPS.iter().enumerate().map(|(index, op)| function(index, op.0, width)).collect();
        let executable = compile_with(&Compiler::new().optimize(optimizes), &text).unwrap();
        let mut operand = || match random.u8(..4) {
            0 => random.u128(..=u128::from(width)),
            1 => (1u128 << (width - 1)).wrapping_sub(random.u128(..2)),
            2 => !random.u128(..3),
            _ => random.u128(..),
        };
        for (index, (op, model)) in OPS.iter().enumerate() {
            let function = executable.function::<(u128, u128), u128>(&format!("f{index}")).unwrap();
            for (a, b) in (0..100).map(|_| (operand(), operand())) {
                if let Some(expected) = model(&wide(width, a), &wide(width, b)) {
                    assert_eq!(
                        unsafe { function.call((a, b)) },
                        narrow(&expected),
                        "{op} at i{width} of {a:#x}, {b:#x}"
                    );
                }
            }
        }
    }
}
