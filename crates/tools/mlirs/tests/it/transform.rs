//! An extension adds steps and sets of patterns to schedules.

use mlirs::DialectLoader;
use mlirs::dialects::arith;
use mlirs::dialects::transform::{Access, AttachTransform, Failure, Payload};
use mlirs::pass::{PassManager, PassRegistry, Rewriter};
use mlirs::prelude::*;

const STEPS: &str = r#"
include "mlir/IR/OpBase.td"
def My : Dialect { let name = "my"; }
class Step<string name> : Op<My, name> {
  let arguments = (ins AnyType:$target);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}
def Arity : Step<"arity">;
def Subtract : Step<"subtract">;
def Idle : Step<"idle">;
def Swap : Op<My, "swap"> { let assemblyFormat = "attr-dict"; }
"#;

fn steps() -> Extension {
    Extension::new("steps").hooks_for("my", |my| {
        my.op("arity").unwrap().attach_transform(Access::Reads, |step, state| {
            let [target] = state.ops(step.operand(0))?[..] else {
                return Err(Failure::silenceable(step, "needs one op"));
            };
            let count = state.module().op(target).operands().len();
            state.set(step.result(0), Payload::Params(vec![Attribute::integer(Type::I64, count as i64)]))
        });
        my.op("subtract").unwrap().attach_transform(Access::Consumes, |step, state| {
            state.rewrite_each(step, |rewriter, op| {
                let sum = rewriter.view::<arith::AddIOp>(op).ok_or_else(|| rewriter.op(op).error("is not a sum"))?;
                let new = arith::SubIOp::build(rewriter, sum.lhs().id(), sum.rhs().id());
                rewriter.replace_op_with(op, new);
                Ok(vec![vec![new]])
            })
        });
        my.op("swap").unwrap().attach_pattern_set(|_, patterns| {
            patterns.add_for(arith::AddIOp::op_name(), |rewriter: &mut Rewriter<'_>, op| {
                let sum = rewriter.view::<arith::AddIOp>(op).filter(|sum| sum.lhs().index() < sum.rhs().index())?;
                let new = arith::AddIOp::build(rewriter, sum.rhs().id(), sum.lhs().id());
                rewriter.replace_op_with(op, new);
                Some(())
            });
        });
    })
}

/// The payload after `schedule`, whose first line is line 10.
fn run(schedule: &str) -> Result<String, Diagnostic> {
    let text = format!(
        r#"!op = !transform.any_op
        module attributes {{transform.with_named_sequence}} {{
          func.func @f(%a: i32, %b: i32) -> i32 {{
            %sum = arith.addi %a, %b : i32
            return %sum : i32
          }}
          transform.named_sequence @__transform_main(%root: !op) {{
            %f = transform.structured.match ops{{["func.func"]}} in %root : (!op) -> !op
            %sum = transform.structured.match ops{{["arith.addi"]}} in %root : (!op) -> !op
            {schedule}
            transform.yield
          }}
        }}"#
    );
    let loaded = DialectLoader::new().text("My.td", STEPS).load(Context::builder().built_in_dialects()).unwrap();
    let cx = loaded.into_builder().extension(steps()).build();
    let mut module = Module::parse(&cx, &text).unwrap();
    let registry = PassRegistry::with_extensions(cx.extensions());
    PassManager::parse(&registry, "builtin.module(transform-interpreter)").unwrap().run(&mut module)?;
    Ok(module.to_string())
}

fn note_lines(error: &Diagnostic) -> Vec<u32> {
    error.notes().iter().filter_map(|note| Some(note.position()?.line())).collect()
}

#[test]
fn a_step_rewrites_the_payload_and_passes_handles_on() {
    let text = run(r#"%new = my.subtract %sum : (!op) -> !op
                      %count = my.arity %new : (!op) -> !transform.param<i64>
                      transform.annotate %new "operands" = %count : !op, !transform.param<i64>"#);
    assert!(text.unwrap().contains("arith.subi %arg0, %arg1 {operands = 2 : i64} : i32"));
}

#[test]
fn a_handle_follows_the_op_that_a_set_of_patterns_replaces() {
    let text = run(r#"transform.apply_patterns to %f { my.swap } : !op
                      transform.annotate %sum "followed" : !op"#);
    assert!(text.unwrap().contains("arith.addi %arg1, %arg0 {followed} : i32"));
}

#[test]
fn a_handle_that_a_step_has_consumed_cannot_be_used() {
    let error = run(r#"%new = my.subtract %sum : (!op) -> !op
                       transform.annotate %sum "late" : !op"#)
    .unwrap_err();
    assert!(error.message().contains("uses a handle invalidated by"), "{}", error.message());
    assert_eq!(error.position().unwrap().line(), 11);
    assert_eq!(note_lines(&error), [9, 10]);
}

#[test]
fn a_refusal_names_the_payload_op_and_can_be_suppressed() {
    let error = run("%new = my.subtract %f : (!op) -> !op").unwrap_err();
    assert_eq!(error.message(), "'my.subtract' op failed to apply: 'func.func' op is not a sum");
    assert_eq!(note_lines(&error), [3]);
    let text = run("transform.sequence %f : !op failures(suppress) {
                    ^bb0(%it: !op):
                      %new = my.subtract %it : (!op) -> !op
                    }");
    assert!(text.unwrap().contains("arith.addi %arg0, %arg1 : i32"));
}

#[test]
fn an_op_with_no_transform_is_an_error() {
    let error = run("%new = my.idle %sum : (!op) -> !op").unwrap_err();
    assert_eq!(error.message(), "'my.idle' op cannot run: no extension has attached a transform to it");
}
