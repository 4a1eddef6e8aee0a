//! What the assembly formats of `omp` leave to code.

mod clauses;
mod devices;
mod loops;
mod region;

use std::str::FromStr;

use mlirs::Result;
use mlirs::text::{Mark, OpParser};

/// Reads the keyword of one case of an enum.
fn parse_choice<Choice: FromStr>(p: &mut OpParser<'_>) -> Result<Choice> {
    let mark = p.mark();
    let word = p.keyword()?;
    choice_of(p, mark, word)
}

fn choice_of<Choice: FromStr>(p: &OpParser<'_>, mark: Mark, word: &str) -> Result<Choice> {
    word.parse().map_err(|_| p.error_at(mark, format!("invalid clause value: '{word}'")))
}
