//! Generates the dialects under test.

use mlirs_codegen::{Error, Generator, build};

fn main() -> Result<(), Error> {
    build("td/Costs.td")?;
    build("td/Hooked.td")?;
    build("td/Wires.td")?;
    Generator::new("td/Demo.td").extern_interface("Cost", "crate::costs::Cost").attach_with("attach").build()?;
    Generator::new("td/Awkward.td").without_hooks().build().map(drop)
}
