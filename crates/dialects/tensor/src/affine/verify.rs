//! The checks of `affine`. Most read where operands come from, so they cannot be cached.

use mlirs::support::checks::dynamic_count;
use mlirs::{
    AffineMap, Attribute, DYNAMIC, DenseArray, MemRefType, Op, Result, Signedness, Type, Value, Values, Verify,
    VerifyRegions,
};

use super::access::Access;
use super::loops::{REDUCTIONS, as_set};
use super::scope::{Role, is_invalid_in, is_valid_in, scope_of};
use super::*;

macro_rules! verifiers {
    ($($view:ident => $verify:expr,)*) => {$(
        impl Verify for $view<'_> {
            fn verify(self) -> Result {
                $verify(*self)
            }
        }
    )*};
}

verifiers! {
    AffineMinOp => verify_extremum,
    AffineMaxOp => verify_extremum,
    AffineLoadOp => verify_transfer,
    AffineStoreOp => verify_transfer,
    AffineVectorLoadOp => verify_transfer,
    AffineVectorStoreOp => verify_transfer,
    AffineDmaStartOp => verify_dma,
    AffineDmaWaitOp => verify_dma,
}

fn require(op: Op<'_>, holds: bool, message: impl std::fmt::Display) -> Result {
    if holds { Ok(()) } else { Err(op.error(message)) }
}

fn map_in(attribute: Option<Attribute>) -> AffineMap<'static> {
    attribute.and_then(Attribute::as_affine_map).unwrap_or(AffineMap { dims: 0, symbols: 0, results: &[] })
}

fn takes(map: AffineMap<'_>, count: usize) -> bool {
    map.dims as usize + map.symbols as usize == count
}

fn verify_roles<'a>(op: Op<'a>, operands: impl IntoIterator<Item = Value<'a>>, dims: u32) -> Result {
    let scope = scope_of(op);
    for (position, operand) in (0..).zip(operands) {
        if position < dims {
            require(op, !is_invalid_in(operand, Role::Dim, scope), "operand cannot be used as a dimension id")?;
        } else {
            require(op, !is_invalid_in(operand, Role::Symbol, scope), "operand cannot be used as a symbol")?;
        }
    }
    Ok(())
}

const OPERAND_COUNT: &str = "operand count and affine map dimension and symbol count must match";

impl Verify for AffineApplyOp<'_> {
    fn verify(self) -> Result {
        let map = map_in(self.map_attr());
        require(*self, takes(map, self.operands().len()), OPERAND_COUNT)?;
        require(*self, map.results.len() == 1, "mapping must produce one value")?;
        if map.symbols == 0 {
            return Ok(());
        }
        let scope = scope_of(*self);
        let is_only_dim = |value| is_invalid_in(value, Role::Symbol, scope) && is_valid_in(value, Role::Dim, scope);
        if self.operands().skip(map.dims as usize).any(is_only_dim) {
            return Err(self.location().error("dimensional operand cannot be used as a symbol"));
        }
        Ok(())
    }
}

fn verify_extremum(op: Op<'_>) -> Result {
    let map = map_in(op.attribute("map"));
    require(op, takes(map, op.operands().len()), OPERAND_COUNT)?;
    require(op, !map.results.is_empty(), "affine map expect at least one result")
}

fn verify_basis(op: Op<'_>, basis: DenseArray<'_>, operands: Values<'_>) -> Result {
    let mismatch =
        "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry)";
    require(op, dynamic_count(basis.integers()) == operands.len(), mismatch)
}

impl Verify for AffineDelinearizeIndexOp<'_> {
    fn verify(self) -> Result {
        let basis = self.static_basis();
        let fits = (basis.len()..=basis.len() + 1).contains(&self.results().len());
        require(*self, fits, "should return an index for each basis element and up to one extra index")?;
        verify_basis(*self, basis, self.dynamic_basis())?;
        let is_positive = basis.integers().all(|size| size > 0 || size == DYNAMIC);
        require(*self, is_positive, "no basis element may be statically non-positive")
    }
}

