//! Collectives, for the one device that there is.

use mlirs::{Op, Result};

use super::site::{Site, integers};
use super::tensor::Tensor;

/// Whether `op` exchanges data between different devices.
pub(super) fn needs_other_devices(op: Op<'_>) -> bool {
    let group_size = op.attribute("replica_groups").and_then(|groups| groups.ty()?.shape()?.get(1).copied());
    let pairs = op.attribute("source_target_pairs").map(integers).unwrap_or_default();
    let module = op.ancestors().last();
    let device_count = |name| module.and_then(|module| module.attribute(name)?.as_i64());
    // No stated group means all devices, or those along some axes of a mesh.
    let has_others = ["mhlo.num_replicas", "mhlo.num_partitions"].into_iter().any(|name| device_count(name) > Some(1));
    let is_implicit = op.attribute("replica_groups").is_some() && group_size.unwrap_or(0) == 0;
    group_size > Some(1) || is_implicit && has_others || pairs.chunks_exact(2).any(|pair| pair[0] != pair[1])
}

/// A group of one gathers, reduces and scatters only its own data.
pub(super) fn alone<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    Ok(site.inputs.iter().enumerate().map(|(at, input)| input.convert(site.element(at))).collect())
}

/// A device to which none sends gets zeros.
pub(super) fn permute<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let input = &site.inputs[0];
    let is_sent = site.integers("source_target_pairs").contains(&0);
    Ok(if is_sent { input.clone() } else { Tensor::number(site.b, 0.0, &input.shape, input.element) })
}
