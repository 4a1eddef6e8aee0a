//! Checking the sizes of a launch, and sharing its blocks among the team.

use std::ffi::c_void;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use corosensei::stack::DefaultStack;

use super::super::{Heap, lock, team};
use super::block::Block;
use super::{Site, coordinates, spell, stop, thread};

const MAX_THREADS: i64 = 1024;
const MAX_BLOCKS: i64 = i32::MAX as i64;
const MAX_DYNAMIC_SHARED_BYTES: i64 = 16 << 20;
/// Each takes two of the process's 65,530 mappings.
const MAX_STACKS: usize = 8192;

/// The stacks that no block is using.
static STACKS: Mutex<Vec<DefaultStack>> = Mutex::new(Vec::new());

/// What the host passes. A promised size of zero is no promise.
#[repr(C)]
pub(super) struct Request {
    grid: [i64; 3],
    block: [i64; 3],
    cluster: [i64; 3],
    promised: [[i64; 3]; 3],
    shared_bytes: i64,
    /// Whether the kernel may print, so that its blocks should run in turn.
    is_ordered: i64,
}

pub(super) struct Sizes {
    pub(super) grid: [usize; 3],
    pub(super) block: [usize; 3],
    pub(super) cluster: [usize; 3],
    pub(super) shared_bytes: usize,
}

impl Sizes {
    pub(super) fn thread_count(&self) -> usize {
        self.block.iter().product()
    }
}

impl Request {
    fn check(&self) -> Result<Sizes, String> {
        let levels = [
            ("grid", self.grid, MAX_BLOCKS, "blocks"),
            ("block", self.block, MAX_THREADS, "threads"),
            ("cluster", self.cluster, MAX_BLOCKS, "blocks"),
        ];
        for ((level, sizes, limit, unit), promised) in levels.into_iter().zip(self.promised) {
            let asks = || format!("asks for a {level} of {} {unit}", spell(sizes));
            if sizes.iter().any(|&size| size < 1) {
                return Err(format!("{}, but each size must be at least 1", asks()));
            }
            if sizes.into_iter().fold(1, i64::saturating_mul) > limit {
                return Err(format!("{}, but the limit is {limit} in all", asks()));
            }
            if promised != [0; 3] && promised != sizes {
                return Err(format!("{}, but the kernel's known_{level}_size is {}", asks(), spell(promised)));
            }
        }
        if self.grid.iter().zip(self.cluster).any(|(blocks, cluster)| blocks % cluster != 0) {
            let (grid, cluster) = (spell(self.grid), spell(self.cluster));
            return Err(format!("asks for a grid of {grid} blocks, which clusters of {cluster} do not divide"));
        }
        if !(0..=MAX_DYNAMIC_SHARED_BYTES).contains(&self.shared_bytes) {
            let bytes = self.shared_bytes;
            return Err(format!(
                "asks for {bytes} bytes of shared memory, but a block has 0 to {MAX_DYNAMIC_SHARED_BYTES}"
            ));
        }
        let [grid, block, cluster] = [self.grid, self.block, self.cluster].map(|sizes| sizes.map(|size| size as usize));
        Ok(Sizes { grid, block, cluster, shared_bytes: self.shared_bytes as usize })
    }
}

/// One thread of a kernel, which takes the kernel's arguments in a struct.
type Kernel = unsafe extern "C" fn(*const c_void);

pub(super) struct Launch {
    pub(super) sizes: Sizes,
    kernel: Kernel,
    arguments: usize,
}

impl Launch {
    pub(super) fn run_thread(&self) {
        // SAFETY: the program gave this pair to be called on any thread.
        unsafe { (self.kernel)(std::ptr::with_exposed_provenance(self.arguments)) }
    }
}

pub(super) unsafe extern "C" fn launch(site: Site, kernel: Kernel, arguments: *const c_void, request: &Request) {
    if thread::is_in_kernel() {
        stop(&site.error("runs inside a kernel, but only the host can launch one"));
    }
    let sizes = request.check().unwrap_or_else(|problem| stop(&site.error(problem)));
    let count: usize = sizes.grid.iter().product();
    let most_at_once = if request.is_ordered != 0 { 1 } else { MAX_STACKS / sizes.thread_count() };
    let launch = Launch { sizes, kernel, arguments: arguments.expose_provenance() };
    // The error of the first block that has one, whichever fails soonest.
    let first_failed = AtomicUsize::new(count);
    let errors = Mutex::new(Vec::new());
    team::for_each_range(count, count.div_ceil(most_at_once), &|numbers| {
        // A failed allocation must not jump off a coroutine's stack.
        let _heap = Heap::enter(false);
        let mut stacks = take_stacks(launch.sizes.thread_count());
        for number in numbers.take_while(|&number| number < first_failed.load(Relaxed)) {
            if let Err(error) = Block::new(&launch, coordinates(number, launch.sizes.grid)).run(&mut stacks) {
                first_failed.fetch_min(number, Relaxed);
                lock(&errors).push((number, error));
            }
        }
        lock(&STACKS).append(&mut stacks);
    });
    if let Some((_, error)) = lock(&errors).iter().min() {
        stop(error);
    }
}

fn take_stacks(most: usize) -> Vec<DefaultStack> {
    let mut spare = lock(&STACKS);
    let kept = spare.len().saturating_sub(most);
    spare.split_off(kept)
}
