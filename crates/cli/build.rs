//! Links the command at a fixed address on Linux. Relocating its tables otherwise takes a fifth of its start-up time.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is = |key: &str, value: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|it| it == value);
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if is("OS", "linux") && is("ENV", "gnu") && is("ARCH", "x86_64") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
