//! Times the same three rewrites as DRR and as Rust, and then ten patterns against a thousand. The first argument that is
//! a number sets how many functions the input has.

use std::fmt::Write;
use std::time::{Duration, Instant};

use mlirs::dialects::arith::{AndIOp, MaxSIOp, MinSIOp, OrIOp, XOrIOp};
use mlirs::pass::{GreedyOptions, Patterns, Rewriter, try_apply_patterns_greedily};
use mlirs::patterns::{LinkedPatterns, PatternLoader};
use mlirs::prelude::*;

const ROUNDS: usize = 5;
const GROUPS_PER_FUNCTION: usize = 20;

const DRR: &str = r#"
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"
def Absorb : Pat<(Arith_MaxSIOp (Arith_MinSIOp $a, $_), $a), (replaceWithValue $a)>;
def Factor : Pat<(Arith_OrIOp (Arith_AndIOp $a, $b), (Arith_AndIOp $a, $c)), (Arith_AndIOp $a, (Arith_OrIOp $b, $c))>;
def Differ : Pat<(Arith_XOrIOp (Arith_OrIOp $a, $b), (Arith_AndIOp $a, $b)), (Arith_XOrIOp $a, $b)>;
"#;

fn source<'a, T: OpView<'a>>(op: Op<'a>, index: usize) -> Option<Op<'a>> {
    op.operand(index).defining_op().filter(|source| source.is::<T>())
}

fn fused(ops: [Op<'_>; 3]) -> Location {
    Location::fused(&ops.map(Op::location), None)
}

fn absorb(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let kept = source::<MinSIOp>(op, 0).filter(|least| least.operand(0) == op.operand(1))?.operand(0).id();
    rewriter.replace_op(id, &[kept]);
    Some(())
}

fn factor(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let left = source::<AndIOp>(op, 0)?;
    let right = source::<AndIOp>(op, 1).filter(|right| right.operand(0) == left.operand(0))?;
    let [a, b, c] = [left.operand(0), left.operand(1), right.operand(1)].map(Value::id);
    rewriter.set_location(fused([op, left, right]));
    let either = OrIOp::build(rewriter, b, c);
    let either = rewriter.result(either);
    let new = AndIOp::build(rewriter, a, either);
    rewriter.replace_op_with(id, new);
    Some(())
}

fn differ(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let left = source::<OrIOp>(op, 0)?;
    let right = source::<AndIOp>(op, 1).filter(|right| right.operands().eq(left.operands()))?;
    let [a, b] = [left.operand(0), left.operand(1)].map(Value::id);
    rewriter.set_location(fused([op, left, right]));
    let new = XOrIOp::build(rewriter, a, b);
    rewriter.replace_op_with(id, new);
    Some(())
}

/// In each group of nine ops, each pattern applies once.
fn input(functions: usize) -> String {
    let mut text = String::new();
    for function in 0..functions {
        let _ = writeln!(text, "func.func @f{function}(%v0: i32, %b: i32, %c: i32) -> i32 {{");
        for n in 0..GROUPS_PER_FUNCTION {
            let _ = writeln!(
                text,
                "%least{n} = arith.minsi %v{n}, %b : i32
                 %most{n} = arith.maxsi %least{n}, %v{n} : i32
                 %left{n} = arith.andi %most{n}, %b : i32
                 %right{n} = arith.andi %most{n}, %c : i32
                 %sum{n} = arith.ori %left{n}, %right{n} : i32
                 %scaled{n} = arith.muli %sum{n}, %c : i32
                 %any{n} = arith.ori %scaled{n}, %b : i32
                 %both{n} = arith.andi %scaled{n}, %b : i32
                 %v{} = arith.xori %any{n}, %both{n} : i32",
                n + 1
            );
        }
        let _ = writeln!(text, "return %v{GROUPS_PER_FUNCTION} : i32\n}}");
    }
    text
}

/// The three patterns, and others up to `count` that are rooted at ops which the input lacks.
fn interpreted(cx: &Context, count: usize) -> LinkedPatterns {
    let others = (3..count).map(|n| {
        format!("def : Pat<(Arith_RemUIOp $x, (ConstantLikeMatcher ConstantAttr<I32Attr, \"{n}\">)), (replaceWithValue $x)>;\n")
    });
    let text = DRR.to_owned() + &others.collect::<String>();
    PatternLoader::new().text(cx, "bench.td", &text).and_then(|set| set.link(cx)).expect("the patterns are valid")
}

fn time(cx: &Context, text: &str, patterns: &Patterns) -> (Duration, String) {
    let mut module = Module::parse(cx, text).expect("the input is valid");
    let root = module.root().id();
    let start = Instant::now();
    try_apply_patterns_greedily(&mut module, root, patterns, &GreedyOptions::default()).expect("the rewrites end");
    (start.elapsed(), module.to_string())
}

fn main() {
    let cx = Context::builder().built_in_dialects().multithreaded(false).build();
    let text = input(std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1000));
    let mut rust = Patterns::new();
    rust.add_for(MaxSIOp::op_name(), absorb).add_for(OrIOp::op_name(), factor).add_for(XOrIOp::op_name(), differ);
    let (ten, thousand) = (interpreted(&cx, 10), interpreted(&cx, 1000));
    let expected = time(&cx, &text, &rust).1;
    let mut best = [Duration::MAX; 3];
    for _ in 0..ROUNDS {
        for (best, patterns) in best.iter_mut().zip([&rust, ten.patterns(), thousand.patterns()]) {
            let (elapsed, output) = time(&cx, &text, patterns);
            assert!(output == expected, "the patterns disagree");
            *best = elapsed.min(*best);
        }
    }
    let [rust, ten, thousand] = best;
    println!("Rust                {rust:>10.1?}");
    println!("10 DRR patterns     {ten:>10.1?}  {:.2} times Rust", ten.div_duration_f64(rust));
    println!("1,000 DRR patterns  {thousand:>10.1?}  {:.2} times 10", thousand.div_duration_f64(ten));
}
