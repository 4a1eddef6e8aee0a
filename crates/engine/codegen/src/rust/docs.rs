//! Summaries and descriptions as rustdoc. They stay text: nothing in them becomes a doctest, a link or HTML.

use mlirs_spec::Docs;

use super::layout::Code;

/// Writes `title`, which is Markdown, then the summary and the description.
pub(super) fn write(code: &mut Code, title: &str, docs: &Docs) {
    write_parts(code, title, &docs.summary, &docs.description);
}

pub(super) fn write_parts(code: &mut Code, title: &str, summary: &str, description: &str) {
    let summary = inline(&printable(summary).split_whitespace().collect::<Vec<_>>().join(" "));
    match summary.trim_end_matches('.') {
        "" => code.line(format!("/// {title}.")),
        summary => code.line(format!("/// {title}: {summary}.")),
    }
    let lines = markdown(&printable(description));
    for line in lines.first().map(|_| "").into_iter().chain(lines.iter().map(String::as_str)) {
        code.line(format!("/// {line}").trim_end());
    }
}

/// `text` as inline code.
pub(super) fn code_span(text: &str) -> String {
    format!("`{}`", printable(text).replace(['`', '\n'], " "))
}

/// Without what rustc refuses in a comment.
fn printable(text: &str) -> String {
    let changes_direction = |character| matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_kept = |&character: &char| character == '\n' || !(character.is_control() || changes_direction(character));
    text.replace('\t', "    ").chars().filter(is_kept).collect()
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn markdown(description: &str) -> Vec<String> {
    let source: Vec<&str> = description.lines().map(str::trim_end).collect();
    let (mut out, mut rest) = (Vec::new(), &source[..]);
    while let [line, after @ ..] = rest {
        let is_fence = |line: &&str| line.trim_start().starts_with("```");
        let mut length = 1;
        if is_fence(line) {
            let end = after.iter().position(is_fence).unwrap_or(after.len());
            out.push(verbatim(&after[..end]));
            length = (end + 2).min(rest.len());
        } else if !line.is_empty() {
            length = rest.iter().position(|line| line.is_empty() || is_fence(line)).unwrap_or(rest.len());
            let is_laid_out = indentation(line) >= 4 || line.trim_start().starts_with('|');
            out.push(if is_laid_out { verbatim(&rest[..length]) } else { paragraph(&rest[..length]) });
        }
        rest = &rest[length..];
    }
    out.join(&String::new())
}

fn verbatim(lines: &[&str]) -> Vec<String> {
    let margin = lines.iter().filter(|line| !line.is_empty()).map(|line| indentation(line)).min().unwrap_or(0);
    let longest_run = lines.iter().flat_map(|line| line.split(|character| character != '`')).map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or(0).max(2) + 1);
    let content = lines.iter().map(|line| line.get(margin..).unwrap_or_default().to_owned());
    [format!("{fence}text")].into_iter().chain(content).chain([fence]).collect()
}

/// Prose, in which only bullets and inline code keep their meaning.
fn paragraph(lines: &[&str]) -> Vec<String> {
    let mut hanging = "";
    let convert = |line: &&str| {
        let line = line.trim_start();
        if let Some(item) = line.strip_prefix("- ").or(line.strip_prefix("* ")) {
            hanging = "  ";
            return format!("- {}", plain_line(item.trim_start()));
        }
        format!("{hanging}{}", plain_line(line))
    };
    lines.iter().map(convert).collect()
}

/// A line that starts no heading, list or rule.
fn plain_line(line: &str) -> String {
    let line = inline(line);
    let (digits, rest) = line.split_at(line.find(|character: char| !character.is_ascii_digit()).unwrap_or(0));
    let markers: &[char] = if digits.is_empty() { &['#', '-', '+', '=', ':'] } else { &['.', ')'] };
    if rest.starts_with(markers) { format!("{digits}\\{rest}") } else { line }
}

fn inline(line: &str) -> String {
    let has_code = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    let pieces = if has_code { line.split('`').collect() } else { vec![line] };
    let convert = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.split(' ').map(plain_word).collect::<Vec<_>>().join(" "),
        _ => format!("`{piece}`"),
    };
    pieces.into_iter().enumerate().map(convert).collect()
}

fn plain_word(word: &str) -> String {
    if word.contains("://") {
        return code_span(word);
    }
    let mut plain = String::new();
    for character in word.chars() {
        if "\\`*_[]<>&|~".contains(character) {
            plain.push('\\');
        }
        plain.push(character);
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_becomes_a_doctest_link_or_tag() {
        let description =
            "See [x] and <T> in `a<b>`,\nat http://x.y.\n\n```rust\n  panic!()\n```\n\n    code\n\n* one\nmore\n# 1";
        let expected = [
            r"See \[x\] and \<T\> in `a<b>`,",
            "at `http://x.y.`",
            "",
            "```text",
            "panic!()",
            "```",
            "",
            "```text",
            "code",
            "```",
            "",
            "- one",
            "  more",
            r"  \# 1",
        ];
        assert_eq!(markdown(description), expected);
    }
}
