//! The spelling of the C++ value types that parameters and properties hold.

/// A type's name without `const`, `&` and the namespaces that everyone leaves out.
pub(crate) fn bare(cpp: &str) -> &str {
    let name = cpp.trim().trim_start_matches("const ").trim_end_matches(['&', ' ']).trim_start_matches("::");
    ["llvm::", "mlir::", "std::"].iter().find_map(|namespace| name.strip_prefix(namespace)).unwrap_or(name)
}

/// A template's name and its arguments: `A<B, C<D, E>>` has `B` and `C<D, E>`.
pub(crate) fn template(cpp: &str) -> Option<(&str, Vec<&str>)> {
    let (name, rest) = cpp.split_once('<')?;
    let mut depth = 0;
    let is_separator = |character| {
        depth += i32::from(character == '<') - i32::from(character == '>');
        character == ',' && depth == 0
    };
    let arguments = rest.rsplit_once('>')?.0.split(is_separator).map(str::trim);
    Some((name.trim(), arguments.filter(|argument| !argument.is_empty()).collect()))
}

fn first_argument<'a>(cpp: &'a str, templates: &[&str]) -> Option<&'a str> {
    /// Deeper nesting than this is taken as a foreign type.
    const MAX_NESTING: usize = 8;
    let (name, arguments) = template(bare(cpp)).filter(|_| cpp.matches('<').count() <= MAX_NESTING)?;
    arguments.first().copied().filter(|_| templates.contains(&name))
}

pub(crate) fn array_element(cpp: &str) -> Option<&str> {
    first_argument(cpp, &["ArrayRef", "SmallVector", "vector"])
}

pub(crate) fn optional_element(cpp: &str) -> Option<&str> {
    first_argument(cpp, &["optional"])
}

pub(crate) fn is_string(cpp: &str) -> bool {
    matches!(bare(cpp), "string" | "StringRef")
}

/// The width of an integer type, and whether it is signed.
pub(crate) fn integer(cpp: &str) -> Option<(u8, bool)> {
    Some(match bare(cpp) {
        "int8_t" | "signed char" => (8, true),
        "uint8_t" | "unsigned char" => (8, false),
        "int16_t" | "short" => (16, true),
        "uint16_t" | "unsigned short" => (16, false),
        "int32_t" | "int" | "signed" => (32, true),
        "uint32_t" | "unsigned" | "unsigned int" => (32, false),
        "int64_t" | "long" | "long long" | "ssize_t" | "ptrdiff_t" | "intptr_t" => (64, true),
        "uint64_t" | "unsigned long" | "unsigned long long" | "size_t" | "uintptr_t" => (64, false),
        _ => return None,
    })
}
