//! Reading the client's messages. The library's reader cannot find the next message after a damaged one.

use std::io::{BufRead, Read};

use lsp_server::{ErrorCode, Message};
use serde_json::Value;

/// A message that is not one, and its `id` if it has any.
pub struct Malformed {
    pub id: Value,
    pub code: ErrorCode,
    pub reason: String,
}

/// The next message; `None` at the end of the input.
pub fn read(input: &mut dyn BufRead) -> Option<Result<Message, Malformed>> {
    let length = read_header(input)?;
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&read| read as u64 == length)?;
    replace_lone_surrogates(&mut body);
    let value: Value = match serde_json::from_str(&String::from_utf8_lossy(&body)) {
        Ok(value) => value,
        Err(error) => {
            return Some(Err(Malformed { id: Value::Null, code: ErrorCode::ParseError, reason: error.to_string() }));
        }
    };
    let id = value.get("id").filter(|id| id.is_number() || id.is_string()).cloned().unwrap_or_default();
    Some(match serde_json::from_value(value) {
        // A request whose id is out of range reads as a notification.
        Ok(message) if id.is_null() || !matches!(message, Message::Notification(_)) => Ok(message),
        _ => Err(Malformed { id, code: ErrorCode::InvalidRequest, reason: "this is no valid request".into() }),
    })
}

/// Reads up to a body, and gives its length. What is left of a message with a wrong length is passed over.
fn read_header(input: &mut dyn BufRead) -> Option<u64> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        match line.rsplit_once("content-length:") {
            Some((_, number)) => length = number.trim().parse().ok(),
            None if line.is_empty() && length.is_some() => return length,
            None => {}
        }
    }
}

/// An editor's text may hold half of a character. Refusing that edit would leave the two sides with different texts, so
/// it becomes U+FFFD, which is as many units long.
fn replace_lone_surrogates(json: &mut [u8]) {
    let unit_at = |json: &[u8], at: usize| {
        let digits = json.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while let Some(length) = json.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += length;
        match (unit_at(json, at), unit_at(json, at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at += 6,
            (Some(0xD800..=0xDFFF), _) => json[at..at + 6].copy_from_slice(b"\\ufffd"),
            _ => {}
        }
        at += 2;
    }
}
