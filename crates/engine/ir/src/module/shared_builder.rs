//! A builder that is used through a shared reference, so that calls nest.

use std::cell::{RefCell, RefMut};

use super::{BlockId, Build, InsertionPoint, OpId, OpState, ValueId};
use crate::{Location, Type};

/// What the function for each op takes, such as `arith::addf`. It lends any [`Build`] to several calls at once, so one
/// call can be an argument of another.
///
/// ```text
/// let b = &SharedBuilder::new(&mut builder);
/// let sum = arith::addf(b, arith::mulf(b, x, y), z);
/// ```
pub struct SharedBuilder<'a>(RefCell<&'a mut dyn Build>);

impl<'a> SharedBuilder<'a> {
    /// Builds with `builder`, which may be a pattern's rewriter, at its insertion point.
    pub fn new(builder: &'a mut dyn Build) -> Self {
        Self(RefCell::new(builder))
    }

    /// The builder itself, for setters and to read the module. Any other use of `self` panics until this is dropped.
    #[track_caller]
    pub fn borrow_mut(&self) -> RefMut<'_, dyn Build + 'a> {
        RefMut::map(self.0.borrow_mut(), |builder| &mut **builder)
    }

    /// The type of a value.
    #[track_caller]
    pub fn type_of(&self, value: ValueId) -> Type {
        self.borrow_mut().module().value(value).ty()
    }

    /// The op whose result `value` is. Panics for a block's argument.
    #[track_caller]
    pub fn defining_op(&self, value: ValueId) -> OpId {
        self.borrow_mut().module().value(value).defining_op().expect("a block's argument has no defining op").id()
    }

    /// Sets the location that new ops get.
    #[track_caller]
    pub fn set_location(&self, location: Location) {
        self.borrow_mut().set_location(location);
    }

    /// Appends a block to the region that is being built, and stays where it is.
    #[track_caller]
    pub fn append_block(&self, argument_types: &[Type]) -> BlockId {
        let mut builder = self.borrow_mut();
        let point = builder.insertion_point();
        let module = builder.module();
        let region = module.block(module.block_at(point)).region().expect("ops are built in a placed block").id();
        let block = builder.enter_new_block(region, argument_types);
        builder.set_insertion_point(point);
        block
    }

    /// Moves to the end of `block`, and gives its arguments.
    #[track_caller]
    pub fn enter_block(&self, block: BlockId) -> Vec<ValueId> {
        let mut builder = self.borrow_mut();
        builder.set_insertion_point(InsertionPoint::End(block));
        builder.module().block(block).arguments().ids().to_vec()
    }

    /// Builds the region of `op` at `index`, then goes back to the insertion point and location that it had.
    #[track_caller]
    pub fn fill_region(&self, op: OpId, index: usize, body: RegionBody<'_>) {
        let Some(fill) = body.fill else { return };
        let mut builder = self.borrow_mut();
        let point = builder.insertion_point();
        let location = builder.location();
        let region = builder.module().op(op).region(index).id();
        let entry = builder.enter_new_block(region, &body.argument_types);
        drop(builder);

        fill(self, &self.enter_block(entry));

        let mut builder = self.borrow_mut();
        builder.set_location(location);
        ensure_terminator(&mut *builder, op, entry);
        builder.set_insertion_point(point);
    }
}

/// Ends `block` with the terminator that the syntax of `op` leaves out, if it has one and the block lacks it.
fn ensure_terminator(builder: &mut dyn Build, op: OpId, block: BlockId) {
    let module = builder.module();
    let implicit = module.op(op).name().spec().and_then(|spec| spec.native_trait("SingleBlockImplicitTerminator"));
    let terminator = implicit.and_then(|native| module.context().op_name(native.arguments.first()?));
    if let Some(terminator) = terminator
        && module.block(block).terminator().is_none()
    {
        builder.set_insertion_point(InsertionPoint::End(block));
        builder.create(&OpState::new(terminator, builder.location()));
    }
}

impl std::fmt::Debug for SharedBuilder<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SharedBuilder").finish_non_exhaustive()
    }
}

type Fill<'a> = Box<dyn FnOnce(&SharedBuilder<'_>, &[ValueId]) + 'a>;

/// How to build one region of an op.
pub struct RegionBody<'a> {
    argument_types: Vec<Type>,
    fill: Option<Fill<'a>>,
}

impl<'a> RegionBody<'a> {
    /// A region whose entry block has arguments of these types. `fill` runs at the end of that block, and is given the
    /// arguments. It need not make a terminator that the op's `SingleBlockImplicitTerminator` names.
    pub fn new(argument_types: &[Type], fill: impl FnOnce(&SharedBuilder<'_>, &[ValueId]) + 'a) -> Self {
        Self { argument_types: argument_types.to_vec(), fill: Some(Box::new(fill)) }
    }

    /// A region with no block.
    pub fn empty() -> Self {
        Self { argument_types: Vec::new(), fill: None }
    }
}

impl std::fmt::Debug for RegionBody<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RegionBody").field("argument_types", &self.argument_types).finish_non_exhaustive()
    }
}
