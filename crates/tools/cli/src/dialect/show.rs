//! Entries as a table, in detail, and as JSON.

use serde_json::{Value, json};

use super::entry::Entry;

/// How much of a piece of C++ a table shows.
const MAX_QUOTE_CHARS: usize = 60;

/// A line for each entry, then the totals.
pub fn table(entries: &[Entry]) -> String {
    let rows = entries.iter().map(|entry| {
        let checks: Vec<_> = entry.missing_checks.iter().map(|check| shortened(check)).collect();
        let gaps = [("syntax", entry.missing_syntax.as_slice()), ("checks", &checks)];
        let gaps = gaps.iter().filter(|(_, missing)| !missing.is_empty());
        let hints: String = entry.misspelt.iter().map(|pair| format!("; {}", hint(pair))).collect();
        let status =
            match gaps.map(|(what, missing)| format!("{what} missing: {}", missing.join(", "))).collect::<Vec<_>>() {
                _ if entry.kind == "interface" => counted(entry.parts.len(), "method"),
                _ if !entry.needs.is_empty() => {
                    let needs: Vec<_> = entry.needs.iter().map(|need| shortened(need)).collect();
                    format!("{}; needs {}", entry.summary, needs.join(", "))
                }
                _ if entry.kind == "pattern" => entry.summary.clone(),
                gaps if !gaps.is_empty() => gaps.join("; "),
                _ if entry.form == "generic" => "complete, in generic form only".into(),
                _ => "complete".into(),
            };
        [entry.kind.into(), entry.name.clone(), status + &hints]
    });
    let total = |kind| {
        let of_kind = || entries.iter().filter(|entry| entry.kind == kind);
        let complete = format!(" ({} complete)", of_kind().filter(|entry| entry.is_complete()).count());
        let count = of_kind().count();
        counted(count, kind) + if count == 0 || kind == "interface" { "" } else { &complete }
    };
    let mut totals = ["op", "type", "attribute", "interface"].map(total).join(", ");
    if entries.iter().any(|entry| entry.kind == "pattern") {
        totals += &format!(", {}", total("pattern"));
    }
    let separator = if entries.is_empty() { "" } else { "\n" };
    format!("{}{separator}{totals}\n", columns(rows.collect(), ""))
}

/// A line for each entry, with the place of its `def`.
pub fn sources(entries: &[Entry]) -> String {
    columns(entries.iter().map(|entry| [entry.kind.into(), entry.name.clone(), source(entry)]).collect(), "")
}

fn source(entry: &Entry) -> String {
    entry.origin.as_ref().map(ToString::to_string).unwrap_or_default()
}

fn hint([written, nearest]: &[String; 2]) -> String {
    format!("'{written}' is not known: did you mean '{nearest}'?")
}

pub fn details(entry: &Entry) -> String {
    let mut text = format!("{} {}", entry.kind, entry.name);
    if !entry.summary.is_empty() {
        text += &format!(": {}", entry.summary);
    }
    text += "\n\n";
    if !entry.description.is_empty() {
        text.extend(entry.description.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n"));
        text += "\n";
    }
    if !entry.parts.is_empty() {
        text += &(columns(entry.parts.clone(), "  ") + "\n");
    }
    let syntax = match (&entry.missing_syntax, entry.form) {
        (Some(missing), _) => format!("missing: {missing}"),
        (None, "generic") => "generic form only".into(),
        (None, form) => format!("complete ({form})"),
    };
    let checks = match &entry.missing_checks[..] {
        [] => "complete".into(),
        missing => format!("missing: {}", missing.join(", ")),
    };
    let hints: Vec<_> = entry.misspelt.iter().map(hint).collect();
    let format = entry.format.clone().unwrap_or_default();
    for (label, value) in [
        ("format", format),
        ("traits", entry.traits.join(", ")),
        ("syntax", syntax),
        ("checks", checks),
        ("advice", hints.join(" ")),
        ("source", source(entry)),
    ] {
        if !value.is_empty() {
            text += &format!("  {label}  {value}\n");
        }
    }
    text
}

pub fn json(entries: &[Entry]) -> String {
    let object = |entry: &Entry| {
        let parts = entry.parts.iter().map(|[name, kind, type_]| json!({"name": name, "kind": kind, "type": type_}));
        let mut object = json!({
            "kind": entry.kind,
            "name": entry.name,
            "summary": entry.summary,
            "description": entry.description,
            "parts": parts.collect::<Value>(),
            "traits": entry.traits,
        });
        if let Some(origin) = &entry.origin {
            object["source"] = json!({"file": origin.file(), "line": origin.line(), "column": origin.column()});
        }
        if entry.kind == "pattern" {
            object["needs"] = json!(entry.needs);
        }
        if !entry.form.is_empty() {
            let misspelt = entry.misspelt.iter().map(|[name, nearest]| json!({"name": name, "nearest": nearest}));
            let (syntax, checks) = (entry.missing_syntax.as_slice(), &entry.missing_checks);
            object["syntax"] =
                json!({"form": entry.form, "format": entry.format, "complete": syntax.is_empty(), "missing": syntax});
            object["checks"] =
                json!({"complete": checks.is_empty(), "missing": checks, "misspelt": misspelt.collect::<Value>()});
        }
        object
    };
    format!("{:#}\n", entries.iter().map(object).collect::<Value>())
}

fn columns(rows: Vec<[String; 3]>, indent: &str) -> String {
    let [first, second] = [0, 1].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    rows.iter().map(|[a, b, c]| format!("{indent}{a:first$}  {b:second$}  {c}").trim_end().to_owned() + "\n").collect()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTE_CHARS) {
        Some((end, _)) if text.starts_with('`') => format!("{}...`", &text[..end]),
        _ => text.into(),
    }
}
