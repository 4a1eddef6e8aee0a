//! `playground-bindgen INPUT.wasm FOLDER` is `wasm-bindgen --target web`, with nothing to install, and at the version
//! that the lock file gives the library.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, folder] = &arguments[..] else { return Err("usage: playground-bindgen INPUT.wasm FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(input).out_name("mlirs").web(true)?.typescript(true).remove_name_section(true);
    bindgen.generate(folder)?;
    Ok(())
}
