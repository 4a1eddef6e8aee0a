//! Shell completions and man pages.

use crate::mlirs;

#[test]
fn completions_know_commands_flags_and_passes() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = mlirs(&["completions", shell], "").stdout;
        for word in ["summary", "emit-bytecode", "one-shot-bufferize"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
fn each_command_has_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man1");
    assert_eq!(mlirs(&["man", pages.to_str().unwrap()], "").status, Some(0));
    let page = |name| std::fs::read_to_string(pages.join(name)).unwrap();
    assert!(page("mlirs.1").contains(r"mlirs\-translate(1)"));
    assert!(page("mlirs-opt.1").contains(r"\-\-canonicalize"));
}
