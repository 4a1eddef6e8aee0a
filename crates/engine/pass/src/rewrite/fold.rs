//! Folding: finding an op's results without making another op.

use mlirs_ir::{Attached, Attribute, Build, Dialect, InsertionPoint, Module, Op, OpId, OpName, Type, Value, ValueId};
use smallvec::{SmallVec, smallvec};

use super::Rewriter;
use crate::declared::{Declared, declared};

/// `hasFolder` on an op.
#[diagnostic::on_unimplemented(note = "the `.td` of `{Self}` sets `hasFolder`")]
pub trait Fold {
    /// What the op's results are, given the constant value of each operand that has one.
    ///
    /// An analysis may pass constants that the operands' ops do not show, so a fold trusts `constants` alone. A
    /// `ConstantLike` op folds to its value.
    fn fold(self, constants: &[Option<Attribute>]) -> Option<Folded>;
}

/// What one result folds to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldResult {
    /// A constant, which the op's dialect materialises.
    Attribute(Attribute),
    /// A value that exists already.
    Value(ValueId),
}

impl From<Attribute> for FoldResult {
    fn from(constant: Attribute) -> Self {
        Self::Attribute(constant)
    }
}

impl From<ValueId> for FoldResult {
    fn from(value: ValueId) -> Self {
        Self::Value(value)
    }
}

impl From<Value<'_>> for FoldResult {
    fn from(value: Value<'_>) -> Self {
        Self::Value(value.id())
    }
}

/// The outcome of a fold. For an op with one result, it is made `From` an attribute or a value.
pub struct Folded(pub(crate) Outcome);

type Update = dyn FnOnce(&mut Module, OpId);

pub(crate) enum Outcome {
    Results(SmallVec<[FoldResult; 2]>),
    Partly(Vec<(ValueId, Attribute)>),
    InPlace(Box<Update>),
}

impl Folded {
    /// One replacement for each result.
    pub fn results<T: Into<FoldResult>>(results: impl IntoIterator<Item = T>) -> Self {
        Self(Outcome::Results(results.into_iter().map(Into::into).collect()))
    }

    /// The op stays, but these of its results, which must be in use, are constants.
    pub fn partly(constants: impl IntoIterator<Item = (ValueId, Attribute)>) -> Self {
        Self(Outcome::Partly(constants.into_iter().collect()))
    }

    /// The op stays, and `update` changes its operands or attributes. It must change something.
    pub fn in_place(update: impl FnOnce(&mut Module, OpId) + 'static) -> Self {
        Self(Outcome::InPlace(Box::new(update)))
    }

    /// The replacements, unless the op stays.
    pub fn as_results(&self) -> Option<&[FoldResult]> {
        match &self.0 {
            Outcome::Results(results) => Some(results),
            Outcome::Partly(_) | Outcome::InPlace(_) => None,
        }
    }

    /// Folds `op` by its folder, or else by its traits. This changes nothing.
    pub fn of(op: Op<'_>, constants: &[Option<Attribute>]) -> Option<Self> {
        Self::by(declared(op), op, constants)
    }

    #[inline(always)]
    fn by(traits: &Declared, op: Op<'_>, constants: &[Option<Attribute>]) -> Option<Self> {
        if let Some(folder) = &traits.folder
            && let Some(folded) = folder(op, constants)
            && folded.fits(op)
        {
            return Some(folded);
        }
        let is_misordered =
            traits.is_commutative && constants.windows(2).any(|pair| pair[0].is_some() && pair[1].is_none());
        if is_misordered {
            return Some(constants_last(op, constants));
        }
        traits.has_folding_trait.then(|| by_traits(traits, op))?
    }

    /// Whether it can replace `op`. In a graph region or unreachable code, an op may fold to its own result.
    fn fits(&self, op: Op<'_>) -> bool {
        let fits = |(replacement, result): (&FoldResult, Value<'_>)| match *replacement {
            FoldResult::Attribute(_) => true,
            FoldResult::Value(value) => {
                let value = op.module().value(value);
                value.ty() == result.ty() && value.defining_op() != Some(op)
            }
        };
        self.as_results().is_none_or(|results| {
            !results.is_empty() && results.len() == op.results().len() && results.iter().zip(op.results()).all(fits)
        })
    }
}

impl<T: Into<FoldResult>> From<T> for Folded {
    fn from(result: T) -> Self {
        Self(Outcome::Results(smallvec![result.into()]))
    }
}

impl std::fmt::Debug for Folded {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.as_results() {
            Some(results) => results.fmt(f),
            None => f.write_str("in place"),
        }
    }
}

