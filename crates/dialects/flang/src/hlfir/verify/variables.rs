//! Variables and their parts.

use mlirs::{DYNAMIC, Name, Result, Type, Value, Verify};

use super::super::query::{self, Entity};
use super::super::{DeclareOp, DesignateOp, EndAssociateOp, ParentComponentOp};
use super::check_lengths;
use mlirs::dialects::fir::query::FortranType;
use mlirs::dialects::fir::verify::{Declaration, require};
use mlirs::dialects::fir::{
    BoxCharType, BoxType, CharacterType, ClassType, HeapType, PointerType, RecordType, ShapeType, ShiftType,
};

/// The types of the two results of `hlfir.declare`.
fn declared_types(memref: Type, has_lower_bounds: bool) -> Result<(Type, Type)> {
    let (data, is_volatile) = (memref.referent(), memref.is_volatile());
    if memref.described().is_some_and(|address| address.is::<HeapType>() || address.is::<PointerType>()) {
        // Only a descriptor in memory can be a POINTER or an ALLOCATABLE.
        let plain = match memref.is::<ClassType>() {
            true => ClassType::get(data, is_volatile)?.into(),
            false => BoxType::get(data, is_volatile)?.into(),
        };
        return Ok((plain, plain));
    }
    let element = data.without_array();
    let needs_descriptor = has_lower_bounds
        || data.has_dynamic_extents()
        || element.has_dynamic_length()
        || element.length_parameter_count() > 0;
    let variable = match data.downcast::<CharacterType>() {
        _ if memref.without_address().is_descriptor() => memref,
        Some(string) if string.len() == DYNAMIC => BoxCharType::get(string.f_kind()).into(),
        _ if needs_descriptor => BoxType::get(data, is_volatile)?.into(),
        _ => memref,
    };
    Ok((variable, memref))
}

impl Verify for DeclareOp<'_> {
    fn verify(self) -> Result {
        let memref = self.memref().ty();
        let has_lower_bounds = self.shape().is_some_and(|shape| !shape.ty().is::<ShapeType>());
        let (variable, original) = declared_types(memref, has_lower_bounds).map_err(|it| self.error(it.message()))?;
        require!(
            self,
            self.result(1).ty() == original,
            "second result type must match input memref type, unless it is a box with heap or pointer attribute"
        );
        let is_consistent = self.result(0).ty() == variable;
        require!(
            self,
            is_consistent,
            "first result type is inconsistent with variable properties: expected '{variable}'"
        );
        let can_skip = memref.is_descriptor();
        require!(self, can_skip || !self.skip_rebox(), "skip_rebox attribute must only be set when the input is a box");
        Declaration {
            op: *self,
            memref,
            shape: self.shape(),
            length_count: self.typeparams().len(),
            storage: self.storage(),
            storage_offset: self.storage_offset() as u64,
        }
        .verify()
    }
}

/// What a designator selects.
struct Part {
    element: Type,
    rank: usize,
    /// Whether it is a component that is a descriptor, taken whole.
    is_descriptor: bool,
}

fn gives_extents(shape: Value<'_>, rank: usize) -> bool {
    !shape.ty().is::<ShiftType>() && shape.ty().bounds_rank() == rank
}

impl Verify for DesignateOp<'_> {
    fn verify(self) -> Result {
        let triplets = self.subscripts().filter(|&is_triplet| is_triplet).count();
        let subscripts = self.subscripts().count();
        let is_complete = self.indices().len() == subscripts + 2 * triplets;
        require!(self, is_complete, "must have one index for each subscript, and three for each triplet");
        let base = Entity::of(self.memref().ty());
        let mut part = match self.component() {
            Some(name) => self.component_part(base, name, subscripts, triplets)?,
            None => {
                require!(self, subscripts == 0 || subscripts == base.rank(), "indices number must match memref rank");
                let rank = if subscripts == 0 { base.rank() } else { triplets };
                Part { element: base.element, rank, is_descriptor: false }
            }
        };
        if !self.substring().is_empty() {
            let is_string = part.element.is::<CharacterType>();
            require!(self, is_string, "memref or component must have character type if substring indices are provided");
            require!(self, self.substring().len() == 2, "substring must contain 2 indices when provided");
            part.is_descriptor = false;
        }
        if self.complex_part_attr().is_some() {
            let problem = "memref or component must have complex type if complex_part is provided";
            part.element = part.element.complex_part().ok_or_else(|| self.error(problem))?;
            part.is_descriptor = false;
        }
        self.check_result(part)
    }
}

