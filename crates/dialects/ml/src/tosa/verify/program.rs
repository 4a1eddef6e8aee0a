//! Constants, control flow and variables.

use mlirs::dialects::quant::Storage;
use mlirs::{Attribute, Name, Op, Result, SymbolTableCollection, SymbolUserOpInterface, Type, Values, Verify};

use super::super::query::{are_compatible, element_of, yielded};
use super::super::*;
use super::*;

impl Verify for ConstOp<'_> {
    fn verify(self) -> Result {
        let Some(given) = self.values().ty().filter(|ty| ty.is_tensor()).and_then(Type::element_type) else {
            return Err(self.error("expected tensors for attr/result type"));
        };
        let element = element_of(self.output());
        let is_stored = Storage::of(element).is_some() && storage_type(element) == given;
        ensure!(self, given == element || is_stored, "expected same attr/result element types");
        Ok(())
    }
}

fn verify_alike(op: Op<'_>, (first, left): (&str, Type), (second, right): (&str, Type)) -> Result {
    let (left_element, right_element) = (left.element_type_or_self(), right.element_type_or_self());
    ensure!(
        op,
        left.is_shaped() && right.is_shaped() && left_element == right_element,
        "require same element type for {first} ('{left_element}') and {second} ('{right_element}')"
    );
    ensure!(
        op,
        are_compatible(left.shape(), right.shape()),
        "require same shapes for {first} ('{left}') and {second} ('{right}')"
    );
    Ok(())
}

fn verify_lists(op: Op<'_>, (first, left): (&str, Values<'_>), (second, right): (&str, Values<'_>)) -> Result {
    ensure!(
        op,
        left.len() == right.len(),
        "require same number of values in {first} ({}) and {second} ({})",
        left.len(),
        right.len()
    );
    left.types().zip(right.types()).try_for_each(|(left, right)| verify_alike(op, (first, left), (second, right)))
}

fn has_one_element(ty: Type) -> bool {
    !ty.has_static_shape() || ty.element_count() == Some(1)
}

impl Verify for IfOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        let inputs = ("'input_list'", self.input_list());
        verify_lists(op, ("'then_graph' arguments", self.then_graph().arguments()), inputs)?;
        verify_lists(op, ("'else_graph' arguments", self.else_graph().arguments()), inputs)?;
        for (name, region) in [("'then_graph' results", self.then_graph()), ("'else_graph' results", self.else_graph())]
        {
            if let Some(results) = yielded(region) {
                verify_lists(op, (name, results), ("'output_list'", self.output_list()))?;
            }
        }
        let condition = self.condition().ty();
        ensure!(op, has_one_element(condition), "'condition' must be a size 1 tensor, got '{condition}'");
        Ok(())
    }
}

impl Verify for WhileOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        let inputs = ("'input_list'", self.input_list());
        verify_lists(op, inputs, ("'output_list'", self.output_list()))?;
        verify_lists(op, ("'cond_graph' arguments", self.cond_graph().arguments()), inputs)?;
        verify_lists(op, ("'body_graph' arguments", self.body_graph().arguments()), inputs)?;
        if let Some(results) = yielded(self.body_graph()) {
            verify_lists(op, ("'body_graph' results", results), inputs)?;
        }
        let Some(answers) = yielded(self.cond_graph()) else { return Ok(()) };
        let (Some(answer), 1) = (answers.types().next(), answers.len()) else {
            return Err(op.error("require 'cond_graph' only have one result"));
        };
        ensure!(op, has_one_element(answer), "'cond_graph' result must be a size 1 tensor, got '{answer}'");
        ensure!(
            op,
            is_integer(answer.element_type_or_self(), 1),
            "'cond_graph' result must be a boolean tensor, got '{answer}'"
        );
        Ok(())
    }
}

impl Verify for VariableOp<'_> {
    fn verify(self) -> Result {
        let Some(ty) = self.tensor_type() else { return Err(self.error("variable type must be a ranked type")) };
        // The custom form writes the value alone, and would lose any other type.
        let fits = |value: Attribute| {
            value.ty().is_some_and(|own| own.shape() == ty.shape() && own.element_type() == ty.element_type())
        };
        ensure!(self, self.initial_value().is_none_or(fits), "requires an initial value of the type '{ty}'");
        Ok(())
    }
}

fn verify_access(op: Op<'_>, name: Name, value: (&str, Type), symbols: &mut SymbolTableCollection) -> Result {
    let Some(variable) = symbols.lookup(op, Attribute::symbol_ref(name)).and_then(Op::downcast::<VariableOp>) else {
        return Err(op.error(format_args!("'{name}' has not been declared by 'tosa.variable'")));
    };
    variable.tensor_type().map_or(Ok(()), |ty| verify_alike(op, value, ("the input tensor", ty)))
}

impl<'a> SymbolUserOpInterface<'a> for VariableReadOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        verify_access(**self, self.name(), ("'output1'", self.output1().ty()), symbols)
    }
}

impl<'a> SymbolUserOpInterface<'a> for VariableWriteOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        verify_access(**self, self.name(), ("'input1'", self.input1().ty()), symbols)
    }
}
