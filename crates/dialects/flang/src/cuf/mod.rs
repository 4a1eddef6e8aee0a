//! The `cuf` dialect: CUDA Fortran's attributes, memory and kernels.
//!
//! ```
//! # use {mlirs::dialects::cuf::*, mlirs::{Attribute, Type}};
//! assert_eq!(DataAttributeAttr::get(DataAttribute::Managed).to_string(), "#cuf.cuda<managed>");
//! assert_eq!(ProcAttributeAttr::get("host_device".parse()?).value(), ProcAttribute::HostDevice);
//! assert_eq!(DataTransferKind::from_value(1), Some(DataTransferKind::HostDevice));
//!
//! let [one, two, many] = [1, 2, 256].map(|number| Attribute::integer(Type::I64, number));
//! let bounds = LaunchBoundsAttr::get(many, two, None)?;
//! assert_eq!((bounds.max_tpb(), bounds.min_bpm(), bounds.upper_bound_cluster_size()), (many, two, None));
//! assert_eq!(LaunchBoundsAttr::get(many, two, Some(one))?.upper_bound_cluster_size(), Some(one));
//!
//! let cluster = ClusterDimsAttr::get(two, two, one)?;
//! assert_eq!([cluster.x(), cluster.y(), cluster.z()], [two, two, one]);
//! assert!(ClusterDimsAttr::get(two, two, Attribute::UNIT).is_err());
//! # Ok::<(), mlirs::Diagnostic>(())
//! ```

mod syntax;
mod verify;

use mlirs::dialects::{fir, gpu};
use mlirs::{CallOpInterface, Callee, Dialect, Extension, InferTypeOpInterface, Inference, Result, Type, Values};

include!(concat!(env!("OUT_DIR"), "/cuf.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).brings(&fir::DIALECT).brings(&gpu::DIALECT).hooks(attach).deferred()
}

fn attach(dialect: Dialect) {
    dialect.define_type_predicate("cuf::isAsyncToken", |ty| ty.is::<gpu::AsyncTokenType>());
}

impl<'a> CallOpInterface<'a> for KernelLaunchOp<'a> {
    fn callable_for_callee(&self) -> Callee<'a> {
        Callee::Symbol(self.callee())
    }

    fn arg_operands(&self) -> Values<'a> {
        self.args()
    }
}

impl InferTypeOpInterface for StreamCastOp<'_> {
    fn infer_return_types(_op: Inference<'_>) -> Result<Vec<Type>> {
        Ok(vec![gpu::AsyncTokenType::get().into()])
    }
}
