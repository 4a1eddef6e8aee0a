//! The models of the `func` ops, and what a caller knows of its callee.

use hashbrown::HashMap;
pub(crate) use mlirs::support::rewrite::signature;
use mlirs::{Attribute, Dictionary, InsertionPoint, Module, TypeKind};

use super::super::buffers::{buffer_type, cast, fully_dynamic_type};
use super::super::func::{CallOp, FuncOp, ReturnOp};
use super::super::one_shot::{LayoutChoice, owner};
use super::super::{ACCESS, AttachBufferizable, BUFFER_LAYOUT, WRITABLE, memref};
use super::*;
use mlirs::support::rewrite::{defined_by, remake};

pub(crate) fn attach(_: mlirs::Dialect) {
    FuncOp::op_name().attach_bufferizable(&Function);
    CallOp::op_name().attach_bufferizable(&Call);
    // The function gives it buffers.
    ReturnOp::op_name().attach_bufferizable(&Plain { uses: only_reads, ty: fresh_type, rewrite: |_, _| Ok(()) });
}

pub(crate) fn set_signature(module: &mut Module, function: OpId, inputs: &[Type], results: &[Type]) {
    module.set_attribute(function, "function_type", Some(Type::function(inputs, results).into()));
}

pub(crate) fn returns(function: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    function.region(0).blocks().filter_map(|block| block.last_op()).filter(|op| op.is::<ReturnOp>())
}

/// The dictionaries in `list`, which is `arg_attrs` or `res_attrs`, for `count` values.
pub(crate) fn dictionaries(function: Op<'_>, list: &str, count: usize) -> Vec<Dictionary> {
    (0..count).map(|index| dictionary(function, list, index)).collect()
}

fn dictionary(function: Op<'_>, list: &str, index: usize) -> Dictionary {
    let entry = function.attribute(list).and_then(Attribute::as_array).and_then(|all| all.get(index).copied());
    entry.and_then(|entry| Dictionary::try_from(entry).ok()).unwrap_or_else(|| Dictionary::new(&[]))
}

pub(crate) fn set_dictionaries(module: &mut Module, function: OpId, list: &str, all: &[Dictionary]) {
    let entries: Vec<Attribute> = all.iter().map(|&dictionary| dictionary.into()).collect();
    module.set_attribute(function, list, all.iter().any(|it| !it.is_empty()).then(|| Attribute::array(&entries)));
}

fn argument_attribute(function: Op<'_>, index: usize, name: &str) -> Option<Attribute> {
    dictionary(function, "arg_attrs", index).get(name)
}

#[derive(Default)]
struct ArgumentSummary {
    reads: bool,
    writes: bool,
    /// The results that may share its buffer.
    aliases: Vec<usize>,
}

#[derive(Clone, Default)]
struct ResultSummary {
    /// The argument whose buffer it surely is.
    equivalent: Option<usize>,
    /// Whether it may be a constant, or share a new buffer with another result.
    is_read_only: bool,
}

/// What a function does with the buffers of its arguments.
pub(crate) struct Summary {
    arguments: Vec<ArgumentSummary>,
    results: Vec<ResultSummary>,
}

impl Summary {
    pub(crate) fn of(function: Op<'_>, analysis: &Analysis<'_>) -> Self {
        let (inputs, outputs) = signature(function);
        let parameters = function.region(0).arguments();
        let access = |index: usize| {
            let stated = argument_attribute(function, index, ACCESS).and_then(Attribute::as_name);
            let (reads, writes) = match (stated, parameters.get(index)) {
                (Some(stated), _) => (stated.as_str().contains("read"), stated.as_str().contains("write")),
                (None, Some(parameter)) => (analysis.is_read(parameter), analysis.is_written(parameter)),
                (None, None) => (true, true),
            };
            let unknown = (0..outputs.len()).filter(|&at| function.region(0).is_empty() && outputs[at].is_tensor());
            ArgumentSummary { reads, writes, aliases: unknown.collect() }
        };
        let mut arguments: Vec<ArgumentSummary> = (0..inputs.len()).map(access).collect();
        let mut results = vec![ResultSummary::default(); outputs.len()];
        let mut by_set: HashMap<usize, Vec<usize>> = HashMap::new();
        for parameter in parameters {
            if let Some(set) = analysis.alias_set(parameter) {
                by_set.entry(set).or_default().push(parameter.index());
            }
        }
        for (count, end) in returns(function).enumerate() {
            let mut first_in_set = HashMap::new();
            for (index, value) in end.operands().enumerate() {
                let Some(set) = analysis.alias_set(value) else { continue };
                let sharers = by_set.get(&set).map_or(&[][..], Vec::as_slice);
                for &sharer in sharers {
                    arguments[sharer].aliases.push(index);
                }
                let is_equivalent =
                    |at: &usize| parameters.get(*at).is_some_and(|it| analysis.are_equivalent(it, value));
                let equivalent = sharers.iter().copied().find(is_equivalent);
                results[index].equivalent =
                    equivalent.filter(|_| count == 0 || results[index].equivalent == equivalent);
                results[index].is_read_only |= analysis.is_read_only(value) && equivalent.is_none();
                let first = *first_in_set.entry(set).or_insert(index);
                if first != index && sharers.is_empty() {
                    results[first].is_read_only = true;
                    results[index].is_read_only = true;
                }
            }
        }
        for argument in &mut arguments {
            argument.aliases.sort_unstable();
            argument.aliases.dedup();
        }
        Self { arguments, results }
    }

