//! Ops that are given the place for their output.

use mlirs::{AsOp, Op, OpName, Result, Value, Values};

/// An op with destination operands, its inits. Each that is a tensor has a result of the same type, in order.
///
/// The op's verifier calls [`verify_destination_style`].
pub trait DestinationStyleOpInterface<'a>: AsOp<'a> {
    /// The destinations: a run of the op's operands.
    fn dps_inits(&self) -> Values<'a>;

    /// Whether the operand at this position is a destination.
    fn is_dps_init(&self, operand: usize) -> bool {
        self.dps_inits().range().contains(&operand)
    }

    /// The other operands.
    fn dps_inputs(&self) -> Vec<Value<'a>> {
        let inits = self.dps_inits().range();
        self.as_op().operands().enumerate().filter(|(at, _)| !inits.contains(at)).map(|(_, input)| input).collect()
    }

    /// The result that is the new value of the operand at this position, if that is a destination tensor.
    fn tied_result(&self, operand: usize) -> Option<Value<'a>> {
        let inits = self.dps_inits();
        let index = operand.checked_sub(inits.range().start)?;
        inits.get(index).filter(|init| init.ty().is_tensor())?;
        let results = self.as_op().results();
        if results.len() == inits.len() {
            return results.get(index);
        }
        results.get(inits.take(index).filter(|init| init.ty().is_tensor()).count())
    }

    /// The position of the operand of which the result at this position is the new value.
    fn tied_operand(&self, result: usize) -> Option<usize> {
        let inits = self.dps_inits();
        if self.as_op().results().len() == inits.len() {
            return inits.range().nth(result);
        }
        inits.range().zip(inits).filter(|(_, init)| init.ty().is_tensor()).nth(result).map(|(at, _)| at)
    }

    /// Whether it has a tensor operand and no buffer.
    fn has_pure_tensor_semantics(&self) -> bool {
        let mut types = self.as_op().operands().types();
        types.clone().any(|ty| ty.is_tensor()) && !types.any(|ty| ty.is_memref())
    }

    /// Whether it has a buffer operand and no tensor.
    fn has_pure_buffer_semantics(&self) -> bool {
        let mut types = self.as_op().operands().types();
        types.clone().any(|ty| ty.is_memref()) && !types.any(|ty| ty.is_tensor())
    }
}

mlirs::op_interface!(DestinationStyleOpInterface);

struct Group<'a> {
    op: Op<'a>,
    group: usize,
}

impl<'a> AsOp<'a> for Group<'a> {
    fn as_op(&self) -> Op<'a> {
        self.op
    }
}

impl<'a> DestinationStyleOpInterface<'a> for Group<'a> {
    fn dps_inits(&self) -> Values<'a> {
        self.op.operand_group(self.group)
    }
}

/// Gives ops of the kind `name` the interface. Their destinations are what the `.td` calls `operands`.
#[track_caller]
pub fn attach_destination_style(name: OpName, operands: &str) {
    let group = name.spec().and_then(|spec| spec.operands.iter().position(|group| group.name == operands));
    let Some(group) = group else { panic!("'{name}' has no operands named '{operands}'") };
    name.attach::<dyn DestinationStyleOpInterface>(move |op| Box::new(Group { op, group }));
}

/// The destination of which `result` is the new value, if its op is in destination style.
pub fn tied_init(result: Value<'_>) -> Option<Value<'_>> {
    let op = result.defining_op()?;
    Some(op.operand(op.interface::<dyn DestinationStyleOpInterface>()?.tied_operand(result.index())?))
}

/// Checks that `inits` are tensors or buffers, and that the tensors match the results of `op`.
pub fn verify_destination_style(op: Op<'_>, inits: Values<'_>) -> Result {
    let numbered = inits.range().zip(inits.types());
    if let Some((at, _)) = numbered.clone().find(|(_, ty)| !ty.is_tensor() && !ty.is_memref()) {
        return Err(op.error(format_args!("expected that operand #{at} is a tensor or a memref")));
    }
    let tensors = numbered.filter(|(_, ty)| ty.is_tensor());
    let result_count = op.results().types().filter(|ty| ty.is_tensor()).count();
    let tensor_count = tensors.clone().count();
    if result_count != tensor_count {
        return Err(op.error(format_args!(
            "expected the number of tensor results ({result_count}) to be equal to the number of output tensors \
             ({tensor_count})"
        )));
    }
    match tensors.zip(op.results().types()).find(|((_, init), result)| init != result) {
        Some(((at, init), result)) => Err(op.error(format_args!(
            "expected type of operand #{at} ('{init}') to match type of corresponding result ('{result}')"
        ))),
        None => Ok(()),
    }
}