impl Verify for AffineLinearizeIndexOp<'_> {
    fn verify(self) -> Result {
        let basis = self.static_basis();
        let fits = (basis.len()..=basis.len() + 1).contains(&self.multi_index().len());
        require(*self, fits, "should be passed a basis element for each index except possibly the first")?;
        verify_basis(*self, basis, self.dynamic_basis())
    }
}

impl Verify for AffineYieldOp<'_> {
    fn verify(self) -> Result {
        let is_affine = |op: &Op<'_>| op.is::<AffineForOp>() || op.is::<AffineIfOp>() || op.is::<AffineParallelOp>();
        let Some(parent) = self.parent().filter(is_affine) else {
            return Err(self.error("only terminates affine.if/for/parallel regions"));
        };
        let is_as_many = parent.results().len() == self.operands().len();
        require(*self, is_as_many, "parent of yield must have same number of results as the yield operands")?;
        let agrees = parent.results().types().eq(self.operands().types());
        require(*self, agrees, "types mismatch between yield op and its parent")
    }
}

impl VerifyRegions for AffineForOp<'_> {
    fn verify_regions(self) -> Result {
        let op = *self;
        let has_counter = self.region().arguments().first().is_some_and(|counter| counter.ty() == Type::INDEX);
        require(op, has_counter, "expected body to have a single index argument for the induction variable")?;
        let sides = [
            ("lower", map_in(self.lower_bound_map_attr()), self.lower_bound_operands()),
            ("upper", map_in(self.upper_bound_map_attr()), self.upper_bound_operands()),
        ];
        for (side, map, operands) in sides {
            require(op, takes(map, operands.len()), OPERAND_COUNT)?;
            verify_roles(op, operands, map.dims)?;
            require(
                op,
                !map.results.is_empty(),
                format_args!("expected {side} bound map to have at least one result"),
            )?;
        }
        let count = op.results().len();
        require(op, self.inits().len() == count, "mismatch between the number of loop-carried values and results")?;
        let carries_all = self.region_iter_args().len() == count;
        require(op, carries_all, "mismatch between the number of basic block args and results")
    }
}

impl Verify for AffineIfOp<'_> {
    fn verify(self) -> Result {
        let set = self.condition_attr().and_then(as_set);
        let set = set.ok_or_else(|| self.error("requires an integer set attribute named 'condition'"))?;
        let agrees = set.dims as usize + set.symbols as usize == self.operands().len();
        require(*self, agrees, "operand count and condition integer set dimension and symbol count must match")?;
        verify_roles(*self, self.operands(), set.dims)
    }
}

fn can_reduce(kind: &str, ty: Type) -> bool {
    match kind {
        "assign" => true,
        "maxnumf" | "minnumf" | "xori" => false,
        "maxs" | "mins" => ty.is_integer() && ty.signedness() == Some(Signedness::Signed),
        "maxu" | "minu" => ty.is_integer() && ty.signedness() == Some(Signedness::Unsigned),
        _ if kind.ends_with('f') => ty.is_float(),
        _ => ty.is_integer(),
    }
}

impl Verify for AffineParallelOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        let length = |groups: Option<Attribute>| groups.and_then(Attribute::as_dense).map_or(0, |dense| dense.len());
        let counters = self.region().arguments().len() as u64;
        let lower = length(self.lower_bounds_groups_attr());
        let upper = length(self.upper_bounds_groups_attr());
        let steps = self.step_sizes().len() as u64;
        if [lower, upper, steps] != [counters; 3] {
            return Err(op.error(format_args!(
                "the number of region arguments ({counters}) and the number of map groups for lower ({lower}) and \
                 upper bound ({upper}), and the number of steps ({steps}) must all match"
            )));
        }
        let bounds = self.bounds();
        for (side, bound) in ["lower", "upper"].into_iter().zip(&bounds) {
            let has_results = bound.sizes.iter().all(|&size| size > 0);
            require(op, has_results, format_args!("expected {side} bound map to have at least one result"))?;
            let count: i64 = bound.sizes.iter().sum();
            let agrees = count == bound.all.map.results.len() as i64;
            require(op, agrees, format_args!("expected {side} bounds map to have {count} results"))?;
        }
        let codes = self.reduction_codes();
        require(op, codes.len() == op.results().len(), "a reduction must be specified for each output")?;
        for (code, ty) in codes.into_iter().zip(op.results().types()) {
            let kind = REDUCTIONS.get(code as usize).ok_or_else(|| op.error("invalid reduction attribute"))?;
            require(op, can_reduce(kind, ty), "result type cannot match reduction attribute")?;
        }
        for ValueMap { map, operands } in bounds.map(|bound| bound.all) {
            require(op, map.inputs() == operands.len(), OPERAND_COUNT)?;
            verify_roles(op, operands.iter().map(|&operand| op.module().value(operand)), map.dims as u32)?;
        }
        Ok(())
    }
}

