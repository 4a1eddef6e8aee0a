//! Type information, and the recipes of DO CONCURRENT.

use mlirs::{Op, Region, Result, Type, Verify, VerifyRegions, quoted_types};

use super::super::{
    DTEntryOp, DeclareReductionOp, FirEndOp, LocalitySpecifierOp, LocalitySpecifierType, RecordType, TypeInfoOp,
    YieldOp,
};
use super::require;

impl Verify for TypeInfoOp<'_> {
    fn verify(self) -> Result {
        for op in self.dispatch_table().ops() {
            require!(op, op.is::<DTEntryOp<'_>>() || op.is::<FirEndOp<'_>>(), "dispatch table must contain dt_entry");
        }
        require!(self, self.type_().is::<RecordType>(), "type must be a fir.type");
        require!(self, self.parent_type().is_none_or(Type::is::<RecordType>), "parent_type must be a fir.type");
        Ok(())
    }
}

impl VerifyRegions for LocalitySpecifierOp<'_> {
    fn verify_regions(self) -> Result {
        // The regions take an address where the type that the op names is what gets allocated.
        let mut argument_types = self.regions().flat_map(|region| region.arguments().types());
        let (ty, location) = (argument_types.next().unwrap_or(self.type_()), self.location());
        if let Some(found) = argument_types.find(|&found| found != ty) {
            return Err(location.error(format!("Region argument type mismatch: got '{found}' expected '{ty}'.")));
        }
        self.check_step("init", self.init_region(), 2, Some(ty))?;
        match (self.locality_specifier_type(), self.copy_region().is_empty()) {
            (LocalitySpecifierType::Local, false) => {
                return Err(location.error("`local` specifiers do not require a `copy` region."));
            }
            (LocalitySpecifierType::LocalInit, true) => {
                return Err(location.error("`local_init` specifiers require at least a `copy` region."));
            }
            _ => {}
        }
        self.check_step("copy", self.copy_region(), 2, Some(ty))?;
        self.check_step("dealloc", self.dealloc_region(), 1, None)
    }
}

impl LocalitySpecifierOp<'_> {
    fn check_step(self, name: &str, region: Region<'_>, argument_count: usize, yielded: Option<Type>) -> Result {
        let found = region.arguments().len();
        if !region.is_empty() && found != argument_count {
            let message = format!("`{name}`: expected {argument_count} region arguments, got: {found}");
            return Err(self.location().error(message));
        }
        let mut exits = region.blocks().filter_map(|block| block.last_op()).filter(|op| op.successors().len() == 0);
        exits.try_for_each(|exit| check_exit(exit, yielded))
    }
}

fn check_exit(exit: Op<'_>, expected: Option<Type>) -> Result {
    let found = exit.operands();
    let problem = match expected {
        _ if !exit.is::<YieldOp<'_>>() => "expected exit block terminator to be an `fir.yield` op.".to_owned(),
        _ if found.types().eq(expected) => return Ok(()),
        None => "Did not expect any values to be yielded.".to_owned(),
        Some(ty) => {
            let found = if found.is_empty() { "None".to_owned() } else { quoted_types(found.types()) };
            format!("Invalid yielded value. Expected type: '{ty}', got: {found}")
        }
    };
    Err(exit.location().error(problem))
}

impl VerifyRegions for DeclareReductionOp<'_> {
    fn verify_regions(self) -> Result {
        let ty = self.type_();
        let yields_value = |name: &str, region: Region<'_>| {
            let is_right = region.ops().filter(|op| op.is::<YieldOp<'_>>()).all(|op| op.operands().types().eq([ty]));
            require!(self, is_right, "expects {name} region to yield a value of the reduction type");
            Ok(())
        };
        let takes = |region: Region<'_>, count| region.arguments().types().eq(std::iter::repeat_n(ty, count));
        let (initializer, combiner) = (self.initializer_region(), self.reduction_region());

        yields_value("alloc", self.alloc_region())?;
        require!(self, !initializer.is_empty(), "expects non-empty initializer region");
        let count = initializer.arguments().len();
        require!(self, matches!(count, 1 | 2), "expects one or two arguments to the initializer region");
        if self.alloc_region().is_empty() {
            require!(
                self,
                count == 1,
                "expects one argument to the initializer region when no allocation region is used"
            );
        } else {
            require!(
                self,
                count == 2,
                "expects two arguments to the initializer region when an allocation region is used"
            );
        }
        require!(self, takes(initializer, count), "expects initializer region argument to match the reduction type");
        yields_value("initializer", initializer)?;

        require!(self, !combiner.is_empty(), "expects non-empty reduction region");
        require!(self, takes(combiner, 2), "expects reduction region with two arguments of the reduction type");
        yields_value("reduction", combiner)?;

        let (atomic, cleanup) = (self.atomic_reduction_region(), self.cleanup_region());
        let is_pair = matches!(atomic.arguments().types().collect::<Vec<_>>()[..], [first, second] if first == second);
        require!(
            self,
            atomic.is_empty() || is_pair,
            "expects atomic reduction region with two arguments of the same type"
        );
        let cleans_up = cleanup.is_empty() || takes(cleanup, 1);
        require!(self, cleans_up, "expects cleanup region with one argument of the reduction type");
        Ok(())
    }
}
