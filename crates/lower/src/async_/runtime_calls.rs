//! From the runtime's ops to calls of MLIR's async runtime and to LLVM's coroutine intrinsics.
//!
//! Values keep their async types until every op is replaced, since the types choose the functions. Then all are retyped
//! in place, which serves any op that only passes them on.

use hashbrown::HashMap;
use mlirs_dialects::{async_, func, llvm};
use mlirs_ir::{Attribute, Block, BlockId, Build, Module, Name, OpId, Result, Type, TypeKind, ValueId};

use crate::emitter::Emitter;
use crate::runtime::function_type;
use crate::types::{pointer, without_async};

pub(crate) fn to_llvm(module: &mut Module, root: OpId) -> Result {
    let ops = module.op(root).walk().filter(|op| op.name().namespace() == "async");
    let ops: Vec<OpId> = ops.map(OpId::from).collect();
    let mut lowering = Lowering { e: Emitter::new(module, root), pointer: pointer(), names: HashMap::new() };
    for op in ops {
        lowering.e.start_at(op);
        let result = lowering.lower(op)?;
        lowering.e.module.replace_op(op, result.as_slice());
        lowering.e.made.clear();
    }
    retype(module, root);
    Ok(())
}

fn retype(module: &mut Module, root: OpId) {
    let (mut values, mut functions, mut known) = (Vec::new(), Vec::new(), HashMap::new());
    let mut changed = |ty: Type| match ty.kind() {
        TypeKind::Dialect(_) | TypeKind::Function { .. } => {
            Some(*known.entry(ty).or_insert_with(|| without_async(ty))).filter(|&new| new != ty)
        }
        _ => None,
    };
    for op in module.op(root).walk() {
        let arguments = op.regions().flat_map(|region| region.blocks()).flat_map(Block::arguments);
        values.extend(op.results().chain(arguments).filter_map(|value| Some((value.id(), changed(value.ty())?))));
        if op.has_regions() {
            let ty = op.attribute("function_type").and_then(Attribute::as_type).and_then(&mut changed);
            functions.extend(ty.map(|ty| (op.id(), ty)));
        }
    }
    values.into_iter().for_each(|(value, ty)| module.set_type(value, ty));
    functions.into_iter().for_each(|(op, ty)| module.set_attribute(op, "function_type", Some(ty.into())));
}

struct Lowering<'m> {
    e: Emitter<'m>,
    pointer: Type,
    /// The symbol of each function of the runtime that is met, by the end of its name.
    names: HashMap<&'static str, Name>,
}

