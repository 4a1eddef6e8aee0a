//! Links the command so that Linux has less to do at each start.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=start-up.ld");
    println!("cargo::rustc-check-cfg=cfg(static_unwinder, writes_profile)");
    let is = |key: &str, value: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|it| it == value);
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if !is("OS", "linux") || !is("ENV", "gnu") || is_static {
        return;
    }
    // With the unwinder inside, there is one library fewer to load.
    if is("ARCH", "x86_64") && has_static_unwinder() {
        println!("cargo::rustc-cfg=static_unwinder");
    }
    // At a fixed address, there are not 50,000 pointers to relocate. The heap, the stacks and the libraries still move.
    let fixed = "-no-pie".to_owned();
    let ordered = format!("-T{}/start-up.ld", env::var("CARGO_MANIFEST_DIR").unwrap_or_default());
    for argument in [fixed, ordered] {
        if linker_takes(&argument).is_some() {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
}

fn has_static_unwinder() -> bool {
    let linker = env::var_os("RUSTC_LINKER").unwrap_or_else(|| "cc".into());
    let answer = Command::new(linker).arg("-print-file-name=libgcc_eh.a").output();
    answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_file())
}

/// Tries an argument on an empty program. Some linkers, such as mold, take no script.
fn linker_takes(argument: &str) -> Option<()> {
    let folder = PathBuf::from(env::var_os("OUT_DIR")?);
    fs::write(folder.join("empty.rs"), "fn main() {}").ok()?;
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").ok()?;
    let mut rustc = Command::new(env::var_os("RUSTC")?);
    rustc.current_dir(folder).args(["empty.rs", "--target", &env::var("TARGET").ok()?]).stderr(Stdio::null());
    rustc.args(flags.split('\x1f').filter(|flag| !flag.is_empty())).arg(format!("-Clink-arg={argument}"));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.status().ok()?.success().then_some(())
}
