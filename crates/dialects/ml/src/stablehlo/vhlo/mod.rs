//! Portable artifacts: bytecode in `vhlo`, which freezes each version of each op, type and attribute. They are turned
//! into `stablehlo`, `func` and builtin ones as they are read, so no `vhlo` op ever exists.

mod entries;
mod ops;
mod upgrade;

use mlirs::bytecode::DialectUpgrade;
use mlirs::{Diagnostic, Dictionary, OpName, OpState, Result};

/// The oldest version of StableHLO whose portable artifacts are read, as major, minor and patch numbers.
pub const OLDEST_VERSION: [u32; 3] = [0, 9, 0];
/// The newest version of StableHLO whose portable artifacts are read. Its later patches are read too.
pub const NEWEST_VERSION: [u32; 3] = [1, 17, 0];

pub(super) struct Vhlo;

fn dotted([major, minor, patch]: [u32; 3]) -> String {
    format!("{major}.{minor}.{patch}")
}

impl DialectUpgrade for Vhlo {
    fn check_producer(&self, producer: &str) -> Result {
        let Some(written) = producer.strip_prefix("StableHLO_v") else { return Ok(()) };
        let release: Vec<u32> = written.split('.').take(2).map(|number| number.parse().unwrap_or(u32::MAX)).collect();
        if release[..] <= NEWEST_VERSION[..2] {
            return Ok(());
        }
        let (oldest, newest) = (dotted(OLDEST_VERSION), dotted(NEWEST_VERSION));
        let error = Diagnostic::error(format!(
            "this portable artifact is of StableHLO version {}, and mlirs reads versions {oldest} to {newest}",
            written.escape_debug()
        ));
        Err(error.with_help(format!("serialize it for the target version {newest}, or export it as text")))
    }

    fn stored_attributes(&self, short_name: &str) -> Option<Vec<&'static str>> {
        ops::stored_attributes(short_name)
    }

    fn upgrade_op(&self, short_name: &str, attributes: Dictionary, parent: Option<OpName>) -> Result<OpState> {
        let name = ops::current_op(short_name, parent).ok_or_else(|| Diagnostic::error("it has no counterpart"))?;
        upgrade::upgrade(name, attributes, &ops::stored_attributes(short_name).unwrap_or_default())
    }
}
