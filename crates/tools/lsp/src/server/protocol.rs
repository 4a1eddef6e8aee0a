//! What the server offers, and what the client's requests ask.

use lsp_server::ErrorCode;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::job::Question;
use crate::program::{TOKEN_MODIFIERS, TOKEN_TYPES};

pub type Refusal = (ErrorCode, String);

pub fn initialize_result() -> Value {
    json!({
        "serverInfo": {"name": "mlirs", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {"openClose": true, "change": 2, "save": true},
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": {"prepareProvider": true},
            "completionProvider": {"triggerCharacters": [".", "%", "^", "@", "!", "#"]},
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "semanticTokensProvider": {
                "legend": {"tokenTypes": TOKEN_TYPES, "tokenModifiers": TOKEN_MODIFIERS},
                "full": true,
            },
        },
    })
}

/// The parameters of the request to be told of changes on disk.
pub fn watch_registration() -> Value {
    let watchers = ["**/*.td", "**/*.pdll", "**/mlirs.toml"].map(|pattern| json!({"globPattern": pattern}));
    json!({"registrations": [
        {"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": {"watchers": watchers}},
    ]})
}

/// Takes the part of `parameters` at a JSON pointer.
pub fn take<T: DeserializeOwned>(parameters: &mut Value, pointer: &str) -> Result<T, Refusal> {
    let part = parameters.pointer_mut(pointer).map(Value::take).unwrap_or_default();
    serde_json::from_value(part).map_err(|error| (ErrorCode::InvalidParams, format!("{pointer}: {error}")))
}

/// A request's document, and what it asks of it.
pub fn question(method: &str, mut parameters: Value) -> Result<(String, Question), Refusal> {
    let position = take(&mut parameters, "/position");
    let question = match method {
        "textDocument/hover" => Question::Hover(position?),
        "textDocument/definition" => Question::Definition(position?),
        "textDocument/references" => {
            Question::References(position?, take(&mut parameters, "/context/includeDeclaration").unwrap_or(true))
        }
        "textDocument/documentHighlight" => Question::Highlights(position?),
        "textDocument/prepareRename" => Question::PrepareRename(position?),
        "textDocument/rename" => Question::Rename(position?, take(&mut parameters, "/newName")?),
        "textDocument/completion" => Question::Completion(position?),
        "textDocument/documentSymbol" => Question::Symbols,
        "textDocument/semanticTokens/full" => Question::SemanticTokens,
        "textDocument/formatting" => Question::Formatting,
        _ => return Err((ErrorCode::MethodNotFound, format!("unknown request '{method}'"))),
    };
    Ok((take(&mut parameters, "/textDocument/uri")?, question))
}
