//! The walk over a function's ops.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use hashbrown::HashMap;
use mlirs::{Attribute, DYNAMIC, Diagnostic, Op, Region, Result, Type, Value, ValueId};

use super::elements::held;
use super::functions::Functions;
use super::quantized::{dequantize, quantize};
use super::refusals::located;
use super::rules::{Rule, Rules};
use super::site::Site;
use super::tensor::Tensor;
use super::{elementwise, foreign, sizes};
use crate::common::{Emitter, Scalar};

/// How deep calls and regions may nest, together.
const MAX_DEPTH: usize = 256;

/// What a value of the old function has become.
#[derive(Clone)]
pub(super) enum Item<'b> {
    Tensor(Tensor<'b>),
    Tuple(Rc<[Item<'b>]>),
    Token,
    /// A constant scalar of another dialect, such as a size.
    Number(Attribute),
    /// Anything else, a tensor of unknown sizes too.
    Other(ValueId),
}

pub(super) struct Lowering<'b> {
    pub b: Emitter<'b>,
    pub functions: Functions<'b>,
    pub items: RefCell<HashMap<ValueId, Item<'b>>>,
    rules: Rules,
    depth: Cell<usize>,
    /// The first error inside the body of a loop nest, which cannot return one.
    failure: RefCell<Option<Diagnostic>>,
}

impl<'b> Lowering<'b> {
    pub fn new(b: Emitter<'b>, functions: Functions<'b>) -> Self {
        Self {
            b,
            functions,
            items: RefCell::default(),
            rules: Rules::default(),
            depth: Cell::new(0),
            failure: RefCell::new(None),
        }
    }

    pub fn item(&self, value: Value<'b>) -> Result<Item<'b>> {
        let item = self.items.borrow().get(&value.id()).cloned();
        item.ok_or_else(|| value.location().error("cannot lower a value that is used above its definition"))
    }

    pub fn operands(&self, op: Op<'b>) -> Result<Vec<Item<'b>>> {
        op.operands().map(|operand| self.item(operand)).collect()
    }

    pub fn tensor(&self, value: Value<'b>) -> Result<Tensor<'b>> {
        match self.item(value)? {
            Item::Tensor(tensor) => Ok(tensor),
            _ => Err(value.location().error(format!("expected a tensor of known sizes, but found '{}'", value.ty()))),
        }
    }

    pub fn bind(&self, values: impl Iterator<Item = Value<'b>>, items: impl IntoIterator<Item = Item<'b>>) {
        self.items.borrow_mut().extend(values.map(|value| value.id()).zip(items));
    }

    /// Lowers the one block of `region` in place, and gives what its terminator has.
    pub fn inline(&self, region: Region<'b>, arguments: Vec<Item<'b>>) -> Result<Vec<Item<'b>>> {
        let block = region.single_block().expect("the region has one block");
        let location = self.b.borrow_mut().location();
        self.bind(block.arguments(), arguments);
        let results = self.operands(self.lower_ops(block)?);
        self.b.set_location(location);
        results
    }

    /// Lowers all but the last op of a block, and gives that.
    pub fn lower_ops(&self, block: mlirs::Block<'b>) -> Result<Op<'b>> {
        let owner = block.parent().expect("the block is in an op");
        let last = block.last_op().ok_or_else(|| owner.error("has an empty block"))?;
        if self.depth.get() == MAX_DEPTH {
            return Err(owner.error(format!("is inside more calls and regions than the limit of {MAX_DEPTH}")));
        }
        self.depth.set(self.depth.get() + 1);
        let outcome = block.ops().take_while(|&op| op != last).try_for_each(|op| self.lower(op));
        self.depth.set(self.depth.get() - 1);
        outcome.map(|()| last)
    }

    /// What a region on tensors of rank 0 gives for these elements.
    pub fn apply(&self, region: Region<'b>, arguments: &[Scalar<'b>]) -> Vec<Scalar<'b>> {
        let item =
            |(&value, ty): (&Scalar<'b>, Type)| Item::Tensor(Tensor::splat(value, &[], ty.element_type_or_self()));
        let last = region.entry_block().and_then(|block| block.last_op()).expect("the region has a terminator");
        let results = self.inline(region, arguments.iter().zip(region.arguments().types()).map(item).collect());
        let results = results.and_then(|_| last.operands().map(|result| Ok(self.tensor(result)?.first())).collect());
        results.unwrap_or_else(|error| {
            self.failure.borrow_mut().get_or_insert(error);
            last.operands().types().map(|ty| Scalar::number(self.b, held(ty.element_type_or_self()), 0.0)).collect()
        })
    }

    fn lower(&self, op: Op<'b>) -> Result {
        self.b.set_location(op.location());
        let results = match self.rules.find(op) {
            Some(Rule::Control(lower)) => lower(self, op)?,
            Some(rule) => self.lower_on_tensors(op, rule).map_err(|error| located(op, error))?,
            None => foreign::lower(self, op)?,
        };
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        if results.len() != op.results().len() {
            return Err(located(op, op.error(format!("should have {} results", results.len()))));
        }
        for (result, item) in op.results().zip(&results) {
            if let Item::Tensor(tensor) = item
                && !fits(result.ty(), tensor)
            {
                let message = format!("gives '{}' for these inputs, but its type says '{}'", tensor.ty(), result.ty());
                return Err(located(op, op.error(message)));
            }
        }
        self.bind(op.results(), results);
        Ok(())
    }

    pub fn site(&self, op: Op<'b>) -> Result<Site<'_, 'b>> {
        let unknown = |value: Value<'b>| {
            let error = op.error(format!("needs a tensor of known sizes, but has '{}'", value.ty()));
            error.with_help("'mlirs run' gives a function the sizes of its inputs")
        };
        let inputs = op.operands().map(|operand| self.tensor(operand).map_err(|_| unknown(operand)));
        Ok(Site { lowering: self, b: self.b, op, inputs: inputs.collect::<Result<_>>()?, is_dequantized: false })
    }

    fn lower_on_tensors(&self, op: Op<'b>, rule: Rule) -> Result<Vec<Item<'b>>> {
        let mut site = self.site(op)?;
        sizes::verify_with(op, &site.inputs)?;
        if let Some(known) = sizes::evaluate(&site) {
            return Ok(vec![Item::Tensor(known)]);
        }
        if !matches!(rule, Rule::Moves(_)) {
            site.inputs = site.inputs.iter().map(dequantize).collect();
            site.is_dequantized = true;
        }
        let results = match rule {
            Rule::Arithmetic(arithmetic) => {
                vec![elementwise::apply(&elementwise::broadcast_operands(&site)?, site.element(0), arithmetic)]
            }
            Rule::Computes(lower) | Rule::Moves(lower) => lower(&site)?,
            Rule::Control(_) => unreachable!("such an op takes more than tensors"),
        };
        let finish = |(tensor, ty): (Tensor<'b>, Type)| {
            let element = ty.element_type_or_self();
            sizes::checked_shape(op, tensor.shape.clone())?;
            // The axis of a quantized type moves with its dimension.
            let is_same = !site.is_dequantized && held(element) == held(tensor.element);
            Ok(Item::Tensor(if is_same { Tensor { element, ..tensor } } else { quantize(tensor, element) }))
        };
        results.into_iter().zip(op.results().types()).map(finish).collect()
    }
}

pub(super) fn has_shape(ty: Type, shape: &[i64]) -> bool {
    let agrees = |stated: &[i64]| {
        stated.len() == shape.len()
            && stated.iter().zip(shape).all(|(&stated, &size)| stated == DYNAMIC || stated == size)
    };
    ty.is_tensor() && ty.shape().is_none_or(agrees)
}

fn fits(ty: Type, tensor: &Tensor<'_>) -> bool {
    has_shape(ty, &tensor.shape) && ty.element_type_or_self() == tensor.element
}
