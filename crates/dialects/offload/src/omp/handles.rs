//! The handles of loops: which op gives one its loop and which uses it up, and the names that they print with.

use hashbrown::HashSet;
use mlirs::{AsmNames, Block, Op, OpAsmOpInterface, Region, Use, Value};

use super::{CanonicalLoopOp, NewCliOp, TileOp};

/// How far into a region a loop's place is sought, since each loop seeks its own. The printer numbers those past it.
const MAX_SCANNED: usize = 4096;

/// Whether a use of a handle gives it a loop, rather than transforms the loop.
pub(super) fn generates(handle: Use<'_>) -> bool {
    match handle.user().downcast::<TileOp>() {
        Some(tile) => handle.index() < tile.generatees().len(),
        None => handle.user().is::<CanonicalLoopOp>(),
    }
}

pub(super) fn generator(handle: Value<'_>) -> Option<Use<'_>> {
    handle.uses().find(|&operand| generates(operand))
}

/// The blocks of a region in reverse post-order, and then those that cannot be reached.
fn in_flow_order(region: Region<'_>) -> Vec<Block<'_>> {
    let Some(entry) = region.entry_block() else { return Vec::new() };
    let mut seen: HashSet<_> = HashSet::from([entry.id()]);
    let mut path = vec![(entry, entry.successors())];
    let mut order = Vec::new();
    while let Some((block, successors)) = path.last_mut() {
        match successors.find(|next| seen.insert(next.id())) {
            Some(next) => path.push((next, next.successors())),
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order.extend(region.blocks().filter(|block| !seen.contains(&block.id())));
    order
}

/// An op on the way from a function to a loop.
struct Level {
    is_loop: bool,
    /// Which region of its parent it is in, if that has several.
    region: Option<usize>,
    /// Which of that region's ops with regions it is, if there are several.
    position: Option<usize>,
}

impl Level {
    fn of(op: Op<'_>) -> Option<Self> {
        let region = op.parent_region().filter(|region| region.blocks().nth(MAX_SCANNED).is_none())?;
        let ops = in_flow_order(region).into_iter().flat_map(Block::ops).take(MAX_SCANNED);
        let mut holders = ops.filter(|other| other.has_regions());
        let position = holders.position(|other| other == op)?;
        let has_choice = op.parent().is_some_and(|parent| parent.region_count() > 1 && !parent.flags().is_isolated);
        Some(Self {
            is_loop: op.is::<CanonicalLoopOp>(),
            region: has_choice.then(|| region.index()),
            position: (position > 0 || holders.next().is_some()).then_some(position),
        })
    }

    fn starts_nest(&self) -> bool {
        self.region.is_some() || self.position.is_some()
    }
}

/// `prefix`, and the way to a loop: `_r1` for a choice of region, `_s2` for one of sibling, `_d3` for depth in a nest.
fn path_name(prefix: &str, op: Op<'_>) -> String {
    let outer = op.ancestors().take_while(|outer| !outer.flags().is_isolated);
    let mut levels: Vec<Level> = [op].into_iter().chain(outer).filter_map(Level::of).collect();
    levels.reverse();
    let mut name = prefix.to_owned();
    let mut depth = 0;
    for (index, level) in levels.iter().enumerate() {
        if level.starts_nest() {
            depth = 0;
        }
        if let Some(region) = level.region {
            name += &format!("_r{region}");
        }
        let ends_nest = levels.get(index + 1).is_none_or(Level::starts_nest);
        if let Some(position) = level.position {
            name += &format!("_s{position}");
        } else if level.is_loop && ends_nest && index > 0 && level.region.is_none() {
            name += &if depth > 0 { format!("_d{depth}") } else { "_s0".to_owned() };
        }
        depth += usize::from(level.is_loop);
    }
    name
}

impl<'a> OpAsmOpInterface<'a> for NewCliOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        let handle = self.result();
        let Some(source) = generator(handle) else { return names.value(handle, "cli") };
        let name = match source.user().downcast::<TileOp>().map(|tile| tile.applyees().len()) {
            Some(loops) if source.index() < loops => format!("grid{}", source.index() + 1),
            Some(loops) => format!("intratile{}", source.index() - loops + 1),
            None => path_name("canonloop", source.user()),
        };
        names.value(handle, &name);
    }
}

impl<'a> OpAsmOpInterface<'a> for CanonicalLoopOp<'a> {
    fn asm_block_argument_names(&self, region: Region<'a>, names: &mut dyn AsmNames<'a>) {
        if let Some(counter) = region.arguments().first() {
            names.value(counter, &path_name("iv", **self));
        }
    }

    fn asm_block_names(&self, names: &mut dyn AsmNames<'a>) {
        if let Some(entry) = self.region().entry_block() {
            names.block(entry, "body_entry");
        }
    }
}
