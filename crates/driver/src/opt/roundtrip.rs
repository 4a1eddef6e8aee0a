//! `--verify-roundtrip`.

use mlirs::{Module, ParseOptions, PrintOptions, Result, SourceFile, parse_module, write_op};

fn text(module: &Module, options: &PrintOptions) -> Vec<u8> {
    let mut text = Vec::new();
    let _ = write_op(module.root(), options, &mut text);
    text
}

/// Checks that both forms of a module read back as that module.
pub(super) fn check(module: &Module, options: &ParseOptions) -> Result {
    let generic = PrintOptions::new().generic(true);
    // A custom form may imply ops and arguments, whose locations it then cannot keep.
    for (form, print) in [("generic", generic.clone().locations(true)), ("custom", PrintOptions::new())] {
        let fail =
            |why: &str| module.root().error(format!("does not survive a round trip through the {form} form: {why}"));
        let file = SourceFile::new("<round trip>", text(module, &print));
        let copy = parse_module(&module.context().to_builder().build(), &file, options)
            .map_err(|error| fail(&error.to_string()))?
            .module;
        let compared = print.generic(true);
        let (before, after) = (text(module, &compared), text(&copy, &compared));
        let (before, after) = (String::from_utf8_lossy(&before), String::from_utf8_lossy(&after));
        if before != after {
            let (was, is) = before.lines().zip(after.lines()).find(|(was, is)| was != is).unwrap_or_default();
            return Err(fail(&format!("`{}` becomes `{}`", was.trim(), is.trim())));
        }
    }
    Ok(())
}