    /// Writes it on the function, for `test-analysis-only`.
    pub(crate) fn annotate(&self, module: &mut Module, id: OpId) {
        let function = module.op(id);
        let (inputs, _) = signature(function);
        let mut all = dictionaries(function, "arg_attrs", inputs.len());
        let ends: Vec<OpId> = returns(function).map(OpId::from).collect();
        for (at, argument) in self.arguments.iter().enumerate().filter(|&(at, _)| inputs[at].is_tensor()) {
            let access =
                ["none", "read", "write", "read-write"][usize::from(argument.reads) + 2 * usize::from(argument.writes)];
            all[at] = all[at].with(ACCESS, Some(Attribute::string(access)));
        }
        set_dictionaries(module, id, "arg_attrs", &all);
        if let Some(&end) = ends.first().filter(|_| self.results.iter().any(|result| result.equivalent.is_some())) {
            let number =
                |result: &ResultSummary| Attribute::integer(Type::I64, result.equivalent.map_or(-1, |at| at as i64));
            let numbers: Vec<Attribute> = self.results.iter().map(number).collect();
            module.set_attribute(end, "__equivalent_func_args__", Some(Attribute::array(&numbers)));
        }
    }
}

/// The type that a result of `function`, or the argument at a position, has once it is a buffer.
fn boundary_type(function: Op<'_>, ty: Type, argument: Option<usize>, types: &BufferTypes<'_>) -> Result<Type> {
    if !ty.is_tensor() {
        return Ok(ty);
    }
    let space = types.default_memory_space(ty, None)?;
    match argument.and_then(|index| argument_attribute(function, index, BUFFER_LAYOUT)) {
        Some(layout) => buffer_type(ty, Some(layout), space).map_err(|why| function.error(why.message())),
        None if types.program.options.function_boundary_type_conversion == LayoutChoice::Identity => {
            buffer_type(ty, None, space)
        }
        None => fully_dynamic_type(ty, space),
    }
}

fn buffer_signature(function: Op<'_>, types: &BufferTypes<'_>) -> Result<(Vec<Type>, Vec<Type>)> {
    let (inputs, results) = signature(function);
    let inputs = inputs.iter().enumerate().map(|(at, &ty)| boundary_type(function, ty, Some(at), types));
    let results = results.iter().map(|&ty| boundary_type(function, ty, None, types));
    Ok((inputs.collect::<Result<_>>()?, results.collect::<Result<_>>()?))
}

struct Function;

impl Bufferizable for Function {
    fn operand_use(&self, op: Op<'_>, _: usize, _: &Analysis<'_>) -> OperandUse {
        OperandUse::unknown(op)
    }

    fn is_writable(&self, value: Value<'_>, _: &Analysis<'_>) -> bool {
        let function = value.block().filter(|block| block.is_entry()).and_then(|block| block.parent());
        function.and_then(|it| argument_attribute(it, value.index(), WRITABLE)?.as_bool()).unwrap_or(true)
    }

    fn buffer_type(&self, value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
        match owner(value).filter(|_| value.block().is_some_and(|block| block.is_entry())) {
            Some(function) => boundary_type(function, value.ty(), Some(value.index()), types),
            None => branch_target_type(value, types),
        }
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, function: OpId) -> Result {
        let (inputs, results) = buffer_signature(b.op(function), &b.types)?;
        b.retype_all(function)?;
        for end in returns(b.op(function)).map(OpId::from).collect::<Vec<_>>() {
            b.set_insertion_point(InsertionPoint::Before(end));
            for (position, value) in b.op(end).operands().ids().into_iter().enumerate() {
                if b.value(value).ty().is_tensor() {
                    let buffer = b.build_to_buffer(results[position], value);
                    b.set_operand(end, position, buffer);
                }
            }
        }
        set_signature(b.module_mut(), function, &inputs, &results);
        Ok(())
    }
}

