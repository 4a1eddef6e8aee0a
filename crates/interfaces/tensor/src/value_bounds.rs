//! Affine bounds on indices and on the sizes of shaped values, from what their ops say of them.

use std::collections::VecDeque;

use hashbrown::HashMap;
use mlirs::{AffineExpr, AsOp, Block, DYNAMIC, Module, Op, OpName, Value, ValueId};
use mlirs_support::numbers::index_of;
use mlirs_support::rewrite::Mixed;

use crate::affine::{Map, System, constant};
use crate::destination_style::tied_init;

/// A query looks at no more values than this, the nearest first, so it takes constant time.
const MAX_VALUES: usize = 32;

/// An op that bounds its results or the arguments of its regions. One in destination style needs none for its sizes.
pub trait ValueBoundsOpInterface<'a>: AsOp<'a> {
    /// Adds to `bounds` what holds of `unknown`, which is one of the op's values or a size of one.
    fn populate_bounds(&self, unknown: Unknown<'a>, bounds: &mut ValueBounds<'a>);
}

mlirs::op_interface!(ValueBoundsOpInterface);

/// An index, or the size of one dimension of a shaped value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Unknown<'a> {
    /// The index or the shaped value.
    pub value: Value<'a>,
    /// The dimension, of a shaped value.
    pub dim: Option<usize>,
    /// What stands for it in constraints.
    pub expr: AffineExpr,
}

/// [`ValueBoundsOpInterface::populate_bounds`] as a function. It may stop early with `?`.
pub type BoundsModel = for<'a> fn(Op<'a>, Unknown<'a>, &mut ValueBounds<'a>) -> Option<()>;

struct Modelled<'a>(Op<'a>, BoundsModel);

impl<'a> AsOp<'a> for Modelled<'a> {
    fn as_op(&self) -> Op<'a> {
        self.0
    }
}

impl<'a> ValueBoundsOpInterface<'a> for Modelled<'a> {
    fn populate_bounds(&self, unknown: Unknown<'a>, bounds: &mut ValueBounds<'a>) {
        self.1(self.0, unknown, bounds);
    }
}

/// Gives ops of the kind `name` the interface, by a function.
pub fn attach_bounds(name: OpName, model: BoundsModel) {
    name.attach::<dyn ValueBoundsOpInterface>(move |op| Box::new(Modelled(op, model)));
}

/// What is known of some indices and sizes. Name them to get expressions, then ask about those.
///
/// Answers hold where all the values that were named are in scope. Index arithmetic is taken not to overflow.
#[derive(Debug)]
pub struct ValueBounds<'a> {
    module: &'a Module,
    system: System,
    exprs: HashMap<(ValueId, Option<usize>), AffineExpr>,
    pending: VecDeque<Unknown<'a>>,
    visited: usize,
}

impl<'a> ValueBounds<'a> {
    /// Knows nothing yet.
    pub fn new(module: &'a Module) -> Self {
        Self { module, system: System::default(), exprs: HashMap::new(), pending: VecDeque::new(), visited: 0 }
    }

    /// The expression for an index.
    pub fn index(&mut self, value: Value<'a>) -> AffineExpr {
        index_of(value).map_or_else(|| self.name(value, None), constant)
    }

    /// The expression for an index that may be static.
    pub fn mixed(&mut self, index: Mixed) -> AffineExpr {
        match index {
            Mixed::Static(number) => constant(number),
            Mixed::Dynamic(value) => self.index(self.module.value(value)),
        }
    }

    /// The expression for the size of a dimension.
    pub fn size(&mut self, shaped: Value<'a>, dim: usize) -> AffineExpr {
        match shaped.ty().shape().and_then(|shape| shape.get(dim)) {
            Some(&size) if size != DYNAMIC && !shaped.ty().is_scalable_vector() => constant(size),
            _ => self.name(shaped, Some(dim)),
        }
    }

    /// The expression for each result of `map` on `operands`.
    pub fn apply(&mut self, map: &Map, operands: &[ValueId]) -> Vec<AffineExpr> {
        let inputs: Vec<_> = operands.iter().map(|&operand| self.mixed(Mixed::Dynamic(operand))).collect();
        let (dims, symbols) = inputs.split_at(map.dims);
        map.replace(dims, symbols, 0, 0).results
    }

    fn name(&mut self, value: Value<'a>, dim: Option<usize>) -> AffineExpr {
        *self.exprs.entry((value.id(), dim)).or_insert_with(|| {
            let expr = self.system.new_variable();
            if dim.is_some() {
                self.system.at_most(constant(0), expr);
            }
            self.pending.push_back(Unknown { value, dim, expr });
            expr
        })
    }

    /// Adds `left == right`.
    pub fn equal(&mut self, left: AffineExpr, right: AffineExpr) -> Option<()> {
        self.system.equal(left, right);
        Some(())
    }

    /// Adds `left <= right`.
    pub fn at_most(&mut self, left: AffineExpr, right: AffineExpr) -> Option<()> {
        self.system.at_most(left, right);
        Some(())
    }

    /// Adds that `counter` is in a loop from `start`, by `step`, to before `end`.
    pub fn counts(&mut self, counter: AffineExpr, start: AffineExpr, end: AffineExpr, step: AffineExpr) -> Option<()> {
        self.system.at_most(start, counter);
        self.system.less(counter, end);
        if step.as_constant().is_some_and(|step| step > 1) {
            let round = self.system.new_variable();
            self.system.equal(counter, start + round * step);
        }
        Some(())
    }

    fn settle(&mut self) -> &System {
        while self.visited < MAX_VALUES
            && let Some(unknown) = self.pending.pop_front()
        {
            self.visited += 1;
            let owner = unknown.value.defining_op().or_else(|| unknown.value.block().and_then(Block::parent));
            if let Some(model) = owner.and_then(Op::interface::<dyn ValueBoundsOpInterface>) {
                model.populate_bounds(unknown, self);
            } else if let (Some(dim), Some(init)) = (unknown.dim, tied_init(unknown.value)) {
                let size = self.size(init, dim);
                self.system.equal(unknown.expr, size);
            }
        }
        &self.system
    }

    /// A constant lower and upper bound of `expr`, both inclusive, where one is found.
    pub fn range(&mut self, expr: AffineExpr) -> (Option<i64>, Option<i64>) {
        self.settle().range(expr)
    }

    /// The value of `expr`, if it can only have one.
    pub fn constant(&mut self, expr: AffineExpr) -> Option<i64> {
        let (least, greatest) = self.range(expr);
        least.filter(|_| least == greatest)
    }

    /// Whether `left <= right` is certain.
    pub fn proves_at_most(&mut self, left: AffineExpr, right: AffineExpr) -> bool {
        left == right || self.settle().implies_at_most(left, right)
    }

    /// Whether `left < right` is certain.
    pub fn proves_less(&mut self, left: AffineExpr, right: AffineExpr) -> bool {
        self.proves_at_most(left + constant(1), right)
    }

    /// Whether `left == right` is certain.
    pub fn proves_equal(&mut self, left: AffineExpr, right: AffineExpr) -> bool {
        self.proves_at_most(left, right) && self.proves_at_most(right, left)
    }
}
