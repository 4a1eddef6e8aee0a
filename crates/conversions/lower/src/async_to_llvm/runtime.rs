//! Declaring and calling the functions that async code needs.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use mlirs::dialects::{func, llvm};
use mlirs::pass::ConversionRewriter;
use mlirs::{Attribute, Build, Context, Name, OpId, Result, Type, ValueId};

use super::without_async;
use crate::building::RewriterExt;
use crate::llvm_common::types;
use crate::{BuildLlvm, BuildOps, LlvmRewriter};

macro_rules! functions {
    (runtime: $($own:ident)*; others: $($other:ident = $name:literal)*) => {
        /// A function of the async runtime, under the end of its name, or of the C library.
        #[derive(Clone, Copy)]
        pub(super) enum Function {
            $($own,)*
            $($other,)*
        }

        const NAMES: &[&str] = &[$(concat!("mlirAsyncRuntime", stringify!($own)),)* $($name,)*];
    };
}

functions! {
    runtime:
        AddRef DropRef CreateToken CreateValue CreateGroup EmplaceToken EmplaceValue SetTokenError SetValueError
        IsTokenError IsValueError IsGroupError AwaitToken AwaitValue AwaitAllInGroup AwaitTokenAndExecute
        AwaitValueAndExecute AwaitAllInGroupAndExecute Execute GetValueStorage AddTokenToGroup;
    others:
        // MLIR's runtime spells it so.
        WorkerCount = "mlirAsyncRuntimGetNumWorkerThreads"
        AlignedAlloc = "aligned_alloc"
        Free = "free"
}

/// A function that the module declares.
#[derive(Clone, Copy)]
struct Callee {
    name: Name,
    is_llvm: bool,
}

/// What the patterns of one module share, on all threads.
pub(super) struct Runtime {
    pub(super) pointer: Type,
    pub(super) token: Type,
    /// What `llvm.intr.coro.suspend` gives for resuming and for destroying.
    pub(super) suspension_cases: Attribute,
    /// Whether all ops have one symbol table, so that what is found in it can be kept.
    is_flat: bool,
    callees: [OnceLock<Callee>; NAMES.len()],
    resume: OnceLock<Name>,
    /// Whether the module declares a function of the C library in its own way, so that each call must look it up.
    has_own_declarations: AtomicBool,
}

impl Runtime {
    pub(super) fn new(cx: &Context, is_flat: bool) -> Result<Self> {
        let cases = [0, 1].map(|case| Attribute::integer(Type::I32, case));
        Ok(Self {
            pointer: types::pointer(),
            token: llvm::TokenType::get().into(),
            suspension_cases: Attribute::dense(cx, Type::vector(&[2], Type::I32)?, &cases)?,
            is_flat,
            callees: [const { OnceLock::new() }; NAMES.len()],
            resume: OnceLock::new(),
            has_own_declarations: AtomicBool::new(false),
        })
    }

    /// Whether even a function that has been called before needs a symbol table.
    pub(super) fn needs_module(&self) -> bool {
        !self.is_flat || self.has_own_declarations.load(Ordering::Relaxed)
    }

    fn remember<T>(&self, slot: &OnceLock<T>, value: T) {
        if self.is_flat {
            slot.get_or_init(|| value);
        }
    }

    /// Calls a function of the runtime, which is declared if the module has not done so.
    pub(super) fn call(
        &self,
        rewriter: &mut ConversionRewriter<'_>,
        function: Function,
        arguments: &[ValueId],
        result: Option<Type>,
    ) -> Result<Option<ValueId>> {
        let slot = &self.callees[function as usize];
        if let Some(&callee) = slot.get() {
            return Ok(call_declared(rewriter, callee, arguments, result));
        }
        let name = Name::new(NAMES[function as usize]);
        let declared = rewriter.lookup_symbol(name)?;
        if declared.is_none() {
            let inputs: Vec<Type> = arguments.iter().map(|&argument| rewriter.type_of(argument)).collect();
            let ty = without_async(Type::function(&inputs, result.as_slice()));
            let (callee, _) = rewriter.add_symbol(|rewriter| func::FuncOp::build(rewriter, name, ty))?;
            func::FuncOp::set_sym_visibility(rewriter, callee, Some("private".into()));
        }
        let callee = Callee { name, is_llvm: declared.is_some_and(|op| rewriter.op(op).is::<llvm::FuncOp>()) };
        self.remember(slot, callee);
        Ok(call_declared(rewriter, callee, arguments, result))
    }

    /// Calls a function that is declared in the `llvm` dialect, with arguments of its types.
    pub(super) fn call_library(
        &self,
        rewriter: &mut ConversionRewriter<'_>,
        function: Function,
        arguments: &[ValueId],
        result: Option<Type>,
    ) -> Result<Option<ValueId>> {
        let slot = &self.callees[function as usize];
        if let Some(&callee) = slot.get() {
            return Ok(call_declared(rewriter, callee, arguments, result));
        }
        let name = Name::new(NAMES[function as usize]);
        let value = rewriter.call_external(name.as_str(), arguments, result)?;
        let inputs: Vec<Type> = arguments.iter().map(|&argument| rewriter.type_of(argument)).collect();
        let declared = rewriter.lookup_symbol(name)?.and_then(|op| rewriter.view::<llvm::FuncOp>(op));
        if declared.map(llvm::FuncOp::function_type) == Some(types::function(&inputs, result, false)?) {
            self.remember(slot, Callee { name, is_llvm: true });
        } else {
            self.has_own_declarations.store(true, Ordering::Relaxed);
        }
        Ok(value)
    }

    /// The address of the function through which the runtime resumes a coroutine.
    pub(super) fn resume_function(&self, rewriter: &mut ConversionRewriter<'_>) -> Result<ValueId> {
        if let Some(&name) = self.resume.get() {
            return Ok(rewriter.address_of(name, self.pointer));
        }
        let mut name = Name::new("__resume");
        let declared = rewriter.lookup_symbol(name)?;
        if !declared.is_some_and(|function| rewriter.op(function).walk().any(|op| op.is::<llvm::CoroResumeOp>())) {
            let ty = types::function(&[self.pointer], None, false)?;
            let function: OpId;
            (function, name) = rewriter.add_symbol(|rewriter| llvm::FuncOp::build(rewriter, name, ty))?;
            llvm::FuncOp::set_sym_visibility(rewriter, function, Some("private".into()));
            let point = rewriter.insertion_point();
            let handle = rewriter.enter_region(function, 0, &[self.pointer])[0];
            llvm::CoroResumeOp::build(rewriter, handle);
            llvm::ReturnOp::build(rewriter, None);
            rewriter.set_insertion_point(point);
        }
        self.remember(&self.resume, name);
        Ok(rewriter.address_of(name, self.pointer))
    }
}

fn call_declared(
    rewriter: &mut ConversionRewriter<'_>,
    callee: Callee,
    arguments: &[ValueId],
    result: Option<Type>,
) -> Option<ValueId> {
    let call = match callee.is_llvm {
        true => rewriter.call(Some(callee.name), arguments, result),
        false => func::CallOp::build(rewriter, result.as_slice(), callee.name, arguments),
    };
    result.map(|_| rewriter.result(call))
}
