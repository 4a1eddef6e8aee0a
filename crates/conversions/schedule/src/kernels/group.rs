//! Which nests run as one kernel, and how that is cut into tasks.
//!
//! A task runs the same share of the first loop of each nest. So a layer norm or a softmax passes over a few rows several
//! times while they are in the cache, and the threads meet once.

use hashbrown::HashMap;
use mlirs::interfaces::affine::gcd;

use super::memory::Owner;
use super::nest::{Extent, Nest};
use super::plan::Plan;
use super::read::Launch;

/// The work of one task, which takes some microseconds.
const TASK_WORK: i64 = 1 << 17;
/// So many tasks keep the threads of most machines busy.
const ENOUGH_TASKS: i64 = 8;
/// So many rounds fill a register.
const MIN_STEP: i64 = 4;
const MAX_NESTS: usize = 16;

#[derive(Default)]
pub(super) struct Group {
    pub launches: Vec<Launch>,
    /// For each owner, whether it is written, and the bytes that all the nests share out alike.
    touched: HashMap<Owner, (bool, Option<i64>)>,
}

impl Group {
    pub fn accepts(&self, launch: &Launch) -> bool {
        let all = || self.launches.iter().chain([launch]);
        if self.launches.len() >= MAX_NESTS || !all().all(can_share) {
            return false;
        }
        let nests = || all().map(|launch| &launch.nest);
        let has_enough_tasks = common_rounds(nests()) >= (work(nests()) / TASK_WORK).min(ENOUGH_TASKS);
        has_enough_tasks
            && launch.touches.iter().all(|touch| {
                self.touched.get(&touch.owner).is_none_or(|&(is_written, bytes)| {
                    !is_written && !touch.is_write || bytes.is_some() && bytes == touch.shared_bytes
                })
            })
    }

    pub fn push(&mut self, launch: Launch) {
        for touch in &launch.touches {
            let (is_written, bytes) = self.touched.entry(touch.owner).or_insert((false, touch.shared_bytes));
            *is_written |= touch.is_write;
            *bytes = bytes.filter(|&bytes| Some(bytes) == touch.shared_bytes);
        }
        self.launches.push(launch);
    }
}

fn can_share(launch: &Launch) -> bool {
    let nest = &launch.nest;
    let is_apart = |owner, is_write: bool| match owner {
        Owner::Allocation(_) => true,
        Owner::Parameter(_) | Owner::Global(_) => !is_write,
        Owner::Unknown(_) => false,
    };
    nest.parallel_count > 0
        && nest.sizes.iter().all(|size| size.fixed().is_some())
        && !nest.is_contraction()
        && launch.doubts.is_empty()
        && launch.touches.iter().all(|touch| is_apart(touch.owner, touch.is_write))
}

/// Into how many equal shares the first loops of all can be cut.
fn common_rounds<'n>(nests: impl Iterator<Item = &'n Nest>) -> i64 {
    nests.fold(0, |common, nest| gcd(common, nest.sizes[0].assumed()))
}

fn work<'n>(nests: impl Iterator<Item = &'n Nest>) -> i64 {
    nests.fold(0, |work, nest| work.saturating_add(nest.work_from(0)))
}

/// How one of the leading loops is cut: into `shares`, of which a task takes `step`.
pub(super) struct Cut {
    pub shares: Extent,
    pub step: i64,
}

/// A cut for each leading loop. They follow from the nests alone, so results do not depend on the number of threads.
pub(super) fn cuts(nests: &[Nest], plans: &[Plan]) -> Vec<Cut> {
    let first = &nests[0];
    let total = work(nests.iter());
    let is_static = first.sizes.iter().all(|size| size.fixed().is_some());
    if first.parallel_count == 0 || is_static && total < 2 * TASK_WORK {
        return Vec::new();
    }
    if nests.len() > 1 {
        let shares = common_rounds(nests.iter());
        let unit = |(nest, plan): (&Nest, &Plan)| plan.unit(0) / gcd(plan.unit(0), nest.sizes[0].assumed() / shares);
        let unit = nests.iter().zip(plans).map(unit).max().unwrap_or(1);
        return vec![Cut { shares: Extent::Fixed(shares), step: step(total / shares, unit, shares) }];
    }
    let mut cuts = Vec::new();
    let mut tasks = 1i64;
    for position in 0..first.parallel_count {
        let shares = first.sizes[position];
        tasks = tasks.saturating_mul(shares.assumed());
        let round = first.work_from(position + 1);
        let unit = plans[0].unit(position);
        if tasks >= 4 * ENOUGH_TASKS || round < 2 * TASK_WORK || unit > 1 || position + 1 == first.parallel_count {
            cuts.push(Cut { shares, step: step(round, unit, shares.assumed()) });
            break;
        }
        cuts.push(Cut { shares, step: 1 });
    }
    cuts
}

/// How many shares, each of so much work, make a task. It is a power of two, and `unit` or more if enough tasks remain.
fn step(work: i64, unit: i64, shares: i64) -> i64 {
    let power = |number: i64| 1i64 << number.max(1).ilog2();
    power(TASK_WORK / work.max(1)).max(power(shares / ENOUGH_TASKS).max(MIN_STEP).min(unit))
}
