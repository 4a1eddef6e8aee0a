//! The functions that make ops: nested, with regions, and from a `.td`'s `builders`.

use mlirs::dialects::{arith, cf, func, memref, scf};
use mlirs::pass::Rewriter;
use mlirs::prelude::*;
use mlirs::{DYNAMIC, NamedAttribute};
use mlirs_codegen::Generator;
use mlirs_codegen_tests::wires;

fn context() -> Context {
    Context::builder().built_in_dialects().dialect(&wires::DIALECT).build()
}

/// Checks that `body` builds a valid function that prints as `expected` does.
#[track_caller]
fn check(
    inputs: &[Type],
    results: &[Type],
    body: impl FnOnce(&SharedBuilder<'_>, &[ValueId]) -> Vec<ValueId>,
    expected: &str,
) {
    let cx = context();
    let mut module = Module::new(&cx, Location::UNKNOWN);
    let top = InsertionPoint::End(module.body().id());
    func::func(&SharedBuilder::new(&mut Builder::new(&mut module, top)), "f", inputs, results, body);
    module.verify().unwrap();
    assert_eq!(module.to_string(), Module::parse(&cx, expected).unwrap().to_string());
}

fn index(b: &SharedBuilder<'_>, number: i64) -> ValueId {
    arith::constant(b, Attribute::integer(Type::INDEX, number))
}

#[test]
fn a_loop_nest_is_one_expression() {
    let matrix = Type::memref(&[DYNAMIC, DYNAMIC], Type::F32, None, None).unwrap();
    let body = |b: &SharedBuilder<'_>, arguments: &[ValueId]| {
        let &[data, start] = arguments else { unreachable!() };
        let [zero, one] = [0, 1].map(|number| index(b, number));
        scf::for_(b, zero, memref::dim(b, data, zero), one, &[start], |b, i, carried| {
            scf::for_(b, zero, memref::dim(b, data, one), one, carried, |b, j, carried| {
                let x = memref::load(b, data, &[i, j]);
                vec![arith::addf(b, carried[0], arith::mulf(b, x, x))]
            })
        })
    };
    let expected = "
        func.func @f(%data: memref<?x?xf32>, %start: f32) -> f32 {
          %zero = arith.constant 0 : index
          %one = arith.constant 1 : index
          %rows = memref.dim %data, %zero : memref<?x?xf32>
          %total = scf.for %i = %zero to %rows step %one iter_args(%outer = %start) -> f32 {
            %columns = memref.dim %data, %one : memref<?x?xf32>
            %row = scf.for %j = %zero to %columns step %one iter_args(%inner = %outer) -> f32 {
              %x = memref.load %data[%i, %j] : memref<?x?xf32>
              %square = arith.mulf %x, %x : f32
              %sum = arith.addf %inner, %square : f32
              scf.yield %sum : f32
            }
            scf.yield %row : f32
          }
          return %total : f32
        }";
    check(&[matrix, Type::F32], &[Type::F32], body, expected);
}

#[test]
fn conditionals_and_while_loops_get_their_terminators() {
    let body = |b: &SharedBuilder<'_>, arguments: &[ValueId]| {
        let &[flag, n] = arguments else { unreachable!() };
        scf::if_then(b, flag, |b| {
            cf::assert(b, flag, "set");
        });
        let doubling = |b: &SharedBuilder<'_>| {
            scf::while_(
                b,
                &[Type::I32],
                &[n],
                |b, values| (arith::cmpi(b, arith::CmpIPredicate::Ult, values[0], n), values.to_vec()),
                |b, values| vec![arith::mului_extended(b, values[0], n)[1]],
            )
        };
        scf::if_(b, &[Type::I32], flag, doubling, |_| vec![n])
    };
    let expected = r#"
        func.func @f(%flag: i1, %n: i32) -> i32 {
          scf.if %flag { cf.assert %flag, "set" }
          %result = scf.if %flag -> i32 {
            %last = scf.while (%value = %n) : (i32) -> i32 {
              %less = arith.cmpi ult, %value, %n : i32
              scf.condition(%less) %value : i32
            } do {
            ^bb0(%old: i32):
              %low, %high = arith.mului_extended %old, %n : i32
              scf.yield %high : i32
            }
            scf.yield %last : i32
          } else {
            scf.yield %n : i32
          }
          return %result : i32
        }"#;
    check(&[Type::I1, Type::I32], &[Type::I32], body, expected);
}

