//! Diagnostics and requests, in one file.

use serde_json::{Value, json};

use super::client::{edited, position_of};
use super::with_program;

pub const PROGRAM: &str = r#"!word = i32
module @inner {
  func.func private @f(!word)
}
"func.func"() <{sym_name = "f", function_type = () -> ()}> ({
  "func.return"() : () -> ()
}) : () -> ()
func.func @user(%c: i1, %n: index) attributes {a.nested = @inner::@f} {
  func.call @f() : () -> ()
  %pair:2 = arith.addui_extended %n, %n : index, i1
  scf.if %pair#1 {
    %v = arith.addi %n, %n : index
  } else {
    %v = arith.muli %n, %n : index
    %w = arith.subi %v, , %pair#0 : index
  }
  cf.br ^end
^end:
  return
}
"#;

#[test]
fn renaming_follows_scopes_and_reaches_broken_ops() {
    let mut client = with_program(PROGRAM);
    for (at, name, changes) in [
        ("%v = arith.muli", "product", &[("%v = arith.muli", "%product = arith.muli"), ("%v,", "%product,")][..]),
        ("%pair#0", "%p", &[("%pair", "%p")]),
        ("@f() :", "a \"b\"", &[("\"f\"", r#""a \22b\22""#), ("@f() :", r#"@"a \22b\22"() :"#)]),
        ("@f}", "g", &[("@f}", "@g}"), ("@f(!", "@g(!")]),
        ("^end", "done", &[("^end", "^done")]),
        ("!word", "int", &[("!word", "!int")]),
    ] {
        let response = client.ask("rename", "a.mlir", json!({"position": position_of(PROGRAM, at), "newName": name}));
        let expected = changes.iter().fold(PROGRAM.to_owned(), |text, (old, new)| text.replace(old, new));
        assert_eq!(edited(PROGRAM, &response["result"]["changes"][client.uri("a.mlir")]), expected);
    }
    for (at, name, refusal) in [
        ("%v", "n", "'%n' is already in use"),
        ("%n", "v", "'%v' is already in use"),
        ("@user", "f", "'@f' is already in use"),
        ("%c", "two words", "'%two words' is not a valid name"),
        ("!word", "a.b", "'!a.b' is not a valid name"),
    ] {
        let response = client.ask("rename", "a.mlir", json!({"position": position_of(PROGRAM, at), "newName": name}));
        assert_eq!(response["error"]["message"], refusal);
    }
}

#[test]
fn hover_tells_types_and_definitions() {
    let mut client = with_program(PROGRAM);
    for (at, expected) in [
        ("%pair:2", "%pair : index, i1\n"),
        ("%pair#1", "%pair#1 : i1\n"),
        ("%v, ,", "%v : index\n"),
        ("!word)", "!word = i32\n"),
        ("@f}", "func.func private @f(!word)\n"),
        ("arith.subi", "$lhs `,` $rhs"),
        ("return\n", "func.return\n"),
    ] {
        let response = client.ask("hover", "a.mlir", json!({"position": position_of(PROGRAM, at)}));
        assert!(response["result"]["contents"]["value"].as_str().unwrap().contains(expected), "{response}");
    }
}

#[test]
fn completion_offers_what_fits_the_place() {
    let mut client = with_program("");
    for (typed, offered, not_offered) in [
        ("%new = arith.addi %", &["%c", "%n", "%pair"][..], &["%v", "%new"][..]),
        ("%new = memref.al", &["memref.alloc"], &["arith.addi"]),
        ("re", &["return", "arith"], &["i32"]),
        ("cf.br ^", &["^end"], &[]),
        ("call @", &["@f", "@inner", "@user"], &[]),
        ("%new = ub.poison : !", &["!word", "!async.token"], &[]),
        ("%new = ub.poison : te", &["tensor"], &["return"]),
        ("%new = arith.constant #", &["#arith.fastmath"], &["!word"]),
        ("// %", &[], &["%c"]),
    ] {
        let text = PROGRAM.replace("  cf.br ^end", &format!("  {typed}\n\n  cf.br ^end"));
        client.change("a.mlir", json!({"text": text}));
        let response = client.ask("completion", "a.mlir", json!({"position": position_of(&text, "\n\n")}));
        let has = |label: &&str| response["result"].as_array().unwrap().iter().any(|item| item["label"] == *label);
        assert!(offered.iter().all(has) && !not_offered.iter().any(has), "{typed}: {response}");
    }
}

#[test]
fn symbols_nest() {
    fn names(symbols: &Value) -> String {
        let name = |symbol: &Value| format!("{}[{}]", symbol["name"].as_str().unwrap(), names(&symbol["children"]));
        symbols.as_array().into_iter().flatten().map(name).collect()
    }
    let response = with_program(PROGRAM).ask("documentSymbol", "a.mlir", json!({}));
    assert_eq!(names(&response["result"]), "!word[]@inner[@f[]]@f[]@user[]");
}

#[test]
fn positions_count_utf16_units_after_a_byte_order_mark_and_crlf() {
    let mut client = with_program("\u{feff}#a = [\"\u{1f980}\", #b]\r\n#c = #d\r\n");
    let errors = ["0:13-15 1 undefined symbol alias id 'b'", "1:5-7 1 undefined symbol alias id 'd'"];
    assert_eq!(client.diagnostics("a.mlir"), errors);
    let range = json!({"start": {"line": 0, "character": 13}, "end": {"line": 1, "character": 7}});
    client.change("a.mlir", json!({"range": range, "text": "1]"}));
    assert_eq!(client.diagnostics("a.mlir"), [""; 0]);
}

#[test]
fn a_test_is_read_as_its_run_line_reads_it() {
    let text = r#"// RUN: mlirs opt -allow-unregistered-dialect -split-input-file -verify-diagnostics
// ------------------------------
"other.op"() : () -> ()
#a = #b // expected-error {{undefined symbol alias}}
#c = #d
// -----
#a = #e
// -----
// expected-remark {{from a pass}}
"#;
    let expected =
        ["6:5-7 1 undefined symbol alias id 'e'", "8:3-34 3 expected remark \"from a pass\" was not produced"];
    assert_eq!(with_program(text).diagnostics("a.mlir"), expected);
}
