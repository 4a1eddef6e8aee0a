//! `mlirs fmt`.

use std::fs;

use crate::mlirs;

const MESSY: &str = "func.func @f( %x:i32 )->i32{ // Café.\nreturn %x:i32}";
const TIDY: &str = "func.func @f(%x: i32) -> i32 { // Café.\n  return %x : i32}\n";

#[test]
fn lines_are_indented_and_spaced() {
    let (messy, tidy) = (include_str!("fmt/messy.mlir"), include_str!("fmt/tidy.mlir"));
    assert_eq!(mlirs(&["fmt"], messy).stdout, tidy);
    assert_eq!(mlirs(&["fmt"], tidy).stdout, tidy);
    let flags = ["opt", "--allow-unregistered-dialect", "--split-input-file", "--verify-diagnostics"];
    let (before, after) = (mlirs(&flags, messy), mlirs(&flags, tidy));
    assert_eq!((before.status, &*before.stderr), (Some(0), ""));
    assert_eq!(before.stdout, after.stdout);
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let forms: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|latin1| latin1 as u8).collect(),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.mlir");
    for saved in forms {
        fs::write(&path, saved(MESSY)).unwrap();
        assert_eq!(mlirs(&["fmt", path.to_str().unwrap()], "").status, Some(0));
        assert_eq!(fs::read(&path).unwrap(), saved(TIDY));
    }
}

#[test]
fn a_file_that_is_refused_stays_as_it_is_and_the_next_is_formatted() {
    let folder = tempfile::tempdir().unwrap();
    let (bad, good) = (folder.path().join("bad.mlir"), folder.path().join("good.mlir"));
    let deep = "{\n".repeat(100_000);
    for (content, message) in [
        (&b"func.func  @f() {\n"[..], "bad.mlir:1:17: error: '{' is never closed"),
        (b"a.b  )", "bad.mlir:1:6: error: ')' closes nothing"),
        (b"a.b  \"text\n", "bad.mlir:1:6: error: this string is not closed"),
        (b"a.b \xC2\xA0", "bad.mlir:1:5: error: unexpected character"),
        (b"a\0.\0b\0", "UTF-16 with no byte-order mark"),
        (b"ML\xEFR\x0D", "is bytecode"),
        (deep.as_bytes(), "deeper than the limit of 2048 levels"),
    ] {
        fs::write(&bad, content).unwrap();
        fs::write(&good, MESSY).unwrap();
        let outcome = mlirs(&["fmt", bad.to_str().unwrap(), good.to_str().unwrap()], "");
        assert!(outcome.status == Some(1) && outcome.stderr.contains(message), "{}", outcome.stderr);
        assert_eq!(fs::read(&bad).unwrap(), content);
        assert_eq!(fs::read_to_string(&good).unwrap(), TIDY);
    }
}

#[test]
fn check_names_the_first_difference_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.mlir");
    fs::write(&path, MESSY).unwrap();
    let outcome = mlirs(&["fmt", "--check", path.to_str().unwrap()], "");
    assert!(outcome.status == Some(1) && outcome.stderr.contains("a.mlir:1:14: error: the file is not formatted"));
    assert_eq!(fs::read_to_string(&path).unwrap(), MESSY);
    let outcome = mlirs(&["fmt", "--check"], TIDY);
    assert_eq!((outcome.status, &*outcome.stdout), (Some(0), ""));
}
