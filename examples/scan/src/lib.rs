//! An op that mlirs knows nothing about, which its own algorithms tile, fuse and bufferize.
//!
//! Destination style is all that bufferization needs. Tiling and fusion need [`TilingInterface`] besides.

use mlirs::dialects::{affine, arith, linalg, memref, scf, tensor};
use mlirs::interfaces::destination_style::{attach_destination_style, verify_destination_style};
use mlirs::interfaces::structured::IteratorType;
use mlirs::interfaces::tiling::{AttachTiling, Tile, TiledOp, TilingInterface};
use mlirs::pass::{Effect, EffectKind, ExtensionPasses, MemoryEffectOpInterface, PassContext, PassInfo, Rewriter};
use mlirs::prelude::*;
use mlirs::support::rewrite::Mixed;
use mlirs::{Float, FloatFormat, Result, Verify};

include!(concat!(env!("OUT_DIR"), "/scan.rs"));

/// The dialect, with its interfaces and the pass `scan-to-loops`.
pub fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&linalg::DIALECT)
        .hooks(|_| {
            let name = SumOp::op_name();
            attach_destination_style(name, "init");
            name.attach_tiling(ByRows);
            name.attach::<dyn MemoryEffectOpInterface>(|op| Box::new(SumOp(op)));
        })
        .pass(PassInfo::new("scan-to-loops", "Make each scan.sum on buffers a pair of loops", to_loops))
}

impl Verify for SumOp<'_> {
    fn verify(self) -> Result {
        if self.input().ty().shape() != self.init().ty().shape() {
            return Err(self.error("expects operands of one shape"));
        }
        verify_destination_style(*self, self.operands().after(1))
    }
}

/// On tensors it has no effect, so it may be repeated inside the loops of its user.
impl<'a> MemoryEffectOpInterface<'a> for SumOp<'a> {
    fn effects(&self, report: &mut dyn FnMut(Effect<'a>)) {
        for (kind, operand) in [(EffectKind::Read, self.input()), (EffectKind::Write, self.init())] {
            if operand.ty().is_memref() {
                report(Effect::new(kind, Some(operand)));
            }
        }
    }
}

/// Rows are independent. Within one, each element needs all those before it.
struct ByRows;

impl TilingInterface for ByRows {
    fn iterator_types(&self, _: Op<'_>) -> Vec<IteratorType> {
        vec![IteratorType::Parallel, IteratorType::Reduction]
    }

    fn loop_sizes(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Vec<Mixed> {
        tensor::dims(rewriter, rewriter.op(op).operand(0).id())
    }

    fn can_tile(&self, _: Op<'_>, position: usize) -> bool {
        position == 0
    }

    fn tile(&self, rewriter: &mut Rewriter<'_>, op: OpId, tile: &Tile) -> TiledOp {
        linalg::tile_elementwise(rewriter, op, tile)
    }

    fn result_loops(&self, _: Op<'_>, _: usize) -> Option<Vec<usize>> {
        Some(vec![0, 1])
    }
}

fn to_loops(cx: &mut PassContext<'_>) -> Result {
    let on_buffers = cx.op().walk().of::<SumOp>().filter(|sum| sum.operands().types().all(Type::is_memref));
    let sums: Vec<(OpId, [ValueId; 2])> =
        on_buffers.map(|sum| (sum.id(), [sum.input().id(), sum.init().id()])).collect();
    let (module, _) = cx.edit();
    for (op, [input, output]) in sums {
        let mut rewriter = Rewriter::before(module, op);
        let [rows, columns] = [0, 1].map(|dimension| tensor::dim_value(&mut rewriter, input, dimension));
        let [zero, one] = [0, 1].map(|number| affine::index_value(&mut rewriter, Mixed::Static(number)));
        let b = &SharedBuilder::new(&mut rewriter);
        let nothing = arith::constant(b, Attribute::float(Float::from_f64(FloatFormat::F32, 0.0)));
        scf::for_(b, zero, rows, one, &[], |b, row, _| {
            scf::for_(b, zero, columns, one, &[nothing], |b, column, so_far| {
                let sum = arith::addf(b, so_far[0], memref::load(b, input, &[row, column]));
                memref::store(b, sum, output, &[row, column]);
                vec![sum]
            });
            Vec::new()
        });
        module.erase_op(op);
    }
    Ok(())
}
