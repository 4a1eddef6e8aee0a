//! From the runtime's ops to calls of MLIR's async runtime and to LLVM's coroutine intrinsics.
//!
//! Values keep their async types until every op is replaced, since the types choose the functions. Then all are retyped
//! in place, which serves any op that only passes them on.

use crate::dialects::{async_, func, llvm};
use hashbrown::{HashMap, HashSet};
use mlirs_ir::{
    Attribute, Block, BlockId, Build, Module, Name, Op, OpId, OpName, Result, Type, ValueId, Values, parallel,
};

use crate::emitter::{Caches, Emitter};
use crate::runtime::function_type;
use crate::types::{pointer, without_async};

fn async_ops(root: Op<'_>) -> Vec<OpId> {
    root.walk().filter(|&op| super::is_async(op)).map(OpId::from).collect()
}

/// One op of each sort goes first, which declares every function that is needed. After that no op needs the module
/// around it, so functions are lowered side by side.
pub(crate) fn to_llvm(module: &mut Module, root: OpId) -> Result {
    let children: Vec<Op<'_>> = module.op(root).regions().flat_map(|region| region.ops()).collect();
    let threads = parallel::thread_count(module.context(), module.op_capacity());
    let surveys = parallel::map(threads, children, HashSet::new, survey);
    let (mut sorts, is_flat) = (HashSet::new(), surveys.iter().all(|&(_, is_flat)| is_flat));
    let samples = surveys.into_iter().flat_map(|(samples, _)| samples);
    let samples: Vec<OpId> = samples.filter(|&op| sorts.insert(sort_of(op))).map(OpId::from).collect();
    let mut known = Known { callees: HashMap::new(), needs_module: false, cases: None, caches: Caches::default() };
    lower_each(module, root, &samples, &mut known, is_flat)?;

    let is_function = |op: &Op<'_>| op.is::<func::FuncOp>() || op.is::<llvm::FuncOp>();
    let functions = module.op(root).regions().flat_map(|region| region.ops()).filter(is_function);
    let functions: Vec<OpId> = functions.filter(|_| is_flat && !known.needs_module).map(OpId::from).collect();
    let (callees, cases) = (&known.callees, known.cases);
    let start = || Known { callees: callees.clone(), cases, needs_module: false, caches: Caches::default() };
    let outcomes = mlirs_pass::map_isolated(module, &functions, start, |known, module, function| {
        module.make_room(function);
        lower_each(module, function, &async_ops(module.op(function)), known, is_flat)?;
        retype(module, function, &[]);
        module.shrink_to_fit(function);
        Ok(())
    });
    outcomes.into_iter().collect::<Result>()?;
    let ops: Vec<OpId> =
        walk_around(module.op(root), &functions).filter(|&op| super::is_async(op)).map(OpId::from).collect();
    lower_each(module, root, &ops, &mut known, is_flat).map(|()| retype(module, root, &functions))
}

/// The ops in `root`, without the content of `done`, which are in the order of the walk.
fn walk_around<'a>(root: Op<'a>, mut done: &[OpId]) -> impl Iterator<Item = Op<'a>> {
    let mut walk = root.walk();
    std::iter::from_fn(move || {
        let op = walk.next()?;
        if let Some(later) = done.strip_prefix(&[op.id()]) {
            done = later;
            walk.skip_content();
        }
        Some(op)
    })
}

/// Ops of one sort call the same functions.
type Sort = (OpName, Option<Type>);

fn sort_of(op: Op<'_>) -> Sort {
    let subject = op.operands().first().or(op.results().first()).map(|value| value.ty());
    (op.name(), subject.filter(|ty| !ty.is::<async_::ValueType>()))
}

/// The first op of each sort that is not `seen`, and whether there is no symbol table.
fn survey<'a>(seen: &mut HashSet<Sort>, child: Op<'a>) -> (Vec<Op<'a>>, bool) {
    let mut is_flat = true;
    let ops = child.walk().inspect(|op| is_flat &= !(op.has_regions() && op.is_symbol_table()));
    (ops.filter(|&op| super::is_async(op) && seen.insert(sort_of(op))).collect(), is_flat)
}

