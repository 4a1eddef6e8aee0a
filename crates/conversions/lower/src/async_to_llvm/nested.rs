//! An async value that holds another owns a reference to it, which the runtime knows nothing of.
//!
//! So such a value repeats the runtime's count in its storage, and whoever takes that to zero drops the content.

use mlirs::dialects::{async_, llvm};
use mlirs::pass::ConversionRewriter;
use mlirs::{Attribute, Build, Name, Op, Result, Type, ValueId, Visibility};

use super::FUNCTION_TYPE;
use super::runtime::{Function, Runtime};
use crate::async_to_runtime::HOLDS_REFERENCE;
use crate::building::RewriterExt;
use crate::llvm_common::types;
use crate::{BuildLlvm, BuildOps};

/// The fields of the storage, after the content.
const COUNT: i32 = 1;
const IS_CONTENT_NESTED: i32 = 2;

/// The creator's reference, and the one that is given up when the value becomes ready.
const INITIAL_COUNT: i64 = 2;

fn content_type(ty: Type) -> Option<Type> {
    Some(ty.downcast::<async_::ValueType>()?.value_type())
}

pub(super) fn is_nested(ty: Type) -> bool {
    content_type(ty).is_some_and(async_::is_async_type)
}

/// Whether each such value in `root` is made and dropped there, and owns its content. Other code would not know of
/// the count.
pub(super) fn can_count(root: Op<'_>) -> bool {
    root.walk().all(|op| {
        if let Some(store) = op.downcast::<async_::RuntimeStoreOp>() {
            return !is_nested(store.storage().ty()) || op.attribute(HOLDS_REFERENCE).is_some();
        }
        let Some(signature) = op.attribute(FUNCTION_TYPE).and_then(Attribute::as_type) else { return true };
        let is_external = op.visibility() != Visibility::Private || op.regions().all(|body| body.is_empty());
        !is_external || !mentions_nested(signature)
    })
}

fn mentions_nested(ty: Type) -> bool {
    match ty.as_function() {
        Some((inputs, results)) => inputs.iter().chain(results).any(|&part| mentions_nested(part)),
        None => is_nested(ty) || content_type(ty).is_some_and(mentions_nested),
    }
}

fn storage_type(rewriter: &ConversionRewriter<'_>) -> Type {
    types::structure(rewriter.context(), &[types::pointer(), Type::I64, Type::I1]).expect("a struct can hold these")
}

fn field(rewriter: &mut ConversionRewriter<'_>, storage: ValueId, field: i32) -> ValueId {
    let ty = storage_type(rewriter);
    let address = llvm::GEPOp::build(rewriter, types::pointer(), storage, &[], &[0, field], ty);
    rewriter.result(address)
}

fn storage_of(rewriter: &mut ConversionRewriter<'_>, runtime: &Runtime, value: ValueId) -> Result<ValueId> {
    Ok(runtime.call(rewriter, Function::GetValueStorage, &[value], Some(runtime.pointer))?.expect("it has a result"))
}

/// A new value of type `ty`, with no content yet.
pub(super) fn create(rewriter: &mut ConversionRewriter<'_>, runtime: &Runtime, ty: Type) -> Result<ValueId> {
    let size = rewriter.size_of(storage_type(rewriter), Type::I64);
    let value = runtime.call(rewriter, Function::CreateValue, &[size], Some(ty))?.expect("it has a result");
    let content = rewriter.null();
    let count = rewriter.integer(Type::I64, INITIAL_COUNT);
    let is_content_nested = rewriter.integer(Type::I1, content_type(ty).is_some_and(is_nested).into());
    let initial = rewriter.pack(storage_type(rewriter), &[content, count, is_content_nested]);
    let storage = storage_of(rewriter, runtime, value)?;
    llvm::StoreOp::build(rewriter, initial, storage);
    Ok(value)
}

/// Follows a change that the runtime is about to make to the count of `value`, if it is such a value.
pub(super) fn change_count(
    rewriter: &mut ConversionRewriter<'_>,
    runtime: &Runtime,
    value: ValueId,
    change: i64,
) -> Result {
    if !runtime.counts_nested || !is_nested(rewriter.type_of(value)) {
        return Ok(());
    }
    let function = match runtime.count_function.get() {
        Some(&name) => name,
        None => add_count_function(rewriter, runtime)?,
    };
    runtime.remember(&runtime.count_function, function);
    let change = rewriter.integer(Type::I64, change);
    rewriter.call(Some(function), &[value, change], None);
    Ok(())
}

fn add_count_function(rewriter: &mut ConversionRewriter<'_>, runtime: &Runtime) -> Result<Name> {
    let parameters = [runtime.pointer, Type::I64];
    let ty = types::function(&parameters, None, false)?;
    let (function, name) = rewriter.add_symbol(|rewriter| llvm::FuncOp::build(rewriter, "__count_nested", ty))?;
    llvm::FuncOp::set_linkage(rewriter, function, llvm::Linkage::Private);
    let point = rewriter.insertion_point();
    let [value, change] = rewriter.enter_region(function, 0, &parameters)[..] else { unreachable!("it has two types") };
    let body = rewriter.op(function).region(0).id();
    let [has_content, descend, release, done] = [(); 4].map(|()| rewriter.append_block(body, &[]));
    let unused = rewriter.block_before(has_content, &[]);
    let compare = |rewriter: &mut ConversionRewriter<'_>, left, right| {
        let equal = llvm::ICmpOp::build(rewriter, llvm::ICmpPredicate::Eq, left, right);
        rewriter.result(equal)
    };

    let storage = storage_of(rewriter, runtime, value)?;
    let count = field(rewriter, storage, COUNT);
    let before =
        llvm::AtomicRMWOp::build(rewriter, llvm::AtomicBinOp::Add, count, change, llvm::AtomicOrdering::AcqRel);
    let after = rewriter.binary::<llvm::AddOp>(rewriter.result(before), change);
    let zero = rewriter.integer(Type::I64, 0);
    let is_unused = compare(rewriter, after, zero);
    llvm::CondBrOp::build(rewriter, is_unused, &[], &[], unused, done);

    rewriter.enter(unused);
    let content = rewriter.load(storage, runtime.pointer);
    let null = rewriter.null();
    let is_empty = compare(rewriter, content, null);
    llvm::CondBrOp::build(rewriter, is_empty, &[], &[], done, has_content);

    rewriter.enter(has_content);
    let flag = field(rewriter, storage, IS_CONTENT_NESTED);
    let is_content_nested = rewriter.load(flag, Type::I1);
    llvm::CondBrOp::build(rewriter, is_content_nested, &[], &[], descend, release);

    rewriter.enter(descend);
    let minus_one = rewriter.integer(Type::I64, -1);
    rewriter.call(Some(name), &[content, minus_one], None);
    llvm::BrOp::build(rewriter, &[], release);

    rewriter.enter(release);
    let one = rewriter.integer(Type::I64, 1);
    runtime.call(rewriter, Function::DropRef, &[content, one], None)?;
    llvm::BrOp::build(rewriter, &[], done);

    rewriter.enter(done);
    llvm::ReturnOp::build(rewriter, None);
    rewriter.set_insertion_point(point);
    Ok(name)
}
