//! What `cuf`'s ops must satisfy beyond their `.td`.

use mlirs::pass::constant_value;
use mlirs::{AttrKind, Attribute, Op, Result, Type, Value, Verify};

use super::{
    AllocOp, AllocateOp, DataAttribute, DataTransferOp, DeallocateOp, FreeOp, KernelLaunchOp, KernelOp,
    RegisterKernelOp, StreamCastOp,
};
use mlirs::dialects::fir::query::FortranType;
use mlirs::dialects::fir::verify::require;
use mlirs::dialects::fir::{BoxCharType, BoxType, ReduceAttr, ReferenceType};
use mlirs::dialects::{gpu, llvm};

fn check_allocatable_memory(op: Op<'_>, memory: DataAttribute) -> Result {
    use DataAttribute::{Device, Managed, Pinned, Unified};
    let is_allocatable = matches!(memory, Device | Managed | Pinned | Unified);
    require!(op, is_allocatable, "expect device, managed, pinned or unified cuda attribute");
    Ok(())
}

fn check_stream(op: Op<'_>, stream: Option<Value<'_>>) -> Result {
    let handle = stream.and_then(|stream| stream.ty().downcast()).map(ReferenceType::ele_ty);
    require!(op, handle.is_none_or(|ty| ty.integer_width() == Some(64)), "stream is expected to be an i64 reference");
    Ok(())
}

fn check_message(op: Op<'_>, message: Option<Value<'_>>, has_status: bool) -> Result {
    let Some(message) = message else { return Ok(()) };
    let is_descriptor = message.ty().without_address().is::<BoxType>();
    require!(op, is_descriptor, "expect errmsg to be a reference to/or a box type value");
    require!(op, has_status, "expect stat attribute when errmsg is provided");
    Ok(())
}

impl Verify for AllocOp<'_> {
    fn verify(self) -> Result {
        check_allocatable_memory(*self, self.data_attr())
    }
}

impl Verify for FreeOp<'_> {
    fn verify(self) -> Result {
        check_allocatable_memory(*self, self.data_attr())
    }
}

impl Verify for AllocateOp<'_> {
    fn verify(self) -> Result {
        check_stream(*self, self.stream())?;
        let has_both = self.pinned().is_some() && self.stream().is_some();
        require!(self, !has_both, "pinned and stream cannot appears at the same time");
        let is_descriptor = self.box_().ty().is_descriptor_address();
        require!(self, is_descriptor, "expect box to be a reference to a class or box type value");
        let has_source = self.source().is_none_or(|source| source.ty().without_address().is_descriptor());
        require!(self, has_source, "expect source to be a reference to/or a class or box type value");
        check_message(*self, self.errmsg(), self.has_stat())
    }
}

impl Verify for DeallocateOp<'_> {
    fn verify(self) -> Result {
        let is_descriptor = self.box_().ty().is_descriptor_address();
        require!(self, is_descriptor, "expect box to be a reference to class or box type value");
        check_message(*self, self.errmsg(), self.has_stat())
    }
}

impl Verify for DataTransferOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.src().ty(), self.dst().ty());
        let has_address = from.pointee().is_some() || to.pointee().is_some();
        require!(
            self,
            has_address || self.shape().is_none(),
            "shape can only be specified on data transfer with references"
        );
        let is_memory = |ty: Type| ty.pointee().is_some() || ty.is_descriptor() || ty.is::<BoxCharType>();
        require!(
            self,
            is_memory(from) || (from.is_trivial() && constant_value(self.src()).is_some()),
            "expect src and dst to be references or descriptors or src to be a constant: '{from}' - '{to}'"
        );
        Ok(())
    }
}

impl Verify for KernelLaunchOp<'_> {
    fn verify(self) -> Result {
        check_stream(*self, self.stream())
    }
}

impl Verify for StreamCastOp<'_> {
    fn verify(self) -> Result {
        check_stream(*self, Some(self.stream()))
    }
}

impl Verify for KernelOp<'_> {
    fn verify(self) -> Result {
        let depth = self.step().len();
        let is_nest = self.lowerbound().len() == depth && self.upperbound().len() == depth;
        require!(self, is_nest, "expect same number of values in lowerbound, upperbound and step");
        let operations = self.reduce_attrs().unwrap_or_default();
        let matches = self.reduce_operands().len() == operations.len();
        require!(self, matches, "expect same number of values in reduce operands and reduce attributes");
        require!(self, operations.iter().all(|it| it.is::<ReduceAttr>()), "expect reduce attributes to be ReduceAttr");
        check_stream(*self, self.stream())
    }
}

impl Verify for RegisterKernelOp<'_> {
    fn verify(self) -> Result {
        let AttrKind::SymbolRef { root, nested: &[.., kernel] } = *self.name().kind() else {
            return Err(self.error("expect a module and a kernel name"));
        };
        require!(self, root != kernel, "expect a module and a kernel name");
        let module = self.ancestors().find(|op| op.is::<mlirs::ModuleOp>());
        let module = module.ok_or_else(|| self.error("expect to be in a module"))?;
        let device = module.lookup_symbol(Attribute::symbol_ref(root));
        // Compiled device code no longer shows its kernels.
        if device.is_some_and(|device| device.is::<gpu::BinaryOp>()) {
            return Ok(());
        }
        let device =
            device.and_then(Op::downcast::<gpu::ModuleOp>).ok_or_else(|| self.error("gpu module not found"))?;
        let (function, problem) = match device.body_region().ops().find(|op| op.symbol_name() == Some(kernel)) {
            Some(function) if function.is::<gpu::FuncOp>() => (function, "only kernel gpu.func can be registered"),
            Some(function) if function.is::<llvm::FuncOp>() => {
                (function, "only gpu.kernel llvm.func can be registered")
            }
            _ => return Err(self.error("device function not found")),
        };
        require!(self, gpu::is_kernel(function), "{problem}");
        Ok(())
    }
}
