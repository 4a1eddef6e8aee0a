//! The order of each value's uses. By default the last in the file is first; a file may give another.

use mlirs_ir::{Module, Result, ValueId};

use super::cursor::Cursor;

/// For each use in the default order, its place in the wanted one.
pub(super) enum UseOrder {
    Default,
    Whole(Vec<usize>),
    /// Only the uses that move: each one's place, then its default place.
    Moved(Vec<usize>),
}

/// Reads the orders of some of `count` values, each with its value's position.
pub(super) fn read(at: &mut Cursor<'_>, count: usize) -> Result<Vec<(usize, UseOrder)>> {
    let stored = if count > 1 { at.count("a use order count")? } else { 1 };
    let order = |_| {
        let position = if count == 1 { 0 } else { at.index(count, "a value's position")? };
        let (length, are_pairs) = at.flagged("a use count")?;
        let places =
            (0..at.checked_count(length, "a use count")?).map(|_| at.index(u32::MAX as usize, "a use's place"));
        let places = places.collect::<Result<_>>()?;
        Ok((position, if are_pairs { UseOrder::Moved(places) } else { UseOrder::Whole(places) }))
    };
    (0..stored).map(order).collect()
}

/// Ops are made in the order of the file, so their slots give the default order. `None` if `order` does not fit.
pub(super) fn apply(module: &mut Module, value: ValueId, order: &UseOrder) -> Option<()> {
    let mut uses: Vec<_> =
        module.value(value).uses().enumerate().map(|(now, edge)| (edge.user().slot(), edge.index(), now)).collect();
    if uses.len() < 2 {
        return Some(());
    }
    uses.sort_by(|a, b| b.cmp(a));
    let mut places: Vec<usize> = (0..uses.len()).collect();
    match order {
        UseOrder::Default => {}
        UseOrder::Whole(given) => places.clone_from(given),
        UseOrder::Moved(pairs) => {
            pairs.chunks(2).try_for_each(|pair| places.get_mut(*pair.get(1)?).map(|place| *place = pair[0]))?
        }
    }
    let mut sorted = places.clone();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..uses.len()).then_some(())?;
    let mut positions = vec![0; uses.len()];
    uses.iter().zip(places).for_each(|(&(_, _, now), place)| positions[now] = place);
    module.permute_uses(value, &positions);
    Some(())
}