fn rank_of(memref: Value<'_>) -> usize {
    memref.ty().shape().map_or(0, <[i64]>::len)
}

fn verify_transfer(op: Op<'_>) -> Result {
    let Some(access) = Access::of(op) else { return Ok(()) };
    let element = access.memref().ty().element_type_or_self();
    let moved = op.results().first().unwrap_or_else(|| op.operand(0)).ty();
    if op.is::<AffineLoadOp>() {
        require(op, moved == element, "result type must match element type of memref")?;
    } else if op.is::<AffineStoreOp>() {
        require(op, moved == element, "value to store must have the same type as memref element type")?;
    }
    let map = map_in(access.map_attribute());
    let operands = op.operands().after(access.position + 1);
    require(op, map.results.len() == rank_of(access.memref()), "affine map num results must equal memref rank")?;
    require(op, takes(map, operands.len()), "expects as many subscripts as affine map inputs")?;
    verify_roles(op, operands, map.dims)?;
    let is_vector = op.is::<AffineVectorLoadOp>() || op.is::<AffineVectorStoreOp>();
    let agrees = !is_vector || moved.element_type() == Some(element);
    require(op, agrees, "requires memref and vector types of the same elemental type")
}

const INVALID_INDEX: &str = "index must be a valid dimension or symbol identifier";

impl Verify for AffinePrefetchOp<'_> {
    fn verify(self) -> Result {
        let map = map_in(self.map_attr());
        let fits = map.results.len() == rank_of(self.memref());
        require(*self, fits, "affine.prefetch affine map num results must equal memref rank")?;
        require(*self, takes(map, self.indices().len()), "too few operands")?;
        let scope = scope_of(*self);
        require(*self, self.indices().all(|index| !is_invalid_in(index, Role::Dim, scope)), INVALID_INDEX)
    }
}

fn verify_dma(op: Op<'_>) -> Result {
    let accesses = Access::all(op);
    let is_start = op.is::<AffineDmaStartOp>();
    let nouns = if is_start { &["source", "destination", "tag"][..] } else { &["tag"] };
    for (access, noun) in accesses.iter().zip(nouns) {
        let has_map = access.map_attribute().and_then(Attribute::as_affine_map).is_some();
        require(op, has_map, format_args!("requires an affine map attribute named '{}'", access.map_name))?;
        let is_memref = op.operands().get(access.position).is_some_and(|it| it.ty().is::<MemRefType>());
        require(op, is_memref, format_args!("expected DMA {noun} to be of memref type"))?;
    }
    let sizes = accesses.last().and_then(|last| op.operands().len().checked_sub(last.end()));
    require(op, sizes == Some(1) || (is_start && sizes == Some(3)), "incorrect number of operands")?;
    let scope = scope_of(op);
    let prefixes = if is_start { &["src ", "dst ", "tag "][..] } else { &[""] };
    for (access, prefix) in accesses.iter().zip(prefixes) {
        for index in access.map_operands() {
            let name = op.name().short_name();
            require(op, index.ty() == Type::INDEX, format_args!("{prefix}index to {name} must have 'index' type"))?;
            require(op, !is_invalid_in(index, Role::Dim, scope), format_args!("{prefix}{INVALID_INDEX}"))?;
        }
    }
    Ok(())
}
