//! Passes the folder of the built-in dialects' `.td` files on to the build scripts of crates that depend on this one,
//! where `mlirs-codegen` looks for includes.

fn main() -> Result<(), std::env::VarError> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=td={}", std::env::var("DEP_MLIRS_DIALECTS_0_1_TD")?);
    Ok(())
}
