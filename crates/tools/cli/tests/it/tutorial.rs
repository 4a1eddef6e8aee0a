//! Follows `docs/tutorial.md`: a block with a title is added to that file, and a `console` block is run.
//! `BLESS=1` rewrites the outputs that the page shows.

use std::io::Write;
use std::path::Path;
use std::process::Command;

fn session(folder: &Path, shown: &str) -> String {
    let run = |line: &str| {
        let words = line.strip_prefix("$ mlirs ").unwrap().split(' ');
        let output = Command::new(env!("CARGO_BIN_EXE_mlirs")).args(words).current_dir(folder).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.success(), !text.contains("error: "), "{line}\n{text}");
        format!("{line}\n{text}").trim_end().to_owned() + "\n"
    };
    shown.lines().filter(|line| line.starts_with("$ ")).map(run).collect()
}

#[test]
fn the_commands_print_what_the_page_shows() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs/tutorial.md");
    let (page, folder) = (std::fs::read_to_string(&path).unwrap(), tempfile::tempdir().unwrap());
    let follow = |(index, piece): (usize, &str)| {
        let Some((info, body)) = piece.split_once('\n').filter(|_| index % 2 == 1) else { return piece.to_owned() };
        let Some((_, name)) = info.split_once(" title=") else {
            return format!("{info}\n{}", session(folder.path(), body));
        };
        let mut file = std::fs::File::options().create(true).append(true).open(folder.path().join(name)).unwrap();
        file.write_all(body.as_bytes()).unwrap();
        piece.to_owned()
    };
    let followed = page.split("```").enumerate().map(follow).collect::<Vec<_>>().join("```");
    if std::env::var_os("BLESS").is_some() && followed != page {
        return std::fs::write(path, followed).unwrap();
    }
    page.lines().zip(followed.lines()).for_each(|(shown, printed)| assert_eq!(shown, printed));
    assert_eq!(page, followed);
    assert!(std::fs::read_to_string(folder.path().join("Poly.md")).unwrap().contains("### `poly.eval`"));
}
