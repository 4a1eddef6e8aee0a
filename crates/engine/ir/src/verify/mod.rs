//! The verifier. It finds errors in MLIR's order, so that the first one is on the same line.

mod control_flow;
mod declared;
mod declared_plan;
mod dominance;
mod memo;
mod symbols;
mod traits;
mod traits_types;
mod unchecked;

pub(crate) use declared_plan::Plan;
use hashbrown::HashSet;
pub use unchecked::{Unchecked, missing_definition_checks, missing_op_checks};

use self::memo::{Memo, Passed, Signature};
use crate::interfaces::{
    AttributeVerifier, CacheableSymbolUses, CacheableVerifier, DiscardableVerifier, OpVerifier, RegionVerifier,
    TypeVerifier,
};
use crate::registry::own_hook_count;
use crate::{
    AttributeSite, Block, CastOpInterface, Child, Context, Definition, Diagnostic, Fingerprint, Module, NamedAttribute,
    Op, OpId, Param, Region, Result, Type, parallel, quoted_types,
};

/// How many ops of one block a thread checks at a time.
const BATCH_OPS: usize = 512;
/// A block with no more batches than this is not worth starting threads for.
const MIN_BATCHES: usize = 8;

impl Module {
    /// Checks every op. Each isolated op that is invalid gives one error; later ones follow the first.
    pub fn verify(&self) -> Result {
        self.root().verify()
    }
}

impl Op<'_> {
    /// Checks this op and everything inside it.
    pub fn verify(self) -> Result {
        let threads =
            if self.has_regions() { parallel::thread_count(self.context(), self.module().op_capacity()) } else { 1 };
        Verifier::new(self.context(), threads, true).verify_isolated(self)
    }

    /// As [`verify`](Self::verify), without the checks on this op that need the ops around it: for an op that is
    /// checked out of its module.
    #[doc(hidden)]
    pub fn verify_content(self) -> Result {
        let mut verifier = Verifier::new(self.context(), 1, false);
        verifier.verify_regions(self)?;
        verifier.dominance.verify(self)
    }
}

struct Verifier<'a> {
    threads: usize,
    checks_symbol_uses: bool,
    /// The ops so far that refer to symbols, kept for their tables so that those need no walk of their own.
    symbol_users: Vec<Op<'a>>,
    /// The symbol table around the current op, if that is known.
    table: Option<OpId>,
    /// Of the symbol users that are alike, only the first is kept.
    kept_users: HashSet<(OpId, Signature)>,
    key: Fingerprint,
    memo: &'a Memo,
    dominance: dominance::Checker,
}

impl<'a> Verifier<'a> {
    fn new(cx: &'a Context, threads: usize, checks_symbol_uses: bool) -> Self {
        Self {
            threads,
            checks_symbol_uses,
            symbol_users: Vec::new(),
            table: None,
            kept_users: HashSet::new(),
            key: Fingerprint::default().with(own_hook_count()),
            memo: cx.derived(Memo::new),
            dominance: dominance::Checker::default(),
        }
    }

    fn verify_isolated(&mut self, op: Op<'a>) -> Result {
        let is_large =
            self.threads > 1 && op.flags().is_function && parallel::content_size(op) > BATCH_OPS * MIN_BATCHES;
        let (verdict, is_dominated) = match is_large {
            true => {
                let check_uses = || dominance::Checker::default().accepts_unverified(op);
                parallel::beside(|| self.verify_op(op, op.parent()), check_uses)
            }
            false => (self.verify_op(op, op.parent()), None),
        };
        verdict?;
        if is_dominated == Some(true) { Ok(()) } else { self.dominance.verify(op) }
    }

