//! What `gpu`'s types become: a token is an `i1`, a matrix is a vector, and its address spaces are the host's.

use hashbrown::HashMap;
use mlirs::dialects::{arith, async_, gpu};
use mlirs::lower::BuildOps;
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Module, OpId, Region, Type, TypeKind, ValueId};

pub(super) fn ready_token(rewriter: &mut Rewriter<'_>) -> ValueId {
    rewriter.make_named(arith::ConstantOp::op_name(), &[], Type::I1, &[("value", Attribute::bool(true))])
}

pub(super) fn signless(ty: Type) -> Type {
    ty.integer_width().and_then(|width| Type::integer(width).ok()).unwrap_or(ty)
}

#[derive(Default)]
struct Converter(HashMap<Type, Type>);

impl Converter {
    fn convert(&mut self, ty: Type) -> Type {
        if let Some(&known) = self.0.get(&ty) {
            return known;
        }
        let converted = self.rebuild(ty).unwrap_or(ty);
        self.0.insert(ty, converted);
        converted
    }

    fn rebuild(&mut self, ty: Type) -> Option<Type> {
        let space = ty.memory_space().filter(|space| !space.is::<gpu::AddressSpaceAttr>());
        match *ty.kind() {
            TypeKind::MemRef { shape, element, layout, .. } => {
                Type::memref(shape, self.convert(element), layout, space).ok()
            }
            TypeKind::UnrankedMemRef { element, .. } => Type::unranked_memref(self.convert(element), space).ok(),
            TypeKind::Function { .. } => {
                let (inputs, results) = ty.as_function()?;
                let [inputs, results] =
                    [inputs, results].map(|types| types.iter().map(|&ty| self.convert(ty)).collect::<Vec<_>>());
                Some(Type::function(&inputs, &results))
            }
            _ if ty.is::<gpu::AsyncTokenType>() => Some(Type::I1),
            _ => match ty.downcast::<gpu::MMAMatrixType>() {
                Some(matrix) => {
                    Type::vector(&[mlirs::element_count(matrix.shape())?], signless(matrix.element_type())).ok()
                }
                None => {
                    Some(async_::ValueType::get(self.convert(ty.downcast::<async_::ValueType>()?.value_type())).into())
                }
            },
        }
    }
}

pub(super) fn convert(module: &mut Module, root: OpId) {
    let mut converter = Converter::default();
    let mut values = Vec::new();
    let mut attributes = Vec::new();
    for op in module.op(root).walk() {
        let arguments = op.regions().flat_map(Region::blocks).flat_map(|block| block.arguments());
        for value in op.results().chain(arguments) {
            let converted = converter.convert(value.ty());
            if converted != value.ty() {
                values.push((value.id(), converted));
            }
        }
        for (name, ty) in op.inherent_attributes().filter_map(|entry| Some((entry.name, entry.value.as_type()?))) {
            let converted = converter.convert(ty);
            if converted != ty {
                attributes.push((op.id(), name, converted));
            }
        }
    }
    values.into_iter().for_each(|(value, ty)| module.set_type(value, ty));
    attributes.into_iter().for_each(|(op, name, ty)| module.set_attribute(op, name, Some(ty.into())));
}
