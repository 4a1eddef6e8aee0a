//! Words that help a reader mend their input.

/// The candidate that `name` is most likely a slip for, if any is close. Ties go to the first in alphabetical order.
pub fn nearest_name<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = (name.len() / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(name, candidate), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Names the character at the start of `bytes`, for an error about a character that may be invisible or look right.
pub fn describe_character(bytes: &[u8]) -> String {
    let first = bytes[..bytes.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    let Some(character) = first else {
        return bytes.first().map_or("end of file".into(), |byte| format!("byte 0x{byte:02X}, which is not UTF-8"));
    };
    // An editor may have put a picture of the escape in its place.
    if ["\x1b[", "\u{241b}["].iter().any(|start| bytes.starts_with(start.as_bytes())) {
        return "a terminal's colour code; copy or save the text without colours".into();
    }
    let name = match character {
        '\u{a0}' | '\u{202f}' => "no-break space",
        '\u{2000}'..='\u{200a}' | '\u{3000}' => "typographic space",
        '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => "zero-width character",
        '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' | '\u{201e}' => "curly quote",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "typographic dash",
        _ if character.is_control() => "control character",
        _ if character.is_ascii() => return format!("'{character}'"),
        _ => return format!("'{character}' (U+{:04X})", character as u32),
    };
    format!("{name} (U+{:04X})", character as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_close_names() {
        assert_eq!(nearest_name("arith.adi", ["arith.subi", "arith.addi"]), Some("arith.addi"));
        assert_eq!(nearest_name("tensor", ["arith", "func"]), None);
    }

    #[test]
    fn names_pasted_characters() {
        assert_eq!(describe_character("\u{a0}x".as_bytes()), "no-break space (U+00A0)");
        assert!(describe_character(b"\x1b[1;32mfunc").contains("colour code"));
        assert_eq!(describe_character(b"\xE9 "), "byte 0xE9, which is not UTF-8");
    }
}
