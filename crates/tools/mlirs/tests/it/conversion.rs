//! The conversion engine. `examples/tuples` has the tests of one type to many.

use std::collections::HashSet;

use mlirs::dialects::arith::{AddIOp, MulIOp, SubIOp};
use mlirs::pass::{
    Conversion, ConversionRewriter, ConversionTarget, Failure, Listener, Matched, PatternResult, TypeConverter,
};
use mlirs::prelude::*;
use mlirs::{OpKind, TupleType};

const TEXT: &str = "func.func @f(%a: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  %1 = arith.addi %0, %a : i32
  return %1 : i32
}";

fn parse(text: &str) -> Module {
    Module::parse(&Context::builder().built_in_dialects().build(), text).unwrap()
}

fn messages(error: &Diagnostic) -> Vec<&str> {
    std::iter::once(error).chain(error.notes()).map(Diagnostic::message).collect()
}

fn rename<T: OpKind, To: OpKind>(rewriter: &mut ConversionRewriter<'_>, op: Matched<T>) -> PatternResult {
    let mut state = OpState::new(To::op_name(), rewriter.location());
    state.operands.extend(rewriter.converted_operands(op.id()));
    state.result_types.push(rewriter.value(state.operands[0]).ty());
    let new = rewriter.create(&state);
    rewriter.replace_op_with(op.id(), new);
    Ok(())
}

fn without_subtraction(types: TypeConverter) -> Conversion<'static> {
    let mut target = ConversionTarget::new();
    target.illegal(&["arith.subi"]);
    Conversion::new(target, types)
}

#[test]
fn a_type_that_cannot_be_converted_is_the_reason() {
    let mut types = TypeConverter::new();
    types.add_expansion(|_, ty| (ty == Type::I32).then(|| Err(Diagnostic::error("the target has no i32"))));
    let mut conversion = without_subtraction(types);
    conversion.add_pattern(rename::<SubIOp, MulIOp>);
    conversion.add_pattern(|_, _: Matched<SubIOp>| Err(Failure::mismatch("it is not Tuesday"))).for_any_types();
    let mut module = parse(TEXT);
    let root = module.root().id();
    assert_eq!(
        messages(&conversion.apply_partial(&mut module, root).unwrap_err()),
        [
            "failed to legalize operation 'arith.subi' that was explicitly marked illegal",
            "pattern 1 of 2 did not apply: the target has no i32",
            "pattern 2 of 2 did not apply: it is not Tuesday",
        ]
    );
}

#[test]
fn an_error_of_a_pattern_ends_the_conversion() {
    let mut conversion = without_subtraction(TypeConverter::new());
    conversion.add_pattern(|rewriter, op: Matched<SubIOp>| Err(op.view(rewriter).error("is cursed").into()));
    conversion.add_pattern(rename::<SubIOp, MulIOp>);
    let mut module = parse(TEXT);
    let root = module.root().id();
    assert_eq!(messages(&conversion.apply_partial(&mut module, root).unwrap_err()), ["'arith.subi' op is cursed"]);
}

#[test]
fn patterns_for_new_ops_leave_the_input_alone() {
    let mut conversion = without_subtraction(TypeConverter::new());
    conversion.add_pattern(rename::<SubIOp, AddIOp>);
    conversion.add_for_new_ops(|conversion| _ = conversion.add_pattern(rename::<AddIOp, MulIOp>));
    let mut module = parse(TEXT);
    let root = module.root().id();
    conversion.apply_partial(&mut module, root).unwrap();
    assert_eq!(module.to_string(), parse(&TEXT.replace("subi", "muli")).to_string());
}

#[test]
fn a_cast_of_several_values_that_is_left_is_materialized() {
    let mut types = TypeConverter::new();
    types.add_expansion(|_, ty| (ty == Type::I32).then(|| Ok(vec![Type::I32; 2])));
    types.add_expansion_materialization(|rewriter, parts, _| {
        let product = MulIOp::build(rewriter, parts[0], parts[1]);
        Some(vec![rewriter.result(product)])
    });
    let mut conversion = Conversion::new(ConversionTarget::new(), types);
    conversion.add_pattern(|rewriter, op: Matched<mlirs::dialects::func::FuncOp>| {
        let is_unconverted = op.view(rewriter).body().arguments().len() == 1;
        is_unconverted.then(|| rewriter.convert_types(op.id()))?
    });
    let mut module = parse("func.func @f(%a: i32) { %0 = arith.addi %a, %a : i32\n return }");
    let root = module.root().id();
    conversion.apply_partial(&mut module, root).unwrap();
    let expected =
        "func.func @f(%a: i32, %b: i32) { %p = arith.muli %a, %b : i32\n %0 = arith.addi %p, %p : i32\n return }";
    assert_eq!(module.to_string(), parse(expected).to_string());
}

/// Knows the module's ops only from what it hears.
struct LiveOps(HashSet<OpId>);

impl Listener for LiveOps {
    fn op_inserted(&mut self, op: Op<'_>) {
        assert!(self.0.insert(op.id()));
    }

    fn erasing_op(&mut self, op: Op<'_>) {
        assert!(self.0.remove(&op.id()));
    }
}

#[test]
fn a_listener_hears_of_every_op_and_cast() {
    let mut module = parse(
        "func.func @f(%t: tuple<i8, i8>, %n: index) -> tuple<i8, i8> {
          %0 = scf.for %i = %n to %n step %n iter_args(%x = %t) -> tuple<i8, i8> {
            %1 = func.call @f(%x, %i) : (tuple<i8, i8>, index) -> tuple<i8, i8>
            scf.yield %1 : tuple<i8, i8>
          }
          return %0 : tuple<i8, i8>
        }",
    );
    let mut types = TypeConverter::new();
    types.add_expansion(|types, ty| Some(types.expand_all(ty.downcast::<TupleType>()?.types())));
    let mut target = ConversionTarget::new();
    target.otherwise_legal_if(|op, types| types.is_legal(op));
    let mut conversion = Conversion::new(target, types);
    conversion.add_structural_patterns();

    let before: HashSet<OpId> = module.walk().map(OpId::from).collect();
    let mut live = LiveOps(before.clone());
    let root = module.root().id();
    conversion.driver().with_listener(&mut live).apply_full(&mut module, root).unwrap();
    module.verify().unwrap();
    assert_ne!(live.0, before);
    assert_eq!(live.0, module.walk().map(OpId::from).collect());
}
