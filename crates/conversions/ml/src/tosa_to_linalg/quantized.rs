//! Rescaling integers, and looking them up.

use mlirs::{Result, Type, ValueId};

use super::elementwise;
use crate::common::{Scalar, loop_index};
use crate::sized::{Site, Size, clamped};
use crate::tosa_to_arith::{apply_scale, rounds_twice};

pub(super) fn rescale<'b>(site: &Site<'b>) -> Result<Vec<ValueId>> {
    let b = site.b;
    let input = site.tensor(0)?;
    let read = |value: Scalar<'b>, flag: &str| if site.flag(flag) { value.unsigned() } else { value };
    let input_zero = read(site.scalar(3)?.as_type(input.element), "input_unsigned").resize(Type::I64);
    let output_zero = read(site.scalar(4)?.as_type(site.element(0)?), "output_unsigned");
    let rounds_twice = rounds_twice(site) && site.flag("scale32");

    let (multipliers, shifts) = (site.tensor(1)?, site.tensor(2)?);
    let channel = input.rank().checked_sub(1).filter(|_| site.flag("per_channel"));
    for list in [&multipliers, &shifts] {
        site.same(list.sizes[0], channel.map_or(Size::Known(1), |last| input.sizes[last]), "the number of scales")?;
    }
    let shared = if channel.is_none() { Some([site.scalar(1)?, site.scalar(2)?]) } else { None };
    elementwise(site, 1, |x| {
        let of_channel = || [&multipliers, &shifts].map(|list| list.at(&[loop_index(b, input.rank() - 1)]));
        let [multiplier, shift] = shared.unwrap_or_else(of_channel).map(|factor| factor.resize(Type::I64));
        let value = read(x[0], "input_unsigned").resize(Type::I64) - input_zero;
        clamped(apply_scale(value, multiplier, shift, rounds_twice) + output_zero.resize(Type::I64), output_zero.ty)
    })
}

pub(super) fn table(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let (input, table, element) = (site.tensor(0)?, site.tensor(1)?, site.element(0)?);
    let widths = [input.element, table.element, element].map(Type::integer_width);
    match widths {
        [Some(8), Some(8), Some(8)] => {
            site.require_at_most(256.into(), table.sizes[0], "needs a table of 256 entries")?;
            elementwise(site, 1, |x| table.at(&[x[0].signed().resize(Type::INDEX) + 128]))
        }
        [Some(16), Some(16), Some(32)] => {
            site.require_at_most(513.into(), table.sizes[0], "needs a table of 513 entries")?;
            elementwise(site, 1, |x| {
                let position = x[0].signed().resize(Type::I32) + 32768;
                let index = (position >> 7).resize(Type::INDEX);
                let [base, next] = [index, index + 1].map(|index| table.at(&[index]).signed().resize(Type::I32));
                (base << 7) + (next - base) * (position & 127)
            })
        }
        _ => Err(site.error("can be lowered only from i8 to i8, or from i16 to i32 with a table of i16")),
    }
}
