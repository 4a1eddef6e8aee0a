//! What several dialects share.
#![allow(dead_code, reason = "each helper serves only some dialects, and a build may enable others")]

pub(crate) mod checks;
pub(crate) mod lists;
pub(crate) mod numbers;
pub(crate) mod rewrite;
pub(crate) mod speculation;
pub(crate) mod syntax;
