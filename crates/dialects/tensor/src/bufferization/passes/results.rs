//! `--drop-equivalent-buffer-results` and `--buffer-results-to-out-params`.

use hashbrown::HashMap;
use mlirs::pass::{PassContext, PassInfo, PassOptions, Rewriter};
use mlirs::{
    Attribute, Build, DYNAMIC, Dictionary, Module, Op, OpId, Result, SymbolTableCollection, Type, Value, ValueId,
    Visibility,
};

use super::super::buffers::{allocate, buffer_type, cast, fully_dynamic_type};
use super::super::canonicalize::MAX_CHAIN;
use super::super::func::{CallOp, ConstantOp, FuncOp};
use super::super::models::functions::{dictionaries, returns, set_dictionaries, set_signature, signature};
use super::super::{memref, shape_of};
use mlirs::support::rewrite::{defined_by, remake};
use mlirs::support::slices::kept;

/// The functions with a body that are directly in `root` and whose address is not taken, each with its calls.
fn functions_with_calls(root: Op<'_>, includes_public: bool) -> Vec<(OpId, Vec<OpId>)> {
    let mut symbols = SymbolTableCollection::new();
    let mut calls: HashMap<OpId, Option<Vec<OpId>>> = HashMap::new();
    for op in root.walk() {
        let is_call = op.is::<CallOp>();
        if !is_call && !op.is::<ConstantOp>() {
            continue;
        }
        let name = op.attribute(if is_call { "callee" } else { "value" });
        let Some(callee) = name.and_then(|name| symbols.lookup(op, name)) else { continue };
        match calls.entry(callee.id()).or_insert(Some(Vec::new())) {
            Some(known) if is_call => known.push(op.id()),
            entry => *entry = None,
        }
    }
    let functions = root.regions().flat_map(|region| region.ops()).filter(|op| op.is::<FuncOp>());
    functions
        .filter(|op| !op.region(0).is_empty() && (includes_public || op.visibility() != Visibility::Public))
        .filter_map(|op| Some((op.id(), calls.remove(&op.id()).unwrap_or(Some(Vec::new()))?)))
        .collect()
}

/// Takes the `dropped` results from a function's type and its returns.
fn drop_results(module: &mut Module, id: OpId, inputs: &[Type], dropped: &[bool]) {
    let function = module.op(id);
    let results = kept(signature(function).1, dropped);
    let attributes = kept(&dictionaries(function, "res_attrs", dropped.len()), dropped);
    for end in returns(function).map(OpId::from).collect::<Vec<_>>() {
        let operands = kept(&module.op(end).operands().ids(), dropped);
        module.set_operands(end, &operands);
    }
    set_signature(module, id, inputs, &results);
    set_dictionaries(module, id, "res_attrs", &attributes);
}

/// Replaces `call` with one on `operands`, which lacks the results for which there is a stand-in.
fn replace_call(rewriter: &mut Rewriter<'_>, call: OpId, operands: &[ValueId], stand_ins: &[Option<ValueId>]) {
    let types: Vec<Type> = rewriter.op(call).results().types().collect();
    let dropped: Vec<bool> = stand_ins.iter().map(Option::is_some).collect();
    let new = remake(rewriter, call, operands, &kept(&types, &dropped));
    rewriter.module_mut().set_attribute(new, "res_attrs", None);
    let mut results = rewriter.op(new).results().ids().into_iter();
    let values =
        stand_ins.iter().zip(types).filter_map(|(stand_in, ty)| Some((stand_in.or_else(|| results.next())?, ty)));
    let values: Vec<ValueId> = values.map(|(value, ty)| cast(rewriter, ty, value)).collect();
    rewriter.replace_op(call, &values);
}

/// The position of the function's argument that `value` is, but for casts.
fn as_parameter(value: Value<'_>) -> Option<usize> {
    let ty = value.ty();
    let sources = std::iter::successors(Some(value), |&it| Some(defined_by::<memref::CastOp>(it)?.source()));
    let value = sources.take(MAX_CHAIN).last()?;
    let fits = value.ty() == ty || memref::are_cast_compatible(value.ty(), ty);
    (fits && value.is_argument() && value.block()?.is_entry()).then_some(value.index())
}

