//! The names of results, and the interfaces through which passes see the ops.

use mlirs::Dialect;
use mlirs::pass::{AlwaysInline, AttachInliner, ConditionallySpeculatable};

use super::{DimOp, ExtractSliceOp, InsertOp, InsertSliceOp, ParallelInsertSliceOp, shape_of};
use mlirs::interfaces::destination_style::attach_destination_style;
use mlirs::interfaces::subset::{SliceSubset, SubsetAccess, SubsetOpInterface};
use mlirs::support::numbers::index_of;
use mlirs::support::speculation::Speculated;

mlirs::support::result_names! {
    super::CastOp: "cast",
    super::CollapseShapeOp: "collapsed",
    super::ConcatOp: "concat",
    super::DimOp: "dim",
    super::ExpandShapeOp: "expanded",
    super::ExtractOp: "extracted",
    super::ExtractSliceOp: "extracted_slice",
    super::FromElementsOp: "from_elements",
    super::GatherOp: "gather",
    super::GenerateOp: "generated",
    super::InsertOp: "inserted",
    super::InsertSliceOp: "inserted_slice",
    super::PadOp: "padded",
    super::RankOp: "rank",
    super::ReshapeOp: "reshape",
    super::ScatterOp: "scatter",
    super::SplatOp: "splat",
}

impl DimOp<'_> {
    /// The dimension that it asks about, if that is constant and the source's type has it.
    pub fn dimension(self) -> Option<usize> {
        usize::try_from(index_of(self.index())?).ok().filter(|&at| at < shape_of(self.source().ty()).len())
    }
}

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    DimOp::op_name()
        .attach::<dyn ConditionallySpeculatable>(|op| Speculated::when(op, DimOp(op).dimension().is_some()));
    attach_destination_style(InsertOp::op_name(), "dest");
    attach_destination_style(InsertSliceOp::op_name(), "dest");
    let insertion = SubsetAccess::Insertion { source: 0, destination: 1 };
    for (name, access) in [
        (ExtractSliceOp::op_name(), SubsetAccess::Extraction { source: 0 }),
        (InsertSliceOp::op_name(), insertion),
        (ParallelInsertSliceOp::op_name(), insertion),
    ] {
        name.attach::<dyn SubsetOpInterface>(move |op| Box::new(SliceSubset(op, access)));
    }
}

pub(super) fn attach_to_scf(_: Dialect) {
    attach_destination_style(mlirs::dialects::scf::ForallOp::op_name(), "outputs");
    super::canonicalize::loops::attach();
}
