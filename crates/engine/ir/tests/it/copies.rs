//! Cloned modules, ops that go from one module to another, and detached ops.

use mlirs_ir::*;

use crate::{add_holder, add_module, empty_module, state};

fn names(module: &Module) -> Vec<&str> {
    module.walk().skip(1).map(|op| op.name().as_str()).collect()
}

#[test]
fn a_clone_is_independent_and_has_its_own_ids() {
    let mut module = empty_module();
    let body = module.body().id();
    let (holder, inner) = add_module(&mut module, body, "inner");
    let op = module.create_op(InsertionPoint::End(inner), &state("test.op", &[], 1));

    let mut clone = module.clone();
    assert!(clone.get_op(op).is_none() && clone.get_op(holder).is_none());
    module.erase_op(holder);
    clone.create_op(InsertionPoint::End(clone.body().id()), &state("test.new", &[], 0));
    assert_eq!(names(&clone), ["builtin.module", "test.op", "test.new"]);
    assert!(names(&module).is_empty());
}

#[test]
fn an_imported_op_uses_the_mapped_values() {
    let mut from = empty_module();
    let mut to = Module::new(from.context(), Location::UNKNOWN);
    let [old, new] = [&mut from, &mut to].map(|module| {
        let op = module.create_op(InsertionPoint::End(module.body().id()), &state("test.source", &[], 1));
        module.op(op).result(0).id()
    });
    let body = from.body().id();
    let (holder, region) = add_holder(&mut from, body);
    let block = from.append_block(region, &[(Type::I32, Location::UNKNOWN)]);
    let argument = from.block(block).argument(0).id();
    from.create_op(InsertionPoint::End(block), &state("test.use", &[old, argument], 0));

    let mut mapping = Mapping::new();
    mapping.map_value(old, new);
    to.import_op(from.op(holder), InsertionPoint::End(to.body().id()), &mut mapping);
    drop(from);
    assert_eq!(names(&to), ["test.source", "test.holder", "test.use"]);
    assert_eq!(to.walk().last().unwrap().operands().ids(), [new, mapping.value(argument).unwrap()]);
}

#[test]
#[should_panic(expected = "same context")]
fn an_op_does_not_leave_its_context() {
    let (from, mut to) = (empty_module(), empty_module());
    to.import_op(from.root(), InsertionPoint::End(to.body().id()), &mut Mapping::new());
}

#[test]
fn a_detached_op_keeps_its_id_when_it_is_inserted() {
    let mut module = empty_module();
    let body = module.body().id();
    let source = module.create_detached_op(body, &state("test.source", &[], 1));
    let value = module.op(source).result(0).id();
    let user = module.create_op(InsertionPoint::End(body), &state("test.use", &[value], 0));
    assert!(module.verify().unwrap_err().message().contains("'test.source', which is in no region"));

    assert_eq!(module.move_op(source, InsertionPoint::Before(user)), source);
    module.verify().unwrap();
    module.detach_op(user);
    assert_eq!(names(&module), ["test.source"]);

    let aside = module.create_detached_block(body);
    module.create_op(InsertionPoint::End(aside), &state("test.aside", &[value], 0));
    module.move_op(user, InsertionPoint::End(aside));
    module.merge_block(aside, InsertionPoint::After(source), &[]);
    assert_eq!(names(&module), ["test.source", "test.aside", "test.use"]);
}
