//! The functions that the worker calls. Files and answers cross as JSON.

use std::cell::RefCell;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Files, Playground};

thread_local! {
    static PLAYGROUND: RefCell<Playground> = RefCell::default();
}

/// Unhooked, a panic says only "unreachable". The page replaces a worker that has thrown.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// `{"Ok": …}`, or `{"Err": "message"}`.
fn answer<T: Serialize>(
    files: &str,
    ask: impl FnOnce(&mut Playground, &Files) -> mlirs::Result<T>,
) -> Result<String, JsError> {
    let files = serde_json::from_str(files)?;
    let outcome = PLAYGROUND.with_borrow_mut(|playground| ask(playground, &files));
    Ok(serde_json::to_string(&outcome.map_err(|error| error.to_string()))?)
}

#[wasm_bindgen]
pub fn run(files: &str) -> Result<String, JsError> {
    answer(files, |playground, files| Ok(playground.run(files)))
}

#[wasm_bindgen]
pub fn graph(files: &str, ir: &str, index: usize) -> Result<String, JsError> {
    answer(files, |playground, files| playground.graph(files, ir, index))
}

#[wasm_bindgen]
pub fn open(files: &str, name: &str, bytes: Vec<u8>) -> Result<String, JsError> {
    answer(files, |playground, files| playground.open(files, name, bytes))
}

#[wasm_bindgen]
pub fn passes() -> Result<String, JsError> {
    Ok(serde_json::to_string(&Ok::<_, ()>(Playground::passes()))?)
}
