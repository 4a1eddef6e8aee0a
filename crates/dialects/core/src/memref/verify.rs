//! The checks on allocations, globals and accesses.

use mlirs::{Attribute, Op, Result, SymbolTableCollection, SymbolUserOpInterface, Type, Value, Values, Verify};

use super::layout::{has_identity_layout, sizes, symbol_count};
use super::{
    AllocOp, AllocaOp, AssumeAlignmentOp, AtomicRMWOp, AtomicYieldOp, DistinctObjectsOp, GenericAtomicRMWOp,
    GetGlobalOp, GlobalOp, LoadOp, PrefetchOp, ReallocOp, StoreOp,
};
use mlirs::dialects::arith::AtomicRMWKind;
use mlirs::support::checks::{dynamic_count, is_elements};

/// There must be an operand for each `?` in the shape of `ty`.
pub(super) fn verify_dynamic_sizes(op: Op<'_>, ty: Type, given: Values<'_>) -> Result {
    match dynamic_count(sizes(ty).iter().copied()) {
        expected if expected == given.len() => Ok(()),
        expected => {
            Err(op.error(format_args!("incorrect number of dynamic sizes, has {}, expected {expected}", given.len())))
        }
    }
}

fn verify_allocation(op: Op<'_>, dynamic_sizes: Values<'_>, symbols: Values<'_>) -> Result {
    let ty = op.result(0).ty();
    verify_dynamic_sizes(op, ty, dynamic_sizes)?;
    match symbol_count(ty) {
        expected if expected == symbols.len() => Ok(()),
        expected => Err(op.error(format_args!(
            "symbol operand count does not equal memref symbol count: expected {expected}, got {}",
            symbols.len()
        ))),
    }
}

fn has_trait(op: Op<'_>, name: &str) -> bool {
    op.name().implements(name)
}

impl Verify for AllocOp<'_> {
    fn verify(self) -> Result {
        verify_allocation(*self, self.dynamic_sizes(), self.symbol_operands())
    }
}

impl Verify for AllocaOp<'_> {
    fn verify(self) -> Result {
        if !self.ancestors().any(|outer| has_trait(outer, "AutomaticAllocationScope")) {
            return Err(self.error("requires an ancestor op with AutomaticAllocationScope trait"));
        }
        verify_allocation(*self, self.dynamic_sizes(), self.symbol_operands())
    }
}

impl Verify for ReallocOp<'_> {
    fn verify(self) -> Result {
        let (source, result) = (self.source().ty(), self.result(0).ty());
        let both = || format!("specified for source memref type '{source}' and result memref type '{result}'");
        let problem = if !has_identity_layout(source) {
            format!("unsupported layout for source memref type '{source}'")
        } else if !has_identity_layout(result) {
            format!("unsupported layout for result memref type '{result}'")
        } else if source.memory_space() != result.memory_space() {
            format!("different memory spaces {}", both())
        } else if source.element_type() != result.element_type() {
            format!("different element types {}", both())
        } else {
            match (result.has_static_shape(), self.dynamic_result_size()) {
                (false, None) => format!("missing dimension operand for result type '{result}'"),
                (true, Some(_)) => format!("unnecessary dimension operand for result type '{result}'"),
                _ => return Ok(()),
            }
        };
        Err(self.location().error(problem))
    }
}

impl Verify for GlobalOp<'_> {
    fn verify(self) -> Result {
        let ty = self.type_();
        if !ty.has_static_shape() {
            return Err(self.error(format_args!("type should be static shaped memref, but got '{ty}'")));
        }
        let Some(initial) = self.initial_value().filter(|&initial| initial != Attribute::UNIT) else { return Ok(()) };
        let Some(given) = initial.ty().filter(|_| is_elements(initial)) else {
            return Err(
                self.error(format_args!("initial value should be a unit or elements attribute, but got {initial}"))
            );
        };
        let (wanted_element, given_element) = (ty.element_type_or_self(), given.element_type_or_self());
        if wanted_element != given_element {
            return Err(self.error(format_args!(
                "initial value element expected to be of type '{wanted_element}', but was of type '{given_element}'"
            )));
        }
        if sizes(ty) != sizes(given) {
            let [wanted, given] =
                [ty, given].map(|ty| sizes(ty).iter().map(i64::to_string).collect::<Vec<_>>().join(", "));
            return Err(self.error(format_args!("initial value shape expected to be {wanted} but was {given}")));
        }
        Ok(())
    }
}

