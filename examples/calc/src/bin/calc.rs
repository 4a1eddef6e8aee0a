//! `calc FILE` prints the IR of a Calc program.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use mlirs::{Diagnostic, Renderer, Result, SourceFile};

fn main() -> ExitCode {
    let mut renderer = Renderer::new();
    match run(&mut renderer) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprint!("{}", renderer.render(&error));
            ExitCode::FAILURE
        }
    }
}

fn run(renderer: &mut Renderer) -> Result {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or_else(|| Diagnostic::error("usage: calc FILE"))?);
    let file = SourceFile::open(&path).map_err(|error| Diagnostic::error(format!("{}: {error}", path.display())))?;
    renderer.add_file(file.clone());
    let module = calc::front_end::compile(&calc::dialects().build(), &file)?;
    for warning in calc::call_graph::recursion_warnings(&module) {
        eprint!("{}", renderer.render(&warning));
    }
    write!(std::io::stdout(), "{module}").map_err(|error| Diagnostic::error(format!("cannot write the IR: {error}")))
}
