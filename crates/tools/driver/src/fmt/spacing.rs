//! What goes between two tokens on a line.

/// What encloses a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    /// A region or the file.
    Ops,
    /// Other brackets.
    List,
    /// The `<…>` of a builtin type or attribute, where `4x?xf32` and `d0 >= 0` are many tokens.
    Builtin,
    /// Brackets whose text a dialect may keep as it is.
    Verbatim,
}

/// The two tokens before a gap, and the two after it. Those that are missing are empty.
pub(super) struct Around<'t> {
    pub before: [&'t [u8]; 2],
    pub after: [&'t [u8]; 2],
    pub is_in_label: bool,
    pub is_before_region: bool,
}

/// Whether the gap gets a space. `None` if it is to have one only if it has one now.
///
/// A space is taken away only beside a bracket, a comma or a label's colon, where that cannot join two tokens.
pub(super) fn wants_space(setting: Setting, around: &Around<'_>) -> Option<bool> {
    let Around { before: [earlier, left], after: [right, later], is_in_label, is_before_region } = *around;
    let is_number = |token: &[u8]| token.first().is_some_and(u8::is_ascii_digit);
    let is_word = |token: &[u8]| token.first().is_some_and(u8::is_ascii_alphabetic);
    match (left, right) {
        (b"(" | b"[", _) | (_, b")" | b"]" | b",") => Some(false),
        (b",", _) => Some(true),
        (b"->", _) | (_, b"->") => Some(true),
        _ if setting == Setting::Builtin => None,
        // `@a::@b`, `%a:2` and `"file":1:2`.
        (b":", _) if earlier == b":" || right == b":" || is_number(right) => None,
        (_, b":") if later == b":" || is_number(later) => None,
        // `(%from:%to)`.
        (b":", [b'%', ..]) => None,
        (b":", _) => Some(true),
        (_, b":") if is_in_label && setting == Setting::Ops && matches!(left, [b'^' | b')', ..]) => Some(false),
        // `offset: [0]`.
        (_, b":") if is_word(left) && !left.contains(&b'.') => None,
        (_, b":") if setting == Setting::Ops => Some(true),
        (b"=" | b">", b"=") => None,
        (b"=", _) | (_, b"=") => Some(true),
        (b")" | b">" | b"attributes", b"{") => Some(true),
        _ if is_before_region => Some(true),
        (b"}", _) if is_word(right) => Some(true),
        (_, [b'%' | b'@' | b'^', ..]) if is_word(left) => Some(true),
        _ => None,
    }
}
