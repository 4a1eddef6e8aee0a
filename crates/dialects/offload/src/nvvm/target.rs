//! `#nvvm.target`, and which ops a chip has.

use mlirs::dialects::gpu::verify::require;
use mlirs::dialects::gpu::{ModuleOp, TargetAttrVerifyInterface};
use mlirs::{Attribute, Location, Name, OpName, Result, Verify};

use super::NVVMTargetAttr;

/// The generations that the `.td` has a `SinceSM…` interface for.
const GENERATIONS: [u32; 4] = [30, 80, 90, 100];

impl Verify for NVVMTargetAttr {
    fn verify(self) -> Result {
        let here = Location::UNKNOWN;
        let is_given = |name: Option<Name>| name.is_some_and(|name| !name.as_bytes().is_empty());
        require!(here, (0..=3).contains(&self.o()), "The optimization level must be a number between 0 and 3.");
        require!(here, is_given(self.triple()), "The target triple cannot be empty.");
        require!(here, is_given(self.chip()), "The target chip cannot be empty.");
        let files = self.link().and_then(Attribute::as_array).unwrap_or_default();
        let are_strings = files.iter().all(|file| file.as_bytes().is_some());
        require!(here, are_strings, "All the elements in the `link` array must be strings.");
        Ok(())
    }
}

/// `sm_90`, or `sm_90a` for the features that later chips do not keep.
#[derive(Clone, Copy)]
struct Chip {
    version: u32,
    is_specific: bool,
}

impl Chip {
    fn named(name: &str) -> Self {
        let digits = name.get(3..).unwrap_or_default().split(|it: char| !it.is_ascii_digit()).next();
        Self { version: digits.and_then(|digits| digits.parse().ok()).unwrap_or(0), is_specific: name.ends_with('a') }
    }

    fn has(self, op: OpName) -> bool {
        if op.implements("OnListedChips") {
            return self.is_specific && op.implements(&format!("OnSM{}a", self.version));
        }
        GENERATIONS.iter().all(|&first| first <= self.version || !op.implements(&format!("SinceSM{first}")))
    }
}

impl TargetAttrVerifyInterface for NVVMTargetAttr {
    fn verify_target(&self, module: ModuleOp<'_>) -> Result {
        if !NVVMTargetAttr::verify_target(*self) {
            return Ok(());
        }
        let name = self.chip().map_or("", Name::as_str);
        let chip = Chip::named(name);
        require!(module.location(), chip.version >= 20, "Minimum NVVM target SM version is sm_20");
        let mut seen = hashbrown::HashSet::new();
        match module.walk().find(|op| seen.insert(op.name()) && !chip.has(op.name())) {
            Some(op) => Err(op.error(format!("is not supported on {name}"))),
            None => Ok(()),
        }
    }
}