impl Lowering<'_> {
    /// Emits what stands for `op`, and gives its result if it has one.
    fn lower(&mut self, op: OpId) -> Result<Option<ValueId>> {
        let (e, pointer) = (&mut self.e, self.pointer);
        let operands = e.operands(op);
        let subject = operands.first().map(|&operand| e.ty(operand));
        // The function for a token, a value or a group.
        let by_kind = |[token, value, group]: [&'static str; 3]| match subject {
            Some(ty) if ty.is::<async_::TokenType>() => token,
            Some(ty) if ty.is::<async_::GroupType>() => group,
            _ => value,
        };
        let token = || Type::from(llvm::TokenType::get());
        match e.op(op).name().short_name() {
            "runtime.create" if e.result_type(op).is::<async_::TokenType>() => self.create(op, "CreateToken", &[]),
            "runtime.create" => {
                let stored = stored_type(e, op, e.result_type(op))?;
                let size = e.size_of(stored);
                self.create(op, "CreateValue", &[size])
            }
            "runtime.create_group" => {
                let size = e.lowered(operands[0]);
                self.create(op, "CreateGroup", &[size])
            }
            "runtime.set_available" => self.call(by_kind(["EmplaceToken", "EmplaceValue", ""]), &operands, None),
            "runtime.set_error" => self.call(by_kind(["SetTokenError", "SetValueError", ""]), &operands, None),
            "runtime.is_error" => {
                self.call(by_kind(["IsTokenError", "IsValueError", "IsGroupError"]), &operands, Some(Type::I1))
            }
            "runtime.await" => self.call(by_kind(["AwaitToken", "AwaitValue", "AwaitAllInGroup"]), &operands, None),
            "runtime.await_and_resume" => {
                let name = by_kind(["AwaitTokenAndExecute", "AwaitValueAndExecute", "AwaitAllInGroupAndExecute"]);
                let resume = self.resume_function()?;
                self.call(name, &[operands[0], operands[1], resume], None)
            }
            "runtime.resume" => {
                let resume = self.resume_function()?;
                self.call("Execute", &[operands[0], resume], None)
            }
            "runtime.store" => {
                let stored = stored_type(e, op, e.ty(operands[1]))?;
                let is_lowered = without_async(e.ty(operands[0])) == stored;
                let value = if is_lowered { operands[0] } else { e.cast(operands[0], stored) };
                let storage = self.call("GetValueStorage", &operands[1..], Some(pointer))?;
                self.e.emit("llvm.store", &[value, storage.expect("it has a result")], &[]);
                Ok(None)
            }
            "runtime.load" => {
                let (stored, ty) = (stored_type(e, op, e.ty(operands[0]))?, e.result_type(op));
                let storage = self.call("GetValueStorage", &operands, Some(pointer))?;
                let is_lowered = without_async(ty) == stored;
                let value = self.e.value("llvm.load", storage.as_slice(), if is_lowered { ty } else { stored });
                Ok(Some(self.e.cast(value, ty)))
            }
            "runtime.add_to_group" if by_kind(["token", "", ""]).is_empty() => {
                Err(e.op(op).error("cannot be lowered: the runtime's groups hold only tokens"))
            }
            "runtime.add_to_group" => {
                let rank = self.call("AddTokenToGroup", &operands, Some(Type::I64))?;
                Ok(rank.map(|rank| self.e.cast(rank, Type::INDEX)))
            }
            name @ ("runtime.add_ref" | "runtime.drop_ref") => {
                let count = e.op(op).attribute("count").expect("it has a count");
                let count = e.constant(Type::I64, count);
                self.call(if name == "runtime.add_ref" { "AddRef" } else { "DropRef" }, &[operands[0], count], None)
            }
            "runtime.num_worker_threads" => {
                // MLIR's runtime spells it so.
                let count = e.call_value("mlirAsyncRuntimGetNumWorkerThreads", &[], Type::I64)?;
                Ok(Some(e.cast(count, Type::INDEX)))
            }
            "coro.id" => {
                let (alignment, null) = (e.integer(Type::I32, 0), e.value("llvm.mlir.zero", &[], pointer));
                Ok(Some(e.value("llvm.intr.coro.id", &[alignment, null, null, null], token())))
            }
            "coro.begin" => {
                let [size, alignment] =
                    ["llvm.intr.coro.size", "llvm.intr.coro.align"].map(|it| e.value(it, &[], Type::I64));
                let size = e.round_up(size, alignment);
                let frame = e.call_value("aligned_alloc", &[alignment, size], pointer)?;
                Ok(Some(e.value("llvm.intr.coro.begin", &[operands[0], frame], pointer)))
            }
            "coro.free" => {
                let frame = e.value("llvm.intr.coro.free", &operands, pointer);
                e.call("free", &[frame], None).map(|_| None)
            }
            "coro.end" => {
                let (unwinds, results) = (e.integer(Type::I1, 0), e.value("llvm.mlir.none", &[], token()));
                e.value("llvm.intr.coro.end", &[operands[0], unwinds, results], Type::I1);
                Ok(None)
            }
            "coro.save" => Ok(Some(e.value("llvm.intr.coro.save", &operands, token()))),
            "coro.suspend" => suspend(e, op).map(|()| None),
            _ => Err(e
                .op(op)
                .error("must be lowered to the async runtime first")
                .with_help("run --async-func-to-async-runtime and --async-to-async-runtime")),
        }
    }

    fn create(&mut self, op: OpId, function: &'static str, arguments: &[ValueId]) -> Result<Option<ValueId>> {
        self.call(function, arguments, Some(self.e.result_type(op)))
    }

    /// Calls `mlirAsyncRuntime…`, which is declared if the module has not done so.
    fn call(&mut self, function: &'static str, arguments: &[ValueId], result: Option<Type>) -> Result<Option<ValueId>> {
        let e = &mut self.e;
        let name = *self.names.entry(function).or_insert_with(|| Name::new(format!("mlirAsyncRuntime{function}")));
        let callee = match e.lookup(name)? {
            Some(callee) => callee,
            None => {
                let inputs: Vec<Type> = arguments.iter().map(|&it| e.ty(it)).collect();
                let ty = without_async(Type::function(&inputs, result.as_slice()));
                let (callee, _) = e.add_symbol(|e| func::FuncOp::build(e, name, ty))?;
                e.module.set_attribute(callee, "sym_visibility", Some(Attribute::string("private")));
                callee
            }
        };
        let call = match e.op(callee).is::<llvm::FuncOp>() {
            true => e.llvm_call(Some(name), arguments, result),
            false => func::CallOp::build(e, result.as_slice(), name, arguments),
        };
        Ok(result.map(|_| e.result(call)))
    }

    /// The address of the function through which the runtime resumes a coroutine.
    fn resume_function(&mut self) -> Result<ValueId> {
        let (e, pointer) = (&mut self.e, self.pointer);
        let mut name = *self.names.entry("__resume").or_insert_with(|| Name::new("__resume"));
        let is_ours = |e: &Emitter<'_>, function: OpId| e.op(function).walk().any(|op| op.is::<llvm::CoroResumeOp>());
        if !e.lookup(name)?.is_some_and(|function| is_ours(e, function)) {
            let (ty, point) = (function_type(&[pointer], None, false)?, e.point);
            let function;
            (function, name) = e.add_symbol(|e| llvm::FuncOp::build(e, name, ty))?;
            self.names.insert("__resume", name);
            e.module.set_attribute(function, "sym_visibility", Some(Attribute::string("private")));
            let entry = e.append_block(e.op(function).region(0).id(), &[pointer]);
            e.enter(entry);
            e.emit("llvm.intr.coro.resume", &e.arguments(entry), &[]);
            llvm::ReturnOp::build(e, None);
            e.point = point;
        }
        Ok(e.address_of(name, pointer))
    }
}

