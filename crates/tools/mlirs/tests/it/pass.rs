//! The pass manager, the drivers and the analyses, as a user's passes meet them.
#![cfg(feature = "all-dialects")]

use std::sync::atomic::{AtomicUsize, Ordering};

use mlirs::dialects::arith::{AddIOp, MulIOp, SubIOp};
use mlirs::pass::*;
use mlirs::prelude::*;
use mlirs::{LocationKind, Result};

fn parse_with(text: &str, is_multithreaded: bool) -> Module {
    Module::parse(&Context::builder().built_in_dialects().multithreaded(is_multithreaded).build(), text).unwrap()
}

fn parse(text: &str) -> Module {
    parse_with(text, true)
}

fn run(module: &mut Module, pipeline: &str) {
    PassManager::parse(&PassRegistry::new(), pipeline).unwrap().run(module).unwrap();
}

fn messages(error: &Diagnostic) -> Vec<&str> {
    std::iter::once(error).chain(error.notes()).map(Diagnostic::message).collect()
}

const ADD: &str = "func.func @f(%a: i32) -> i32 { %0 = arith.addi %a, %a : i32 return %0 : i32 }";

#[test]
fn a_bad_pipeline_says_what_is_wrong() {
    for (text, expected) in [
        ("builtin.module(canonicalise)", "did you mean 'canonicalize'?"),
        ("builtin.module(canonicalize{topdown})", "did you mean 'top-down'?"),
        ("builtin.module(canonicalize{max-iterations=x})", "invalid value 'x' for the option max-iterations"),
        ("builtin.module(inline{default-pipeline=cs})", "'cs' does not refer to a registered pass"),
        ("builtin.module(cse", "missing closing ')'"),
        ("builtin.module(cse))", "extra closing ')'"),
        ("builtin.module(cse{}x)", "expected 'pass{options}' or 'op(passes)'"),
        ("cse", "wrapped with the anchor operation type"),
        (&"any(".repeat(1000), "deeper than the limit"),
    ] {
        let error = PassManager::parse(&PassRegistry::new(), text).unwrap_err();
        assert!(messages(&error).iter().any(|message| message.contains(expected)), "{text}: {error:?}");
    }
}

#[test]
fn a_pipeline_prints_as_it_is_read() {
    let text = "builtin.module(func.func(cse,canonicalize{top-down=false}),inline{default-pipeline='cse,sccp'})";
    assert_eq!(PassManager::parse(&PassRegistry::new(), text).unwrap().to_string(), text);
}

#[test]
fn a_failure_names_the_pass_and_the_op() {
    let mut manager = PassManager::new();
    manager.nest("func.func").add("refuse", |cx: &mut PassContext<'_>| Err(cx.op().error("is refused")));
    let error = manager.run(&mut parse(ADD)).unwrap_err();
    assert_eq!(messages(&error), ["'func.func' op is refused", "the pass 'refuse' failed on 'func.func' @f"]);
}

#[test]
fn invalid_ir_is_blamed_on_the_pass_that_made_it() {
    fn widen(cx: &mut PassContext<'_>) -> Result {
        let sum = cx.op().walk().of::<AddIOp>().next().unwrap().result().id();
        cx.edit().0.set_type(sum, Type::I64);
        Ok(())
    }
    for is_last in [true, false] {
        let mut manager = PassManager::new();
        manager.nest("func.func").add("widen", widen);
        if !is_last {
            manager.nest("func.func").add("idle", |_: &mut PassContext<'_>| Ok(()));
        }
        let error = manager.run(&mut parse(ADD)).unwrap_err();
        assert!(messages(&error).iter().any(|message| message.starts_with("the pass 'widen' left")), "{error:?}");
        assert!(manager.verify_each(false).run(&mut parse(ADD)).is_ok());
    }
}

#[test]
fn an_analysis_lasts_until_a_change_that_does_not_preserve_it() {
    static COMPUTED: AtomicUsize = AtomicUsize::new(0);
    struct Serial(usize);
    impl Analysis for Serial {
        fn compute(_: Op<'_>) -> Self {
            Self(COMPUTED.fetch_add(1, Ordering::Relaxed))
        }
    }
    let step = |expected: usize, edits: bool, preserves: bool| {
        move |cx: &mut PassContext<'_>| {
            assert_eq!(cx.analysis::<Serial>().0, expected);
            cx.set_changed(edits);
            if preserves {
                cx.preserve::<Serial>();
            }
            Ok(())
        }
    };
    let mut manager = PassManager::new();
    manager.add("a", step(0, false, false)).add("b", step(0, true, true));
    manager.add("c", step(0, true, false)).add("d", step(1, false, false));
    manager.run(&mut parse(ADD)).unwrap();
    assert_eq!(COMPUTED.load(Ordering::Relaxed), 2);
}

#[test]
fn the_pattern_with_the_highest_benefit_wins() {
    let to_difference = |rewriter: &mut Rewriter<'_>, op: OpId| {
        let operand = rewriter.op(op).operand(0).id();
        let new = SubIOp::build(rewriter, operand, operand);
        rewriter.replace_op_with(op, new);
        Some(())
    };
    let to_product = |rewriter: &mut Rewriter<'_>, op: OpId| {
        let operand = rewriter.op(op).operand(0).id();
        let new = MulIOp::build(rewriter, operand, operand);
        rewriter.replace_op_with(op, new);
        Some(())
    };
    let mut patterns = Patterns::new();
    patterns.add_for(AddIOp::op_name(), to_difference).add_for(AddIOp::op_name(), to_product).with_benefit(2);
    let mut module = parse(ADD);
    let root = module.root().id();
    let outcome = apply_patterns_greedily(&mut module, root, &patterns, &GreedyOptions::default());
    assert!(outcome.has_changed && outcome.has_converged);
    assert_eq!(module.walk().of::<MulIOp>().count(), 1);
}

