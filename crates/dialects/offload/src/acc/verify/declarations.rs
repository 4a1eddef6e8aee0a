//! The regions of recipes, and the levels of routines.

use mlirs::{Attribute, Op, Region, Result, Type};

use super::super::{DeviceType, YieldOp, devices};
use crate::accomp::{require, require_at};

fn subject(recipe: Op<'_>) -> Type {
    recipe.attribute("type").and_then(Attribute::as_type).unwrap_or(Type::NONE)
}

/// Whether the first `count` arguments of a recipe's region are of its type. Bounds may follow them.
fn starts_with_subject(recipe: Op<'_>, region: Region<'_>, count: usize) -> bool {
    region.arguments().types().take(count).eq(std::iter::repeat_n(subject(recipe), count))
}

pub(super) fn init(op: Op<'_>, purpose: &str) -> Result {
    require(op, !op.region(0).is_empty(), "expects non-empty init region")?;
    let fits = starts_with_subject(op, op.region(0), 1);
    require(op, fits, format_args!("expects init region first argument of the {purpose} type"))
}

pub(super) fn copy(op: Op<'_>) -> Result {
    let region = op.region(1);
    require(op, !region.is_empty(), "expects non-empty copy region")?;
    let fits = region.arguments().len() >= 2 && starts_with_subject(op, region, 1);
    require(op, fits, "expects copy region with two arguments of the privatization type")
}

pub(super) fn destroy(op: Op<'_>) -> Result {
    let region = op.region(op.region_count() - 1);
    let fits = region.is_empty() || starts_with_subject(op, region, 1);
    require(op, fits, "expects destroy region first argument of the privatization type")
}

pub(super) fn combiner(op: Op<'_>) -> Result {
    let region = op.region(1);
    require(op, !region.is_empty(), "expects non-empty combiner region")?;
    let message = "expects combiner region with the first two arguments of the reduction type";
    require(op, starts_with_subject(op, region, 2), message)?;
    let fits = region.ops().filter(|end| end.is::<YieldOp>()).all(|end| end.operands().types().eq([subject(op)]));
    require(op, fits, "expects combiner region to yield a value of the reduction type")
}

/// Each device has one level at most, counting the one for any device.
pub(super) fn routine(op: Op<'_>) -> Result {
    const MESSAGE: &str = "only one of `gang`, `worker`, `vector`, `seq` can be present at the same time";
    let levels_of = |device: DeviceType| {
        let is_in = |list: &&str| devices(op.attribute(list)).any(|listed| listed == device);
        let levels: [&[&str]; 4] = [&["gang", "gangDimDeviceType"], &["worker"], &["vector"], &["seq"]];
        levels.into_iter().filter(|lists| lists.iter().any(is_in)).count()
    };
    let shared = levels_of(DeviceType::None);
    require_at(op, shared < 2, MESSAGE)?;
    for &device in DeviceType::ALL.iter().filter(|&&device| device != DeviceType::None) {
        require_at(op, shared + levels_of(device) < 2, format_args!("{MESSAGE} for device_type `{device}`"))?;
    }
    Ok(())
}
