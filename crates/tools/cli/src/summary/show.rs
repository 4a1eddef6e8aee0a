//! A summary as text, or as JSON.

use mlirs::{Name, Position, Type};
use serde_json::{Value, json};

use super::facts::{Amount, Constant, EntryPoint, Parameters, Summary};

/// Three digits, and the unit that suits them.
fn scaled(mut number: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while number >= 999.5 && unit + 1 < units.len() {
        number /= step;
        unit += 1;
    }
    let decimals = if unit == 0 { 0 } else { usize::from(number < 99.95) + usize::from(number < 9.995) };
    format!("{number:.decimals$}{}", units[unit])
}

fn count(number: f64) -> String {
    scaled(number, 1000.0, &["", " k", " M", " G", " T", " P"])
}

fn size(amount: Amount) -> String {
    scaled(amount.bytes as f64, 1024.0, &[" B", " KiB", " MiB", " GiB", " TiB"])
}

fn place(position: &Position) -> String {
    format!("{}:{}:{}", position.file(), position.line(), position.column())
}

/// A heading, and rows in columns. `alignments` has `<` or `>` for each column. No rows give nothing.
fn section(heading: &str, alignments: &str, rows: Vec<Vec<String>>) -> String {
    // A name from the module must not reach the terminal as a command.
    let visible = |cell: &str| cell.replace(char::is_control, "\u{fffd}");
    let widths: Vec<usize> = (0..alignments.len())
        .map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0).min(60))
        .collect();
    let line = |row: &Vec<String>| {
        let cell = |((cell, &width), alignment): ((&String, &usize), char)| match alignment {
            '>' => format!("  {:>width$}", visible(cell)),
            _ => format!("  {:width$}", visible(cell)),
        };
        row.iter().zip(&widths).zip(alignments.chars()).map(cell).collect::<String>().trim_end().to_owned() + "\n"
    };
    if rows.is_empty() {
        String::new()
    } else {
        format!("{}\n{}\n", visible(heading), rows.iter().map(line).collect::<String>())
    }
}

fn entry_point(entry: &EntryPoint) -> String {
    let inputs = (1..).zip(&entry.inputs).map(|(number, (ty, name))| {
        vec![format!("input {number}"), ty.to_string(), name.map(|name| name.to_string()).unwrap_or_default()]
    });
    let results =
        (1..).zip(&entry.results).map(|(number, ty)| vec![format!("result {number}"), ty.to_string(), String::new()]);
    let bound = if entry.flops.is_lower_bound { "at least" } else { "about" };
    let flops = vec!["FLOPs".to_owned(), format!("{bound} {}", count(entry.flops.count)), String::new()];
    section(&format!("Entry point @{}", entry.name), "<<<", inputs.chain(results).chain([flops]).collect())
}

pub fn text(summary: &Summary) -> String {
    let mut text: String = summary.entry_points.iter().map(entry_point).collect();

    let total: usize = summary.ops.iter().map(|(_, count)| count).sum();
    let ops = summary.ops.iter().map(|(name, count)| vec![count.to_string(), name.to_string()]);
    text += &section(&format!("Ops: {total}"), "><", ops.collect());

    let parameters = summary.parameters.iter().flat_map(|(element, Parameters { constants, inputs })| {
        let places =
            [(*constants, "in constants"), (*inputs, "in inputs")].into_iter().filter(|(it, _)| it.elements > 0);
        places
            .map(|(amount, place)| vec![count(amount.elements as f64), size(amount), element.clone(), place.to_owned()])
    });
    text += &section("Parameters", ">><<", parameters.collect());

    let constants = summary.largest_constants.iter().map(|constant| {
        let name = constant.name.map(|name| name.to_string()).or(constant.position.as_ref().map(place));
        vec![size(constant.amount), constant.ty.to_string(), name.unwrap_or_default()]
    });
    text += &section("Largest constants", "><<", constants.collect());

    let refusals = summary.refusals.iter().map(|error| {
        vec![error.position().map(|position| place(position) + ": ").unwrap_or_default() + error.message()]
    });
    match summary.refusals.is_empty() {
        true => text + "'mlirs run' would refuse no op.\n",
        false => (text + &section("'mlirs run' would refuse", "<", refusals.collect())).trim_end().to_owned() + "\n",
    }
}

pub fn json(summary: &Summary) -> String {
    let name = |name: Option<Name>| name.map(|name| name.to_string());
    let location = |position: Option<&Position>| {
        position.map(|it| json!({"file": it.file(), "line": it.line(), "column": it.column()}))
    };
    let amount = |amount: Amount| json!({"elements": amount.elements, "bytes": amount.bytes});
    let entry_point = |entry: &EntryPoint| {
        json!({
            "name": entry.name.to_string(),
            "inputs": entry.inputs.iter().map(|(ty, own)| json!({"type": ty.to_string(), "name": name(*own)})).collect::<Value>(),
            "results": entry.results.iter().map(Type::to_string).collect::<Value>(),
            "flops": entry.flops.count.round().min(f64::MAX),
            "flops_is_lower_bound": entry.flops.is_lower_bound,
        })
    };
    let parameters = |(element, own): (&String, &Parameters)| {
        (element.clone(), json!({"constants": amount(own.constants), "inputs": amount(own.inputs)}))
    };
    let constant = |it: &Constant| json!({"type": it.ty.to_string(), "bytes": it.amount.bytes, "name": name(it.name), "location": location(it.position.as_ref())});
    let all = json!({
        "entry_points": summary.entry_points.iter().map(entry_point).collect::<Value>(),
        "ops": summary.ops.iter().copied().collect::<Value>(),
        "parameters": summary.parameters.iter().map(parameters).collect::<Value>(),
        "largest_constants": summary.largest_constants.iter().map(constant).collect::<Value>(),
        "refused": summary.refusals.iter().map(|it| json!({"message": it.message(), "location": location(it.position())})).collect::<Value>(),
    });
    format!("{all:#}\n")
}
