//! Passes the folders of the built-in dialects' `.td` files on to the build scripts of crates that depend on this one,
//! where `mlirs-codegen` looks for includes.

use std::env;

fn main() -> Result<(), env::JoinPathsError> {
    let is_family = |name: &str| name.starts_with("DEP_MLIRS_DIALECTS_") && name.ends_with("_TD");
    let lists: Vec<_> = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_family)).collect();
    let dirs = env::join_paths(lists.iter().flat_map(|(_, list)| env::split_paths(list)))?;
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=td={}", dirs.display());
    Ok(())
}