/// Drops the attributes that have done their work. If it `infers`, each result takes the type that it had before a cast.
pub(crate) fn finish(module: &mut Module, id: OpId, infers: bool) {
    let function = module.op(id);
    let (inputs, results) = signature(function);
    let ends: Vec<OpId> = returns(function).map(OpId::from).collect();
    if inputs.iter().any(|ty| ty.is_tensor()) {
        return;
    }
    if function.attribute("arg_attrs").is_some() && !function.region(0).is_empty() {
        let all = dictionaries(function, "arg_attrs", inputs.len()).into_iter();
        let kept: Vec<Dictionary> = all.map(|it| it.with(BUFFER_LAYOUT, None).with(WRITABLE, None)).collect();
        set_dictionaries(module, id, "arg_attrs", &kept);
    }
    if !infers || ends.is_empty() {
        return;
    }
    let mut results = results.to_vec();
    for (position, result) in results.iter_mut().enumerate() {
        let uncast = |&end: &OpId| {
            let value = module.op(end).operand(position);
            let source = defined_by::<memref::CastOp>(value).map_or(value, |cast| cast.source());

            (source.id(), source.ty())
        };
        let sources: Vec<(ValueId, Type)> = ends.iter().map(uncast).collect();
        if sources.iter().all(|source| source.1 == sources[0].1) {
            *result = sources[0].1;
            ends.iter().zip(sources).for_each(|(&end, source)| module.set_operand(end, position, source.0));
        }
    }
    set_signature(module, id, inputs, &results);
}

struct Call;

fn summary<'a>(call: Op<'_>, analysis: &Analysis<'a>) -> Option<&'a Summary> {
    analysis.program.summaries.get(analysis.program.callees.get(&call.id())?)
}

fn callee<'a>(call: Op<'a>, types: &BufferTypes<'_>) -> Result<Op<'a>> {
    let id = types.program.callees.get(&call.id()).ok_or_else(|| call.error("does not call a known function"))?;
    Ok(call.module().op(*id))
}

impl Bufferizable for Call {
    fn operand_use(&self, op: Op<'_>, operand: usize, analysis: &Analysis<'_>) -> OperandUse {
        let Some(summary) = summary(op, analysis) else { return OperandUse::unknown(op) };
        let argument = &summary.arguments[operand];
        argument.aliases.iter().fold(OperandUse::new(argument.reads, argument.writes), |found, &result| {
            let is_same = argument.aliases.len() == 1 && summary.results[result].equivalent == Some(operand);
            found.aliased_by(op.result(result), if is_same { Aliasing::Equivalent } else { Aliasing::Unknown })
        })
    }

    fn is_writable(&self, value: Value<'_>, analysis: &Analysis<'_>) -> bool {
        let known = value.defining_op().and_then(|call| summary(call, analysis));
        known.is_none_or(|summary| !summary.results[value.index()].is_read_only)
    }

    fn buffer_type(&self, value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
        let Some(call) = value.defining_op() else { return types.unknown(value) };
        let function = callee(call, types)?;
        let ty = boundary_type(function, signature(function).1[value.index()], None, types)?;
        // A result's type may have been inferred from before a cast.
        match *ty.kind() {
            _ if ty.shape() == value.ty().shape() => Ok(ty),
            TypeKind::MemRef { layout, .. } => buffer_type(value.ty(), layout, ty.memory_space()),
            _ => fully_dynamic_type(value.ty(), ty.memory_space()),
        }
    }

    fn bufferize(&self, b: &mut Bufferizer<'_>, op: OpId) -> Result {
        let (inputs, results) = buffer_signature(callee(b.op(op), &b.types)?, &b.types)?;
        let arguments = b.op(op).operands().ids().into_iter().zip(inputs);
        let operands = arguments.map(|(value, ty)| b.buffer_as(value, ty)).collect::<Result<Vec<_>>>()?;
        let new = remake(b, op, &operands, &results);
        let mut results = b.op(new).results().ids();
        for (at, result) in results.iter_mut().enumerate() {
            let ty = b.buffer_type(b.op(op).result(at).id())?;
            *result = cast(b, ty, *result);
        }
        b.replace(op, &results)
    }
}
