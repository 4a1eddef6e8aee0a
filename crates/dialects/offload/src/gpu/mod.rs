//! The `gpu` dialect: kernels and their launches, for any make of GPU.

mod canonicalize;
mod interfaces;
mod kernels;
mod passes;
mod syntax;
pub(crate) mod verify;

pub use interfaces::{TargetAttrVerifyInterface, async_dependencies, async_token};
pub use kernels::{
    CONTAINER_MODULE, KERNEL, KernelArguments, LOOP_MAPPING, LaunchSizes, WORKGROUP_ATTRIBUTIONS, is_kernel,
};
use mlirs::dialects::{arith, dlti, memref};
use mlirs::text::AttachDirectives;
use mlirs::{Dialect, Extension};
pub use passes::{OutlinedKernel, captured_values, outline_kernel, sink_into_launch};

include!(concat!(env!("OUT_DIR"), "/gpu.rs"));

fn extension() -> Extension {
    let extension = Extension::of(&DIALECT).brings(&arith::DIALECT).brings(&dlti::DIALECT).brings(&memref::DIALECT);
    passes::add_to(extension.hooks(attach).deferred())
}

fn attach(dialect: Dialect) {
    interfaces::attach(dialect);
    dialect.attach_discardable_verifier(verify::discardable);
    dialect.attach_type_fallback(syntax::refuse_type);
}