impl<'a> SymbolUserOpInterface<'a> for GetGlobalOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        let global = self.name_attr().and_then(|reference| symbols.lookup(**self, reference)?.downcast::<GlobalOp>());
        let (name, result) = (self.name(), self.result().ty());
        match global.and_then(|global| global.type_attr()?.as_type()) {
            Some(ty) if ty == result => Ok(()),
            Some(ty) => Err(self
                .error(format_args!("result type '{result}' does not match type '{ty}' of the global memref @{name}"))),
            None => Err(self.error(format_args!("'{name}' does not reference a valid global memref"))),
        }
    }
}

pub(super) fn rank(memref: Value<'_>) -> usize {
    sizes(memref.ty()).len()
}

fn require(op: Op<'_>, holds: bool, complaint: &str) -> Result {
    if holds { Ok(()) } else { Err(op.error(complaint)) }
}

impl Verify for LoadOp<'_> {
    fn verify(self) -> Result {
        match (rank(self.memref()), self.indices().len()) {
            (rank, given) if rank == given => Ok(()),
            (rank, given) => {
                Err(self.error(format_args!("incorrect number of indices for load, expected {rank} but got {given}")))
            }
        }
    }
}

impl Verify for StoreOp<'_> {
    fn verify(self) -> Result {
        require(
            *self,
            rank(self.memref()) == self.indices().len(),
            "store index operand count not equal to memref rank",
        )
    }
}

impl Verify for PrefetchOp<'_> {
    fn verify(self) -> Result {
        require(*self, rank(self.memref()) == self.indices().len(), "too few indices")
    }
}

impl Verify for AssumeAlignmentOp<'_> {
    fn verify(self) -> Result {
        require(*self, self.alignment().count_ones() == 1, "alignment must be power of 2")
    }
}

impl Verify for DistinctObjectsOp<'_> {
    fn verify(self) -> Result {
        require(
            *self,
            self.operands().types().eq(self.results().types()),
            "operand types and result types must match",
        )?;
        require(*self, !self.operands().is_empty(), "expected at least one operand")
    }
}

impl Verify for AtomicRMWOp<'_> {
    fn verify(self) -> Result {
        use AtomicRMWKind::{Addf, Assign, Maximumf, Maxnumf, Minimumf, Minnumf, Mulf};
        let complaint = "expects the number of subscripts to be equal to memref rank";
        require(*self, rank(self.memref()) == self.indices().len(), complaint)?;
        let Some(kind) = self.kind_attr().and_then(|kind| AtomicRMWKind::from_value(kind.as_u64()?)) else {
            return Ok(());
        };
        let ty = self.value().ty();
        let (fits, wanted) = match kind {
            Assign | Maxnumf | Minnumf => return Ok(()),
            Addf | Mulf | Maximumf | Minimumf => (ty.is_float(), "a floating-point"),
            _ => (ty.is_integer(), "an integer"),
        };
        if fits { Ok(()) } else { Err(self.error(format_args!("with kind '{kind}' expects {wanted} type"))) }
    }
}

/// Whether `op` may touch memory itself, leaving aside the ops inside it.
fn may_touch_memory(op: Op<'_>) -> bool {
    !has_trait(op, "HasRecursiveMemoryEffects") && op.name().declared_effect_count() != Some(0)
}

impl Verify for GenericAtomicRMWOp<'_> {
    fn verify(self) -> Result {
        let (body, result) = (self.atomic_body(), self.result().ty());
        require(*self, body.arguments().len() == 1, "expected single number of entry block arguments")?;
        require(*self, body.arguments().types().eq([result]), "expected block argument of the same type result type")?;
        match body.walk().find(|&inner| may_touch_memory(inner)) {
            Some(inner) => Err(inner
                .location()
                .error("body of 'memref.generic_atomic_rmw' should contain only operations with no side effects")),
            None => Ok(()),
        }
    }
}

impl Verify for AtomicYieldOp<'_> {
    fn verify(self) -> Result {
        let given = self.result().ty();
        match self.parent().and_then(|parent| parent.results().types().next()) {
            Some(wanted) if wanted != given => {
                Err(self.error(format_args!("types mismatch between yield op: '{given}' and its parent: '{wanted}'")))
            }
            _ => Ok(()),
        }
    }
}
