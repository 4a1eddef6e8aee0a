//! The entry point: options, the choice of a dialect, and what a build script owes to cargo.

use std::path::PathBuf;
use std::{env, fmt, fs};

use mlirs_ods::{LoadError, Loaded, Loader};
use mlirs_source::Renderer;
use mlirs_spec::{DialectSpec, PatternSpec};

use crate::rust::{self, Options};

/// The folders of the built-in dialects' `.td` files, which the crates of mlirs pass on to those that depend on them.
pub(crate) fn inherited_include_dirs() -> Vec<PathBuf> {
    let is_ours = |name: &str| name.starts_with("DEP_MLIRS_") && name.ends_with("_0_1_TD");
    let lists = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours));
    let mut dirs: Vec<_> = lists.flat_map(|(_, list)| env::split_paths(&list).collect::<Vec<_>>()).collect();
    dirs.sort();
    dirs.dedup();
    dirs
}

pub(crate) fn out_dir() -> Result<PathBuf, Error> {
    env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| Error::new("OUT_DIR is not set: call this from build.rs"))
}

/// Generates Rust from a `.td` file, with options.
///
/// ```no_run
/// mlirs_codegen::Generator::new("src/Toy.td").include_dir("td").attach_with("attach").build()?;
/// # Ok::<(), mlirs_codegen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    loader: Loader,
    root: PathBuf,
    dialect: Option<String>,
    options: Options,
}

