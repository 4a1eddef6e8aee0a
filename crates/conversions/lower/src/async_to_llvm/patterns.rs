//! What each op of the runtime becomes.

use mlirs::dialects::{async_, llvm};
use mlirs::pass::{Conversion, ConversionRewriter, Matched, PatternResult};
use mlirs::{Build, OpId, OpKind, OpState, Result, Type, ValueId};

use super::runtime::{Function, Runtime};
use super::without_async;
use crate::building::RewriterExt;
use crate::{BuildLlvm, BuildOps, LlvmRewriter};

/// What stands for the result of an op, if it has one.
type Lowered = Result<Option<ValueId>>;

fn add_lowering<'p, T: OpKind>(
    conversion: &mut Conversion<'p>,
    lower: impl Fn(&mut ConversionRewriter<'_>, Matched<T>) -> Lowered + Send + Sync + 'p,
) {
    conversion
        .add_pattern(move |rewriter, op: Matched<T>| {
            let result = lower(rewriter, op)?;
            // The value may have its final type already, which the users get when all are retyped.
            (**rewriter).replace_op(op.id(), result.as_slice());
            Ok(())
        })
        .for_any_types();
}

/// The function for the first operand of `op`: a token, a value or a group.
fn by_kind(rewriter: &ConversionRewriter<'_>, op: OpId, [token, value, group]: [Function; 3]) -> Function {
    match rewriter.op(op).operand(0).ty() {
        ty if ty.is::<async_::TokenType>() => token,
        ty if ty.is::<async_::GroupType>() => group,
        _ => value,
    }
}

/// Adds a pattern that calls one of `functions` with the op's only operand.
fn add_call<'p, T: OpKind + 'p>(conversion: &mut Conversion<'p>, runtime: &'p Runtime, functions: [Function; 3]) {
    add_lowering::<T>(conversion, move |rewriter, op| {
        let function = by_kind(rewriter, op.id(), functions);
        let result = rewriter.op(op.id()).results().types().next();
        runtime.call(rewriter, function, &[rewriter.operand(op.id(), 0)], result)
    });
}

pub(super) fn add<'p>(conversion: &mut Conversion<'p>, runtime: &'p Runtime) {
    add_objects(conversion, runtime);
    add_coroutines(conversion, runtime);
    for &root in async_::DIALECT.get().ops() {
        conversion.add_for(root, refuse).for_any_types();
    }
}

fn refuse(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> PatternResult {
    let error = rewriter.op(op).error("must be lowered to the async runtime first");
    Err(error.with_help("run --async-func-to-async-runtime and --async-to-async-runtime").into())
}

fn add_objects<'p>(conversion: &mut Conversion<'p>, runtime: &'p Runtime) {
    use Function::*;
    // A group is never set.
    add_call::<async_::RuntimeSetAvailableOp>(conversion, runtime, [EmplaceToken, EmplaceValue, EmplaceValue]);
    add_call::<async_::RuntimeSetErrorOp>(conversion, runtime, [SetTokenError, SetValueError, SetValueError]);
    add_call::<async_::RuntimeIsErrorOp>(conversion, runtime, [IsTokenError, IsValueError, IsGroupError]);
    add_call::<async_::RuntimeAwaitOp>(conversion, runtime, [AwaitToken, AwaitValue, AwaitAllInGroup]);

    add_lowering::<async_::RuntimeCreateOp>(conversion, |rewriter, op| {
        let ty = rewriter.result_type(op.id());
        if ty.is::<async_::TokenType>() {
            return runtime.call(rewriter, CreateToken, &[], Some(ty));
        }
        let size = rewriter.size_of(stored_type(rewriter, op.id(), ty)?, Type::I64);
        runtime.call(rewriter, CreateValue, &[size], Some(ty))
    });
    add_lowering::<async_::RuntimeCreateGroupOp>(conversion, |rewriter, op| {
        let size = rewriter.converted(op.view(rewriter).size().id());
        let size = rewriter.resize_signed(size, Type::I64);
        runtime.call(rewriter, CreateGroup, &[size], Some(rewriter.result_type(op.id())))
    });
    add_lowering::<async_::RuntimeStoreOp>(conversion, |rewriter, op| {
        let mut value = op.view(rewriter).value().id();
        let storage = op.view(rewriter).storage().id();
        let stored = stored_type(rewriter, op.id(), rewriter.type_of(storage))?;
        if without_async(rewriter.type_of(value)) != stored {
            value = rewriter.cast(value, stored);
        }
        let address = runtime.call(rewriter, GetValueStorage, &[storage], Some(runtime.pointer))?;
        llvm::StoreOp::build(rewriter, value, address.expect("it has a result"));
        Ok(None)
    });
    add_lowering::<async_::RuntimeLoadOp>(conversion, |rewriter, op| {
        let storage = op.view(rewriter).storage().id();
        let ty = rewriter.result_type(op.id());
        let stored = stored_type(rewriter, op.id(), rewriter.type_of(storage))?;
        let address = runtime.call(rewriter, GetValueStorage, &[storage], Some(runtime.pointer))?;
        let value =
            rewriter.load(address.expect("it has a result"), if without_async(ty) == stored { ty } else { stored });
        Ok(Some(rewriter.cast(value, ty)))
    });
    add_lowering::<async_::RuntimeAddToGroupOp>(conversion, |rewriter, op| {
        if !op.view(rewriter).operand().ty().is::<async_::TokenType>() {
            return Err(op.view(rewriter).error("cannot be lowered: the runtime's groups hold only tokens"));
        }
        let rank = runtime.call(rewriter, AddTokenToGroup, &rewriter.operands(op.id()), Some(Type::I64))?;
        Ok(rank.map(|rank| as_index(rewriter, rank)))
    });
    add_lowering::<async_::RuntimeAddRefOp>(conversion, |rewriter, op| {
        let count = rewriter.constant(Type::I64, op.view(rewriter).count_attr().expect("it has a count"));
        runtime.call(rewriter, AddRef, &[rewriter.operand(op.id(), 0), count], None)
    });
    add_lowering::<async_::RuntimeDropRefOp>(conversion, |rewriter, op| {
        let count = rewriter.constant(Type::I64, op.view(rewriter).count_attr().expect("it has a count"));
        runtime.call(rewriter, DropRef, &[rewriter.operand(op.id(), 0), count], None)
    });
    add_lowering::<async_::RuntimeNumWorkerThreadsOp>(conversion, |rewriter, _| {
        let count = runtime.call_library(rewriter, WorkerCount, &[], Some(Type::I64))?;
        Ok(count.map(|count| as_index(rewriter, count)))
    });
}

