//! Telling how a native property is stored in bytecode, from the C++ that writes and reads it.

use mlirs_spec::{NativeEncoding, NativeKind};

/// The encoding that `write` and `read` amount to for a value of this kind.
pub(crate) fn recognize(kind: &NativeKind, write: &str, read: &str) -> NativeEncoding {
    let (write, read) = (without_spaces(write), without_spaces(read));
    let (written, taken) = (calls(&write, "$_writer"), calls(&read, "$_reader"));
    if written == ["writeAttribute"] && taken == ["readAttribute"] {
        let converts = write.contains("convertToAttribute(") && read.contains("convertFromAttribute(");
        // Such an enum is held as an integer, which is not the attribute that C++ may write.
        let is_held_as_written = !matches!(kind, NativeKind::Enum { attribute_form: Some(_), .. });
        return if converts && is_held_as_written { NativeEncoding::Attribute } else { NativeEncoding::Foreign };
    }
    if !only_copies(&write) || !only_copies(&read) {
        return NativeEncoding::Foreign;
    }
    let candidates = [(NativeEncoding::Usual, "VarInt"), (NativeEncoding::Signed, "SignedVarInt")];
    let fits = |&(_, integer): &(NativeEncoding, &'static str)| {
        let Some(wanted) = fields(kind, integer) else { return false };
        let branches = write.matches("if(").count() + write.matches("for(").count();
        let written = written.iter().map(|name| name.trim_start_matches("write").trim_start_matches("Owned"));
        let taken = taken.iter().map(|name| name.trim_start_matches("read"));
        branches == wanted.len() - 1 && written.eq(wanted.iter().copied()) && taken.eq(wanted.iter().copied())
    };
    candidates.into_iter().find(fits).map_or(NativeEncoding::Foreign, |(encoding, _)| encoding)
}

fn without_spaces(cpp: &str) -> String {
    cpp.split_whitespace().collect()
}

/// The method at each use of `object`; an empty name where it is passed on.
fn calls<'a>(cpp: &'a str, object: &str) -> Vec<&'a str> {
    let method = |rest: &'a str| Some(rest.strip_prefix('.')?.split_once('(')?.0);
    cpp.split(object).skip(1).map(|rest| method(rest).unwrap_or_default()).collect()
}

/// What is stored for each level of a value, outermost first.
fn fields(kind: &NativeKind, integer: &'static str) -> Option<Vec<&'static str>> {
    let around = |own, element| Some([vec![own], fields(element, integer)?].concat());
    match kind {
        NativeKind::Int { .. } | NativeKind::Enum { .. } => Some(vec![integer]),
        NativeKind::Bool | NativeKind::Unit => Some(vec!["Bool"]),
        NativeKind::String => Some(vec!["String"]),
        NativeKind::Array { element, .. } => around("VarInt", element),
        NativeKind::Optional { element, .. } => around("Bool", element),
        NativeKind::Foreign => None,
    }
}

/// Whether the code has no arithmetic, and calls nothing that could change a value on its way.
fn only_copies(cpp: &str) -> bool {
    const HARMLESS: [&str; 13] = [
        "",
        "if",
        "for",
        "failed",
        "failure",
        "success",
        "size",
        "has_value",
        "reserve",
        "push_back",
        "move",
        "str",
        "max",
    ];
    // These step through an array, type a lambda, and open an optional.
    let rest = cpp.replace("++", "").replace("->", "").replace("(*(", "((").replace("if(!", "if(");
    if rest.contains(['+', '-', '*', '/', '%', '^', '~', '|', '?', '!']) || rest.contains("<<") {
        return false;
    }
    rest.match_indices('(').all(|(at, _)| {
        let before = rest[..at].trim_end_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
        let name = rest[before.len()..at].trim_start_matches("return");
        HARMLESS.contains(&name) || before.ends_with("$_writer.") || before.ends_with("$_reader.")
    })
}