fn constants_last(op: Op<'_>, constants: &[Option<Attribute>]) -> Folded {
    let mut sorted: SmallVec<[_; 4]> =
        op.operands().zip(constants).map(|(value, known)| (known.is_some(), value.id())).collect();
    sorted.sort_by_key(|&(is_constant, _)| is_constant);
    let sorted: SmallVec<[ValueId; 2]> = sorted.into_iter().map(|(_, value)| value).collect();
    Folded::in_place(move |module, op| module.set_operands(op, &sorted))
}

fn by_traits(traits: &Declared, op: Op<'_>) -> Option<Folded> {
    let operands = op.operands();
    let same_kind = || operands.first()?.defining_op().filter(|inner| inner.name() == op.name());
    let folded: Folded = match operands.len() {
        1 if traits.is_involution => same_kind()?.operands().first()?.into(),
        1 if traits.is_idempotent => same_kind().and(operands.first())?.into(),
        2 if traits.is_idempotent && op.operand(0) == op.operand(1) => op.operand(0).into(),
        _ if op.flags().is_cast && operands.types().eq(op.results().types()) => Folded::results(operands),
        _ if op.flags().is_constant => declared_constant(op)?.into(),
        _ if traits.is_conversion_cast => crate::builtin::fold_cast(op)?,
        _ => return None,
    };
    folded.fits(op).then_some(folded)
}

/// The value of a `ConstantLike` op with no folder: its one property, if that is all there is to the op.
fn declared_constant(op: Op<'_>) -> Option<Attribute> {
    let is_plain = op.operands().is_empty() && !op.has_regions() && declared(op).folder.is_none();
    match op.properties() {
        [only] if is_plain => *only,
        _ => None,
    }
}

/// The value of a `ConstantLike` op.
#[inline]
pub fn op_constant(op: Op<'_>) -> Option<Attribute> {
    if op.flags().is_constant { folded_constant(op) } else { None }
}

#[inline(never)]
fn folded_constant(op: Op<'_>) -> Option<Attribute> {
    if op.results().len() != 1 || !op.operands().is_empty() {
        return None;
    }
    match &declared(op).folder {
        Some(folder) => match folder(op, &[])?.as_results()? {
            [FoldResult::Attribute(constant)] => Some(*constant),
            _ => None,
        },
        None => declared_constant(op),
    }
}

/// The constant that `value` is, if a `ConstantLike` op defines it.
#[inline]
pub fn constant_value(value: Value<'_>) -> Option<Attribute> {
    op_constant(value.defining_op()?)
}

/// The fold of an op that is not a constant already.
#[inline]
pub(crate) fn find_fold(op: Op<'_>) -> Option<Folded> {
    if op.flags().is_constant {
        return None;
    }
    let traits = declared(op);
    let operands = op.operands();
    if !(traits.folder.is_some() || traits.is_commutative || traits.has_folding_trait) {
        return None;
    }
    let mut few = [None; 8];
    let Some(constants) = few.get_mut(..operands.len()) else {
        return Folded::of(op, &operands.map(constant_value).collect::<Vec<_>>());
    };
    for (constant, operand) in constants.iter_mut().zip(op.operands()) {
        *constant = constant_value(operand);
    }
    Folded::by(traits, op, constants)
}