    #[inline(always)]
    fn verify_op(&mut self, op: Op<'a>, parent: Option<Op<'a>>) -> Result {
        if !op.discardable_attributes().is_empty() {
            let entries = op.discardable_attributes().entries();
            entries.iter().try_for_each(|&attribute| verify_discardable(op, AttributeSite::Op, attribute))?;
        }
        let Some(plan) = op.context().verifier_plan(op.name()) else {
            return self.verify_regions_in(op, None).and_then(|()| verify_unregistered(op));
        };
        if op.has_regions() || !plan.reads_only_signature {
            return self.verify_uncommon(op, plan);
        }
        let mut signature = Signature::of(self.key, op);
        if plan.reads_place {
            signature = signature.with_place(op, parent);
        }
        if op.flags().uses_symbols {
            self.keep_user(op, signature);
        }
        match self.memo.recall(signature) {
            Some(Passed::Everything) => Ok(()),
            Some(Passed::AllButHook) => verify_by_hook(op),
            None => self.verify_in_full(op, plan).map(|()| self.memo.remember(signature, what_is_settled(op))),
        }
    }

    fn keep_user(&mut self, op: Op<'a>, signature: Signature) {
        let is_like_others = op.hook::<CacheableSymbolUses>().is_some_and(|hook| hook(op));
        if self.table.filter(|_| is_like_others).is_none_or(|table| self.kept_users.insert((table, signature))) {
            self.symbol_users.push(op);
        }
    }

    #[inline(never)]
    fn verify_uncommon(&mut self, op: Op<'a>, plan: &Plan) -> Result {
        if op.flags().uses_symbols {
            self.symbol_users.push(op);
        }
        let is_cacheable = op.has_regions() && op.hook::<CacheableVerifier>().is_some_and(|holds| holds(op));
        match is_cacheable.then(|| Signature::of(self.key, op).with_regions(op)).flatten() {
            Some(signature) if self.memo.recall(signature).is_some() => self.verify_regions(op),
            Some(signature) => {
                self.verify_in_full(op, plan).map(|()| self.memo.remember(signature, Passed::Everything))
            }
            None => self.verify_in_full(op, plan),
        }
    }

    fn verify_regions_in(&mut self, op: Op<'a>, table: Option<OpId>) -> Result {
        let outer = std::mem::replace(&mut self.table, table);
        let verdict = self.verify_regions(op);
        self.table = outer;
        verdict
    }

    #[inline(never)]
    fn verify_in_full(&mut self, op: Op<'a>, plan: &Plan) -> Result {
        let flags = op.flags();
        verify_registered(op, plan)?;
        let outer_users = self.symbol_users.len();
        if !op.regions().all(Region::is_empty) {
            self.verify_regions_in(op, if flags.is_symbol_table { Some(op.id()) } else { self.table })?;
        }
        if flags.is_symbol_table {
            symbols::verify_table(op, self.threads)?;
            let users = self.symbol_users.split_off(outer_users);
            if self.checks_symbol_uses || op.parent().is_some() {
                symbols::verify_uses(op, users, self.threads)?;
            }
        }
        traits::verify_after_regions(op, plan)?;
        if flags.is_region_branch {
            control_flow::verify_region_branch(op)?;
        }
        let may_have_regions = op.name().spec().is_some_and(|spec| !spec.regions.is_empty());
        match may_have_regions.then(|| op.hook::<RegionVerifier>()).flatten() {
            Some(hook) => hook(op),
            None => Ok(()),
        }
    }

