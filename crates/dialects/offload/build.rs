//! Generates each dialect whose feature is on.

fn main() -> Result<(), mlirs_codegen::Error> {
    mlirs_codegen::build_family("src", |_, generator| generator)
}
