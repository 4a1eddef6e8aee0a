//! The `memref` dialect.

mod access;
mod allocation;
pub(crate) mod descriptor;
mod metadata;
mod views;

pub(crate) use views::expand as expand_views;

use crate::rules::Rules;

pub(crate) fn to_llvm(rules: &mut Rules) {
    access::add_rules(rules);
    allocation::add_rules(rules);
    metadata::add_rules(rules);
    views::expand(rules);
}
