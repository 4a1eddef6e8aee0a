//! Records and values as text and as JSON.

pub(crate) mod json;
pub(crate) mod text;

use std::cmp::Ordering;
use std::io::{self, Write};

/// Output is gathered until there is this much of it.
const CHUNK_BYTES: usize = 64 * 1024;

fn flush_if_full(buffer: &mut Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
    if buffer.len() >= CHUNK_BYTES {
        out.write_all(buffer)?;
        buffer.clear();
    }
    Ok(())
}

fn write_int(int: impl itoa::Integer, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(int).as_bytes());
}

fn write_separated<T>(
    items: impl IntoIterator<Item = T>,
    separator: &[u8],
    out: &mut Vec<u8>,
    mut write: impl FnMut(T, &mut Vec<u8>),
) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.extend_from_slice(separator);
        }
        write(item, out);
    }
}

/// Orders names by their bytes, except that a longer run of digits comes later: `r2` is before `r10`.
pub(crate) fn natural_order(left: &str, right: &str) -> Ordering {
    let common = left.bytes().zip(right.bytes()).take_while(|(left, right)| left == right).count();
    let digits = |name: &str| name.as_bytes()[common..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (left_digits, right_digits) = (digits(left), digits(right));
    let continues_number = left.as_bytes()[..common].last().is_some_and(u8::is_ascii_digit);
    if continues_number || (left_digits > 0 && right_digits > 0) {
        left_digits.cmp(&right_digits).then_with(|| left.cmp(right))
    } else {
        left.cmp(right)
    }
}