#[test]
fn any_region_is_a_closure_and_may_have_many_blocks() {
    let body = |b: &SharedBuilder<'_>, arguments: &[ValueId]| {
        let giving = |number| {
            RegionBody::new(&[], move |b, _| {
                scf::yield_(b, &[index(b, number)]);
            })
        };
        let picked = scf::index_switch(b, &[Type::INDEX], arguments[0], &[4, 5], giving(0), vec![giving(1), giving(2)]);
        let exit = b.append_block(&[Type::INDEX]);
        cf::br(b, &picked, exit);
        b.enter_block(exit)
    };
    let expected = "
        func.func @f(%key: index) -> index {
          %picked = scf.index_switch %key -> index
          case 4 { %one = arith.constant 1 : index  scf.yield %one : index }
          case 5 { %two = arith.constant 2 : index  scf.yield %two : index }
          default { %zero = arith.constant 0 : index  scf.yield %zero : index }
          cf.br ^exit(%picked : index)
        ^exit(%result: index):
          return %result : index
        }";
    check(&[Type::INDEX], &[Type::INDEX], body, expected);
}

#[test]
fn a_rewriter_builds_and_sets_what_is_optional() {
    let cx = context();
    let mut module =
        Module::parse(&cx, "func.func @f(%a: i32) -> i32 { %0 = arith.muli %a, %a : i32  return %0 : i32 }").unwrap();
    let product = module.walk().find_map(Op::downcast::<arith::MulIOp>).unwrap();
    let (op, a) = (product.id(), product.lhs().id());
    let mut rewriter = Rewriter::before(&mut module, op);
    let b = &SharedBuilder::new(&mut rewriter);
    let sum = arith::addi(b, arith::subi(b, a, a), a);
    let added = b.defining_op(sum);
    arith::AddIOp::set_overflow_flags(&mut *b.borrow_mut(), added, arith::IntegerOverflowFlags::NSW);
    rewriter.replace_op(op, &[sum]);
    let top = InsertionPoint::End(module.body().id());
    func::declare(&SharedBuilder::new(&mut Builder::new(&mut module, top)), "g", &[Type::I32], &[]);
    let expected = "
        func.func @f(%a: i32) -> i32 {
          %0 = arith.subi %a, %a : i32
          %1 = arith.addi %0, %a overflow<nsw> : i32
          return %1 : i32
        }
        func.func private @g(i32)";
    assert_eq!(module.to_string(), Module::parse(&cx, expected).unwrap().to_string());
}

