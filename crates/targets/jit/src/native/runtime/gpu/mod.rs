//! GPU kernels on the CPU: the functions that `--gpu-to-cpu` calls.
//!
//! The team shares the blocks of a launch. The threads of one block are coroutines on one thread of the host.

mod block;
mod launch;
mod thread;

use std::ffi::{CStr, c_char};
use std::io::Write;

use self::launch::Sizes;
use self::thread::{Thread, query};
use super::{address, flush_output};

const SUBGROUP_SIZE: usize = 32;

pub(in crate::native) fn function(name: &str) -> Option<usize> {
    macro_rules! query {
        ($answer:expr) => {{
            extern "C" fn ask(site: Site, axis: usize) -> usize {
                let answer: fn(&Thread<'_>, &Sizes, usize) -> usize = $answer;
                query(site, |thread| answer(thread, &thread.block.launch.sizes, axis))
            }
            address!(ask)
        }};
    }
    Some(match name.strip_prefix("mlirsGpu")? {
        "Launch" => address!(launch::launch),
        "Shared" => address!(thread::shared),
        "Barrier" => address!(thread::barrier),
        "Exchange" => address!(thread::exchange),
        "Reduce" => address!(thread::reduce),
        "Converge" => address!(thread::converge),
        "Enter" => address!(thread::enter),
        "Leave" => address!(thread::leave),
        "Printf" => address!(libc::printf),
        "ThreadId" => query!(|thread, _, axis| thread.id[axis]),
        "BlockId" => query!(|thread, _, axis| thread.block.id[axis]),
        "GlobalId" => query!(|thread, sizes, axis| thread.block.id[axis] * sizes.block[axis] + thread.id[axis]),
        "ClusterId" => query!(|thread, sizes, axis| thread.block.id[axis] / sizes.cluster[axis]),
        "ClusterBlockId" => query!(|thread, sizes, axis| thread.block.id[axis] % sizes.cluster[axis]),
        "BlockDim" => query!(|_, sizes, axis| sizes.block[axis]),
        "GridDim" => query!(|_, sizes, axis| sizes.grid[axis]),
        "ClusterDim" => query!(|_, sizes, axis| sizes.grid[axis] / sizes.cluster[axis]),
        "ClusterDimBlocks" => query!(|_, sizes, axis| sizes.cluster[axis]),
        "LaneId" => query!(|thread, _, _| thread.number % SUBGROUP_SIZE),
        "SubgroupId" => query!(|thread, _, _| thread.number / SUBGROUP_SIZE),
        "NumSubgroups" => query!(|_, sizes, _| sizes.thread_count().div_ceil(SUBGROUP_SIZE)),
        "SubgroupSize" => query!(|_, _, _| SUBGROUP_SIZE),
        _ => return None,
    })
}

/// How an error about one op starts: its place and its name, as a C string in the module.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Site(*const c_char);

impl Site {
    fn error(self, message: impl std::fmt::Display) -> String {
        // SAFETY: the lowering passes the address of a constant that ends in a zero.
        format!("{} {message}", unsafe { CStr::from_ptr(self.0) }.to_string_lossy())
    }
}

/// Ends the process, as a failed assertion does.
fn stop(error: &str) -> ! {
    flush_output();
    // The lock is kept, so that only one thread reports.
    let mut stderr = std::io::stderr().lock();
    let _ = writeln!(stderr, "{error}");
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(1) }
}

/// The x, y and z of the `number`th of `sizes`, counting along x first.
fn coordinates(number: usize, [x, y, _]: [usize; 3]) -> [usize; 3] {
    [number % x, number / x % y, number / (x * y)]
}

fn spell(sizes: [impl std::fmt::Display; 3]) -> String {
    let [x, y, z] = sizes;
    format!("({x}, {y}, {z})")
}