pub(super) fn drop_equivalent(cx: &mut PassContext<'_>) -> Result {
    let (module, root) = cx.edit();
    for (id, calls) in functions_with_calls(module.op(root), false) {
        let function = module.op(id);
        let (inputs, results) = signature(function);
        let parameter = |position: usize| {
            let mut all = returns(function).map(|end| as_parameter(end.operand(position)));
            all.next()?.filter(|&first| all.all(|other| other == Some(first)))
        };
        let parameters: Vec<Option<usize>> = (0..results.len()).map(parameter).collect();
        let dropped: Vec<bool> = parameters.iter().map(Option::is_some).collect();
        if !dropped.contains(&true) {
            continue;
        }
        drop_results(module, id, inputs, &dropped);
        for call in calls {
            let operands = module.op(call).operands().ids();
            let stand_ins: Vec<Option<ValueId>> = parameters.iter().map(|at| at.map(|at| operands[at])).collect();
            replace_call(&mut Rewriter::before(module, call), call, &operands, &stand_ins);
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct OutParams {
    marks_results: bool,
    hoists_static: bool,
    includes_public: bool,
}

pub(super) fn out_params() -> PassInfo {
    let make = |options: &PassOptions<'_>| {
        let flag = |name| options.flag(name).map(Option::unwrap_or_default);
        let options = OutParams {
            marks_results: flag("add-result-attr")?,
            hoists_static: flag("hoist-static-allocs")?,
            includes_public: flag("modify-public-functions")?,
        };
        Ok(move |cx: &mut PassContext<'_>| {
            let (module, root) = cx.edit();
            for (function, calls) in functions_with_calls(module.op(root), options.includes_public) {
                give_out_params(module, function, options)?;
                calls.into_iter().try_for_each(|call| pass_out_params(&mut Rewriter::before(module, call), call))?;
            }
            Ok(())
        })
    };
    PassInfo::configurable(
        "buffer-results-to-out-params",
        "Make callers allocate the buffers that functions return",
        make,
    )
    .titled("BufferResultsToOutParamsPass")
    .on("builtin.module")
    .option("add-result-attr", "Mark each new argument with bufferize.result")
    .option("hoist-static-allocs", "Use the argument in place of a returned allocation of static shape")
    .option("modify-public-functions", "Change public functions too")
}

fn is_buffer(ty: Type) -> bool {
    ty.is_memref() && ty.shape().is_some()
}

fn give_out_params(module: &mut Module, id: OpId, options: OutParams) -> Result {
    let function = module.op(id);
    let location = function.location();
    let (inputs, results) = signature(function);
    let dropped: Vec<bool> = results.iter().map(|&ty| is_buffer(ty)).collect();
    let mut inputs = inputs.to_vec();
    let mut attributes: Vec<Dictionary> = dictionaries(function, "arg_attrs", inputs.len());
    let of_results = dictionaries(function, "res_attrs", results.len());
    let ends: Vec<OpId> = returns(function).map(OpId::from).collect();
    let Some(entry) = function.region(0).entry_block().map(|block| block.id()) else { return Ok(()) };
    for (position, &ty) in results.iter().enumerate().filter(|&(at, _)| dropped[at]) {
        if !memref::is_identity_layout(ty) && ty != fully_dynamic_type(ty, ty.memory_space())? {
            return Err(location.error("cannot create out param for result with unsupported layout"));
        }
        inputs.push(ty);
        let own = of_results[position];
        attributes.push(if options.marks_results { own.with("bufferize.result", Some(Attribute::UNIT)) } else { own });
        let parameter = module.add_argument(entry, ty, location);
        for &end in &ends {
            let value = module.op(end).operand(position);
            let hoists = options.hoists_static && ends.len() == 1 && !shape_of(ty).contains(&DYNAMIC);
            match defined_by::<memref::AllocOp>(value).filter(|_| hoists).map(|op| op.id()) {
                Some(allocation) => module.replace_op(allocation, &[parameter]),
                None => {
                    let value = value.id();
                    memref::CopyOp::build(&mut Rewriter::before(module, end), value, parameter);
                }
            }
        }
    }
    drop_results(module, id, &inputs, &dropped);
    set_dictionaries(module, id, "arg_attrs", &attributes);
    Ok(())
}

fn pass_out_params(rewriter: &mut Rewriter<'_>, call: OpId) -> Result {
    let mut operands = rewriter.op(call).operands().ids();
    let mut stand_ins = Vec::new();
    for ty in rewriter.op(call).results().types().collect::<Vec<_>>() {
        if !is_buffer(ty) {
            stand_ins.push(None);
            continue;
        }
        if shape_of(ty).contains(&DYNAMIC) {
            return Err(rewriter.location().error("cannot create out param for dynamically shaped result"));
        }
        let buffer = allocate(rewriter, buffer_type(ty, None, ty.memory_space())?, &[], 0);
        let buffer = cast(rewriter, ty, buffer);
        operands.push(buffer);
        stand_ins.push(Some(buffer));
    }
    replace_call(rewriter, call, &operands, &stand_ins);
    Ok(())
}