impl Generator {
    /// Starts from the file at `path`. MLIR's core includes, such as `mlir/IR/OpBase.td`, need no include folder.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let root = path.into();
        Self::from_loader(Loader::new().file(&root), root)
    }

    /// Starts from files that are set up already; `root` is what messages call them.
    #[doc(hidden)]
    pub fn from_loader(loader: Loader, root: PathBuf) -> Self {
        Self { loader: loader.with_op_builders(), root, dialect: None, options: Options::default() }
    }

    /// Adds a folder to search for includes, like `-I`.
    pub fn include_dir(self, dir: impl Into<PathBuf>) -> Self {
        Self { loader: self.loader.include_dir(dir), ..self }
    }

    /// Defines a preprocessor macro, like `-D`.
    pub fn define(self, name: impl Into<String>) -> Self {
        Self { loader: self.loader.define(name), ..self }
    }

    /// Chooses a dialect, where the file has several.
    pub fn dialect(self, name: impl Into<String>) -> Self {
        Self { dialect: Some(name.into()), ..self }
    }

    /// Names a `fn(Dialect)` of yours that attaches what the dialect has in every context beyond what the `.td` asks
    /// for, such as the aliases of its types. The path is relative to the module that includes the code. It runs once,
    /// when the dialect is first used.
    pub fn attach_with(mut self, function: impl Into<String>) -> Self {
        self.options.attach = Some(function.into());
        self
    }

    /// Names a `fn() -> Extension` of yours that starts from `Extension::of(&DIALECT)`. A context that is given
    /// `DIALECT` then gets all of that extension.
    pub fn extension_with(mut self, function: impl Into<String>) -> Self {
        self.options.extension = Some(function.into());
        self
    }

    /// Asks for no hook, so that a `.td` written for C++ compiles as it is. The dialect then acts as one that is loaded
    /// at run time: what is left to C++ is not checked, and an op with custom syntax has only its generic form.
    pub fn without_hooks(mut self) -> Self {
        self.options.requires_hooks = false;
        self
    }

    /// Uses the trait at `path` for the interface `name`, rather than generating one. This is how two dialects share
    /// an interface.
    pub fn extern_interface(mut self, name: impl Into<String>, path: impl Into<String>) -> Self {
        self.options.extern_interfaces.push((name.into(), path.into()));
        self
    }

    /// Sets the path by which the code reaches the `mlirs` crate. It is `::mlirs` by default.
    pub fn runtime_path(mut self, path: impl Into<String>) -> Self {
        self.options.runtime = path.into();
        self
    }

    /// Generates the code, and writes nothing.
    pub fn generate(&self) -> Result<Generated, Error> {
        let loaded = self.loader.load_portably()?;
        let (name, code) = match self.choose(&loaded)? {
            Some(spec) => (spec.name.clone(), rust::dialect(spec, patterns(&loaded)?, &self.options)),
            None => {
                let stem = self.root.file_stem().unwrap_or_default().to_string_lossy();
                (rust::snake_case(&stem), rust::interfaces(&loaded.interfaces, &self.options))
            }
        };
        let mut renderer = Renderer::new();
        loaded.files.iter().for_each(|file| renderer.add_file(file.clone()));
        let warnings = loaded.warnings.iter().map(|warning| renderer.render(warning).trim_end().to_owned()).collect();
        Ok(Generated { name, code, inputs: loaded.paths, warnings })
    }

    /// From a build script, writes the code to `NAME.rs` in `OUT_DIR`, where `NAME` is the dialect's, and has cargo run
    /// the script again when the file or an include changes. A file of interfaces alone gives its own name, in
    /// snake_case.
    ///
    /// If the crate depends on `mlirs`, the `.td` files of the built-in dialects can be included too.
    pub fn build(mut self) -> Result<Generated, Error> {
        let out_dir = out_dir()?;
        let dirs = inherited_include_dirs();
        let read =
            move |path: &str| Some(&*dirs.iter().find_map(|dir| fs::read_to_string(dir.join(path)).ok())?.leak());
        self.loader = self.loader.fallback(read);
        let generated = self.generate()?;
        for input in &generated.inputs {
            println!("cargo::rerun-if-changed={}", input.display());
        }
        for line in generated.warnings.iter().flat_map(|warning| warning.lines()) {
            println!("cargo::warning={line}");
        }
        let path = out_dir.join(format!("{}.rs", generated.name));
        // An unchanged file keeps its time, and so is not compiled again.
        if fs::read_to_string(&path).ok().is_none_or(|present| present != generated.code) {
            fs::write(&path, &generated.code)
                .map_err(|error| Error::new(format!("cannot write {}: {error}", path.display())))?;
        }
        Ok(generated)
    }

    /// The dialect to generate; `None` for a file of interfaces alone.
    fn choose<'a>(&self, loaded: &'a Loaded) -> Result<Option<&'a DialectSpec>, Error> {
        let has_root_dialect = loaded.dialects.iter().any(|dialect| dialect.is_in_root);
        let is_candidate = |name: &str, is_in_root| match &self.dialect {
            Some(chosen) => chosen == name,
            None => is_in_root || (!has_root_dialect && loaded.interfaces.is_empty() && name != "builtin"),
        };
        let candidates = loaded.dialects.iter().filter(|dialect| is_candidate(&dialect.spec.name, dialect.is_in_root));
        let specs: Vec<_> = candidates.map(|dialect| &dialect.spec).collect();
        let root = self.root.display();
        match (&specs[..], &self.dialect) {
            ([spec], _) => Ok(Some(spec)),
            ([], Some(chosen)) => Err(Error::new(format!("{root} has no dialect named '{chosen}'"))),
            ([], None) if loaded.interfaces.is_empty() => {
                Err(Error::new(format!("{root} defines no dialect and no interface")))
            }
            ([], None) => Ok(None),
            _ => {
                let names: Vec<_> = specs.iter().map(|spec| spec.name.as_str()).collect();
                Err(Error::new(format!("{root} has several dialects; choose one of: {}", names.join(", "))))
            }
        }
    }
}

/// The patterns in the files, each with the name of its file but no folder of this machine.
fn patterns(loaded: &Loaded) -> Result<Vec<PatternSpec>, LoadError> {
    let failed = |error| LoadError::new(error, loaded.files.clone(), Vec::new());
    let mut patterns = mlirs_rules::drr::read(&loaded.records, Vec::new).map_err(failed)?;
    for pattern in &mut patterns {
        pattern.file =
            std::path::Path::new(&pattern.file).file_name().unwrap_or_default().to_string_lossy().into_owned();
    }
    Ok(patterns)
}

/// The Rust for one `.td` file.
#[derive(Clone, Debug)]
pub struct Generated {
    name: String,
    code: String,
    inputs: Vec<PathBuf>,
    warnings: Vec<String>,
}

impl Generated {
    /// The items, to be included in a module of their own.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The files that were read from disk.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// What loaded but may not do what was meant, each with its source lines.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// Why no code was generated. It displays with the source lines at fault.
#[derive(Clone)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(format!("error: {message}"))
    }
}

#[doc(hidden)]
impl From<LoadError> for Error {
    fn from(error: LoadError) -> Self {
        Self(error.to_string())
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same as `Display`, so that `unwrap` and `main` show a readable message.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