fn add_coroutines<'p>(conversion: &mut Conversion<'p>, runtime: &'p Runtime) {
    use Function::*;
    add_lowering::<async_::RuntimeAwaitAndResumeOp>(conversion, |rewriter, op| {
        let function =
            by_kind(rewriter, op.id(), [AwaitTokenAndExecute, AwaitValueAndExecute, AwaitAllInGroupAndExecute]);
        let operands = rewriter.operands(op.id());
        let resume = runtime.resume_function(rewriter)?;
        runtime.call(rewriter, function, &[operands[0], operands[1], resume], None)
    });
    add_lowering::<async_::RuntimeResumeOp>(conversion, |rewriter, op| {
        let resume = runtime.resume_function(rewriter)?;
        runtime.call(rewriter, Execute, &[op.view(rewriter).handle().id(), resume], None)
    });
    add_lowering::<async_::CoroIdOp>(conversion, |rewriter, _| {
        let alignment = rewriter.integer(Type::I32, 0);
        let null = rewriter.make::<llvm::ZeroOp>(&[], runtime.pointer);
        Ok(Some(rewriter.make::<llvm::CoroIdOp>(&[alignment, null, null, null], runtime.token)))
    });
    add_lowering::<async_::CoroBeginOp>(conversion, |rewriter, op| {
        let size_type = rewriter.options().size_type();
        let size = rewriter.make::<llvm::CoroSizeOp>(&[], size_type);
        let alignment = rewriter.make::<llvm::CoroAlignOp>(&[], size_type);
        let size = rewriter.round_up(size, alignment);
        let frame = runtime.call_library(rewriter, AlignedAlloc, &[alignment, size], Some(runtime.pointer))?;
        let id = rewriter.operand(op.id(), 0);
        Ok(frame.map(|frame| rewriter.make::<llvm::CoroBeginOp>(&[id, frame], runtime.pointer)))
    });
    add_lowering::<async_::CoroFreeOp>(conversion, |rewriter, op| {
        let frame = rewriter.make::<llvm::CoroFreeOp>(&rewriter.operands(op.id()), runtime.pointer);
        runtime.call_library(rewriter, Free, &[frame], None)
    });
    add_lowering::<async_::CoroEndOp>(conversion, |rewriter, op| {
        let unwinds = rewriter.integer(Type::I1, 0);
        let results = rewriter.make::<llvm::NoneTokenOp>(&[], runtime.token);
        rewriter.make::<llvm::CoroEndOp>(&[op.view(rewriter).handle().id(), unwinds, results], Type::I1);
        Ok(None)
    });
    add_lowering::<async_::CoroSaveOp>(conversion, |rewriter, op| {
        Ok(Some(rewriter.make::<llvm::CoroSaveOp>(&[op.view(rewriter).handle().id()], runtime.token)))
    });
    add_lowering::<async_::CoroSuspendOp>(conversion, |rewriter, op| {
        let is_final = rewriter.integer(Type::I1, 0);
        let outcome = rewriter.make::<llvm::CoroSuspendOp>(&[op.view(rewriter).state().id(), is_final], Type::I8);
        let mut state = OpState::new(llvm::SwitchOp::op_name(), rewriter.location());
        state.operands.push(rewriter.make::<llvm::SExtOp>(&[outcome], Type::I32));
        state.successors.extend(op.view(rewriter).successors().map(|block| block.id()));
        state.set_operand_segments(&[1, 0, 0]);
        state.set_operand_list_sizes(2, &[0, 0]);
        state.set_attribute("case_values", runtime.suspension_cases);
        rewriter.create(&state);
        Ok(None)
    });
}

/// The runtime counts in 64 bits on every target.
fn as_index(rewriter: &mut ConversionRewriter<'_>, number: ValueId) -> ValueId {
    let number = rewriter.resize_signed(number, rewriter.index_type());
    rewriter.cast(number, Type::INDEX)
}

/// What the storage of an `!async.value` holds.
fn stored_type(rewriter: &ConversionRewriter<'_>, op: OpId, value: Type) -> Result<Type> {
    let ty = value.downcast::<async_::ValueType>().expect("only values have storage").value_type();
    let refusal =
        |_| rewriter.op(op).error(format!("cannot be lowered to the llvm dialect, which has no type for '{ty}'"));
    rewriter.try_converted_type(without_async(ty)).map_err(refusal)
}
