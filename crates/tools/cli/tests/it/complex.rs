//! The lowering of `complex` against the C library, on a grid of extreme numbers.

#![cfg(all(feature = "jit", target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]

use crate::mlirs;

struct Format {
    name: &'static str,
    round: fn(f64) -> f64,
    epsilon: f64,
    least: f64,
    largest: f64,
}

const F64: Format = Format { name: "f64", round: |x| x, epsilon: f64::EPSILON, least: 5e-324, largest: f64::MAX };
const F32: Format = Format {
    name: "f32",
    round: |x| (x as f32).into(),
    epsilon: f32::EPSILON as f64,
    least: f32::from_bits(1) as f64,
    largest: f32::MAX as f64,
};

fn grid(format: &Format, is_fine: bool) -> Vec<f64> {
    let (least, largest) = (format.least, format.largest);
    let mut sizes = vec![0.0, least, 0.8, largest, f64::INFINITY];
    if is_fine {
        let overflow = largest.ln();
        sizes.extend([least / format.epsilon, least.sqrt(), 1e-5, 1.0, std::f64::consts::FRAC_PI_2, 3.0, 15.0, 30.0]);
        sizes.extend([overflow + 0.2, overflow + 0.9, overflow * 2.02, largest.sqrt() * 1.05, largest / 3.0]);
    }
    sizes.into_iter().map(format.round).flat_map(|size| [size, -size]).chain([f64::NAN]).collect()
}

/// For each way to pick `count` parts from the grid: those, what `ours` makes of `%z` and `%w`, and what `theirs` makes
/// of `%p0` to `%p3`, which are `f64`.
fn results(format: &Format, count: u32, ours: &str, theirs: &str) -> Vec<Vec<f64>> {
    let grid = grid(format, count == 2);
    let (size, ty) = (grid.len(), format.name);
    let table: Vec<_> = grid.iter().map(|number| format!("0x{:016X}", number.to_bits())).collect();
    let (narrow, widen) = if ty == "f64" { ("bitcast", "bitcast") } else { ("truncf", "extf") };
    let pick = |at: u32| {
        format!(
            "%stride{at} = arith.constant {} : index
             %quotient{at} = arith.divui %case, %stride{at} : index
             %at{at} = arith.remui %quotient{at}, %size : index
             %p{at} = memref.load %grid[%at{at}] : memref<{size}xf64>
             %n{at} = arith.{narrow} %p{at} : f64 to {ty}
             func.call @show(%p{at}) : (f64) -> ()\n",
            size.pow(at)
        )
    };
    let parameters = vec!["f64"; count as usize].join(", ");
    let arguments = (0..count).map(|at| format!("%p{at}")).collect::<Vec<_>>().join(", ");
    let program = format!(
        "memref.global constant @grid : memref<{size}xf64> = dense<[{table}]>
         func.func private @printI64(i64)
         func.func private @printNewline()
         llvm.func @{theirs}({parameters}) -> !llvm.struct<(f64, f64)>
         func.func @show(%x: f64) {{
           %bits = arith.bitcast %x : f64 to i64
           call @printI64(%bits) : (i64) -> ()
           call @printNewline() : () -> ()
           return
         }}
         func.func @main() {{
           %zero = arith.constant 0 : index
           %one = arith.constant 1 : index
           %size = arith.constant {size} : index
           %cases = arith.constant {cases} : index
           %grid = memref.get_global @grid : memref<{size}xf64>
           scf.for %case = %zero to %cases step %one {{
             {picks}
             %z = complex.create %n0, %n1 : complex<{ty}>
             %w = complex.create %n2, %n3 : complex<{ty}>
             %ours = {ours} : complex<{ty}>
             %narrow_re = complex.re %ours : complex<{ty}>
             %narrow_im = complex.im %ours : complex<{ty}>
             %re = arith.{widen} %narrow_re : {ty} to f64
             %im = arith.{widen} %narrow_im : {ty} to f64
             %theirs = llvm.call @{theirs}({arguments}) : ({parameters}) -> !llvm.struct<(f64, f64)>
             %c_re = llvm.extractvalue %theirs[0] : !llvm.struct<(f64, f64)>
             %c_im = llvm.extractvalue %theirs[1] : !llvm.struct<(f64, f64)>
             func.call @show(%re) : (f64) -> ()
             func.call @show(%im) : (f64) -> ()
             func.call @show(%c_re) : (f64) -> ()
             func.call @show(%c_im) : (f64) -> ()
           }}
           return
         }}",
        table = table.join(", "),
        cases = size.pow(count),
        picks = (0..4).map(pick).collect::<String>(),
    );
    let outcome = mlirs(&["run"], &program);
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    let numbers: Vec<f64> =
        outcome.stdout.lines().map(|line| f64::from_bits(line.parse::<i64>().unwrap() as u64)).collect();
    assert_eq!(numbers.len(), 8 * size.pow(count));
    numbers.chunks(8).map(<[f64]>::to_vec).collect()
}

