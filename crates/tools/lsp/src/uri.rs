//! `file:` URIs.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// `None` for a document that is no file, such as a new one.
pub fn to_path(uri: &str) -> Option<PathBuf> {
    let rest = uri.strip_prefix("file:")?;
    let local = rest.strip_prefix("//localhost").or(rest.strip_prefix("//")).filter(|path| path.starts_with('/'));
    let path = percent_decode_str(local.unwrap_or(rest)).decode_utf8().ok()?;
    let has_drive = cfg!(windows) && matches!(path.as_bytes(), [b'/', _, b':', ..]);
    Some(path[usize::from(has_drive)..].into())
}

/// `path` is absolute.
pub fn from_path(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let slash = if path.starts_with('/') { "" } else { "/" };
    format!("file://{slash}{}", utf8_percent_encode(&path, ESCAPED))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn odd_characters_go_both_ways() {
        let path = Path::new("/my files/100%/é#1.mlir");
        assert_eq!(from_path(path), "file:///my%20files/100%25/%C3%A9%231.mlir");
        assert_eq!(to_path(&from_path(path)).unwrap(), path);
        assert_eq!(to_path("file:/a.td").unwrap(), Path::new("/a.td"));
        assert_eq!(to_path("untitled:Untitled-1"), None);
    }
}
