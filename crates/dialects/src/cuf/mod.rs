//! The `cuf` dialect: CUDA Fortran's attributes, memory and kernels.

mod syntax;
mod verify;

use mlirs_ir::{CallOpInterface, Callee, Dialect, InferTypeOpInterface, Inference, Result, Type, Values};

include!(concat!(env!("OUT_DIR"), "/cuf.rs"));

fn attach(dialect: Dialect) {
    dialect.define_type_predicate("cuf::isAsyncToken", |ty| ty.to_string() == "!gpu.async.token");
}

impl<'a> CallOpInterface<'a> for KernelLaunchOp<'a> {
    fn callable_for_callee(&self) -> Callee<'a> {
        Callee::Symbol(self.callee())
    }

    fn arg_operands(&self) -> Values<'a> {
        self.args()
    }
}

/// `gpu` is not built in, so its token is known by name alone.
impl InferTypeOpInterface for StreamCastOp<'_> {
    fn infer_return_types(_op: Inference<'_>) -> Result<Vec<Type>> {
        Ok(vec![Type::opaque("gpu", "async.token")?])
    }
}