impl DesignateOp<'_> {
    /// For each subscript, whether it is a triplet.
    fn subscripts(self) -> impl Iterator<Item = bool> {
        self.is_triplet().as_dense_array().into_iter().flat_map(|flags| flags.integers()).map(|flag| flag != 0)
    }

    fn component_part(self, base: Entity, name: Name, subscripts: usize, triplets: usize) -> Result<Part> {
        let Some(record) = base.element.downcast::<RecordType>() else {
            return Err(self.error("component must be provided only when the memref is a derived type"));
        };
        let Some((_, ty)) = record.component(name) else {
            return Err(
                self.error(format!("component \"{name}\" is not a component of memref element type '{record}'"))
            );
        };
        let component = Entity::of(ty);
        require!(
            self,
            !(base.is_array && component.is_array) || (subscripts > 0 && triplets == 0),
            "indices must be provided and must not contain triplets when both memref and component are arrays"
        );
        let mut rank = component.rank();
        if subscripts > 0 {
            let is_array = component.is_array;
            require!(self, is_array, "indices must not be provided if component appears and is not an array component");
            let Some(shape) = self.component_shape() else {
                return Err(self.error("component_shape must be provided when indexing a component"));
            };
            require!(
                self,
                gives_extents(shape, rank),
                "component_shape must be a fir.shape or fir.shapeshift with the rank of the component"
            );
            require!(self, subscripts <= rank, "indices number must match array component rank");
            rank = triplets;
        }
        Ok(Part {
            element: component.element,
            rank: if base.is_array { base.rank() } else { rank },
            is_descriptor: ty.is_descriptor() && subscripts == 0,
        })
    }

    fn check_result(self, Part { element, rank, is_descriptor }: Part) -> Result {
        let ty = self.result(0).ty();
        let result = Entity::of(ty);
        require!(self, result.rank() == rank, "result type rank is not consistent with operands, expected rank {rank}");
        // A substring has a length of its own.
        let matches =
            result.element == element || (result.element.is::<CharacterType>() && element.is::<CharacterType>());
        require!(self, matches, "result element type is not consistent with operands, expected '{element}'");
        if ty.is_descriptor_address() {
            require!(
                self,
                is_descriptor,
                "result type must only be a box address type if it designates a component that is a fir.box or \
                 fir.class and if there are no indices, substrings, and complex part"
            );
            return Ok(());
        }
        require!(
            self,
            self.shape().is_some() == (rank > 0),
            "shape must be provided if and only if the result is an array that is not a box address"
        );
        let has_extents = self.shape().is_none_or(|shape| gives_extents(shape, rank));
        require!(self, has_extents, "shape must be a fir.shape or fir.shapeshift with the rank of the result");
        check_lengths(*self, element, self.typeparams().len())
    }
}

impl Verify for ParentComponentOp<'_> {
    fn verify(self) -> Result {
        let ty = self.result(0).ty();
        let (child, parent) = (Entity::of(self.memref().ty()), Entity::of(ty));
        let shape_rank = self.shape().and_then(|shape| shape.ty().downcast()).map_or(0, ShapeType::rank) as usize;
        require!(self, shape_rank == child.rank(), "must be provided a shape if and only if the base is an array");
        require!(self, parent.rank() == child.rank(), "result type rank must match input type rank");
        require!(self, child.may_conform_to(parent), "result type extents are inconsistent with memref type");
        let are_records = child.element.is::<RecordType>() && parent.element.is::<RecordType>();
        require!(self, are_records, "result type and input type must be derived types");
        require!(self, !parent.is_polymorphic, "result type must not be polymorphic");
        require!(
            self,
            ty.is::<BoxType>() || (parent.rank() == 0 && parent.element.length_parameter_count() == 0),
            "result type must be a fir.box if the result is an array or has length parameters"
        );
        Ok(())
    }
}

impl Verify for EndAssociateOp<'_> {
    fn verify(self) -> Result {
        let ty = self.var().ty();
        let owns_memory =
            || ty.is_polymorphic() || Entity::of(ty).element.any_component(Type::without_array, Type::is_allocatable);
        require!(
            self,
            query::is_variable(ty) || query::is_value(ty) || !owns_memory(),
            "that requires components deallocation must have var operand that is a Fortran entity"
        );
        Ok(())
    }
}
