use mlirs::jit::Compiler;

use crate::compile_with;

/// In `errors.txt` a blank line ends each module, and `// error:` marks the line at fault.
#[test]
fn what_cannot_be_compiled_is_named_and_located() {
    for text in include_str!("errors.txt").split("\n\n") {
        let marks = text.lines().zip(1..).find_map(|(line, number)| Some((number, line.split_once("// error: ")?.1)));
        let error = compile_with(&Compiler::new(), text).expect_err(text);
        assert_eq!(error.position().map(|position| (position.line(), error.message())), marks, "{text}");
    }
}