mlirs_ir::hook_kind! {
    pub(crate) Folder("folder") = dyn Fn(Op<'_>, &[Option<Attribute>]) -> Option<Folded> + Send + Sync;
    MaterializerHook("constant materializer") = dyn Fn(&mut Rewriter<'_>, Attribute, Type) -> Option<OpId> + Send + Sync;
}

/// Gives a kind of op a folder, where generated code has not.
pub trait AttachFolder {
    /// Attaches what [`Fold::fold`] would be, by the rules of [`OpName::attach_hook`].
    fn attach_folder(
        self,
        fold: impl Fn(Op<'_>, &[Option<Attribute>]) -> Option<Folded> + Send + Sync + 'static,
    ) -> bool;
}

impl AttachFolder for OpName {
    #[track_caller]
    fn attach_folder(
        self,
        fold: impl Fn(Op<'_>, &[Option<Attribute>]) -> Option<Folded> + Send + Sync + 'static,
    ) -> bool {
        self.attach_hook::<Folder>(Attached::new(fold))
    }
}

/// Makes the one `ConstantLike` op that has this value and type, or makes nothing.
pub type Materializer = fn(&mut Rewriter<'_>, Attribute, Type) -> Option<OpId>;

/// Lets the folds of a dialect give constants.
pub trait AttachMaterializer {
    /// Attaches a [`Materializer`], or a closure like one, by the rules of [`Dialect::attach_hook`].
    fn attach_materializer(
        self,
        materialize: impl Fn(&mut Rewriter<'_>, Attribute, Type) -> Option<OpId> + Send + Sync + 'static,
    ) -> bool;
}

impl AttachMaterializer for Dialect {
    #[track_caller]
    fn attach_materializer(
        self,
        materialize: impl Fn(&mut Rewriter<'_>, Attribute, Type) -> Option<OpId> + Send + Sync + 'static,
    ) -> bool {
        self.attach_hook::<MaterializerHook>(Attached::new(materialize))
    }
}

impl Rewriter<'_> {
    /// Makes a constant at the insertion point, as `dialect` does.
    pub fn materialize_constant(&mut self, dialect: Dialect, value: Attribute, ty: Type) -> Option<ValueId> {
        let materialize = self.context().dialect_hook::<MaterializerHook>(dialect)?.clone();
        let op = materialize(self, value, ty)?;
        Some(self.result(op))
    }

    /// Replaces results of an op with constants that are made just before it. Returns whether one could be made.
    fn use_constants(&mut self, id: OpId, constants: Vec<(ValueId, Attribute)>) -> bool {
        let Some(dialect) = self.op(id).name().dialect() else { return false };
        let saved = (self.insertion_point(), self.location());
        self.set_location(self.op(id).location());
        self.set_insertion_point(InsertionPoint::Before(id));
        let mut has_changed = false;
        for (result, constant) in constants {
            if let Some(value) = self.materialize_constant(dialect, constant, self.value(result).ty()) {
                self.replace_all_uses(result, value);
                has_changed = self.modify(id, |_| true);
            }
        }
        self.set_insertion_point(saved.0);
        self.set_location(saved.1);
        has_changed
    }

    /// Applies the fold of an op if that is a [partial](Folded::partly) one. Returns whether it did.
    pub(crate) fn fold_partly(&mut self, id: OpId) -> bool {
        let op = self.op(id);
        let constants: SmallVec<[Option<Attribute>; 4]> = op.operands().map(constant_value).collect();
        match Folded::of(op, &constants) {
            Some(Folded(Outcome::Partly(constants))) => self.use_constants(id, constants),
            _ => false,
        }
    }

    /// Folds an op once. Returns its replacements, which are none if it was updated in place; it is not erased.
    #[inline]
    #[track_caller]
    pub(crate) fn fold_once(&mut self, id: OpId) -> Option<SmallVec<[ValueId; 2]>> {
        let folded = find_fold(self.op(id))?;
        self.apply_fold(id, folded)
    }

    pub(crate) fn apply_fold(&mut self, id: OpId, folded: Folded) -> Option<SmallVec<[ValueId; 2]>> {
        let (dialect, location) = (self.op(id).name().dialect()?, self.op(id).location());
        let results = match folded.0 {
            Outcome::Results(results) => results,
            Outcome::Partly(constants) => return self.use_constants(id, constants).then(SmallVec::new),
            Outcome::InPlace(update) => {
                self.modify(id, |module| update(module, id));
                return Some(SmallVec::new());
            }
        };
        let saved = (self.insertion_point(), self.location());
        self.set_location(location);
        self.set_insertion_point(InsertionPoint::Before(id));
        let (mut values, mut made) = (SmallVec::new(), SmallVec::<[ValueId; 2]>::new());
        for (index, result) in results.iter().enumerate() {
            values.extend(match *result {
                FoldResult::Value(value) => Some(value),
                FoldResult::Attribute(constant) => {
                    let ty = self.op(id).result(index).ty();
                    self.materialize_constant(dialect, constant, ty).inspect(|&value| made.push(value))
                }
            });
        }
        self.set_insertion_point(saved.0);
        self.set_location(saved.1);
        if values.len() == results.len() {
            return Some(values);
        }
        for value in made {
            self.value(value).defining_op().map(Op::id).into_iter().for_each(|constant| self.erase_op(constant));
        }
        None
    }

    /// Folds an op that has just been made and has one result. Returns the value to use for that result.
    #[track_caller]
    pub fn fold_new(&mut self, op: OpId) -> ValueId {
        loop {
            match self.fold_once(op).as_deref() {
                None => return self.result(op),
                Some([]) => {}
                Some(values) => {
                    self.replace_op(op, values);
                    return values[0];
                }
            }
        }
    }
}
