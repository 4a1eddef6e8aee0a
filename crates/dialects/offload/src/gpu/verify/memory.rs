//! Buffers, and the matrices that are loaded from them.

use mlirs::dialects::memref::StridedLayout;
use mlirs::support::checks::dynamic_count;
use mlirs::{AttrKind, DYNAMIC, MemRefType, Result, Type, Value, Verify};

use super::super::{
    AddressSpace, AddressSpaceAttr, AllocOp, DynamicSharedMemoryOp, MMAMatrixType, MemcpyOp, SubgroupMmaComputeOp,
    SubgroupMmaLoadMatrixOp, SubgroupMmaStoreMatrixOp,
};
use super::require;

impl Verify for AllocOp<'_> {
    fn verify(self) -> Result {
        let Some(ty) = self.memref().ty().downcast::<MemRefType>() else { return Ok(()) };
        let (expected, given) = (dynamic_count(ty.shape().iter().copied()), self.dynamic_sizes().len());
        require!(self, given == expected, "incorrect number of dynamic sizes, has {given}, expected {expected}");
        let symbols = match ty.layout().map(|layout| layout.kind()) {
            Some(AttrKind::AffineMap(map)) => map.symbols as usize,
            Some(&AttrKind::Strided { offset, strides }) => dynamic_count(strides.iter().copied().chain([offset])),
            _ => 0,
        };
        require!(
            self,
            self.symbol_operands().len() == symbols,
            "symbol operand count does not equal memref symbol count"
        );
        Ok(())
    }
}

impl Verify for MemcpyOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.src().ty(), self.dst().ty());
        require!(self, from.element_type() == to.element_type(), "arguments have incompatible element type");
        let (Some(from), Some(to)) = (from.shape(), to.shape()) else { return Ok(()) };
        let may_be_equal = |(&from, &to)| from == to || from == DYNAMIC || to == DYNAMIC;
        let fits = from.len() == to.len() && from.iter().zip(to).all(may_be_equal);
        require!(self, fits, "arguments have incompatible shape");
        Ok(())
    }
}

impl Verify for DynamicSharedMemoryOp<'_> {
    fn verify(self) -> Result {
        require!(self, self.nearest_symbol_table().is_some(), "must be inside an op with symbol table");
        let ty = self.result_memref().ty();
        let is_shared = ty.memory_space() == Some(AddressSpaceAttr::get(AddressSpace::Workgroup).into());
        require!(self, is_shared, "address space must be address_space<workgroup>");
        require!(
            self,
            !ty.has_static_shape(),
            "result memref type must be memref<?xi8, #gpu.address_space<workgroup>>"
        );
        Ok(())
    }
}

fn has_dense_rows(ty: Type) -> bool {
    StridedLayout::of(ty).is_some_and(|layout| layout.strides.last().is_none_or(|&stride| stride == 1))
}

fn has_role(matrix: Value<'_>, role: &str) -> bool {
    matrix.ty().downcast::<MMAMatrixType>().is_some_and(|ty| ty.operand() == role)
}

impl Verify for SubgroupMmaLoadMatrixOp<'_> {
    fn verify(self) -> Result {
        let is_dense = has_dense_rows(self.src_memref().ty());
        require!(self.location(), is_dense, "expected source memref most minor dim must have unit stride");
        Ok(())
    }
}

impl Verify for SubgroupMmaStoreMatrixOp<'_> {
    fn verify(self) -> Result {
        let here = self.location();
        let is_dense = has_dense_rows(self.dst_memref().ty());
        require!(here, is_dense, "expected destination memref most minor dim must have unit stride");
        require!(
            here,
            has_role(self.src(), "COp"),
            "expected the operand matrix being stored to have 'COp' operand type"
        );
        Ok(())
    }
}

impl Verify for SubgroupMmaComputeOp<'_> {
    fn verify(self) -> Result {
        let operands = [self.op_a(), self.op_b(), self.op_c()];
        let is_ordered = operands.into_iter().zip(["AOp", "BOp", "COp"]).all(|(matrix, role)| has_role(matrix, role));
        require!(self.location(), is_ordered, "operands must be in the order AOp, BOp, COp");
        let shapes = operands.map(|matrix| matrix.ty().downcast().map_or(&[][..], MMAMatrixType::shape));
        let [[rows, depth], [other_depth, columns], product] = shapes else { return Ok(()) };
        let fits = depth == other_depth && product == [*rows, *columns];
        require!(self.location(), fits, "operand shapes do not satisfy matmul constraints");
        Ok(())
    }
}
