//! Building, reading and changing ops.

use mlirs::prelude::*;
use mlirs_codegen_tests::awkward::{EndOp, HolderOp, LowerCase, Option_};
use mlirs_codegen_tests::costs::Cost;
use mlirs_codegen_tests::demo::*;

use crate::context;

/// A module of three values and what `build` adds. It verifies, and its text reads back.
fn built(build: impl FnOnce(&mut Builder, [ValueId; 3]) -> OpId) -> (Module, OpId) {
    let mut module = Module::new(&context(), Location::UNKNOWN);
    let end = InsertionPoint::End(module.body().id());
    let b = &mut Builder::new(&mut module, end);
    let values = [Type::I32; 3].map(|ty| SourceOp::build(b, ty)).map(|op| b.result(op));
    let op = build(b, values);
    module.verify().unwrap();
    assert_eq!(Module::parse(&context(), &module.to_string()).unwrap().to_string(), module.to_string());
    (module, op)
}

#[test]
fn result_types_come_from_traits_or_from_a_hook() {
    let (module, op) = built(|b, [x, y, _]| {
        let sum = AddOp::build(b, x, y);
        PackOp::build(b, &[b.result(sum), x])
    });
    assert_eq!(module.op(op).downcast::<PackOp>().unwrap().tuple().ty(), Type::tuple(&[Type::I32; 2]));
    assert!(!module.op(op).is::<AddOp>());
    assert_eq!(module.walk().of::<AddOp>().next().unwrap().to_string().trim_end(), "%3 = demo.add %0 plus %1 : i32");
}

#[test]
fn setters_keep_the_sizes_of_groups_right() {
    let (mut module, op) = built(|b, [x, y, z]| {
        GroupsOp::build(b, &[Type::F32; 2], None, Type::I1, None, &[x, y], z, &[&[x], &[], &[y, z]])
    });
    let [x, y, z] = module.walk().of::<SourceOp>().map(|op| op.value().id()).collect::<Vec<_>>()[..] else { panic!() };
    let parts = |module: &Module| {
        let op: GroupsOp = module.op(op).downcast().unwrap();
        assert_eq!((op.outputs().len(), op.token(), op.status().ty()), (2, None, Type::I1));
        (op.maybe().map(Value::id), op.many().ids(), op.one().id(), op.lists().into_iter().map(Values::ids).collect())
    };
    assert_eq!(parts(&module), (None, vec![x, y], z, vec![vec![x], vec![], vec![y, z]]));
    GroupsOp::set_maybe(&mut module, op, Some(y));
    GroupsOp::set_many(&mut module, op, &[]);
    GroupsOp::set_one(&mut module, op, x);
    GroupsOp::set_lists(&mut module, op, &[&[z, z]]);
    assert_eq!(parts(&module), (Some(y), vec![], x, vec![vec![z, z]]));
    module.verify().unwrap();
}

fn settings(b: &mut Builder, _: [ValueId; 3]) -> OpId {
    let (tag, items) = (TagAttr::get("t", false, None, None), [Attribute::UNIT]);
    SettingsOp::build(
        b,
        -3,
        -1,
        true,
        "text",
        "f",
        Type::F32,
        &[1],
        &[2, 3],
        &items,
        Color::DarkGreen,
        Side::Right,
        tag,
        9,
    )
}

#[test]
fn each_kind_of_property_reads_as_it_was_given() {
    let (module, op) = built(settings);
    let op: SettingsOp = module.op(op).downcast().unwrap();
    assert_eq!((op.small(), op.large(), op.bit(), op.native()), (-3, -1, true, 9));
    assert_eq!((op.label().as_str(), op.target().as_str(), op.type_()), ("text", "f", Type::F32));
    assert!(op.narrow().integers().eq([1]) && op.wide().integers().eq([2, 3]) && op.items() == [Attribute::UNIT]);
    assert_eq!((op.color(), op.side(), op.tag().text().as_str()), (Color::DarkGreen, Side::Right, "t"));
    assert_eq!((op.flag(), op.native_flag(), op.limit()), (false, false, None));
    assert_eq!((op.enabled(), op.access(), op.access_attr()), (true, Access::READ, None));
    assert_eq!(op.target_attr(), Some(Attribute::symbol_ref("f")));
}

#[test]
fn optional_properties_are_set_and_cleared() {
    let (mut module, op) = built(settings);
    for (flag, limit, access) in [(true, Some(4), Some(Access::EXECUTE)), (false, None, None)] {
        SettingsOp::set_flag(&mut module, op, flag);
        SettingsOp::set_native_flag(&mut module, op, flag);
        SettingsOp::set_enabled(&mut module, op, flag);
        SettingsOp::set_limit(&mut module, op, limit);
        SettingsOp::set_access(&mut module, op, access);
        module.verify().unwrap();
        let op: SettingsOp = module.op(op).downcast().unwrap();
        assert_eq!([op.flag(), op.flag_attr().is_some(), op.native_flag(), op.enabled()], [flag; 4]);
        assert_eq!((op.limit(), op.access()), (limit, access.unwrap_or(Access::READ)));
    }
}

