//! Turns the builtin dialect's `.td` into a spec.

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let loaded = mlirs_ods::Loader::new().text("builtin.td", "include \"mlir/IR/BuiltinOps.td\"").load()?;
    let mut spec = loaded.dialect("builtin").ok_or("the prelude has no builtin dialect")?.clone();
    // Builtin types and attributes have storage of their own.
    spec.types.clear();
    spec.attributes.clear();
    spec.drop_descriptions();
    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    Ok(std::fs::write(out.join("builtin.spec"), spec.encode())?)
}
