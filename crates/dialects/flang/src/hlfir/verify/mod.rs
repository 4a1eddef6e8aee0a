//! What `hlfir`'s ops must satisfy beyond their `.td`.

mod assignments;
mod expressions;
mod intrinsics;
mod variables;

use mlirs::{Op, Result, Type};

use mlirs::dialects::fir::CharacterType;
use mlirs::dialects::fir::query::FortranType;
use mlirs::dialects::fir::verify::require;

/// Checks that a result whose elements have this type is given all its lengths.
fn check_lengths(op: Op<'_>, element: Type, count: usize) -> Result {
    let (expected, problem) = match element.length_parameter_count() {
        _ if element.is::<CharacterType>() => {
            (1, "must be provided one length parameter when the result is a character")
        }
        0 => (0, "must not be provided length parameters if the result type does not have length parameters"),
        some => (some, "must be provided the same number of length parameters as in the result derived type"),
    };
    require!(op, count == expected, "{problem}");
    Ok(())
}
