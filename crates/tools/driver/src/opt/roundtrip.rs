//! `--verify-roundtrip`.

use mlirs::text::{ParseOptions, PrintOptions, parse_module, write_op};
use mlirs::{Module, Result, SourceFile, bytecode};

fn text(module: &Module, options: &PrintOptions) -> Vec<u8> {
    let mut text = Vec::new();
    let _ = write_op(module.root(), options, &mut text);
    text
}

/// Checks that each form of a module reads back as that module.
pub(super) fn check(module: &Module, options: &ParseOptions) -> Result {
    let generic = PrintOptions::new().generic(true);
    let located = generic.clone().locations(true);
    let mut encoded = Vec::new();
    bytecode::write(module, &bytecode::WriteOptions::new(), &mut encoded)?;
    // A custom form may imply ops and arguments, whose locations it then cannot keep.
    let custom = ("the custom form", text(module, &PrintOptions::new()), &generic);
    for (form, written, compared) in
        [("the generic form", text(module, &located), &located), custom, ("bytecode", encoded, &located)]
    {
        let fail = |why: &str| module.root().error(format!("does not survive a round trip through {form}: {why}"));
        let (cx, file) = (module.context().to_builder().build(), SourceFile::new("<round trip>", written));
        let copy = match bytecode::is_bytecode(file.bytes()) {
            true => bytecode::read(&cx, &file),
            false => parse_module(&cx, &file, options).map(|parsed| parsed.module),
        };
        let mut copy = copy.map_err(|error| fail(&error.to_string()))?;
        if copy.root().name() != module.root().name() {
            crate::batch::drop_implicit_module(&mut copy)?;
        }
        let (before, after) = (text(module, compared), text(&copy, compared));
        let (before, after) = (String::from_utf8_lossy(&before), String::from_utf8_lossy(&after));
        if before != after {
            let (was, is) = before.lines().zip(after.lines()).find(|(was, is)| was != is).unwrap_or_default();
            return Err(fail(&format!("`{}` becomes `{}`", was.trim(), is.trim())));
        }
    }
    Ok(())
}
