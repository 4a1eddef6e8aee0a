//! A wrong id or edit gives a clear panic, never another entity's data.

use mlirs_ir::*;

use crate::{add_holder, add_module, empty_module, state};

fn module_with_value() -> (Module, OpId, ValueId) {
    let mut module = empty_module();
    let op = module.create_op(InsertionPoint::End(module.body().id()), &state("test.op", &[], 1));
    let value = module.op(op).result(0).id();
    (module, op, value)
}

#[test]
#[should_panic(expected = "has been erased")]
fn an_erased_op_is_not_mistaken_for_a_newer_one() {
    let (mut module, op, _) = module_with_value();
    module.erase_op(op);
    module.create_op(InsertionPoint::End(module.body().id()), &state("test.new", &[], 1));
    module.op(op);
}

#[test]
fn ids_do_not_outlive_their_isolated_op_when_its_storage_is_used_again() {
    let mut module = empty_module();
    let body = module.body().id();
    let mut stale = Vec::new();
    for _ in 0..50 {
        let (holder, block) = add_module(&mut module, body, "m");
        let op = module.create_op(InsertionPoint::End(block), &state("test.op", &[], 1));
        for &(block, op, value) in &stale {
            assert!(
                module.get_block(block).is_none() && module.get_op(op).is_none() && module.get_value(value).is_none()
            );
        }
        stale.push((block, op, module.op(op).result(0).id()));
        module.erase_op(holder);
    }
}

#[test]
#[should_panic(expected = "belongs to another module")]
fn an_id_of_another_module_is_refused() {
    let ((module, ..), (_other, _, value)) = (module_with_value(), module_with_value());
    module.value(value);
}

#[test]
#[should_panic(expected = "'test.op' cannot be erased while 'test.use' uses its result")]
fn a_used_op_cannot_be_erased() {
    let (mut module, op, value) = module_with_value();
    module.create_op(InsertionPoint::After(op), &state("test.use", &[value], 0));
    module.erase_op(op);
}

#[test]
#[should_panic(expected = "isolated from above")]
fn a_value_cannot_be_used_inside_an_isolated_op() {
    let (mut module, _, value) = module_with_value();
    let body = module.body().id();
    let (_, inner) = add_module(&mut module, body, "inner");
    module.create_op(InsertionPoint::End(inner), &state("test.use", &[value], 0));
}

#[test]
#[should_panic(expected = "cannot be moved into itself")]
fn an_op_cannot_be_moved_into_itself() {
    let mut module = empty_module();
    let body = module.body().id();
    let (holder, region) = add_holder(&mut module, body);
    let block = module.append_block(region, &[]);
    module.move_op(holder, InsertionPoint::End(block));
}

#[test]
fn a_panic_points_at_the_caller() {
    thread_local!(static FILE: std::cell::RefCell<String> = const { std::cell::RefCell::new(String::new()) });
    let earlier = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        FILE.set(panic.location().unwrap().file().into());
        earlier(panic);
    }));
    let misuses: [fn(&mut Module, OpId, ValueId); 10] = [
        |module, op, _| _ = module.op(op),
        |module, _, value| _ = module.value(value),
        |module, _, _| _ = module.block(empty_module().body().id()),
        |module, _, _| _ = module.region(empty_module().root().region(0).id()),
        |module, _, _| _ = module.root().operand(0),
        |module, _, _| _ = module.root().result(0),
        |module, _, _| _ = module.root().region(1),
        |module, op, _| module.set_location(op, Location::UNKNOWN),
        |module, op, _| _ = module.create_op(InsertionPoint::After(op), &state("test.op", &[], 0)),
        |module, _, value| {
            _ = module.create_op(InsertionPoint::End(module.body().id()), &state("test.op", &[value], 0))
        },
    ];
    for (index, misuse) in misuses.into_iter().enumerate() {
        let (mut module, op, value) = module_with_value();
        module.erase_op(op);
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| misuse(&mut module, op, value))).unwrap_err();
        assert_eq!(FILE.take(), file!(), "misuse {index}");
    }
}