/// What the storage of an `!async.value` holds.
fn stored_type(e: &Emitter<'_>, op: OpId, value: Type) -> Result<Type> {
    let ty = value.downcast::<async_::ValueType>().expect("only values have storage").value_type();
    e.try_convert(without_async(ty))
        .ok_or_else(|| e.op(op).error(format!("cannot be lowered to the llvm dialect, which has no type for '{ty}'")))
}

fn suspend(e: &mut Emitter<'_>, op: OpId) -> Result {
    let [suspended, resumed, destroyed]: [BlockId; 3] = [0, 1, 2].map(|index| e.op(op).successor(index).id());
    let is_final = e.integer(Type::I1, 0);
    let outcome = e.value("llvm.intr.coro.suspend", &[e.operand(op, 0), is_final], Type::I8);
    let outcome = e.value("llvm.sext", &[outcome], Type::I32);
    let cases = [0, 1].map(|case| Attribute::integer(Type::I32, case));
    let cases = Attribute::dense(e.module.context(), Type::vector(&[2], Type::I32)?, &cases)?;
    let switch = llvm::SwitchOp::build(e, outcome, &[], &[&[], &[]], suspended, &[resumed, destroyed]);
    e.module.set_attribute(switch, "case_values", Some(cases));
    Ok(())
}