#[test]
fn builders_of_the_td_become_functions() {
    let body = |b: &SharedBuilder<'_>, arguments: &[ValueId]| {
        let byte = wires::literal_with_type_number(b, Type::I8, -3);
        wires::literal_with_real(b, 0.5);
        wires::join_with_left_right(b, byte, byte, None);
        wires::join_with_left_right(b, byte, byte, Some(true));
        wires::repeat_with_input_times(b, byte, 4);
        wires::repeat_with_times(b, byte);
        wires::latch_with_input_label(b, byte, "plain", None, None);
        wires::latch_with_input_label(b, byte, "reset", Some(arguments[0]), Some(wires::Edge::Rising));
        wires::group_with_inputs(b, &[byte], None, &[], RegionBody::new(&[], |_, _| {}));
        let extras = [NamedAttribute::new("wires.depth", Attribute::integer(Type::I64, 2))];
        let done = RegionBody::new(&[], |b, _| {
            wires::done_default(b);
        });
        wires::group_with_inputs(b, &[], Some(Name::from("outer").into()), &extras, done);
        wires::use_with_text_pins(b, "adder", &[]);
        wires::use_with_symbol_pins(b, Attribute::symbol_ref("adder"), &[1, 2], &extras);
        let exit = b.append_block(&[]);
        wires::jump_with_target(b, exit);
        b.enter_block(exit)
    };
    let expected = r#"
        func.func @f(%reset: i1) {
          %0 = "wires.literal"() <{value = -3 : i8}> : () -> i8
          %1 = "wires.literal"() <{value = 0.5 : f64}> : () -> f64
          %2 = "wires.join"(%0, %0) : (i8, i8) -> i8
          %3 = "wires.join"(%0, %0) <{strict}> : (i8, i8) -> i8
          %4 = "wires.repeat"(%0) <{times = 4 : i32}> : (i8) -> i32
          %5 = "wires.repeat"(%0) <{times = 2 : i32}> : (i8) -> i16
          %6 = "wires.latch"(%0) <{edge = 1 : i32, label = "plain", operandSegmentSizes = array<i32: 1, 0, 0>}>
              : (i8) -> !wires.bus<i8>
          %7 = "wires.latch"(%0, %reset) <{edge = 0 : i32, label = "reset", operandSegmentSizes = array<i32: 1, 1, 0>}>
              : (i8, i1) -> !wires.bus<i8>
          %8 = "wires.group"(%0) ({ "wires.done"() : () -> () }) {anonymous} : (i8) -> i8
          "wires.group"() <{label = "outer"}> ({ "wires.done"() : () -> () }) {wires.depth = 2} : () -> ()
          %9 = "wires.use"() <{part = @adder}> : () -> i1
          %10 = "wires.use"() <{part = @adder, pins = array<i64: 1, 2>}> {wires.depth = 2} : () -> i1
          "wires.jump"()[^exit] : () -> ()
        ^exit:
          return
        }"#;
    check(&[Type::I1], &[], body, expected);
}

#[test]
#[should_panic = "of 'wires.repeat' cannot make an op of these arguments"]
fn a_cast_that_fails_in_a_builder_names_the_op() {
    check(&[Type::F32], &[], |b, arguments| vec![wires::repeat_with_input_times(b, arguments[0], 2)], "");
}

#[test]
fn a_builder_that_needs_cpp_is_named_in_the_docs() {
    let generated = Generator::new("td/Wires.td").generate().unwrap();
    let note = "need C++: `(StringRef digits)`, `(bool bit)`, `(Value like)`, `(Type endless)`.";
    assert!(generated.code().contains(note));
    assert_eq!(generated.code().matches("need C++").count(), 1);
}

#[test]
fn a_function_of_the_users_keeps_its_name() {
    assert_eq!(wires::probe("four".into()), 4);
    let body = |b: &SharedBuilder<'_>, _: &[ValueId]| {
        wires::drop_(b);
        vec![]
    };
    check(&[], &[], body, r#"func.func @f() { "wires.drop"() : () -> ()  return }"#);
}

#[test]
fn interface_methods_build_in_the_module_of_their_op() {
    let body = |b: &SharedBuilder<'_>, arguments: &[ValueId]| {
        let join = b.defining_op(wires::join(b, Type::I8, &arguments[..2]));
        let builder = &mut *b.borrow_mut();
        let expand = builder.module().op(join).interface::<dyn wires::Expand>().unwrap().expand();
        let bus: Type = wires::BusType::get(Type::I8).into();
        bus.interface::<dyn wires::Zeroed>().unwrap().build_zero(builder);
        vec![expand(builder, &arguments[2..])]
    };
    let expected = r#"
        func.func @f(%a: i8, %b: i8, %c: i8) -> i8 {
          %0 = "wires.join"(%a, %b) : (i8, i8) -> i8
          %1 = "wires.literal"() <{value = 0 : i8}> : () -> !wires.bus<i8>
          %2 = arith.ori %a, %b : i8
          %3 = arith.ori %2, %c : i8
          return %3 : i8
        }"#;
    check(&[Type::I8; 3], &[Type::I8], body, expected);
}
