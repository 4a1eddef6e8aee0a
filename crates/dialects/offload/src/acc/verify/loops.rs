//! The bounds, the clauses and the body of `acc.loop`.

use mlirs::{Op, Result};

use super::super::{DeviceType, devices};
use super::clauses::{devices_of, list_per_device, value_per_device};
use crate::accomp::{items, numbers, operands, require, require_at};

fn first_repeat(mut list: impl Iterator<Item = DeviceType>) -> Option<DeviceType> {
    let mut seen = Vec::new();
    list.find(|&device| {
        let is_repeat = seen.contains(&device);
        seen.push(device);
        is_repeat
    })
}

fn each_device_once(op: Op<'_>, list: &str) -> Result {
    match first_repeat(devices(op.attribute(list))) {
        Some(device) => Err(op.error(format_args!("duplicate device_type `{device}` found in {list} attribute"))),
        None => Ok(()),
    }
}

pub(super) fn bounds(op: Op<'_>) -> Result {
    let depth = operands(op, "upperbound").len();
    for part in ["step", "lowerbound"] {
        let fits = operands(op, part).len() == depth;
        require_at(op, fits, format_args!("number of upperbounds expected to be the same as number of {part}s"))?;
    }
    let fits =
        depth == 0 || op.attribute("inclusiveUpperbound").is_none_or(|flags| numbers(Some(flags)).len() == depth);
    require_at(op, fits, "inclusiveUpperbound size is expected to be the same as upperbound size")
}

pub(super) fn collapse(op: Op<'_>) -> Result {
    if let depths @ Some(_) = op.attribute("collapse") {
        let devices = devices_of(op, "collapse");
        require(op, devices.is_some(), "collapse device_type attr must be define when collapse attr is present")?;
        let fits = items(depths).len() == items(devices).len();
        require(op, fits, "collapse attribute count must match collapse device_type count")?;
    }
    each_device_once(op, "collapseDeviceType")
}

pub(super) fn levels(op: Op<'_>) -> Result {
    let count = operands(op, "gangOperands").len();
    if count > 0 {
        let roles = op.attribute("gangOperandsArgType");
        require(op, roles.is_some(), "gangOperandsArgType attribute must be defined when gang operands are present")?;
        require(op, items(roles).len() == count, "gangOperandsArgType attribute count must match gangOperands count")?;
    }
    each_device_once(op, "gang")?;
    list_per_device(op, "gang", "gangOperands")?;
    for (keyword, values) in [("worker", "workerNumOperands"), ("vector", "vectorOperands")] {
        each_device_once(op, keyword)?;
        each_device_once(op, &format!("{values}DeviceType"))?;
        value_per_device(op, keyword, values)?;
    }
    list_per_device(op, "tile", "tileOperands")
}

/// For each device a loop is `auto`, `independent` or `seq`, and then has no level of parallelism.
pub(super) fn modes(op: Op<'_>) -> Result {
    let listed = |lists: &'static [&'static str]| lists.iter().flat_map(move |list| devices(op.attribute(list)));
    let mut modes = listed(&["auto_", "independent", "seq"]);
    let message = "only one of auto, independent, seq can be present at the same time";
    require_at(op, first_repeat(modes.clone()).is_none(), message)?;
    let has_default = modes.any(|device| device == DeviceType::None);
    require_at(op, has_default, "at least one of auto, independent, seq must be present")?;
    let mut parallel = listed(&[
        "gang",
        "gangOperandsDeviceType",
        "worker",
        "workerNumOperandsDeviceType",
        "vector",
        "vectorOperandsDeviceType",
    ]);
    let clashes = parallel.any(|device| listed(&["seq"]).any(|sequential| sequential == device));
    require_at(op, !clashes, "gang, worker or vector cannot appear with seq")
}

fn is_loop(op: Op<'_>) -> bool {
    op.name().implements("LoopLikeOpInterface")
}

/// One with no counter of its own holds as many nested loops as it collapses.
pub(super) fn body(op: Op<'_>) -> Result {
    let body = op.region(0);
    require_at(op, !body.is_empty(), "expected non-empty body.")?;
    let has_counters = !body.arguments().is_empty();
    if op.attribute("unstructured").is_some() {
        return require_at(op, !has_counters, "unstructured acc.loop must not have induction variables");
    }
    if has_counters {
        return Ok(());
    }
    let depth = items(op.attribute("collapse")).iter().filter_map(|depth| depth.as_i64()).fold(1, i64::max);
    let mut loops = body.walk().filter(|&inner| is_loop(inner));
    let mut outer = op;
    for _ in 0..depth {
        let missing =
            || op.location().error("failed to find enough loop-like operations inside container-like acc.loop");
        let inner = loops.next().ok_or_else(missing)?;
        let is_nested = inner.ancestors().find(|&around| is_loop(around)) == Some(outer);
        require_at(op, is_nested, "found sibling loops inside container-like acc.loop")?;
        outer = inner;
    }
    Ok(())
}
