//! Writing tokens. Types and attributes are in `builtin`, ops in `op`.

use std::fmt;

use mlirs_ir::{Name, Type};

use crate::builtin::PrintState;
use crate::lexer::is_word;

/// How IR is printed. The default is what `mlir-opt` gives with no flag.
#[derive(Clone, Debug, Default)]
pub struct PrintOptions {
    pub(crate) is_generic: bool,
    pub(crate) has_locations: bool,
    pub(crate) is_local: bool,
    pub(crate) element_limit: Option<u64>,
    pub(crate) hex_threshold: Option<u64>,
    pub(crate) resource_limit: Option<u64>,
    pub(crate) has_pretty_locations: bool,
    pub(crate) skips_regions: bool,
    pub(crate) has_unique_names: bool,
    pub(crate) shows_users: bool,
    pub(crate) names_by_location: bool,
}

impl PrintOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prints every op in generic form.
    pub fn generic(self, is_generic: bool) -> Self {
        Self { is_generic, ..self }
    }

    /// Prints locations.
    pub fn locations(self, has_locations: bool) -> Self {
        Self { has_locations, ..self }
    }

    /// Prints types, attributes and locations in place, with no aliases.
    pub fn local_scope(self, is_local: bool) -> Self {
        Self { is_local, ..self }
    }

    /// Leaves out the content of constants with more elements than `limit`. The output then lacks that data.
    pub fn elide_elements_above(self, limit: u64) -> Self {
        Self { element_limit: Some(limit), ..self }
    }

    /// Prints constants with more elements than `threshold` in hexadecimal. The default is 100.
    pub fn hex_elements_above(self, threshold: u64) -> Self {
        Self { hex_threshold: Some(threshold), ..self }
    }

    /// Leaves out each resource whose text is longer than `limit`. The output then lacks that data.
    pub fn elide_resources_above(self, limit: u64) -> Self {
        Self { resource_limit: Some(limit), ..self }
    }

    /// Prints locations in a short form, which cannot be read back.
    pub fn pretty_locations(self, has_pretty_locations: bool) -> Self {
        Self { has_pretty_locations, ..self }
    }

    /// Prints `{...}` for each region, which cannot be read back.
    pub fn skip_regions(self, skips_regions: bool) -> Self {
        Self { skips_regions, ..self }
    }

    /// Numbers values across all regions, as the generic form does.
    pub fn unique_names(self, has_unique_names: bool) -> Self {
        Self { has_unique_names, ..self }
    }

    /// Names the users of each value in a comment.
    pub fn value_users(self, shows_users: bool) -> Self {
        Self { shows_users, ..self }
    }

    /// Names each value after the first name in its location, if there is one.
    pub fn names_from_locations(self, names_by_location: bool) -> Self {
        Self { names_by_location, ..self }
    }

    /// These options without those that keep a file from being read back whole.
    pub(crate) fn readable(&self) -> Self {
        let whole = Self { element_limit: None, resource_limit: None, ..self.clone() };
        whole.local_scope(false).skip_regions(false).pretty_locations(false)
    }
}

/// Writes tokens, types and attributes. Custom syntax is written with it; `write!` works on it and cannot fail.
///
/// Custom syntax may be run more than once, to find aliases, and must give the same result each time.
pub struct Printer<'p> {
    pub(crate) out: Vec<u8>,
    pub(crate) options: &'p PrintOptions,
    pub(crate) state: PrintState<'p>,
    pub(crate) indent: usize,
    /// The recursive types whose bodies are being written, outermost first.
    pub(crate) open_types: Vec<Type>,
}

impl<'p> Printer<'p> {
    pub(crate) fn new(options: &'p PrintOptions, state: PrintState<'p>) -> Self {
        Self { out: Vec::new(), options, state, indent: 0, open_types: Vec::new() }
    }

    /// Writes text as it is.
    #[inline]
    pub fn text(&mut self, text: &str) {
        match text.as_bytes() {
            &[only] => self.out.push(only),
            bytes => self.out.extend_from_slice(bytes),
        }
    }

    #[doc(hidden)]
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        let _ = std::io::Write::write_fmt(&mut self.out, arguments);
    }

    /// Writes an integer in decimal.
    pub fn integer(&mut self, value: i64) {
        match value {
            0..10 => self.out.push(b'0' + value as u8),
            10..100 => self.out.extend_from_slice(&[b'0' + (value / 10) as u8, b'0' + (value % 10) as u8]),
            _ => self.text(itoa::Buffer::new().format(value)),
        }
    }

    /// Writes a quoted string.
    pub fn string(&mut self, bytes: impl AsRef<[u8]>) {
        self.quoted(bytes.as_ref());
    }

    fn quoted(&mut self, mut bytes: &[u8]) {
        const HEX: &[u8; 16] = b"0123456789ABCDEF";
        self.out.push(b'"');
        while let Some(plain) =
            bytes.iter().position(|&byte| !(b' '..=b'~').contains(&byte) || byte == b'"' || byte == b'\\')
        {
            self.out.extend_from_slice(&bytes[..plain]);
            match bytes[plain] {
                b'\\' => self.text("\\\\"),
                byte => self.out.extend_from_slice(&[b'\\', HEX[byte as usize >> 4], HEX[byte as usize & 15]]),
            }
            bytes = &bytes[plain + 1..];
        }
        self.out.extend_from_slice(bytes);
        self.out.push(b'"');
    }

    /// Writes a name bare if it can be read back that way, else quoted.
    pub fn keyword_or_string(&mut self, name: impl AsRef<[u8]>) {
        let bytes = name.as_ref();
        if is_word(bytes) { self.out.extend_from_slice(bytes) } else { self.quoted(bytes) }
    }

    /// Writes `@name`.
    pub fn symbol_name(&mut self, name: Name) {
        self.out.push(b'@');
        self.keyword_or_string(name);
    }

    /// Starts a new line at the current indentation.
    #[inline]
    pub fn newline(&mut self) {
        self.out.push(b'\n');
        self.out.resize(self.out.len() + self.indent, b' ');
    }

    /// Indents later lines by one more level.
    pub fn indent(&mut self) {
        self.indent += 2;
    }

    /// Undoes one [`indent`](Self::indent).
    pub fn outdent(&mut self) {
        self.indent = self.indent.saturating_sub(2);
    }

    /// Whether the body of the recursive type `ty` is being written, so that a mention of it here must have none.
    pub fn is_inside(&self, ty: Type) -> bool {
        self.open_types.contains(&ty)
    }

    /// Writes the body of the recursive type `ty`.
    pub fn inside(&mut self, ty: Type, write: impl FnOnce(&mut Self)) {
        self.open_types.push(ty);
        write(self);
        self.open_types.pop();
    }
}

/// Gives a printer its list method, whose closure receives that same kind of printer.
macro_rules! list_method {
    () => {
        /// Writes items with `, ` between them.
        #[inline]
        pub fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
            for (index, item) in items.into_iter().enumerate() {
                if index > 0 {
                    self.text(", ");
                }
                write(self, item);
            }
        }
    };
}
pub(crate) use list_method;

impl Printer<'_> {
    list_method!();
}

impl fmt::Debug for Printer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Printer").field("options", self.options).finish_non_exhaustive()
    }
}
