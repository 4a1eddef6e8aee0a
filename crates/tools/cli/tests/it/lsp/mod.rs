//! `mlirs lsp`. `editors/neovim/test.lua` tests it with a real client.

mod answers;
mod client;
mod robustness;
mod workspace;

use self::client::Client;

/// A server with `text` open as `a.mlir`.
fn with_program(text: &str) -> Client {
    let mut client = Client::start(env!("CARGO_TARGET_TMPDIR").as_ref());
    client.open("a.mlir", text);
    client
}
