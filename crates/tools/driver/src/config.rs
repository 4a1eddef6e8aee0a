//! `mlirs.toml`: the dialects of a workspace, for the editor and the commands alike.

use std::ops::Range;
use std::path::{Path, PathBuf};

use mlirs::{Diagnostic, Result, SourceFile, nearest_name};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The name by which the file is found.
pub const FILE_NAME: &str = "mlirs.toml";

const KEYS: [&str; 2] = ["dialects", "include"];

/// What the file says, with each path joined to the file's folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// The `.td` files to load.
    pub dialects: Vec<PathBuf>,
    /// The folders to search for includes. The last is the file's own, so that the working directory does not matter.
    pub include: Vec<PathBuf>,
}

impl Config {
    /// Reads `file`, whose name is its path, and which has been [decoded](SourceFile::decoded).
    pub fn parse(file: &SourceFile) -> Result<Self> {
        let error_at = |span: Range<usize>, message: String| Diagnostic::error(message).at(file.position(span));
        let text = str::from_utf8(file.bytes()).map_err(|error| {
            error_at(error.valid_up_to()..error.valid_up_to(), "this is not UTF-8, as TOML must be".into())
        })?;
        let table =
            DeTable::parse(text).map_err(|error| error_at(error.span().unwrap_or(0..0), error.message().into()))?;
        let folder = Path::new(file.name()).parent().unwrap_or(Path::new(""));
        let mut config = Self::default();
        for (key, value) in table.get_ref() {
            let name: &str = key.get_ref();
            if !KEYS.contains(&name) {
                return Err(error_at(key.span(), format!("unknown key '{name}'")).with_help(
                    match nearest_name(name, KEYS) {
                        Some(nearest) => format!("did you mean '{nearest}'?"),
                        None => "the keys are 'dialects' and 'include'".into(),
                    },
                ));
            }
            let mistyped = |value: &Spanned<DeValue<'_>>| {
                error_at(value.span(), format!("'{name}' must be a list of paths in quotes, such as [\"a\", \"b\"]"))
            };
            for item in value.get_ref().as_array().ok_or_else(|| mistyped(value))?.iter() {
                let path = folder.join(item.get_ref().as_str().ok_or_else(|| mistyped(item))?);
                // An include folder may be one that a build is yet to make.
                match name {
                    "include" => config.include.push(path),
                    _ if path.is_file() => config.dialects.push(path),
                    _ => return Err(error_at(item.span(), format!("there is no file '{}'", path.display()))),
                }
            }
        }
        config.include.push(folder.to_owned());
        Ok(config)
    }
}
