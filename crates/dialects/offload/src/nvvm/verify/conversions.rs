//! Which formats and roundings each conversion has.

use mlirs::{Op, Result, Type, Verify};

use super::super::*;
use super::{require, verify_each};
use FPRoundingMode::{Rn, Rna, Rp, Rs, Rz};

const FOUR_BITS: &[&str] = &["f4E2M1FN"];
const SIX_BITS: &[&str] = &["f6E2M3FN", "f6E3M2FN"];
const EIGHT_BITS: &[&str] = &["f8E4M3FN", "f8E5M2"];
const EXPONENT: &[&str] = &["f8E8M0FNU"];

fn is_one_of(ty: Type, formats: &[&str]) -> bool {
    formats.contains(&ty.to_string().as_str())
}

fn check_format(op: Op<'_>, ty: Type, formats: &[&str]) -> Result {
    if is_one_of(ty, formats) {
        return Ok(());
    }
    let way = op.name().short_name().trim_start_matches("convert.").replace('.', " ");
    let noun = if formats.len() == 1 { "type is" } else { "types are" };
    Err(op.error(format!("Only '{}' {noun} supported for conversions from {way}.", formats.join("' and '"))))
}

verify_each!(ConvertF32x2ToF4x2Op, ConvertF32x4ToF4x4Op => |op| check_format(*op, op.dst_ty(), FOUR_BITS));
verify_each!(ConvertF32x2ToF6x2Op, ConvertF32x4ToF6x4Op => |op| check_format(*op, op.dst_ty(), SIX_BITS));
verify_each!(ConvertF16x2ToF8x2Op, ConvertF32x4ToF8x4Op => |op| check_format(*op, op.dst_ty(), EIGHT_BITS));
verify_each!(ConvertF4x2ToF16x2Op => |op| check_format(*op, op.src_type(), FOUR_BITS));
verify_each!(ConvertF6x2ToF16x2Op => |op| check_format(*op, op.src_type(), SIX_BITS));
verify_each!(ConvertF8x2ToF16x2Op => |op| check_format(*op, op.src_type(), EIGHT_BITS));
verify_each!(ConvertF8x2ToBF16x2Op => |op| check_format(*op, op.src_type(), EXPONENT));

impl Verify for ConvertBF16x2ToF8x2Op<'_> {
    fn verify(self) -> Result {
        check_format(*self, self.dst_ty(), EXPONENT)?;
        let is_directed = matches!(self.rnd(), Rz | Rp);
        require!(self, is_directed, "Only RZ and RP rounding modes are supported for conversions from bf16x2 to f8x2.");
        Ok(())
    }
}

impl Verify for ConvertF32x2ToF8x2Op<'_> {
    fn verify(self) -> Result {
        let way = "supported for conversions from f32x2 to";
        if is_one_of(self.dst_ty(), EIGHT_BITS) {
            let types = "'f8E4M3FN' and 'f8E5M2' types";
            require!(self, self.rnd() == Rn, "Only RN rounding mode is {way} {types}");
            require!(self, self.sat() == SaturationMode::Satfinite, "Only SATFINITE saturation mode is {way} {types}");
            return Ok(());
        }
        let is_exponent = is_one_of(self.dst_ty(), EXPONENT);
        require!(self, is_exponent, "Only 'f8E4M3FN', 'f8E5M2', and 'f8E8M0FNU' types are {way} f8x2");
        require!(self, matches!(self.rnd(), Rz | Rp), "Only RZ and RP rounding modes are {way} 'f8E8M0FNU' type");
        require!(self, !self.relu(), "relu not supported for conversions to 'f8E8M0FNU' type");
        Ok(())
    }
}

impl Verify for ConvertFloatToTF32Op<'_> {
    fn verify(self) -> Result {
        let here = self.location();
        let is_known = matches!(self.rnd(), Rn | Rz | Rna);
        require!(here, is_known, "Only {{rn,rz,rna}} rounding modes supported for ConvertFloatToTF32Op.");
        require!(here, self.rnd() != Rna || !self.relu(), "Relu not supported with rna rounding mode.");
        Ok(())
    }
}

fn check_rounding(op: Op<'_>, rounding: FPRoundingMode, has_random_bits: bool) -> Result {
    let to = op.result(0).ty().element_type_or_self();
    let is_known = matches!(rounding, Rn | Rz | Rs);
    require!(op, is_known, "Only RN, RZ, and RS rounding modes are supported for conversions from f32x2 to {to}x2.");
    require!(op, rounding != Rs || has_random_bits, "random_bits is required for RS rounding mode.");
    require!(op, rounding == Rs || !has_random_bits, "random_bits not supported for RN and RZ rounding modes.");
    Ok(())
}

verify_each!(ConvertF32x2ToF16x2Op, ConvertF32x2ToBF16x2Op => |op| check_rounding(*op, op.rnd(), op.random_bits().is_some()));
