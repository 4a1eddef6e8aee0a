//! The `nvvm` dialect: the instructions and registers of NVIDIA's GPUs.

mod syntax;
mod target;
mod verify;

use mlirs::dialects::{gpu, llvm};
use mlirs::{Dialect, Extension};

include!(concat!(env!("OUT_DIR"), "/nvvm.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).brings(&gpu::DIALECT).brings(&llvm::DIALECT).hooks(attach).deferred()
}

fn attach(dialect: Dialect) {
    dialect.attach_discardable_verifier(verify::discardable);
    NVVMTargetAttr::definition()
        .attach_to_attribute::<dyn gpu::TargetAttrVerifyInterface>(|target| Box::new(NVVMTargetAttr(target)));
}
