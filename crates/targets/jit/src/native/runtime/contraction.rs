//! The contractions and convolutions of the default schedule.

use mlirs_contract::{Contraction, Element, Loop};

use super::address;
use super::team::for_each_range;

pub(super) fn function(name: &str) -> Option<usize> {
    Some(match name {
        "mlirsContractF32" => address!(contract::<f32>),
        "mlirsContractF64" => address!(contract::<f64>),
        _ => return None,
    })
}

unsafe extern "C" fn contract<T: Element>(
    loops: *const Loop,
    loop_count: usize,
    result: *mut T,
    left: *mut T,
    right: *mut T,
    accumulates: usize,
) {
    // SAFETY: the program gives so many loops.
    let loops = unsafe { std::slice::from_raw_parts(loops, loop_count) };
    let contraction = Contraction::new(loops, [result, left, right], accumulates != 0);
    // SAFETY: the loops stay within the program's buffers, and each tile is in one range.
    for_each_range(contraction.tile_count(), contraction.grain(), &|tiles| unsafe { contraction.run(tiles) });
}
