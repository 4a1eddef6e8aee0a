//! Generates each dialect whose feature is on.

fn main() -> Result<(), mlirs_codegen::Error> {
    mlirs_codegen::build_family("src", |name, generator| match name {
        "chlo" | "sdy" | "stablehlo" => generator.attach_with("attach_to_types"),
        _ => generator,
    })
}