    /// Whether a block is long, and threads find its ops valid. If not, it is to be checked in order.
    #[inline(never)]
    fn passes_in_parallel(&mut self, parent: Op<'a>, block: Block<'a>) -> bool {
        let mut starts = Vec::new();
        for (position, op) in block.ops().enumerate() {
            if op.has_regions() && op.flags().is_isolated || op.has_successors() && op.next().is_some() {
                return false;
            }
            if position % BATCH_OPS == 0 {
                starts.push(op);
            }
        }
        if starts.len() <= MIN_BATCHES {
            return false;
        }
        let inner = || Self { table: self.table, ..Self::new(parent.context(), 1, self.checks_symbol_uses) };
        let verify = |inner: &mut Self, first: Op<'a>| {
            let mut batch = std::iter::successors(Some(first), |op| op.next()).take(BATCH_OPS);
            let is_valid = batch.all(|op| inner.verify_op(op, Some(parent)).is_ok());
            // Which thread had which batch must not decide the users that are kept.
            inner.kept_users.clear();
            is_valid.then(|| std::mem::take(&mut inner.symbol_users))
        };
        let users: Option<Vec<_>> = parallel::map(self.threads, starts, inner, verify).into_iter().collect();
        users.map(|users| self.symbol_users.extend(users.into_iter().flatten())).is_some()
    }

    fn verify_regions(&mut self, op: Op<'a>) -> Result {
        for region in op.regions() {
            verify_region_shape(op, region)?;
        }
        let mut isolated = Vec::new();
        for block in op.regions().flat_map(Region::blocks) {
            if block.is_empty() {
                verify_block_start(op, block)?;
            }
            let is_large = self.threads > 1 && op.flags().is_function && parallel::content_size(op) >= BATCH_OPS;
            if is_large && self.passes_in_parallel(op, block) {
                verify_block_end(op, block)?;
                continue;
            }
            for child in block.ops() {
                // A misplaced branch is the block's first error, but it is looked for only where there is a sign of one.
                if child.has_successors() && child.next().is_some() {
                    verify_block_start(op, block)?;
                }
                if child.has_regions() && child.flags().is_isolated {
                    isolated.push(child.id());
                } else if let Err(error) = self.verify_op(child, Some(op)) {
                    return verify_block_start(op, block).and(Err(error));
                }
            }
            verify_block_end(op, block)?;
        }
        if isolated.is_empty() {
            return Ok(());
        }
        let is_lopsided = || parallel::bulk_of(isolated.iter().map(|&child| op.module().op(child))).is_some();
        let goes_inside = self.threads == 1 || isolated.len() == 1 || is_lopsided();
        let (threads, inner_threads) = if goes_inside { (1, self.threads) } else { (self.threads, 1) };
        let inner = || Self { table: self.table, ..Self::new(op.context(), inner_threads, self.checks_symbol_uses) };
        let verify = |inner: &mut Self, batch: &[OpId]| {
            let mut errors = Vec::new();
            for &child in batch {
                let users = inner.symbol_users.len();
                if let Err(error) = inner.verify_isolated(op.module().op(child)) {
                    inner.symbol_users.truncate(users);
                    errors.push(error);
                }
            }
            (errors, std::mem::take(&mut inner.symbol_users))
        };
        let batches = isolated.chunks(isolated.len().div_ceil(64 * self.threads)).collect();
        let errors = parallel::map(threads, batches, inner, verify).into_iter().flat_map(|(errors, users)| {
            self.symbol_users.extend(users);
            errors
        });
        errors.reduce(Diagnostic::followed_by).map_or(Ok(()), Err)
    }
}

#[inline]
fn verify_registered(op: Op<'_>, plan: &Plan) -> Result {
    declared::verify_op(op, plan)?;
    traits::verify_op(op, plan)?;
    let flags = op.flags();
    if flags.is_symbol {
        symbols::verify_symbol(op)?;
    }
    if flags.is_function {
        symbols::verify_function(op)?;
    }
    if flags.is_branch {
        control_flow::verify_branch(op)?;
    }
    if flags.is_cast {
        verify_cast(op)?;
    }
    verify_by_hook(op)
}

#[inline]
fn verify_by_hook(op: Op<'_>) -> Result {
    let hook = op.hook::<OpVerifier>();
    hook.map_or(Ok(()), |hook| hook(op).map_err(|error| error.at(op.location().position())))
}

fn what_is_settled(op: Op<'_>) -> Passed {
    match op.hook::<OpVerifier>().is_none() || op.hook::<CacheableVerifier>().is_some_and(|hook| hook(op)) {
        true => Passed::Everything,
        false => Passed::AllButHook,
    }
}

