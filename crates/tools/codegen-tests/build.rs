//! Generates the dialects under test.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use mlirs_codegen::{Error, Generator, build};

fn main() -> Result<(), Error> {
    build("td/Costs.td")?;
    build("td/Hooked.td")?;
    build("td/Wires.td")?;
    Generator::new("td/Demo.td").extern_interface("Cost", "crate::costs::Cost").attach_with("attach").build()?;
    Generator::new("td/Awkward.td").without_hooks().build()?;
    copy_complex()
}
/// Copies the built-in `complex` dialect and its lowering into this crate, under the name `gauss`.
fn copy_complex() -> Result<(), Error> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it")).join("copied");
    copy(Path::new("../../dialects/core/src/complex"), &out.join("gauss"))?;
    let mut modules = String::from("pub mod gauss;\n");
    for part in ["complex_to_llvm", "complex_to_standard", "formula.rs", "building.rs", "llvm_common/one_to_one.rs"] {
        let name = Path::new(part).file_name().expect("it has one");
        copy(&Path::new("../../conversions/lower/src").join(part), &out.join(name))?;
        let module = name.to_string_lossy().replace(".rs", "");
        modules += &format!("#[allow(dead_code)]\nmod {module};\n");
    }
    fs::write(out.join("modules.rs"), modules)?;
    let generator = Generator::new(out.join("gauss/Complex.td")).include_dir(out.join("gauss/include"));
    generator.dialect("gauss").extension_with("extension").attach_with("attach_to_types").build().map(drop)
}

/// Nothing changes but the dialect's name: in its `.td`, in the file that is generated, and where it is imported.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed={}", from.display());
    if from.is_dir() {
        fs::create_dir_all(to)?;
        return fs::read_dir(from)?.try_for_each(|entry| {
            let name = entry?.file_name();
            copy(&from.join(&name), &to.join(&name))
        });
    }
    let text = fs::read_to_string(from)?
        .replace("let name = \"complex\"", "let name = \"gauss\"")
        .replace("/complex.rs", "/gauss.rs")
        .replace("use mlirs::dialects::complex;", "use crate::gauss as complex;")
        .replace(
            "use mlirs::dialects::{arith, complex, llvm};",
            "use {crate::gauss as complex, mlirs::dialects::{arith, llvm}};",
        );
    // Cargo would run this script again after any change to a file that the generator reads.
    if fs::read_to_string(to).is_ok_and(|present| present == text) { Ok(()) } else { fs::write(to, text) }
}