/// Whether two parts agree to a few units in the last place of `size`.
fn is_close(format: &Format, ours: f64, theirs: f64, size: f64) -> bool {
    let is_same = ours == (format.round)(theirs) || (ours.is_nan() && theirs.is_nan());
    is_same || (ours - theirs).abs() <= 8.0 * format.epsilon * size.min(format.largest) + 2.0 * format.least
}

#[track_caller]
fn assert_none(what: &str, format: &Format, wrong: Vec<Vec<f64>>) {
    assert!(
        wrong.is_empty(),
        "{what} of {}: {} wrong, such as {:?}",
        format.name,
        wrong.len(),
        &wrong[..wrong.len().min(8)]
    );
}

#[test]
fn functions_agree_with_the_c_library_in_each_part() {
    for format in [&F64, &F32] {
        for name in ["exp", "log", "sqrt", "sin", "cos", "tan", "tanh"] {
            let mut cases = results(format, 2, &format!("complex.{name} %z"), &format!("c{name}"));
            cases.retain(|case| {
                // Without a finite angle, C leaves the sign of a zero or an infinity open.
                let has_signs = case[0].is_finite() && case[1].is_finite();
                let agrees = |ours: f64, theirs: f64| {
                    let is_open = !has_signs && (theirs == 0.0 || case[6].is_nan() || case[7].is_nan());
                    let ours = if is_open { ours.copysign(theirs) } else { ours };
                    let has_sign = theirs.is_nan() || ours.is_sign_negative() == theirs.is_sign_negative();
                    has_sign && is_close(format, ours, theirs, theirs.abs())
                };
                !(agrees(case[4], case[6]) && agrees(case[5], case[7]))
            });
            assert_none(name, format, cases);
        }
    }
}

#[test]
fn products_and_quotients_agree_with_the_c_runtime() {
    for format in [&F64, &F32] {
        for name in ["mul", "div"] {
            let mut cases = results(format, 4, &format!("complex.{name} %z, %w"), &format!("__{name}dc3"));
            cases.retain(|case| {
                let is_infinite = |parts: &[f64]| parts.iter().any(|&part| (format.round)(part).is_infinite());
                let has_nan_operand = case[..4].chunks(2).any(|it| !is_infinite(it) && (it[0] + it[1]).is_nan());
                let size = case[6].abs().max(case[7].abs());
                // The C runtime itself loses some results of finite operands.
                let is_ordinary = case[..4].iter().all(|part| part.is_finite()) && case[2..4] != [0.0, 0.0];
                if is_ordinary && (case[6].is_nan() || case[7].is_nan()) {
                    return case[4].is_nan() || case[5].is_nan();
                }
                // C counts every number with an infinite part as the same infinity. It may also take a NaN for a zero,
                // which the standard does not ask for.
                if is_infinite(&case[6..]) {
                    return !is_infinite(&case[4..6]) && !has_nan_operand;
                }
                !(is_close(format, case[4], case[6], size) && is_close(format, case[5], case[7], size))
            });
            assert_none(name, format, cases);
        }
    }
}
