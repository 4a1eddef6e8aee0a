//! `--tosa-to-mlprogram`: variables become globals.

use hashbrown::HashMap;
use mlirs::dialects::ml_program::{GlobalLoadOp, GlobalOp, GlobalStoreOp};
use mlirs::dialects::tensor;
use mlirs::dialects::tosa::{VariableOp, VariableReadOp, VariableWriteOp};
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Build, Module, Name, Op, OpId, Result, Type};

pub(crate) fn lower(module: &mut Module, root: OpId) -> Result {
    let key = |op: Op<'_>, name: Name| (op.nearest_symbol_table().map(Op::id), name);
    let variables = || module.op(root).walk().of::<VariableOp>();
    let types: HashMap<_, Type> =
        variables().filter_map(|op| Some((key(*op, op.sym_name()), op.tensor_type()?))).collect();
    let mut uses = Vec::new();
    for op in module.op(root).walk() {
        let read = op.downcast::<VariableReadOp>().map(VariableReadOp::name);
        let write = op.downcast::<VariableWriteOp>().map(VariableWriteOp::name);
        let Some(name) = read.or(write).or(op.downcast::<VariableOp>().map(VariableOp::sym_name)) else { continue };
        let ty = types.get(&key(op, name)).ok_or_else(|| op.error("cannot be lowered apart from its variable"))?;
        uses.push((op.id(), name, *ty));
    }
    for (id, name, ty) in uses {
        let op = module.op(id);
        let (location, initial) = (op.location(), op.downcast().map(VariableOp::initial_value));
        let (stored, loaded) = (op.operands().first().map(|value| value.id()), op.results().types().next());
        let rewriter = &mut Rewriter::before(module, id);
        rewriter.set_location(location);
        let mut results = Vec::new();
        if let Some(initial) = initial {
            let global = GlobalOp::build(rewriter, name, ty);
            GlobalOp::set_is_mutable(rewriter, global, true);
            GlobalOp::set_value(rewriter, global, initial);
            rewriter.module_mut().set_attribute(global, "sym_visibility", Some(Attribute::string("private")));
        } else if let Some(value) = stored {
            let value = tensor::cast(rewriter, ty, value);
            GlobalStoreOp::build(rewriter, Attribute::symbol_ref(name), value);
        } else if let Some(loaded) = loaded {
            let load = GlobalLoadOp::build(rewriter, ty, Attribute::symbol_ref(name));
            results.push(tensor::cast(rewriter, loaded, rewriter.result(load)));
        }
        rewriter.replace_op(id, &results);
    }
    Ok(())
}
