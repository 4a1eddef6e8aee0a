//! What an entry point takes and returns, as it was before lowering.

use mlirs_dialects_core::memref::StridedLayout;
use mlirs_dialects_llvm::llvm;
use mlirs_ir::{
    CallableOpInterface, DYNAMIC, DataLayout, Diagnostic, Module, Op, Position, Region, Result, Type, TypeKind,
};

use super::sizes::{Agreement, Size, agreements};
use super::tensor::{Tensor, admits, element_size};

#[derive(Clone, Debug)]
pub(crate) struct Signature {
    pub(crate) name: String,
    pub(crate) inputs: Vec<Type>,
    pub(crate) results: Vec<Type>,
    agreements: Vec<Agreement>,
    position: Option<Position>,
}

pub(crate) fn find<'a>(module: &'a Module, name: &str) -> Result<Op<'a>> {
    module.body().ops().find(|op| op.symbol_name().is_some_and(|symbol| symbol == name)).ok_or_else(|| {
        let error = Diagnostic::error(format!("entry point not found: the module defines no function '{name}'"));
        error.with_help("name the function to run with -e")
    })
}

/// The strides of a row-major buffer.
pub(super) fn row_major(shape: &[usize]) -> Vec<usize> {
    let mut strides = vec![1; shape.len()];
    for inner in (1..shape.len()).rev() {
        strides[inner - 1] = strides[inner] * shape[inner];
    }
    strides
}

pub(super) fn is_buffer(ty: Type) -> bool {
    ty.is_tensor() || ty.is_memref()
}

pub(super) fn element_of(ty: Type) -> Type {
    if is_buffer(ty) { ty.element_type_or_self() } else { ty }
}

/// How many scalars a result is, once lowered.
pub(super) fn scalar_count(ty: Type) -> usize {
    match (is_buffer(ty), ty.shape()) {
        (true, Some(shape)) => 3 + 2 * shape.len(),
        (true, None) => 2,
        _ if matches!(ty.kind(), TypeKind::Complex(_)) => 2,
        _ => 1,
    }
}

impl Signature {
    pub(crate) fn of(module: &Module, name: &str) -> Result<Self> {
        let op = find(module, name)?;
        let function =
            op.interface::<dyn CallableOpInterface>().filter(|function| function.callable_region().is_some());
        let function = function.ok_or_else(|| op.error("is the entry point, but is not a function with a body"))?;
        if op.downcast::<llvm::FuncOp>().is_some_and(|function| function.signature().var_arg()) {
            return Err(op.error("is the entry point, so it cannot be variadic"));
        }
        let (inputs, results) = (function.argument_types(), function.result_types());
        for (verb, types) in [("take", inputs), ("return", results)] {
            let is_narrow = |ty: Type| ty.is_shaped() && DataLayout::at(op).index_width() != 64;
            if let Some(ty) = types.iter().find(|&&ty| element_size(element_of(ty)).is_none() || is_narrow(ty)) {
                let error = op.error(format!("is the entry point, so it cannot {verb} '{ty}'"));
                return Err(error.with_help(
                    "it may have scalars, and with a 64-bit index tensors and memrefs, of i1, 8- to 64-bit integers, \
                     index, f16, bf16, f32, f64 and complex numbers",
                ));
            }
        }
        Ok(Self {
            name: name.into(),
            inputs: inputs.into(),
            results: results.into(),
            agreements: function.callable_region().and_then(Region::entry_block).map(agreements).unwrap_or_default(),
            position: op.location().position(),
        })
    }

    pub(crate) fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("'{}' {message}", self.name)).at(self.position.clone())
    }

    pub(crate) fn check(&self, inputs: &[Tensor<'_>]) -> Result {
        if inputs.len() != self.inputs.len() {
            let types: Vec<String> = self.inputs.iter().map(Type::to_string).collect();
            let (count, found) = (types.len(), inputs.len());
            let plural = if count == 1 { "" } else { "s" };
            return Err(self.error(format!("expected {count} input{plural} ({}), but found {found}", types.join(", "))));
        }
        for (number, (&ty, input)) in (1..).zip(self.inputs.iter().zip(inputs)) {
            let found = match input.shape() {
                [] if !is_buffer(ty) => input.element_type().to_string(),
                _ => input.type_name(),
            };
            let sizes = if is_buffer(ty) { ty.shape() } else { Some(&[][..]) };
            if !admits(element_of(ty), input.element_type()) || sizes.is_some_and(|sizes| !fits(sizes, input.shape())) {
                return Err(self.error(format!("expected input {number} to be '{ty}', but found '{found}'")));
            }
            let is_row_major = |layout: StridedLayout| {
                fits(&[layout.offset], &[0]) && fits(&layout.strides, &row_major(input.shape()))
            };
            if ty.is_memref()
                && sizes.is_some()
                && !input.bytes().is_empty()
                && !StridedLayout::of(ty).is_some_and(is_row_major)
            {
                return Err(
                    self.error(format!("expected input {number} to be '{ty}', but found a row-major '{found}'"))
                );
            }
        }
        self.agreements.iter().try_for_each(|agreement| check_agreement(agreement, inputs))
    }
}

fn check_agreement(agreement: &Agreement, inputs: &[Tensor<'_>]) -> Result {
    let length = |size| match size {
        Size::Static(length) => length,
        Size::Of(input, dimension) => inputs[input].shape()[dimension],
    };
    let ([other, Size::Of(input, dimension)] | [Size::Of(input, dimension), other]) = agreement.sizes else {
        return Ok(());
    };
    let expected = length(other);
    if expected == inputs[input].shape()[dimension] {
        return Ok(());
    }
    let reason = match other {
        Size::Static(_) => String::new(),
        Size::Of(input, dimension) => format!(", like dimension {dimension} of input {}", input + 1),
    };
    let (op, number, found) = (agreement.op, input + 1, inputs[input].type_name());
    let message = format!(
        "'{op}' expected dimension {dimension} of input {number} to be {expected}{reason}, but found '{found}'"
    );
    Err(Diagnostic::error(message).at(agreement.position.clone()))
}

fn fits(stated: &[i64], actual: &[usize]) -> bool {
    stated.len() == actual.len()
        && stated.iter().zip(actual).all(|(&stated, &actual)| stated == DYNAMIC || stated == actual as i64)
}
