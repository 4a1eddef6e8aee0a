use mlirs_number::WideInt;

macro_rules! agrees_with {
    ($name:ident, $unsigned:ty, $signed:ty) => {
        #[test]
        fn $name() {
            const WIDTH: u32 = <$unsigned>::BITS;
            let wide = |value: $unsigned| WideInt::from_le_bytes(WIDTH, &value.to_le_bytes());
            let unsigned = |(value, flag): ($unsigned, bool)| (wide(value), flag);
            let signed = |(value, flag): ($signed, bool)| (wide(value as _), flag);
            let mut rng = fastrand::Rng::with_seed(1);
            for _ in 0..3000 {
                let mut pick = || match rng.u8(..8) {
                    0 => <$signed>::MIN,
                    _ => rng.u128(..) as $signed >> rng.u32(..WIDTH),
                };
                let (s, t) = (pick(), pick());
                let (u, v) = (s as $unsigned, t as $unsigned);
                let (a, b) = (wide(u), wide(v));
                assert_eq!(a.unsigned_overflowing_add(&b), unsigned(u.overflowing_add(v)));
                assert_eq!(a.unsigned_overflowing_sub(&b), unsigned(u.overflowing_sub(v)));
                assert_eq!(a.unsigned_overflowing_mul(&b), unsigned(u.overflowing_mul(v)));
                assert_eq!(a.signed_overflowing_add(&b), signed(s.overflowing_add(t)));
                assert_eq!(a.signed_overflowing_sub(&b), signed(s.overflowing_sub(t)));
                assert_eq!(a.signed_overflowing_mul(&b), signed(s.overflowing_mul(t)));
                assert_eq!(a.unsigned_div(&b), u.checked_div(v).map(wide));
                assert_eq!(a.unsigned_rem(&b), u.checked_rem(v).map(wide));
                assert_eq!(a.signed_div(&b), s.checked_div(t).map(|q| wide(q as _)));
                assert_eq!(a.signed_rem(&b), (t != 0).then(|| wide(s.wrapping_rem(t) as _)));
                assert_eq!((a.signed_cmp(&b), a.unsigned_cmp(&b)), (s.cmp(&t), u.cmp(&v)));
                assert_eq!([&a & &b, &a | &b, &a ^ &b, !&a], [u & v, u | v, u ^ v, !u].map(wide));
                assert_eq!((a.leading_zeros(), a.trailing_zeros()), (u.leading_zeros(), u.trailing_zeros()));
                let by = rng.u32(..2 * WIDTH);
                assert_eq!(a.shift_left(by), wide(u.unbounded_shl(by)));
                assert_eq!(a.logical_shift_right(by), wide(u.unbounded_shr(by)));
                assert_eq!(a.arithmetic_shift_right(by), wide(s.unbounded_shr(by) as _));
                assert_eq!(a.to_i64(), (s as i128).try_into().ok());
                assert_eq!(a.sign_extend(WIDTH + by).to_decimal(true), s.to_string());
                assert_eq!(a.zero_extend(WIDTH + by).to_decimal(false), u.to_string());
                assert_eq!(WideInt::parse_unsigned(WIDTH, u.to_string().as_bytes()).as_ref(), Some(&a));
                assert_eq!(WideInt::parse_unsigned(WIDTH, format!("{u:#x}").as_bytes()), Some(a));
            }
        }
    };
}

agrees_with!(agrees_with_8_bit_integers, u8, i8);
agrees_with!(agrees_with_64_bit_integers, u64, i64);
agrees_with!(agrees_with_128_bit_integers, u128, i128);

#[test]
fn extreme_widths() {
    assert_eq!(WideInt::all_ones(WideInt::MAX_WIDTH).to_decimal(true), "-1");
    assert_eq!(WideInt::all_ones(0).words(), [0]);
    assert_eq!(WideInt::from_i64(65, -1).words(), [u64::MAX, 1]);
}

#[test]
fn literals_must_fit() {
    let long = "1234567890".repeat(1000);
    assert_eq!(WideInt::parse_unsigned(40_000, long.as_bytes()).unwrap().to_decimal(false), long);
    for (width, text) in [(64, &*long), (8, "256"), (0, "1"), (65, "0x20000000000000000"), (8, "1_0"), (8, "0x")] {
        assert_eq!(WideInt::parse_unsigned(width, text.as_bytes()), None);
    }
}
