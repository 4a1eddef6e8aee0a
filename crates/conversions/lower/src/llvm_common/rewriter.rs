//! What a pattern can do that needs its options or the module, such as calling `malloc`.

use mlirs::dialects::{func, llvm};
use mlirs::pass::ConversionRewriter;
use mlirs::{Attribute, Build, Name, OpId, Result, Type, ValueId};

use super::{BuildLlvm, LlvmOptions, types};
use crate::BuildOps;

/// The methods of a [`ConversionRewriter`] whose type converter is from [`llvm_type_converter`](crate::llvm_type_converter).
pub trait LlvmRewriter {
    /// What the type converter was made with.
    fn options(&self) -> LlvmOptions;

    /// What `index` becomes.
    fn index_type(&self) -> Type;

    /// A constant of the [`index_type`](Self::index_type).
    fn index_constant(&mut self, value: i64) -> ValueId;

    /// A count of things in memory as C's `size_t`.
    fn to_size(&mut self, count: ValueId) -> ValueId;

    /// Calls an external function with lowered arguments, and gives its result if `result` is its type. The function is
    /// declared unless the module has done so. It is an error if the name belongs to something that cannot be so called.
    fn call_external(&mut self, name: &str, arguments: &[ValueId], result: Option<Type>) -> Result<Option<ValueId>>;

    /// [`call_external`](Self::call_external), for a function with a result.
    fn call_external_for(&mut self, name: &str, arguments: &[ValueId], result: Type) -> Result<ValueId> {
        Ok(self.call_external(name, arguments, Some(result))?.expect("a result was asked for"))
    }
}

impl LlvmRewriter for ConversionRewriter<'_> {
    fn options(&self) -> LlvmOptions {
        self.types().options().copied().unwrap_or_default()
    }

    fn index_type(&self) -> Type {
        self.converted_type(Type::INDEX)
    }

    fn index_constant(&mut self, value: i64) -> ValueId {
        self.integer(self.index_type(), value)
    }

    fn to_size(&mut self, count: ValueId) -> ValueId {
        self.resize_unsigned(count, self.options().size_type())
    }

    fn call_external(&mut self, name: &str, arguments: &[ValueId], result: Option<Type>) -> Result<Option<ValueId>> {
        let call = external_call(self, Name::new(name), arguments, result)?;
        Ok(result.map(|ty| self.cast(self.result(call), ty)))
    }
}

fn external_call(
    rewriter: &mut ConversionRewriter<'_>,
    name: Name,
    arguments: &[ValueId],
    result: Option<Type>,
) -> Result<OpId> {
    let inputs: Vec<Type> = arguments.iter().map(|&argument| rewriter.type_of(argument)).collect();
    let ty = types::function(&inputs, result, false)?;
    let callee = match rewriter.lookup_symbol(name)? {
        Some(callee) => callee,
        None => rewriter.add_symbol(|rewriter| llvm::FuncOp::build(rewriter, name, ty))?.0,
    };
    let callee = rewriter.op(callee);
    let declared = callee.attribute("function_type").and_then(Attribute::as_type);
    if declared == Some(ty) {
        return Ok(rewriter.call(Some(name), arguments, result));
    }
    if callee.is::<llvm::FuncOp>() {
        // C lets a module declare the function in its own way.
        let address = rewriter.address_of(name, types::pointer());
        return Ok(rewriter.call(None, &[&[address], arguments].concat(), result));
    }
    let lowers_to =
        |own: &[Type], wanted: &[Type]| own.iter().map(|&ty| rewriter.converted_type(ty)).eq(wanted.iter().copied());
    let signature = declared.and_then(Type::as_function).filter(|&(own_inputs, own_results)| {
        callee.is::<func::FuncOp>()
            && lowers_to(own_inputs, &inputs)
            && (result.is_none() || lowers_to(own_results, result.as_slice()))
    });
    let Some((own_inputs, own_results)) = signature else {
        let error = callee.error(format!("redefinition of function '{}' of different type", name.as_str()));
        return Err(error.with_note(None, format!("lowered code calls it as '{ty}'")));
    };
    let arguments: Vec<_> = arguments.iter().zip(own_inputs).map(|(&value, &ty)| rewriter.cast(value, ty)).collect();
    Ok(func::CallOp::build(rewriter, own_results, name, &arguments))
}
