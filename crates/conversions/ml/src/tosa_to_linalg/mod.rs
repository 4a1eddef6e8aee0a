//! `--tosa-to-linalg`: the ops that become `linalg.generic`.

mod elementwise;
mod fft;
mod indexing;
mod quantized;
mod reduction;
mod resize;

pub(crate) use elementwise::elementwise;
use mlirs::dialects::tosa::*;
use mlirs::{Module, OpId, Result};
pub(crate) use reduction::{extreme, extremum};

use crate::sized::{self, rules};
use crate::tosa_to_tensor::erase_unused_shapes;

pub(crate) fn lower(module: &mut Module, root: OpId) -> Result {
    let mut rules = rules! {
        ArgMaxOp => reduction::argmax,
        FFT2dOp | RFFT2dOp => fft::transform,
        GatherOp => indexing::gather,
        RescaleOp => quantized::rescale,
        ResizeOp => resize::resize,
        ReverseOp => indexing::reverse,
        TableOp => quantized::table,
        TileOp => indexing::tile,
    };
    rules.extend(elementwise::rules());
    rules.extend(reduction::rules());
    sized::lower(module, root, rules)?;
    erase_unused_shapes(module, root);
    Ok(())
}