fn widening() -> Conversion<'static> {
    let mut types = TypeConverter::new();
    types.add_rule(|_, ty| (ty == Type::I32).then_some(Type::I64));
    let mut target = ConversionTarget::new();
    target.illegal(&["arith.subi"]).otherwise_legal_if(|op, types| types.is_legal(op));
    Conversion::new(target, types)
}

#[test]
fn a_conversion_changes_types_across_calls_branches_and_loops() {
    let text = "func.func private @g(i32) -> i32
        func.func @f(%a: i32, %n: index) -> i32 {
          %0 = arith.OP %a, %a : i32
          cf.br ^next(%0 : i32)
        ^next(%b: i32):
          %1 = scf.for %i = %n to %n step %n iter_args(%x = %b) -> i32 {
            %2 = func.call @g(%x) : (i32) -> i32
            scf.yield %2 : i32
          }
          return %1 : i32
        }";
    let mut conversion = widening();
    conversion.add(|rewriter, op| rewriter.convert_types(op)).add_for(SubIOp::op_name(), |rewriter, op| {
        let operands = rewriter.converted_operands(op);
        let new = MulIOp::build(rewriter, operands[0], operands[1]);
        rewriter.replace_op_with(op, new);
        Some(())
    });
    let mut module = parse(&text.replace("OP", "subi"));
    let root = module.root().id();
    conversion.apply_full(&mut module, root).unwrap();
    module.verify().unwrap();
    assert_eq!(module.to_string(), parse(&text.replace("OP", "muli").replace("i32", "i64")).to_string());
}

#[test]
fn a_conversion_reports_the_op_that_stays_illegal() {
    let mut module = parse(&ADD.replace("addi", "subi").replace("i32", "i8"));
    let root = module.root().id();
    let mut conversion = widening();
    // This one never makes progress.
    conversion.add_for(SubIOp::op_name(), |rewriter, op| {
        let new = rewriter.clone_op(op, &mut mlirs::Mapping::new());
        rewriter.replace_op_with(op, new);
        Some(())
    });
    let error = conversion.apply_partial(&mut module, root).unwrap_err();
    assert_eq!(error.message(), "failed to legalize operation 'arith.subi' that was explicitly marked illegal");
}

