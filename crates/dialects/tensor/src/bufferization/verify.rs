//! What the `.td` cannot check: the ops' types, and the attributes that the dialect puts on other ops.

use mlirs::pass::{EffectKind, effects_of};
use mlirs::{AttrKind, AttributeSite, DYNAMIC, NamedAttribute, Op, Result, Type, Verify};

use super::*;

use mlirs::support::checks::dynamic_count;

impl Verify for AllocTensorOp<'_> {
    fn verify(self) -> Result {
        let ty = self.result().ty();
        let fail = |message: &str| Err(self.location().error(message));
        let count = dynamic_count(shape_of(ty).iter().copied());
        match self.copy() {
            Some(_) if !self.dynamic_sizes().is_empty() => fail("dynamic sizes not needed when copying a tensor"),
            Some(copy) if copy.ty() != ty => fail("expected that `copy` and return type match"),
            None if self.dynamic_sizes().len() != count => Err(self.error(format_args!(
                "incorrect number of dynamic sizes, has {}, expected {count}",
                self.dynamic_sizes().len()
            ))),
            _ => Ok(()),
        }
    }
}

impl Verify for MaterializeInDestinationOp<'_> {
    fn verify(self) -> Result {
        let dest = self.dest().ty();
        let result = self.results().first();
        if !dest.is_tensor() && !dest.is_memref() {
            return Err(self.error("'dest' must be a tensor or a memref"));
        }
        if dest.is_tensor() && result.is_none() {
            return Err(self.error("tensor 'dest' implies exactly one tensor result"));
        }
        if dest.is_tensor() && result.is_some_and(|result| result.ty() != dest) {
            return Err(self.error("result and 'dest' types must match"));
        }
        if dest.is_memref() && result.is_some() {
            return Err(self.error("memref 'dest' implies zero results"));
        }
        if self.attribute("restrict").is_some() && !dest.is_memref() {
            return Err(self.error("'restrict' is valid only for memref destinations"));
        }
        if self.attribute("writable").is_some() != dest.is_memref() {
            return Err(self.error("'writable' must be specified if and only if the destination is of memref type"));
        }
        let (from, to) = match (self.source().ty().shape(), dest.shape()) {
            (Some(from), Some(to)) => (from, to),
            (None, None) => return Ok(()),
            _ => return Err(self.error("source/destination shapes are incompatible")),
        };
        if from.len() != to.len() {
            return Err(self.error("rank mismatch between source and destination shape"));
        }
        if from.iter().zip(to).any(|(&from, &to)| from != to && from != DYNAMIC && to != DYNAMIC) {
            return Err(self.error("source/destination shapes are incompatible"));
        }
        Ok(())
    }
}

fn verify_match(op: Op<'_>, tensor: Type, buffer: Type) -> Result {
    let what = if tensor.shape() != buffer.shape() {
        "shapes"
    } else if tensor.element_type() != buffer.element_type() {
        "element types"
    } else {
        return Ok(());
    };
    Err(op.error(format_args!("failed to verify that specified tensor and buffer types match: {what} do not match")))
}

impl Verify for ToTensorOp<'_> {
    fn verify(self) -> Result {
        verify_match(*self, self.result().ty(), self.buffer().ty())
    }
}

impl Verify for ToBufferOp<'_> {
    fn verify(self) -> Result {
        verify_match(*self, self.tensor().ty(), self.buffer().ty())
    }
}

impl Verify for DeallocOp<'_> {
    fn verify(self) -> Result {
        if self.memrefs().len() != self.conditions().len() {
            return Err(self.error("must have the same number of conditions as memrefs to deallocate"));
        }
        if self.retained().len() != self.results().len() {
            return Err(self.error("must have the same number of updated conditions (results) as retained operands"));
        }
        Ok(())
    }
}

pub(super) fn verify_attribute(op: Op<'_>, site: AttributeSite, attribute: NamedAttribute) -> Result {
    let name = attribute.name.as_str();
    let value = attribute.value;
    let fail = |message: String| Err(op.location().error(message));
    match (site, name) {
        (AttributeSite::Result(_), _) => Ok(()),
        (AttributeSite::Argument(_), WRITABLE) if value.as_bool().is_none() => {
            fail(format!("'{name}' is expected to be a boolean attribute"))
        }
        (AttributeSite::Argument(_), WRITABLE) if op.regions().all(|region| region.is_empty()) => {
            fail(format!("'{name}' is invalid on external functions"))
        }
        (AttributeSite::Argument(_), WRITABLE) => Ok(()),
        (AttributeSite::Argument(_), ACCESS) => match value.as_name().map(|text| text.as_str()) {
            Some("none" | "read" | "write" | "read-write") => Ok(()),
            Some(_) => fail(format!("invalid value for '{name}'")),
            None => fail(format!("'{name}' is expected to be a string attribute")),
        },
        (AttributeSite::Argument(_), BUFFER_LAYOUT) => {
            let is_builtin = matches!(value.kind(), AttrKind::AffineMap(_) | AttrKind::Strided { .. });
            if is_builtin || value.implements("MemRefLayoutAttrInterface") {
                return Ok(());
            }
            fail(format!("'{name}' is expected to be a memref layout attribute"))
        }
        (AttributeSite::Argument(_), _) => {
            fail(format!("attribute '{name}' not supported as a region arg attribute by the bufferization dialect"))
        }
        (_, MANUAL_DEALLOCATION) => {
            let effects = effects_of(op).unwrap_or_default();
            let allocates = effects.iter().any(|effect| matches!(effect.kind, EffectKind::Allocate | EffectKind::Free));
            let hands_over = op.has_interface::<dyn mlirs::CallOpInterface>() || op.has_regions();
            if allocates || hands_over {
                return Ok(());
            }
            Err(op.error(format_args!(
                "attribute '{name}' can be used only on ops that have an allocation and/or free side effect"
            )))
        }
        _ => fail(format!("attribute '\"{name}\"' not supported as an op attribute by the bufferization dialect")),
    }
}
