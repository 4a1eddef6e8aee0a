//! Generates each enabled dialect, and the table of `.td` files that serve as includes at run time.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const DIALECTS: [&str; 15] = [
    "arith", "async", "cf", "complex", "cuf", "dlti", "fir", "func", "hlfir", "index", "llvm", "math", "memref", "scf",
    "ub",
];

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    let td = env::current_dir()?.join("td");
    println!("cargo::rerun-if-changed=td");
    println!("cargo::metadata=td={}", td.display());
    let mut entries = Vec::new();
    for name in DIALECTS {
        let folder = Path::new("src").join(if name == "async" { "async_" } else { name });
        if env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some() {
            generate(name, &folder.join("dialect.td"), &out.join(format!("{name}.inputs")))?;
        }
        let root = env::current_dir()?.join(folder).join("dialect.td");
        entries.push(format!("    (\"mlirs/Dialect/{name}.td\", include_str!({root:?})),\n"));
    }
    list_files(&td, "", &mut entries)?;
    entries.sort();
    Ok(fs::write(out.join("td_files.rs"), format!("&[\n{}]", entries.concat()))?)
}

/// Generates a dialect, unless this script and the files listed in `record` are older than that list.
fn generate(name: &str, root: &Path, record: &Path) -> Result<(), Box<dyn Error>> {
    let modified = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    let is_older = |path: &Path| modified(path).is_some_and(|time| Some(time) < modified(record));
    let listed = fs::read_to_string(record).unwrap_or_default();
    if is_older(&env::current_exe()?) && listed.lines().all(|input| is_older(Path::new(input))) {
        listed.lines().for_each(|input| println!("cargo::rerun-if-changed={input}"));
        return Ok(());
    }
    let generator = mlirs_codegen::Generator::new(root).include_dir("td").dialect(name);
    let mut generator = generator.runtime_path("crate::runtime").extension_with("extension");
    if ["complex", "dlti", "fir", "hlfir", "llvm"].contains(&name) {
        generator = generator.attach_with("attach_to_types");
    }
    let generated = generator.build()?;
    let inputs = generated.inputs().iter().map(|input| format!("{}\n", input.display()));
    Ok(fs::write(record, inputs.collect::<String>())?)
}

/// Adds a table entry for each `.td` file under `folder`, whose include path starts with `prefix`.
fn list_files(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let include_path = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            list_files(&entry.path(), &format!("{include_path}/"), entries)?;
        } else if include_path.ends_with(".td") {
            entries.push(format!("    ({include_path:?}, include_str!({:?})),\n", entry.path()));
        }
    }
    Ok(())
}
