//! The contractions and convolutions of the default schedule.

use mlirs_contract::{Loop, contract_f32, contract_f64};

use super::address;
use super::team::for_each_range;

macro_rules! entry {
    ($contract:ident, $ty:ty) => {{
        unsafe extern "C" fn entry(
            loops: *const Loop,
            count: usize,
            result: *mut $ty,
            left: *mut $ty,
            right: *mut $ty,
            accumulates: usize,
        ) {
            // SAFETY: the program gives so many loops, which stay within its buffers.
            unsafe {
                $contract(
                    std::slice::from_raw_parts(loops, count),
                    [result, left, right],
                    accumulates != 0,
                    for_each_range,
                )
            }
        }
        address!(entry)
    }};
}

pub(super) fn function(name: &str) -> Option<usize> {
    Some(match name {
        "mlirsContractF32" => entry!(contract_f32, f32),
        "mlirsContractF64" => entry!(contract_f64, f64),
        _ => return None,
    })
}
