//! The attributes that `nvvm` puts on functions and their arguments.

use mlirs::dialects::llvm;
use mlirs::{AttrKind, Attribute, AttributeSite, Dictionary, NamedAttribute, Op, Result, Type};

use super::require;

const KERNEL: &str = "nvvm.kernel";

pub(in super::super) fn discardable(op: Op<'_>, site: AttributeSite, attribute: NamedAttribute) -> Result {
    let (name, value, here) = (attribute.name.as_str(), attribute.value, op.location());
    match (site, name) {
        (AttributeSite::Op, KERNEL) => {
            require!(here, op.is::<llvm::FuncOp>(), "'{KERNEL}' attribute attached to unexpected op");
        }
        (AttributeSite::Op, "nvvm.maxntid" | "nvvm.reqntid" | "nvvm.cluster_dim") => {
            let sizes = value.as_dense_array().filter(|sizes| sizes.element_type() == Type::I32);
            let fits = sizes.is_some_and(|sizes| (1..=3).contains(&sizes.len()));
            require!(here, fits, "'{name:?}' attribute must be integer array with maximum 3 index");
        }
        (AttributeSite::Op, "nvvm.minctasm" | "nvvm.maxnreg" | "nvvm.cluster_max_blocks") => {
            let is_integer = matches!(value.kind(), AttrKind::Integer { .. });
            require!(here, is_integer, "'{name:?}' attribute must be integer constant");
        }
        (AttributeSite::Op, "nvvm.blocksareclusters") => {
            let has_sizes = op.attribute("nvvm.reqntid").is_some() && op.attribute("nvvm.cluster_dim").is_some();
            require!(
                here,
                has_sizes,
                "'{name:?}' attribute must be used along with 'nvvm.reqntid' and 'nvvm.cluster_dim'"
            );
        }
        (AttributeSite::Argument(index), "nvvm.grid_constant") => {
            require!(
                here,
                op.attribute(KERNEL).is_some(),
                "'{name:?}' attribute must be present only on kernel arguments"
            );
            require!(here, value == Attribute::UNIT, "'{name:?}' must be a unit attribute");
            let others = op.attribute("arg_attrs").and_then(|all| all.as_array()?.get(index)?.downcast::<Dictionary>());
            let is_copied = others.is_some_and(|others| others.get("llvm.byval").is_some());
            require!(here, is_copied, "'{name:?}' attribute requires the argument to also have attribute 'llvm.byval'");
        }
        _ => {}
    }
    Ok(())
}
