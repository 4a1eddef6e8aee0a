//! What branches pass must be what their targets take.

use crate::{
    BranchOpInterface, Op, Region, RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionSuccessor, Result,
    Values,
};

pub(super) fn verify_branch(op: Op<'_>) -> Result {
    let Some(branch) = op.interface::<dyn BranchOpInterface>() else { return Ok(()) };
    for (index, successor) in op.successors().enumerate() {
        let (passed, expected) = (branch.successor_operands(index), successor.arguments());
        let count = passed.produced + passed.forwarded.len();
        if count != expected.len() {
            let message =
                format!("branch has {count} operands for successor #{index}, but target block has {}", expected.len());
            return Err(op.location().error(message));
        }
        let mut pairs = passed.forwarded.types().zip(expected.after(passed.produced).types());
        if let Some(at) = pairs.position(|(passed, expected)| !branch.are_types_compatible(passed, expected)) {
            let argument = at + passed.produced;
            return Err(op
                .location()
                .error(format!("type mismatch for bb argument #{argument} of successor #{index}")));
        }
    }
    Ok(())
}

pub(super) fn verify_region_branch(op: Op<'_>) -> Result {
    let Some(branch) = op.interface::<dyn RegionBranchOpInterface>() else { return Ok(()) };
    for successor in branch.successor_regions(None) {
        verify_edge(&*branch, None, branch.entry_successor_operands(successor.region), successor)?;
    }
    for region in op.regions() {
        for last in region.blocks().filter_map(|block| block.last_op()) {
            let Some(terminator) = last.interface::<dyn RegionBranchTerminatorOpInterface>() else { continue };
            for successor in branch.successor_regions(Some(region)) {
                verify_edge(&*branch, Some(last), terminator.successor_operands(successor.region), successor)?;
            }
        }
    }
    Ok(())
}

fn verify_edge<'a>(
    branch: &dyn RegionBranchOpInterface<'a>,
    from: Option<Op<'a>>,
    passed: Values<'a>,
    to: RegionSuccessor<'a>,
) -> Result {
    let op = branch.as_op();
    let fail = |problem: String| {
        let source = from.map_or("parent".to_owned(), |terminator| format!("Operation {}", terminator.name()));
        let target = to.region.map(Region::index).map_or("parent".to_owned(), |index| format!("Region #{index}"));
        let error = op.error(format!("along control flow edge from {source} to {target}: {problem}"));
        Err(error.with_note(from.unwrap_or(op).location().position(), "region branch point"))
    };
    if passed.len() != to.inputs.len() {
        return fail(format!(
            "region branch point has {} operands, but region successor needs {} inputs",
            passed.len(),
            to.inputs.len()
        ));
    }
    for (index, (passed, expected)) in passed.types().zip(to.inputs.types()).enumerate() {
        if !branch.are_types_compatible(passed, expected) {
            return fail(format!(
                "successor operand type #{index} '{passed}' should match successor input type #{index} '{expected}'"
            ));
        }
    }
    Ok(())
}
