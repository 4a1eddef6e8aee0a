//! Printing a vector one element at a time.

use mlirs::dialects::arith::{self, CmpIPredicate};
use mlirs::dialects::scf;
use mlirs::dialects::vector::{self, Dim, PrintOp, PrintPunctuation};
use mlirs::lower::BuildOps;
use mlirs::pass::Rewriter;
use mlirs::{Build, DYNAMIC, InsertionPoint, Name, OpId, Type, ValueId};

fn print(rewriter: &mut Rewriter<'_>, value: Option<ValueId>, punctuation: PrintPunctuation) {
    let op = PrintOp::build(rewriter, value);
    PrintOp::set_punctuation(rewriter, op, punctuation);
}

pub(super) fn print_in_loops(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<PrintOp>(id)?;
    let punctuation = op.punctuation();
    let source = op.source().filter(|source| source.ty().is_vector())?;
    let dims = vector::dims(source.ty());
    let source = source.id();
    if dims.is_empty() {
        print(rewriter, None, PrintPunctuation::Open);
        let element = vector::extract(rewriter, source, &[]);
        print(rewriter, Some(element), PrintPunctuation::Close);
    } else {
        print_row(rewriter, source, &dims, &mut Vec::new());
    }
    if punctuation == PrintPunctuation::NewLine {
        // A bare `vector.print` would be read back with the next op's result as its operand.
        let end = PrintOp::build(rewriter, None);
        PrintOp::set_string_literal(rewriter, end, Some(Name::new("\n")));
    } else {
        print(rewriter, None, punctuation);
    }
    rewriter.erase_op(id);
    Some(())
}

/// Prints the part of `source` at `position`, which has the dimensions `rest`.
fn print_row(rewriter: &mut Rewriter<'_>, source: ValueId, rest: &[Dim], position: &mut Vec<ValueId>) {
    let Some((dim, rest)) = rest.split_first() else {
        let element = vector::ExtractOp::build(rewriter, source, position, &vec![DYNAMIC; position.len()]);
        return print(rewriter, Some(rewriter.result(element)), PrintPunctuation::NoPunctuation);
    };
    print(rewriter, None, PrintPunctuation::Open);
    let [zero, one, mut end] = [0, 1, dim.size].map(|number| rewriter.arith_integer(Type::INDEX, number));
    if dim.is_scalable {
        let scale = rewriter.make::<vector::VectorScaleOp>(&[], Type::INDEX);
        end = rewriter.binary::<arith::MulIOp>(end, scale);
    }
    let repeat = scf::ForOp::build(rewriter, &[], zero, end, one, &[]);
    let after = rewriter.insertion_point();
    let body = rewriter.enter_new_block(rewriter.op(repeat).region(0).id(), &[Type::INDEX]);
    let counter = rewriter.block(body).argument(0).id();
    let is_later = arith::CmpIOp::build(rewriter, CmpIPredicate::Ne, counter, zero);
    let is_later = rewriter.result(is_later);
    let separate = scf::IfOp::build(rewriter, &[], is_later);
    rewriter.enter_new_block(rewriter.op(separate).region(0).id(), &[]);
    print(rewriter, None, PrintPunctuation::Comma);
    scf::YieldOp::build(rewriter, &[]);
    rewriter.set_insertion_point(InsertionPoint::End(body));
    position.push(counter);
    print_row(rewriter, source, rest, position);
    position.pop();
    scf::YieldOp::build(rewriter, &[]);
    rewriter.set_insertion_point(after);
    print(rewriter, None, PrintPunctuation::Close);
}
