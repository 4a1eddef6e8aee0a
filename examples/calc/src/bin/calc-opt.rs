//! `mlirs opt`, with the `calc` dialect and its pass too.

fn main() -> std::process::ExitCode {
    mlirs_driver::Opt::new(calc::dialects()).main()
}