/// Unless the module `is_flat`, two ops may have different symbol tables.
fn lower_each(module: &mut Module, root: OpId, ops: &[OpId], known: &mut Known, is_flat: bool) -> Result {
    let mut lowering = Lowering { e: Emitter::new(module, root), pointer: pointer(), known };
    std::mem::swap(&mut lowering.e.caches, &mut lowering.known.caches);
    for &op in ops {
        if !is_flat {
            lowering.known.callees.clear();
        }
        lowering.e.start_at(op);
        let result = lowering.lower(op)?;
        lowering.e.module.replace_op(op, result.as_slice());
        lowering.e.made.clear();
    }
    std::mem::swap(&mut lowering.e.caches, &mut lowering.known.caches);
    Ok(())
}

fn retype(module: &mut Module, root: OpId, done: &[OpId]) {
    let (mut values, mut functions, mut known) = (Vec::new(), Vec::new(), HashMap::with_capacity(14));
    let mut changed = |ty: Type| Some(*known.entry(ty).or_insert_with(|| without_async(ty))).filter(|&new| new != ty);
    for op in walk_around(module.op(root), done) {
        let mut visit =
            |all: Values<'_>| values.extend(all.filter_map(|value| Some((value.id(), changed(value.ty())?))));
        visit(op.results());
        if op.has_regions() {
            op.regions().for_each(|region| region.blocks().map(Block::arguments).for_each(&mut visit));
            let ty = op.attribute("function_type").and_then(Attribute::as_type).and_then(&mut changed);
            functions.extend(ty.map(|ty| (op.id(), ty)));
        }
    }
    values.into_iter().for_each(|(value, ty)| module.set_type(value, ty));
    functions.into_iter().for_each(|(op, ty)| module.set_attribute(op, "function_type", Some(ty.into())));
}

/// A function that the module declares.
#[derive(Clone, Copy)]
struct Callee {
    name: Name,
    is_llvm: bool,
}

/// What is kept from one op to the next.
struct Known {
    /// The runtime's functions are under the end of their names.
    callees: HashMap<&'static str, Callee>,
    /// Whether the module declares a function of the C library in its own way, so that each call must look it up.
    needs_module: bool,
    /// What `llvm.intr.coro.suspend` gives for resuming and for destroying.
    cases: Option<Attribute>,
    caches: Caches,
}

