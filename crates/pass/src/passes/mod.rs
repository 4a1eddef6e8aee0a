//! The passes that serve any dialect, through its traits and interfaces.

mod canonicalize;
mod cleanup;
mod cse;
mod licm;
mod symbols;

pub use licm::LoopLikeOpInterface;

use crate::PassInfo;

pub(crate) fn all() -> Vec<PassInfo> {
    vec![
        canonicalize::info(),
        cleanup::reconcile_info(),
        cleanup::strip_info(),
        cse::info(),
        licm::info(),
        symbols::dce_info(),
        symbols::privatize_info(),
    ]
}
