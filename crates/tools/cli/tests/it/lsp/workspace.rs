//! The user's dialects.

use serde_json::json;

use super::client::Client;
use crate::config::{OPS, PROGRAM, workspace};

const CONFIG: &str = "dialects = ['Toy.td']\ninclude = ['parts']\n";

#[test]
fn an_unsaved_edit_of_an_included_file_checks_programs_again() {
    let folder = workspace(CONFIG.as_bytes());
    let mut client = Client::start(folder.path());
    client.open("sub/a.mlir", &PROGRAM.replace("f32", "i32"));
    let error = "1:2-10 1 'toy.half' op operand 'input' must be floating-point, but got 'i32'";
    assert_eq!(client.diagnostics("sub/a.mlir"), [error]);

    client.open("parts/Ops.td", &OPS.replace("AnyFloat", "AnyType"));
    assert_eq!(client.diagnostics("sub/a.mlir"), [""; 0]);
    assert_eq!(client.diagnostics("parts/Ops.td"), [""; 0]);

    client.change("parts/Ops.td", json!({"text": OPS.replace("AnyFloat", "AnyTy")}));
    assert!(matches!(&client.diagnostics("parts/Ops.td")[..], [only] if only.starts_with("1:23-28 1 ")));
    assert_eq!(client.diagnostics("sub/a.mlir"), [""; 0]);

    client.notify("textDocument/didClose", json!({"textDocument": {"uri": client.uri("parts/Ops.td")}}));
    assert_eq!(client.diagnostics("sub/a.mlir"), [error]);
    assert_eq!(client.diagnostics("parts/Ops.td"), [""; 0]);
}

#[test]
fn a_broken_config_is_a_diagnostic_until_it_is_mended() {
    let folder = workspace(b"dialect = ['Toy.td']");
    let mut client = Client::start(folder.path());
    assert_eq!(client.diagnostics("mlirs.toml"), ["0:0-7 1 unknown key 'dialect'"]);
    client.open("a.mlir", PROGRAM);
    assert_eq!(client.diagnostics("a.mlir"), ["0:0-9 2 not checked: the dialects of mlirs.toml do not load"]);
    assert_eq!(client.diagnostics("mlirs.toml").len(), 1);

    std::fs::write(folder.path().join("mlirs.toml"), CONFIG).unwrap();
    client.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert_eq!(client.diagnostics("mlirs.toml"), [""; 0]);
    assert_eq!(client.diagnostics("a.mlir"), [""; 0]);
}