struct Lowering<'m> {
    e: Emitter<'m>,
    pointer: Type,
    known: &'m mut Known,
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
                let count = self.call_library("mlirAsyncRuntimGetNumWorkerThreads", &[], Some(Type::I64))?;
                Ok(count.map(|count| self.e.cast(count, Type::INDEX)))
            }
            "coro.id" => {
                let (alignment, null) = (e.integer(Type::I32, 0), e.value("llvm.mlir.zero", &[], pointer));
                Ok(Some(e.value("llvm.intr.coro.id", &[alignment, null, null, null], token())))
            }
            "coro.begin" => {
                let [size, alignment] =
                    ["llvm.intr.coro.size", "llvm.intr.coro.align"].map(|it| e.value(it, &[], Type::I64));
                let size = e.round_up(size, alignment);
                let frame = self.call_library("aligned_alloc", &[alignment, size], Some(pointer))?;
                Ok(frame.map(|frame| self.e.value("llvm.intr.coro.begin", &[operands[0], frame], pointer)))
            }
            "coro.free" => {
                let frame = e.value("llvm.intr.coro.free", &operands, pointer);
                self.call_library("free", &[frame], None)
            }
            "coro.end" => {
                let (unwinds, results) = (e.integer(Type::I1, 0), e.value("llvm.mlir.none", &[], token()));
                e.value("llvm.intr.coro.end", &[operands[0], unwinds, results], Type::I1);
                Ok(None)
            }
            "coro.save" => Ok(Some(e.value("llvm.intr.coro.save", &operands, token()))),
            "coro.suspend" => suspend(e, op, &mut self.known.cases).map(|()| None),
            _ => Err(e
                .op(op)
                .error("must be lowered to the async runtime first")
                .with_help("run --async-func-to-async-runtime and --async-to-async-runtime")),
        }
    }

    fn create(&mut self, op: OpId, function: &'static str, arguments: &[ValueId]) -> Result<Option<ValueId>> {
        self.call(function, arguments, Some(self.e.result_type(op)))
    }

    fn call_known(&mut self, callee: Callee, arguments: &[ValueId], result: Option<Type>) -> Option<ValueId> {
        let call = match callee.is_llvm {
            true => self.e.llvm_call(Some(callee.name), arguments, result),
            false => func::CallOp::build(&mut self.e, result.as_slice(), callee.name, arguments),
        };
        result.map(|_| self.e.result(call))
    }

    /// Calls `mlirAsyncRuntime…`, which is declared if the module has not done so.
    fn call(&mut self, function: &'static str, arguments: &[ValueId], result: Option<Type>) -> Result<Option<ValueId>> {
        if let Some(&callee) = self.known.callees.get(function) {
            return Ok(self.call_known(callee, arguments, result));
        }
        let (e, name) = (&mut self.e, Name::new(format!("mlirAsyncRuntime{function}")));
        let declared = e.lookup(name)?;
        if declared.is_none() {
            let inputs: Vec<Type> = arguments.iter().map(|&it| e.ty(it)).collect();
            let ty = without_async(Type::function(&inputs, result.as_slice()));
            let (callee, _) = e.add_symbol(|e| func::FuncOp::build(e, name, ty))?;
            e.module.set_attribute(callee, "sym_visibility", Some(Attribute::string("private")));
        }
        let callee = Callee { name, is_llvm: declared.is_some_and(|op| e.op(op).is::<llvm::FuncOp>()) };
        self.known.callees.insert(function, callee);
        Ok(self.call_known(callee, arguments, result))
    }

    /// Calls a function by its whole name.
    fn call_library(
        &mut self,
        function: &'static str,
        arguments: &[ValueId],
        result: Option<Type>,
    ) -> Result<Option<ValueId>> {
        if let Some(&callee) = self.known.callees.get(function) {
            return Ok(self.call_known(callee, arguments, result));
        }
        let call = self.e.call(function, arguments, result)?;
        if self.e.op(call).is::<llvm::CallOp>() && self.e.op(call).attribute("callee").is_some() {
            self.known.callees.insert(function, Callee { name: Name::new(function), is_llvm: true });
        } else {
            self.known.needs_module = true;
        }
        Ok(result.map(|ty| self.e.cast(self.e.result(call), ty)))
    }

    /// The address of the function through which the runtime resumes a coroutine.
    fn resume_function(&mut self) -> Result<ValueId> {
        const RESUME: &str = "__resume";
        let (e, pointer) = (&mut self.e, self.pointer);
        if let Some(callee) = self.known.callees.get(RESUME) {
            return Ok(e.address_of(callee.name, pointer));
        }
        let mut name = Name::new(RESUME);
        let is_ours = |e: &Emitter<'_>, function: OpId| e.op(function).walk().any(|op| op.is::<llvm::CoroResumeOp>());
        if !e.lookup(name)?.is_some_and(|function| is_ours(e, function)) {
            let (ty, point) = (function_type(&[pointer], None, false)?, e.point);
            let function;
            (function, name) = e.add_symbol(|e| llvm::FuncOp::build(e, name, ty))?;
            e.module.set_attribute(function, "sym_visibility", Some(Attribute::string("private")));
            let entry = e.append_block(e.op(function).region(0).id(), &[pointer]);
            e.enter(entry);
            e.emit("llvm.intr.coro.resume", &e.arguments(entry), &[]);
            llvm::ReturnOp::build(e, None);
            e.point = point;
        }
        self.known.callees.insert(RESUME, Callee { name, is_llvm: true });
        Ok(e.address_of(name, pointer))
    }
}

/// What the storage of an `!async.value` holds.
fn stored_type(e: &Emitter<'_>, op: OpId, value: Type) -> Result<Type> {
    let ty = value.downcast::<async_::ValueType>().expect("only values have storage").value_type();
    e.try_convert(without_async(ty))
        .ok_or_else(|| e.op(op).error(format!("cannot be lowered to the llvm dialect, which has no type for '{ty}'")))
}

fn suspend(e: &mut Emitter<'_>, op: OpId, cases: &mut Option<Attribute>) -> Result {
    let [suspended, resumed, destroyed]: [BlockId; 3] = [0, 1, 2].map(|index| e.op(op).successor(index).id());
    let is_final = e.integer(Type::I1, 0);
    let outcome = e.value("llvm.intr.coro.suspend", &[e.operand(op, 0), is_final], Type::I8);
    let outcome = e.value("llvm.sext", &[outcome], Type::I32);
    if cases.is_none() {
        let numbers = [0, 1].map(|case| Attribute::integer(Type::I32, case));
        *cases = Some(Attribute::dense(e.module.context(), Type::vector(&[2], Type::I32)?, &numbers)?);
    }
    let switch = llvm::SwitchOp::build(e, outcome, &[], &[&[], &[]], suspended, &[resumed, destroyed]);
    e.module.set_attribute(switch, "case_values", *cases);
    Ok(())
}
