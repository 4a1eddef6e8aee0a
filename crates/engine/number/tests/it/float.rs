use mlirs_number::FloatFormat::{self, *};
use mlirs_number::{Float, Rounding, WideInt};

fn parse(format: FloatFormat, text: &str) -> Float {
    Float::parse_decimal(format, text.as_bytes()).unwrap()
}

#[test]
fn prints_known_values() {
    for (format, text, printed) in [
        (F32, "1.5", "1.500000e+00"),
        (F32, "-0.0", "-0.000000e+00"),
        (F32, "0.7", "0.699999988"),
        (F32, "16777216.0", "0x4B800000"),
        (F32, "1.0e39", "0x7F800000"),
        (F32, "0.0001234567", "1.23456703E-4"),
        (F64, "3.141592653589793", "3.1415926535897931"),
        (F64, "1.0e300", "1.000000e+300"),
        (F16, "0.1", "9.997550e-02"),
        (F8E4M3FN, "1000.0", "0x7F"),
        (F4E2M1FN, "1000.0", "6.000000e+00"),
        (F80, "2.5e400", "2.500000e+400"),
        (F128, "1.0e5000", "0x7FFF0000000000000000000000000000"),
    ] {
        assert_eq!(parse(format, text).to_string(), printed, "{text} : {format}");
    }
    assert_eq!(parse(F128, "0.3").bits(), 0x3FFD_3333_3333_3333_3333_3333_3333_3333);
}

#[test]
fn printed_decimals_read_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    for format in FloatFormat::ALL {
        for _ in 0..if format.width() > 64 { 40 } else { 2000 } {
            let leading_one = if format == F80 { 1 << 63 } else { 0 };
            let value = Float::from_bits(format, rng.u128(..) | leading_one);
            let mut text = Vec::new();
            if !value.print(&mut text) {
                assert_eq!(Float::parse_decimal(format, &text), Some(value));
            }
        }
    }
}

#[test]
fn wide_arithmetic_agrees_with_the_processor() {
    let mut rng = fastrand::Rng::with_seed(1);
    let special = [0.0, -0.0, 1.0, -1.0, f64::INFINITY, f64::NEG_INFINITY, f64::NAN, f64::MAX, 5e-324];
    let wide = |value: f64| Float::from_f64(F128, value);
    for _ in 0..3000 {
        let mut pick = || if rng.u8(..3) == 0 { rng.choice(special).unwrap() } else { rng.f64() * 100.0 - 50.0 };
        let (a, b) = (pick(), pick());
        let (x, y) = (wide(a), wide(b));
        for (ours, native) in [(x + y, a + b), (x - y, a - b), (x * y, a * b), (x / y, a / b), (x % y, a % b)] {
            assert!(ours.to_f64().to_bits() == native.to_bits() || (ours.is_nan() && native.is_nan()), "{a} {b}");
        }
        assert_eq!(x.compare(y), a.partial_cmp(&b));
        assert_eq!(x.convert(F32).0, Float::from_f64(F32, a));
        assert_eq!(x.round_to_integral(Rounding::Downward), wide(a.floor()));
        let fits = (-33.0 < a && a < 32.0).then(|| WideInt::from_i64(6, a as i64));
        assert_eq!(x.to_integer(6, true), fits);
        let integer = rng.i64(..) >> rng.u32(..64);
        assert_eq!(Float::from_integer(F64, &WideInt::from_i64(70, integer), true).0.to_f64(), integer as f64);
    }
}

#[test]
fn conversion_reports_loss() {
    assert_eq!(parse(F64, "0.5").convert(F4E2M1FN), (parse(F4E2M1FN, "0.5"), false));
    assert!(parse(F64, "0.1").convert(F32).1);
    assert_eq!(parse(F32, "1.0e10").convert_rounding(F16, Rounding::TowardZero), (Float::largest(F16, false), true));
}
