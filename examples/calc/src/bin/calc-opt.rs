//! `mlirs opt`, with the `calc` dialect too.

use mlirs::prelude::*;

fn main() -> std::process::ExitCode {
    let dialects = Context::builder().built_in_dialects().dialect(&calc::dialect::DIALECT);
    mlirs_driver::Opt::new(dialects).main()
}
