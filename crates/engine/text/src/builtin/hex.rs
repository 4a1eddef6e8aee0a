//! Bytes as `"0x…"`. The loops have no branch and no table, so that they compile to vector instructions.

/// The bytes that a string's content stands for, if it is `0x` and pairs of hexadecimal digits.
pub(super) fn decode(text: &[u8]) -> Option<Vec<u8>> {
    let digits = text.strip_prefix(b"0x")?;
    let (pairs, []) = digits.as_chunks::<2>() else { return None };
    let is_digit = |byte: u8| (byte.wrapping_sub(b'0') < 10) | ((byte | 0x20).wrapping_sub(b'a') < 6);
    let value = |pair: &[u8; 2]| {
        let pair = u16::from_le_bytes(*pair);
        let nibbles = (pair & 0x0F0F) + (pair >> 6 & 0x0101) * 9;
        (nibbles << 4 | nibbles >> 8) as u8
    };
    digits.iter().fold(true, |all, &byte| all & is_digit(byte)).then(|| pairs.iter().map(value).collect())
}

/// Appends two upper-case digits for each byte.
pub(super) fn encode(bytes: &[u8], out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + 2 * bytes.len(), 0);
    for (pair, &byte) in out[start..].as_chunks_mut::<2>().0.iter_mut().zip(bytes) {
        let nibbles = u16::from(byte >> 4) | u16::from(byte & 15) << 8;
        *pair = (nibbles + 0x3030 + ((nibbles + 0x0606) >> 4 & 0x0101) * 7).to_le_bytes();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_has_its_digits() {
        for byte in 0..=255u8 {
            let mut text = Vec::new();
            encode(&[byte], &mut text);
            assert_eq!(text, format!("{byte:02X}").as_bytes());
            assert_eq!(decode(format!("0x{byte:02x}{byte:02X}").as_bytes()), Some(vec![byte, byte]));
            assert_eq!(decode(&[b'0', b'x', b'0', byte]).is_some(), byte.is_ascii_hexdigit());
        }
        assert_eq!(decode(b"0x123"), None);
    }
}
