//! Generates the dialect's Rust from its `.td`.

fn main() -> Result<(), mlirs_codegen::Error> {
    mlirs_codegen::build("src/Scan.td")
}