#[test]
fn regions_and_successors_may_be_variadic() {
    let (mut module, scope) = built(|b, _| {
        let scope = ScopeOp::build(b, 2);
        let main = b.module().op(scope).region(0).id();
        let blocks = [(); 3].map(|()| b.enter_new_block(main, &[]));
        for block in blocks {
            b.set_insertion_point(InsertionPoint::End(block));
            JumpOp::build(b, blocks[1], &[blocks[2], blocks[1]]);
        }
        scope
    });
    let view: ScopeOp = module.op(scope).downcast().unwrap();
    let blocks: Vec<_> = view.main().blocks().map(Block::id).collect();
    let jump = module.walk().of::<JumpOp>().next().unwrap();
    assert_eq!((view.others().len(), jump.fallback().id()), (2, blocks[1]));
    assert!(jump.cases().map(Block::id).eq([blocks[2], blocks[1]]));
    module.erase_blocks(&blocks);
    assert_eq!(module.verify().unwrap_err().message(), "'demo.scope' op has no main block");
}

#[test]
fn an_interface_can_be_given_to_an_op_of_another_crate() {
    struct Free<'a>(Op<'a>);
    impl<'a> AsOp<'a> for Free<'a> {
        fn as_op(&self) -> Op<'a> {
            self.0
        }
    }
    impl<'a> Cost<'a> for Free<'a> {
        fn cycles(&self, _: u32) -> u64 {
            0
        }
        fn collect_inputs(&self, _: &mut Vec<Value<'a>>) {}
    }
    let (module, _) = built(|b, [x, y, _]| AddOp::build(b, x, y));
    assert!(module.root().name().attach::<dyn Cost>(|op| Box::new(Free(op))));
    let mut inputs = Vec::new();
    let costs = module.walk_interface::<dyn Cost>().inspect(|op| op.collect_inputs(&mut inputs)).map(|op| op.cycles(4));
    assert_eq!((costs.collect::<Vec<_>>(), inputs.len()), (vec![0, 8], 2));
}

#[test]
fn names_that_clash_stay_apart_and_a_dialect_without_hooks_prints_generic_ops() {
    let (module, op) = built(|b, [x, y, z]| LowerCase::build(b, Type::I1, Type::I8, x, y, z, x, y, z, Option_::_2d));
    let op: LowerCase = module.op(op).downcast().unwrap();
    assert!([op.in_(), op.op_(), op.builder(), op.foo_bar(), op.foo_bar_()].into_iter().eq(op.operands().take(5)));
    assert_eq!((op.value(), op.value_attr(), op.self_().ty()), (Option_::_2d, None, Type::I1));
    assert!(op.to_string().contains("\"awkward.clash\"("));
}

#[test]
fn an_op_inside_one_that_lacks_its_syntax_keeps_its_prefix() {
    let (module, _) = built(|b, _| {
        let holder = HolderOp::build(b);
        b.enter_new_block(b.module().op(holder).region(0).id(), &[]);
        EndOp::build(b)
    });
    assert!(module.to_string().contains("  awkward.end\n"));
}

#[test]
#[should_panic(expected = "a setter of 'demo.add' was given a 'demo.pack'")]
fn a_setter_refuses_another_kind_of_op() {
    built(|b, [x, ..]| {
        let pack = PackOp::build(b, &[x]);
        AddOp::set_lhs(b, pack, x);
        pack
    });
}

#[test]
#[should_panic(expected = "'demo.settings' has not been verified: it lacks its 'small'")]
fn an_accessor_of_an_invalid_op_says_what_is_wrong() {
    let (mut module, op) = built(settings);
    module.set_attribute(op, "small", None);
    module.op(op).downcast::<SettingsOp>().unwrap().small();
}

#[test]
fn renaming_a_symbol_reaches_into_a_dialect_attribute() {
    let text = |name| {
        format!("module @{name} {{}}\nmodule attributes {{demo.a = #demo.tag<text = \"\", extra = @{name}>}} {{}}")
    };
    let mut module = Module::parse(&context(), &text("old")).unwrap();
    module.rename_symbol(module.body().first_op().unwrap().id(), "new").unwrap();
    assert_eq!(module.to_string(), Module::parse(&context(), &text("new")).unwrap().to_string());
}

#[test]
fn hooks_can_be_attached_to_a_dialect_that_is_loaded_at_run_time() {
    let loaded = mlirs::DialectLoader::new().file("td/Hooked.td").load(Context::builder()).unwrap();
    let second = loaded.dialects()[0].op("second").unwrap();
    assert!(second.attach_verifier(|op| Err(op.error("is refused"))));
    let error = Module::parse(&loaded.into_builder().build(), "\"hooked.second\"() : () -> i1").unwrap_err();
    assert_eq!(error.message(), "'hooked.second' op is refused");
}
