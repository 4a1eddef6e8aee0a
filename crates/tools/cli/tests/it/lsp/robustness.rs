//! Nothing ends the server but its client.

use serde_json::{Value, json};

use super::answers::PROGRAM;
use super::client::position_at;
use super::with_program;

const FEATURES: [&str; 9] = [
    "hover",
    "definition",
    "references",
    "documentHighlight",
    "prepareRename",
    "completion",
    "documentSymbol",
    "semanticTokens/full",
    "rename",
];

#[test]
fn malformed_messages_are_answered_and_passed_over() {
    let mut client = with_program("#a = #b");
    let deep = "[".repeat(100_000);
    for (body, code) in [
        (&b"{\"id\": 1, \"method"[..], -32700),
        (b"\xFF\xFE", -32700),
        (deep.as_bytes(), -32700),
        (b"[]", -32600),
        (br#"{"id": 1, "method": 2}"#, -32600),
        (br#"{"id": 1e99, "method": "shutdown"}"#, -32600),
        (br#"{"id": 1, "method": "textDocument/hover", "params": {"position": -1}}"#, -32602),
        (br#"{"id": 1, "method": "no/such"}"#, -32601),
    ] {
        client.send_body(body);
        assert_eq!(client.response()["error"]["code"], code);
    }
    client.send_bytes(b"Content-Length: many\r\n\r\n{}\nContent-Length: 2\r\n\r\n{\"too\": \"long\"}");
    assert_eq!(client.response()["error"]["code"], -32700);
    client.change("a.mlir", json!({"range": "all", "text": ""}));
    client.change("never-opened.mlir", json!({"text": ""}));
    assert_eq!(client.diagnostics("a.mlir"), ["0:5-7 1 undefined symbol alias id 'b'"]);

    let document = json!({"uri": client.uri("a.mlir")});
    let change = json!({"textDocument": document, "contentChanges": [{"text": "#a = [\"HALF\", #c]"}]});
    let change = json!({"method": "textDocument/didChange", "params": change});
    client.send_body(change.to_string().replace("HALF", "\\ud83e").as_bytes());
    assert_eq!(client.diagnostics("a.mlir"), ["0:11-13 1 undefined symbol alias id 'c'"]);

    assert_eq!(client.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    client.notify("exit", Value::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(0));
}

#[test]
fn deep_nesting_is_one_error_and_has_answers() {
    let mut client = with_program("");
    for opening in ["module @m {\n", "\"a.b\" unknown {\n", "#a = [", "["] {
        client.change("a.mlir", json!({"text": opening.repeat(5000)}));
        let errors = client.diagnostics("a.mlir");
        assert!(matches!(&errors[..], [only] if !only.contains("crashed")), "{errors:?}");
        for feature in ["documentSymbol", "semanticTokens/full"] {
            assert!(client.ask(feature, "a.mlir", json!({})).get("result").is_some());
        }
    }
}

#[test]
fn random_edits_never_crash_the_worker() {
    const PIECES: [&str; 16] =
        ["{", "}", "(", ")", "<", "\"", "%", "^", "@", "::", "\n", "\n// -----\n", "é", "\u{1f980}", "\0", "\\"];
    let (mut rng, mut client) = (fastrand::Rng::with_seed(1), with_program(PROGRAM));
    let mut text = PROGRAM.to_owned();
    for round in 0..300 {
        if round % 10 == 0 {
            text = PROGRAM.to_owned();
            client.change("a.mlir", json!({"text": text}));
        }
        let start = text.floor_char_boundary(rng.usize(..text.len()));
        let end = text.floor_char_boundary(start + rng.usize(..8));
        let new = if rng.bool() { PIECES[rng.usize(..PIECES.len())] } else { "" };
        let range = json!({"start": position_at(&text, start), "end": position_at(&text, end)});
        client.change("a.mlir", json!({"range": range, "text": new}));
        text.replace_range(start..end, new);
        assert!(!client.diagnostics("a.mlir").concat().contains("crashed"), "{text}");
        for feature in FEATURES.into_iter().chain(["formatting"]) {
            let response =
                client.ask(feature, "a.mlir", json!({"position": position_at(&text, start), "newName": "x"}));
            assert!(!response["error"].to_string().contains("crashed"), "{feature} at {start} in {text}");
        }
    }
    // The server's text is still ours.
    client.open("b.mlir", &text);
    let tokens = ["a.mlir", "b.mlir"].map(|name| client.ask("semanticTokens/full", name, json!({}))["result"].take());
    assert_eq!(tokens[0], tokens[1]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_worker_is_replaced_when_it_dies_and_as_edits_go_on() {
    let mut client = with_program("#a = #b");
    let server = client.server.id().to_string();
    let worker = || {
        let is_child = |id: &String| {
            let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
            status.contains(&format!("\nPPid:\t{server}\n"))
        };
        let names = std::fs::read_dir("/proc").unwrap().flatten().flat_map(|entry| entry.file_name().into_string());
        names.into_iter().find(is_child).unwrap()
    };
    client.diagnostics("a.mlir");
    let first = worker();
    assert!(std::process::Command::new("sh").args(["-c", "kill -KILL $0", &first]).status().unwrap().success());
    client.change("a.mlir", json!({"text": "#a = #c"}));
    assert_eq!(client.diagnostics("a.mlir"), ["0:5-7 1 undefined symbol alias id 'c'"]);

    let second = worker();
    assert_ne!(first, second);
    for round in 0..300 {
        client.change("a.mlir", json!({"text": format!("#a = {round}")}));
        assert_eq!(client.diagnostics("a.mlir"), [""; 0]);
    }
    assert_ne!(second, worker());
}

#[test]
fn an_edit_in_one_function_gives_what_a_fresh_reading_gives() {
    const LINES: [&str; 8] = [
        "  %b = arith.extsi %x : !w to i16\n",
        "  %c = arith.addi %x, %x : !w\n",
        "  func.call @f2(%x) : (!w) -> ()\n",
        "  func.call @f0() : () -> ()\n",
        "  // é\n",
        "\n",
        "}\n",
        "!w = i8\n",
    ];
    let mut rng = fastrand::Rng::with_seed(2);
    let functions: String = (0..3).map(|at| format!("func.func @f{at}(%x: !w) {{\n  return\n}}\n")).collect();
    for clean in [format!("!w = i32\n{functions}"), format!("!w = i32\nmodule {{\n{functions}}}\n")] {
        let (mut edited, mut fresh) = (with_program(&clean), with_program(""));
        let mut lines: Vec<&str> = Vec::new();
        for round in 0..90 {
            match round % 3 {
                0 => lines = clean.split_inclusive('\n').collect(),
                _ if rng.u8(..6) == 0 => drop(lines.remove(rng.usize(..lines.len()))),
                _ => {
                    let from = rng.usize(..lines.len());
                    let at = lines[from..].iter().position(|line| line.contains("return")).unwrap_or(0);
                    lines.insert(from + at, LINES[rng.usize(..LINES.len())]);
                }
            }
            let text = lines.concat();
            edited.change("a.mlir", json!({"text": text}));
            edited.ask("documentSymbol", "a.mlir", json!({}));
            let name = format!("{round}.mlir");
            fresh.open(&name, &text);
            assert_eq!(edited.published("a.mlir"), fresh.diagnostics(&name), "{text}");
        }
    }
}
