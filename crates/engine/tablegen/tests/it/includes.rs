//! Finding files, and the chains in errors.

use std::fs;

use mlirs_tablegen::Loader;

fn embedded(name: &str) -> Option<&'static str> {
    match name {
        "which.td" => Some("def embedded;"),
        "guarded.td" => Some("#ifndef G\n#define G\ninclude \"guarded.td\"\ndef once;\n#endif\n"),
        "cycle.td" => Some("include \"cycle.td\""),
        "ratio.td" => Some(
            "class Ratio<int n> { int v = !div(1, n); }\nmulticlass M<int n> { def r : Ratio<n>; }\ndefm x : M<0>;",
        ),
        _ => None,
    }
}

fn names(loader: Loader) -> Vec<String> {
    loader.load().unwrap().defs().map(|def| def.name().to_owned()).collect()
}

#[test]
fn include_folders_come_first_then_the_fallback_then_the_including_folder() {
    let folder = tempfile::tempdir().unwrap();
    let (root, include) = (folder.path().join("root.td"), folder.path().join("include"));
    fs::create_dir(&include).unwrap();
    fs::write(&root, "include \"which.td\"").unwrap();
    fs::write(folder.path().join("which.td"), "def beside;").unwrap();
    fs::write(include.join("which.td"), "def included;").unwrap();
    let loader = Loader::new().file(&root);
    assert_eq!(loader.load().unwrap().paths().count(), 2);
    assert_eq!(names(loader.clone()), ["beside"]);
    assert_eq!(names(loader.clone().fallback(embedded)), ["embedded"]);
    assert_eq!(names(loader.fallback(embedded).include_dir(include)), ["included"]);
}

#[test]
fn roots_share_macros_and_guards() {
    let text = "include \"guarded.td\"\n#ifdef EXTRA\ndef : C;\n#endif";
    let loader = Loader::new().fallback(embedded).text("c", "class C;").text("one", text).text("two", text);
    assert_eq!(names(loader.clone()), ["once"]);
    let records = loader.define("EXTRA").load().unwrap();
    let files: Vec<_> = records.defs().map(|def| (def.file().name(), def.is_in_root_file())).collect();
    assert_eq!(files, [("guarded.td", false), ("one", true), ("two", true)]);
}

fn error_including(name: &str) -> String {
    let loader = Loader::new().fallback(embedded).include_dir("some/dir").text("t.td", &format!("include \"{name}\""));
    loader.load().unwrap_err().diagnostic().to_string()
}

#[test]
fn an_error_gives_its_instantiations_and_includes() {
    let expected = "\
ratio.td:1:30: error: Illegal operation: division by zero
ratio.td:2:27: note: in the def 'xr'
ratio.td:3:10: note: instantiated from multiclass
t.td:1:9: note: included from here";
    assert_eq!(error_including("ratio.td"), expected);
}

#[test]
fn a_cycle_and_a_missing_file_are_explained() {
    assert!(error_including("cycle.td").starts_with("cycle.td:1:9: error: 'cycle.td' includes itself"));
    assert!(error_including("missing.td").contains("searched the working directory, 'some/dir', the embedded files"));
}
