//! Calls, and what they call.

use super::{AsOp, OpInterface};
use crate::{Attribute, Op, Region, SymbolTableCollection, Type, Value, Values};

/// What a call refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee<'a> {
    /// A symbol reference attribute.
    Symbol(Attribute),
    /// A value that stands for a function.
    Value(Value<'a>),
}

/// An op that transfers control to a callable op and gets it back.
///
/// ```
/// # use mlirs::{Callee, prelude::*};
/// # let cx = Context::builder().built_in_dialects().build();
/// let module = Module::parse(&cx, "
///     func.func private @negate(i32) -> i32
///     func.func @twice(%x: i32) -> i32 {
///       %y = call @negate(%x) : (i32) -> i32
///       %f = constant @negate : (i32) -> i32
///       %z = call_indirect %f(%y) : (i32) -> i32
///       return %z : i32
///     }")?;
/// let calls: Vec<_> = module.walk_interface::<dyn CallOpInterface>().collect();
/// let (direct, indirect) = (&calls[0], &calls[1]);
///
/// assert_eq!(direct.callable_for_callee(), Callee::Symbol(Attribute::symbol_ref("negate")));
/// assert_eq!(indirect.callable_for_callee(), Callee::Value(indirect.as_op().operand(0)));
/// assert!(indirect.arg_operands().eq(direct.as_op().results()));
///
/// let negate = module.body().first_op();
/// assert_eq!(direct.resolve_callable(), negate);
/// assert_eq!(direct.resolve_callable_in(&mut SymbolTableCollection::new()), negate);
/// assert_eq!(indirect.resolve_callable().unwrap().name().as_str(), "func.constant");
/// # Ok::<(), Diagnostic>(())
/// ```
pub trait CallOpInterface<'a>: AsOp<'a> {
    /// What it calls.
    fn callable_for_callee(&self) -> Callee<'a>;

    /// The operands that become the callee's arguments.
    fn arg_operands(&self) -> Values<'a>;

    /// The op that the callee names, or that defines the callee value. Each call scans a symbol table.
    fn resolve_callable(&self) -> Option<Op<'a>> {
        match self.callable_for_callee() {
            Callee::Symbol(reference) => self.as_op().lookup_symbol(reference),
            Callee::Value(value) => value.defining_op(),
        }
    }

    /// As [`resolve_callable`](Self::resolve_callable), in constant time once `symbols` has seen the table.
    fn resolve_callable_in(&self, symbols: &mut SymbolTableCollection) -> Option<Op<'a>> {
        match self.callable_for_callee() {
            Callee::Symbol(reference) => symbols.lookup(self.as_op(), reference),
            Callee::Value(value) => value.defining_op(),
        }
    }
}

crate::op_interface!(CallOpInterface);

/// An op that can be called.
///
/// ```
/// # use mlirs::prelude::*;
/// # let cx = Context::builder().built_in_dialects().build();
/// let module = Module::parse(&cx, "
///     func.func private @elsewhere(i32) -> f32
///     func.func @here() { return }")?;
/// let functions: Vec<_> = module.walk_interface::<dyn CallableOpInterface>().collect();
///
/// assert_eq!(functions[0].argument_types(), [Type::I32]);
/// assert_eq!(functions[0].result_types(), [Type::F32]);
/// assert_eq!(functions[0].callable_region(), None);
/// assert_eq!(functions[1].callable_region().unwrap().ops().count(), 1);
/// # Ok::<(), Diagnostic>(())
/// ```
pub trait CallableOpInterface<'a>: AsOp<'a> {
    /// The region that a call runs; `None` if it is defined elsewhere.
    fn callable_region(&self) -> Option<Region<'a>>;

    /// The types that it takes.
    fn argument_types(&self) -> &'static [Type];

    /// The types that it gives back.
    fn result_types(&self) -> &'static [Type];
}

impl OpInterface for dyn CallableOpInterface<'static> {
    type Object<'a> = dyn CallableOpInterface<'a> + 'a;

    fn from_declaration(op: Op<'_>) -> Option<Box<Self::Object<'_>>> {
        if !op.flags().is_function {
            return None;
        }
        let (inputs, results) = op.attribute("function_type")?.as_type()?.as_function()?;
        Some(Box::new(DeclaredFunction { op, inputs, results }))
    }
}

/// A `FunctionOpInterface` op with a builtin function type, which needs no Rust to be callable.
struct DeclaredFunction<'a> {
    op: Op<'a>,
    inputs: &'static [Type],
    results: &'static [Type],
}

impl<'a> AsOp<'a> for DeclaredFunction<'a> {
    fn as_op(&self) -> Op<'a> {
        self.op
    }
}

impl<'a> CallableOpInterface<'a> for DeclaredFunction<'a> {
    fn callable_region(&self) -> Option<Region<'a>> {
        self.op.regions().next().filter(|body| !body.is_empty())
    }

    fn argument_types(&self) -> &'static [Type] {
        self.inputs
    }

    fn result_types(&self) -> &'static [Type] {
        self.results
    }
}
