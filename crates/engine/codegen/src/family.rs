//! A crate of several dialects, one in each folder.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::generator::{inherited_include_dirs, out_dir};
use crate::{Error, Generator};

/// From a build script, generates a dialect for each folder in `src` whose cargo feature is on.
///
/// A folder is named after its dialect and its feature, with a trailing `_` if that is a Rust keyword. It has one `.td`
/// file, what that includes under `include/`, and a `fn extension() -> Extension`. `configure` gets each dialect's name,
/// and may set more options.
///
/// This also writes `family.rs`, for the crate's root to include. That has `DIALECTS`, those that are on, and
/// `TD_FILES`, the text of every `.td` by its include path.
pub fn build_family(src: impl AsRef<Path>, configure: impl Fn(&str, Generator) -> Generator) -> Result<(), Error> {
    let src = std::path::absolute(src)?;
    let mut members = Vec::new();
    for folder in entries(&src)?.into_iter().filter(|path| path.is_dir()) {
        if let Some(root) = entries(&folder)?.into_iter().find(|path| is_td(path)) {
            members.push(Member { module: file_name(&folder), root, include_dir: folder.join("include") });
        }
    }
    let own_dirs = members.iter().map(|member| member.include_dir.clone()).filter(|dir| dir.is_dir());
    let include_dirs: Vec<PathBuf> = own_dirs.chain(inherited_include_dirs()).collect();
    let joined = env::join_paths(&include_dirs).map_err(Error::new)?;
    println!("cargo::metadata=td={}", joined.display());
    // A new dialect gets a line here.
    println!("cargo::rerun-if-changed={}", src.join("lib.rs").display());

    let mut dialects = String::new();
    let mut files = String::new();
    for member in &members {
        let name = member.module.trim_end_matches('_');
        println!("cargo::rerun-if-changed={}", member.root.display());
        files += &file_entry(&format!("mlirs/Dialect/{name}.td"), &member.root);
        if member.include_dir.is_dir() {
            println!("cargo::rerun-if-changed={}", member.include_dir.display());
            list_files(&member.include_dir, "", &mut files)?;
        }
        if env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some() {
            let generator = include_dirs.iter().fold(Generator::new(&member.root), Generator::include_dir);
            generate(name, configure(name, generator.dialect(name).extension_with("extension")))?;
            dialects += &format!("    &{}::DIALECT,\n", member.module);
        }
    }
    let code = format!(
        "/// The dialects whose features are on, sorted by name.\n\
         pub const DIALECTS: &[&::mlirs::StaticDialect] = &[\n{dialects}];\n\n\
         /// The include path and text of each `.td` file. A dialect's root is `mlirs/Dialect/NAME.td`.\n\
         pub static TD_FILES: &[(&str, &str)] = &[\n{files}];\n"
    );
    Ok(fs::write(out_dir()?.join("family.rs"), code)?)
}

struct Member {
    module: String,
    root: PathBuf,
    include_dir: PathBuf,
}

/// Generates a dialect, unless neither the build script nor a file that it read last time has changed.
fn generate(name: &str, generator: Generator) -> Result<(), Error> {
    let record = out_dir()?.join(format!("{name}.inputs"));
    let modified = |path: &Path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    let is_older = |path: &Path| modified(path).is_some_and(|time| Some(time) < modified(&record));
    let listed = fs::read_to_string(&record).unwrap_or_default();
    if is_older(&env::current_exe()?) && listed.lines().all(|input| is_older(Path::new(input))) {
        listed.lines().for_each(|input| println!("cargo::rerun-if-changed={input}"));
        return Ok(());
    }
    let generated = generator.build()?;
    let inputs: String = generated.inputs().iter().map(|input| format!("{}\n", input.display())).collect();
    Ok(fs::write(record, inputs)?)
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_td(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "td")
}

fn file_entry(include_path: &str, path: &Path) -> String {
    format!("    ({include_path:?}, include_str!({path:?})),\n")
}

/// Adds an entry for each `.td` file under `folder`, whose include path starts with `prefix`.
fn list_files(folder: &Path, prefix: &str, files: &mut String) -> io::Result<()> {
    for path in entries(folder)? {
        let include_path = format!("{prefix}{}", file_name(&path));
        if path.is_dir() {
            list_files(&path, &format!("{include_path}/"), files)?;
        } else if is_td(&path) {
            *files += &file_entry(&include_path, &path);
        }
    }
    Ok(())
}
