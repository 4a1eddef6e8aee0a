//! An editor's side of the protocol.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct Client {
    pub server: Child,
    output: BufReader<ChildStdout>,
    root: String,
    count: i32,
    /// The latest that were published, by URI.
    diagnostics: HashMap<String, Value>,
}

/// The position of the first `needle` in `text`.
pub fn position_of(text: &str, needle: &str) -> Value {
    position_at(text, text.find(needle).unwrap())
}

pub fn position_at(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

/// `text`, which is ASCII, after these edits.
pub fn edited(text: &str, edits: &Value) -> String {
    let offset = |at: &Value| {
        let lines = text.split_inclusive('\n').take(at["line"].as_u64().unwrap() as usize);
        lines.map(str::len).sum::<usize>() + at["character"].as_u64().unwrap() as usize
    };
    let mut new = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        let span = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        new.replace_range(span, edit["newText"].as_str().unwrap());
    }
    new
}

impl Client {
    pub fn start(root: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mlirs"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let root = format!("file://{}", root.canonicalize().unwrap().display());
        let mut client = Self { server, output, root, count: 0, diagnostics: HashMap::new() };
        client.request("initialize", json!({"rootUri": client.root, "capabilities": {}}));
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, name: &str) -> String {
        format!("{}/{name}", self.root)
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send_body(&mut self, body: &[u8]) {
        self.send_bytes(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_body(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string().as_bytes());
    }

    /// The next response.
    pub fn response(&mut self) -> Value {
        loop {
            let mut header = String::new();
            while !header.ends_with("\r\n\r\n") {
                assert!(self.output.read_line(&mut header).unwrap() > 0, "the server has ended");
            }
            let mut body = vec![0; header["Content-Length: ".len()..].trim().parse().unwrap()];
            self.output.read_exact(&mut body).unwrap();
            let mut message: Value = serde_json::from_slice(&body).unwrap();
            if message.get("method").is_none() {
                return message;
            }
            let uri = message["params"]["uri"].as_str().unwrap().to_owned();
            self.diagnostics.insert(uri, message["params"]["diagnostics"].take());
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let request = json!({"jsonrpc": "2.0", "id": self.count, "method": method, "params": params});
        self.send_body(request.to_string().as_bytes());
        let response = self.response();
        assert_eq!(response["id"], self.count);
        response
    }

    /// The whole response to a `textDocument/` request.
    pub fn ask(&mut self, feature: &str, name: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri(name)});
        self.request(&format!("textDocument/{feature}"), params)
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let document = json!({"uri": self.uri(name), "languageId": "", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn change(&mut self, name: &str, change: Value) {
        let document = json!({"uri": self.uri(name), "version": 2});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": [change]}));
    }

    /// Each diagnostic of a file as `line:start-end severity message`, once all that was sent has been checked.
    pub fn diagnostics(&mut self, name: &str) -> Vec<String> {
        // A request waits for the checks before it.
        self.open("barrier.mlir", "");
        self.ask("documentSymbol", "barrier.mlir", json!({}));
        self.published(name)
    }

    /// The same, as far as they have come.
    pub fn published(&self, name: &str) -> Vec<String> {
        let all = self.diagnostics.get(&self.uri(name)).and_then(Value::as_array).into_iter().flatten();
        let show = |it: &Value| {
            let (start, end) = (&it["range"]["start"], &it["range"]["end"]);
            let message = it["message"].as_str().unwrap().lines().next().unwrap();
            format!("{}:{}-{} {} {message}", start["line"], start["character"], end["character"], it["severity"])
        };
        all.map(show).collect()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        let _ = self.server.wait();
    }
}
