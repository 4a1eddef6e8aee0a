//! The passes that serve any dialect, through its traits and interfaces.

mod canonicalize;
mod cleanup;
mod cse;
mod licm;
mod op_stats;
mod sccp;
mod symbols;
mod views;

pub use cse::eliminate_common_subexpressions;
pub use licm::LoopLikeOpInterface;

use crate::PassInfo;

pub(crate) fn all() -> Vec<PassInfo> {
    let mut passes = vec![
        crate::inline::info(),
        crate::mem2reg::info(),
        sccp::info(),
        canonicalize::info(),
        cleanup::reconcile_info(),
        cleanup::strip_info(),
        cse::info(),
        licm::info(),
        op_stats::info(),
        symbols::dce_info(),
        symbols::privatize_info(),
    ];
    passes.extend(views::infos());
    passes
}
