//! Targets whose input is text as it is while someone edits it.

use mlirs::text::{ParseOptions, PrintOptions, parse_module};
use mlirs::{Diagnostic, SourceFile};
use mlirs_driver::fmt::format;
use mlirs_text::tokens::tokens;

use crate::ir::{context, print, read};

const ERROR_LIMIT: usize = 50;

/// An input is accepted if it has several errors, or none.
pub(crate) fn recovery(input: &[u8]) -> bool {
    let file = SourceFile::new("input", input);
    let errors = |limit| parse_module(&context(), &file, &ParseOptions::new().error_limit(limit)).err();
    let (first, all) = (errors(1), errors(ERROR_LIMIT));
    let gist = |error: &Diagnostic| (error.position().cloned(), error.message().to_owned());
    assert_eq!(first.as_ref().map(gist), all.as_ref().map(gist));
    let count = all.iter().flat_map(Diagnostic::iter).count();
    assert!(count <= ERROR_LIMIT.max(first.iter().flat_map(Diagnostic::iter).count()));

    let cx = context().to_builder().cache_syntax(false).build();
    let outline = mlirs_text::outline(&cx, &file);
    let spans = outline.ops.iter().flat_map(|op| [&op.span, &op.name]).chain(&outline.aliases);
    for span in spans.chain(outline.regions.iter().map(|region| &region.span)) {
        assert!(input.get(span.clone()).is_some(), "{span:?} is not in the text");
    }
    assert!(first.is_some() || outline.ops.iter().all(|op| op.is_whole));
    count != 1
}

pub(crate) fn fmt(input: &[u8]) -> bool {
    let formatted = |text: &[u8]| format(&context(), &SourceFile::new("input", text));
    let Ok(once) = formatted(input) else { return false };
    assert_eq!(formatted(&once).expect("what was formatted can be formatted"), once);
    let words = |text: &[u8]| {
        let file = SourceFile::new("input", text).decoded().expect("it was formatted");
        let words = tokens(file.bytes(), 0).map(|token| file.bytes()[token.span].trim_ascii_end().to_vec());
        words.collect::<Vec<_>>()
    };
    assert_eq!(words(input), words(&once));
    let printed = |text: &[u8]| print(&read(&context(), text)?, PrintOptions::new().generic(true));
    assert_eq!(printed(input), printed(&once));
    true
}
