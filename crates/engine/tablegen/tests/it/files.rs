//! The cases in `tests/data`. Beside `X.td`, `X.records` and `X.json` are what llvm-tblgen 22 writes for it.

use mlirs_tablegen::{Loader, Records};

use crate::{data_files, read};

fn compare(extension: &str, write: fn(&Records, &mut Vec<u8>) -> std::io::Result<()>) {
    for expected in data_files(extension) {
        let mut written = Vec::new();
        write(&Loader::new().file(expected.with_extension("td")).load().unwrap(), &mut written).unwrap();
        let (written, wanted) = (String::from_utf8(written).unwrap(), read(&expected));
        for (number, (written, wanted)) in written.lines().zip(wanted.lines()).enumerate() {
            assert_eq!(written, wanted, "{}:{}", expected.display(), number + 1);
        }
        assert_eq!(written.lines().count(), wanted.lines().count(), "{}", expected.display());
    }
}

#[test]
fn records_as_text() {
    compare("records", |records, out| records.write_text(out));
}

#[test]
fn records_as_json() {
    compare("json", |records, out| records.write_json(out));
}

#[test]
fn errors() {
    for case in read(&data_files("txt")[0]).split("\n\n").skip(1) {
        let (text, expected) = case.trim_end().split_once('\n').unwrap();
        let loader = Loader::new().text("prelude.td", "class A; class B : A; def a : A; def op;").text("t.td", text);
        let error = loader.load().expect_err(text).to_string();
        assert!(error.starts_with(&format!("t.td:{expected}")), "{text}\n{error}");
    }
}