fn verify_cast(op: Op<'_>) -> Result {
    type Types = smallvec::SmallVec<[Type; 4]>;
    let Some(cast) = op.interface::<dyn CastOpInterface>() else { return Ok(()) };
    let (inputs, outputs): (Types, Types) = (op.operands().types().collect(), op.results().types().collect());
    if outputs.is_empty() {
        return Err(op.error("expected at least one result for cast operation"));
    }
    if cast.are_cast_compatible(&inputs, &outputs) {
        return Ok(());
    }
    let describe = |types: &[Type]| match types {
        [] => "types []".to_owned(),
        [only] => format!("type '{only}'"),
        _ => format!("types {}", quoted_types(types.iter().copied())),
    };
    Err(op.error(format!("operand {} and result {} are cast incompatible", describe(&inputs), describe(&outputs))))
}

fn verify_discardable(op: Op<'_>, site: AttributeSite, attribute: NamedAttribute) -> Result {
    let name = attribute.name.as_bytes();
    let namespace = name.iter().position(|&byte| byte == b'.').and_then(|dot| str::from_utf8(&name[..dot]).ok());
    let dialect = namespace.and_then(|namespace| op.context().dialect(namespace));
    match dialect.and_then(|dialect| op.context().dialect_hook::<DiscardableVerifier>(dialect)) {
        Some(hook) => hook(op, site, attribute),
        None => Ok(()),
    }
}

fn verify_unregistered(op: Op<'_>) -> Result {
    let (cx, name) = (op.context(), op.name());
    // A name with no dot, such as "index", is not an op of the dialect that it happens to spell.
    match cx.dialect(name.namespace()).filter(|dialect| !dialect.spec().is_partial && dialect.name() != name.as_str()) {
        Some(dialect) => Err(op.location().error(format!(
            "unregistered operation '{name}' found in dialect ('{dialect}') that does not allow unknown operations"
        ))),
        None if cx.allows_unregistered(name.namespace()) => Ok(()),
        None => Err(op
            .error("created with unregistered dialect")
            .with_help("--allow-unregistered-dialect accepts it, and --load-dialect loads its .td")),
    }
}

fn verify_region_shape(op: Op<'_>, region: Region<'_>) -> Result {
    let Some(entry) = region.entry_block() else { return Ok(()) };
    if op.flags().has_graph_regions
        && entry.next().is_some()
        && crate::eval::is_graph_region(op, region.index()) == Some(true)
    {
        return Err(op.error(format!("expects graph region #{} to have 0 or 1 blocks", region.index())));
    }
    match entry.uses().next() {
        Some(_) => Err(op.location().error("entry block of region may not have predecessors")),
        None => Ok(()),
    }
}

fn may_lack_terminator(parent: Op<'_>, block: Block<'_>) -> bool {
    block.is_entry() && block.next().is_none() && (!parent.name().is_registered() || parent.flags().needs_no_terminator)
}

fn verify_block_start(parent: Op<'_>, block: Block<'_>) -> Result {
    if block.is_empty() && !may_lack_terminator(parent, block) {
        return Err(parent.location().error("empty block: expect at least a terminator"));
    }
    match block.ops().find(|op| op.has_successors() && op.next().is_some()) {
        Some(op) => Err(op.location().error("operation with block successors must terminate its parent block")),
        None => Ok(()),
    }
}

fn verify_block_end(parent: Op<'_>, block: Block<'_>) -> Result {
    let Some(last) = block.last_op() else { return Ok(()) };
    if last.successors().any(|successor| !block.is_beside(successor)) {
        return Err(last.error("branching to block of a different region"));
    }
    if last.is_terminator() || !last.name().is_registered() || may_lack_terminator(parent, block) {
        return Ok(());
    }
    Err(last.location().error(format!("block with no terminator, has '{}'", last.name())))
}

/// Checks a type or attribute of a dialect before it is first handed out.
#[inline]
pub(crate) fn verify_instance(
    cx: &Context,
    definition: Definition,
    instance: Child,
    parameters: &[Param<'_>],
) -> Result {
    declared::verify_instance(cx, definition, instance, parameters)?;
    match instance {
        Child::Type(ty) => definition.hook::<TypeVerifier>().map_or(Ok(()), |hook| hook(ty)),
        Child::Attribute(attribute) => definition.hook::<AttributeVerifier>().map_or(Ok(()), |hook| hook(attribute)),
        Child::Location(_) => Ok(()),
    }
}
