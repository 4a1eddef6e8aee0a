//! No input panics or overflows the stack.

use crate::{data_files, load, read};

#[test]
fn deep_input_is_refused_by_name() {
    let nested =
        |open: &str, inner: &str, close: &str, depth| format!("{}{inner}{}", open.repeat(depth), close.repeat(depth));
    for (text, limit) in [
        (format!("def o; defvar d = {};", nested("(o ", "1", ")", 100_000)), "MAX_NESTING"),
        (format!("defvar d = {};", nested("!foreach(i, [1], ", "1", ")", 100_000)), "MAX_NESTING"),
        (format!("def x {{ {} l; }}", nested("list<", "int", ">", 100_000)), "MAX_NESTING"),
        (nested("if 0 then def a; else ", "def b;", "", 100_000), "MAX_NESTING"),
        (
            format!("def o; class A<int n> {{ dag d = {}; }} def x : A<0>;", nested("(o ", "A<!add(n, 1)>", ")", 1000)),
            "MAX_EVALUATION_DEPTH",
        ),
    ] {
        let error = load(&text).unwrap_err();
        assert!(error.diagnostic().message().contains(limit), "{}", error.diagnostic());
        assert!(error.diagnostic().notes().len() <= 11);
    }
}

#[test]
fn damaged_files_load_or_give_a_located_error() {
    let mut random = fastrand::Rng::with_seed(1);
    for path in data_files("td") {
        let text = read(&path);
        let pieces: Vec<&str> = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '!').collect();
        for _ in 0..300 {
            let mut damaged = pieces.clone();
            let at = random.usize(..pieces.len());
            damaged[at] = ["", "?", pieces[random.usize(..pieces.len())]][random.usize(..3)];
            let damaged = damaged.concat();
            match load(&damaged) {
                Ok(records) => records.write_json(std::io::sink()).and(records.write_text(std::io::sink())).unwrap(),
                Err(error) => assert!(error.diagnostic().position().is_some(), "{error}\n{damaged}"),
            }
        }
    }
}