/// Functions that call each other at random, some from a branch.
fn random_calls(rng: &mut fastrand::Rng, count: usize) -> (String, Vec<Vec<usize>>) {
    let callees: Vec<Vec<usize>> =
        (0..count).map(|_| (0..rng.usize(..3)).map(|_| rng.usize(..count)).collect()).collect();
    let mut text = String::new();
    for (index, callees) in callees.iter().enumerate() {
        let visibility = if rng.usize(..4) == 0 { "" } else { "private" };
        text += &format!("func.func {visibility} @f{index}(%c: i1, %v0: i32) -> i32 {{\n");
        if rng.bool() {
            text += "cf.cond_br %c, ^early, ^late\n^early:\nreturn %v0 : i32\n^late:\n";
        }
        for (step, callee) in callees.iter().enumerate() {
            text += &format!("%w{step} = arith.muli %v{step}, %v0 : i32\n");
            text += &format!("%v{} = call @f{callee}(%c, %w{step}) : (i1, i32) -> i32\n", step + 1);
        }
        text += &format!("return %v{} : i32\n}}\n", callees.len());
    }
    (text, callees)
}

#[test]
fn components_are_the_functions_that_reach_each_other_with_callees_first() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let (text, callees) = random_calls(&mut rng, 12);
        let mut reaches: Vec<u32> = (0..12).map(|node| 1 << node).collect();
        for node in (0..12).cycle().take(144) {
            reaches[node] |= callees[node].iter().fold(0, |set, &callee| set | reaches[callee]);
        }
        let components = CallGraph::new(parse(&text).root()).components();
        let position = |node: usize| components.iter().position(|component| component.contains(&node)).unwrap();
        for (from, to) in (0..12).flat_map(|from| (0..12).map(move |to| (from, to))) {
            let (forth, back) = (reaches[from] >> to & 1 == 1, reaches[to] >> from & 1 == 1);
            assert_eq!(position(from) == position(to), forth && back, "{text}");
            assert!(!forth || position(to) <= position(from), "{text}");
        }
    }
}

#[test]
fn inlining_ends_on_any_recursion_and_leaves_valid_ir() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..60 {
        let mut module = parse(&random_calls(&mut rng, 3 + round / 4).0);
        let before = module.walk().count();
        run(&mut module, if round % 2 == 0 { "any(inline)" } else { "any(inline{default-pipeline=})" });
        assert!(module.walk().count() < 20 * before);
    }
}

#[test]
fn output_is_the_same_on_one_thread_and_on_many() {
    let text = random_calls(&mut fastrand::Rng::with_seed(3), 800).0;
    let [serial, parallel] = [false, true].map(|is_multithreaded| {
        let mut module = parse_with(&text, is_multithreaded);
        run(&mut module, "builtin.module(func.func(canonicalize,cse),sccp,inline,cse,symbol-dce)");
        module.to_string()
    });
    assert!(serial == parallel);
}

#[test]
fn a_chain_of_calls_becomes_one_function_whose_locations_share_their_tails() {
    const LENGTH: usize = 3000;
    let link = |index: usize| {
        let (visibility, next) = (if index == 0 { "" } else { "private" }, index + 1);
        format!(
            "func.func {visibility} @f{index}() {{\ncall @f{next}() : () -> ()\ncall @note() : () -> ()\nreturn\n}}\n"
        )
    };
    let ends = format!("func.func private @f{LENGTH}()\nfunc.func private @note()\n");
    let mut module = parse(&((0..LENGTH).map(link).collect::<String>() + &ends));
    run(&mut module, "any(inline)");
    assert_eq!(module.body().ops().count(), 3);
    let caller = |location: Location| match location.kind() {
        LocationKind::CallSite { caller, .. } => Some(caller),
        _ => None,
    };
    let calls: Vec<_> = module.body().first_op().unwrap().region(0).ops().map(Op::location).collect();
    assert_eq!(std::iter::successors(Some(calls[0]), |&location| caller(location)).count(), LENGTH);
    assert_eq!(caller(calls[1]).and_then(caller), caller(calls[2]));
}

#[test]
fn ids_outlast_a_pipeline_that_leaves_their_ops_alone() {
    let mut module = parse(&format!("module {{ {ADD} {} }} module {{ {ADD} }}", ADD.replace("@f", "@g")));
    let ids = |module: &Module| module.walk().map(OpId::from).collect::<Vec<_>>();
    let before = ids(&module);
    run(&mut module, "builtin.module(builtin.module(canonicalize,func.func(cse)),cse)");
    assert_eq!(ids(&module), before);
}
