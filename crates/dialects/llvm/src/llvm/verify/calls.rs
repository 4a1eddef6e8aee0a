//! A call must agree with what it calls.

use mlirs::{
    Attribute, CallOpInterface, Location, LocationKind, Op, Result, SymbolTableCollection, SymbolUserOpInterface, Type,
    Values, Verify,
};

use super::super::{
    AssumeOp, CallIntrinsicOp, CallOp, DISubprogramAttr, FuncOp, FunctionType, IFuncOp, InlineAsmOp, InvokeOp,
    LandingpadOp, PointerType, TailCallKind,
};
use super::control_flow::verify_weights;
use super::{require, require_at};

#[inline]
fn verify_bundles(op: Op<'_>, tags: Option<&[Attribute]>, count: usize) -> Result {
    let tags = tags.unwrap_or_default();
    require_at(op, tags.iter().all(|tag| tag.as_bytes().is_some()), "operand bundle tag must be a StringAttr")?;
    if tags.len() == count {
        return Ok(());
    }
    Err(op.location().error(format!("expected {count} operand bundle tags, but actually got {}", tags.len())))
}

fn verify_variadic_type(op: Op<'_>, ty: Option<Type>, arguments: Values<'_>) -> Result {
    let Some(ty) = ty.and_then(Type::downcast::<FunctionType>) else { return Ok(()) };
    require(op, ty.var_arg(), "expected var_callee_type to be a variadic function type")?;
    if ty.params().len() > arguments.len() {
        return Err(op.error(format!("expected var_callee_type to have at most {} parameters", arguments.len())));
    }
    if let Some((declared, passed)) = ty.params().iter().zip(arguments.types()).find(|(left, right)| *left != right) {
        return Err(op.error(format!("var_callee_type parameter type mismatch: '{declared}' != '{passed}'")));
    }
    match (op.results().types().next(), ty.return_type()) {
        (None, _) => require(op, ty.results().is_empty(), "expected var_callee_type to return void"),
        (Some(result), declared) if result == declared => Ok(()),
        (Some(result), declared) => {
            Err(op.error(format!("var_callee_type return type mismatch: '{declared}' != '{result}'")))
        }
    }
}

fn has_subprogram(location: Location) -> bool {
    let (mut pending, mut seen) = (vec![location], hashbrown::HashSet::new());
    while let Some(location) = pending.pop() {
        match location.kind() {
            LocationKind::Fused { metadata: Some(scope), .. } if scope.is::<DISubprogramAttr>() => return true,
            _ if !seen.insert(location) => {}
            LocationKind::Fused { locations, .. } => pending.extend(locations),
            LocationKind::CallSite { callee, caller } => pending.extend([callee, caller]),
            LocationKind::Name { child, .. } => pending.push(child),
            _ => {}
        }
    }
    false
}

/// Inlining could not give the callee's instructions a place otherwise.
fn verify_debug_location(call: Op<'_>, callee: Op<'_>) -> Result {
    let is_lost = call.location() == Location::UNKNOWN
        && callee.regions().any(|body| !body.is_empty())
        && has_subprogram(callee.location())
        && call.ancestors().find(|op| op.flags().is_function).is_some_and(|op| has_subprogram(op.location()));
    let message = "inlinable function call in a function with a DISubprogram location must have a debug location";
    require_at(call, !is_lost, message)
}

fn verify_signature(call: CallOp<'_>, ty: FunctionType) -> Result {
    let (op, arguments, parameters) = (*call, call.arg_operands(), ty.params());
    let is_typed = !ty.var_arg() || call.var_callee_type_attr().is_some();
    require(op, is_typed, "missing var_callee_type attribute for vararg call")?;
    let (given, wanted) = (arguments.len(), parameters.len());
    if given < wanted || (given > wanted && !ty.var_arg()) {
        let callee = if ty.var_arg() { "varargs callee (expecting at least" } else { "callee (expecting" };
        return Err(op.error(format!("incorrect number of operands ({given}) for {callee}: {wanted})")));
    }
    if let Some((index, (passed, declared))) =
        arguments.types().zip(parameters).enumerate().find(|(_, it)| it.0 != *it.1)
    {
        return Err(op.error(format!("operand type mismatch for operand {index}: '{passed}' != '{declared}'")));
    }
    match (op.results().types().next(), ty.results().first()) {
        (None, Some(_)) => Err(op.error("expected function call to produce a value")),
        (Some(_), None) => Err(op.error("calling function with void result must not produce values")),
        (Some(result), Some(&declared)) if result != declared => {
            Err(op.error(format!("result type mismatch: '{result}' != '{declared}'")))
        }
        _ => Ok(()),
    }
}

impl Verify for CallOp<'_> {
    fn verify(self) -> Result {
        verify_bundles(*self, self.op_bundle_tags(), self.op_bundle_operands().len())
    }
}

impl<'a> SymbolUserOpInterface<'a> for CallOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        let op = **self;
        verify_variadic_type(op, self.var_callee_type(), self.arg_operands())?;
        let Some(reference) = self.callee_attr() else {
            return match op.operands().types().next() {
                None => Err(op.error("must have either a `callee` attribute or at least an operand")),
                Some(ty) if ty.is::<PointerType>() => Ok(()),
                Some(ty) => Err(op.error(format!("indirect call expects a pointer as callee: '{ty}'"))),
            };
        };
        let unresolved =
            |what: &str| op.error(format!("'{}' does not reference {what}", self.callee().unwrap_or("".into())));
        let callee = symbols.lookup(op, reference).ok_or_else(|| unresolved("a symbol in the current scope"))?;
        let ty = match (callee.downcast::<FuncOp>(), callee.downcast::<IFuncOp>()) {
            (Some(function), _) => verify_debug_location(op, callee).map(|()| function.function_type_attr())?,
            (_, Some(function)) => function.i_func_type_attr(),
            _ => return Err(unresolved("a valid LLVM function or IFunc")),
        };
        let ty = ty.and_then(Attribute::as_type).unwrap_or(Type::NONE);
        let signature =
            ty.downcast().ok_or_else(|| op.error(format!("callee does not have a functional type: '{ty}'")))?;
        verify_signature(*self, signature)
    }
}

impl Verify for InvokeOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        verify_weights(op, self.branch_weights())?;
        let has_callee = self.callee_attr().is_some() || !self.callee_operands().is_empty();
        require(op, has_callee, "must have either a `callee` attribute or at least an operand")?;
        verify_variadic_type(op, self.var_callee_type(), self.arg_operands())?;
        let first = self.unwind_dest().first_op();
        require_at(op, first.is_some(), "must have at least one operation in unwind destination")?;
        let message = "first operation in unwind destination should be a llvm.landingpad operation";
        require_at(op, first.is_some_and(Op::is::<LandingpadOp>), message)?;
        verify_bundles(op, self.op_bundle_tags(), self.op_bundle_operands().len())
    }
}

impl Verify for CallIntrinsicOp<'_> {
    fn verify(self) -> Result {
        require(*self, self.intrin().as_bytes().starts_with(b"llvm."), "intrinsic name must start with 'llvm.'")?;
        verify_bundles(*self, self.op_bundle_tags(), self.op_bundle_operands().len())
    }
}

impl Verify for AssumeOp<'_> {
    fn verify(self) -> Result {
        verify_bundles(*self, self.op_bundle_tags(), self.op_bundle_operands().len())
    }
}

impl Verify for InlineAsmOp<'_> {
    fn verify(self) -> Result {
        let message = "tail call kind 'musttail' is not supported by this operation";
        require(*self, self.tail_call_kind() != TailCallKind::MustTail, message)
    }
}
