//! The encodings of builtin types and attributes. Each method returns `false` for what is stored as text.

use mlirs_ir::{
    AffineExpr, AffineKind, AffineMap, AttrKind, Attribute, DenseElements, LocationKind, Name, Type, TypeKind,
};

use super::EntryWriter;
use crate::format::{attribute as code, has_no_bits, ty};

impl EntryWriter<'_> {
    /// Writes `plain`, or else the next code and the attribute.
    fn code_with(&mut self, plain: u64, attribute: Option<Attribute>) {
        self.number(plain + u64::from(attribute.is_some()));
        attribute.inspect(|&attribute| self.attribute(attribute));
    }

    fn shaped(&mut self, shape: &[i64], element: Type) {
        self.list(shape, Self::signed);
        self.ty(element);
    }

    pub(super) fn builtin_type(&mut self, ty: Type) -> bool {
        match *ty.kind() {
            TypeKind::Integer { width, signedness } => {
                self.number(ty::INTEGER);
                self.number(
                    u64::from(width) << 2
                        | ty::SIGNEDNESS.iter().position(|&known| known == signedness).unwrap_or(0) as u64,
                );
            }
            TypeKind::Index => self.number(ty::INDEX),
            TypeKind::None => self.number(ty::NONE),
            TypeKind::Float(format) => match ty::FLOATS.iter().position(|&known| known == format) {
                Some(position) => self.number(ty::FIRST_FLOAT + position as u64),
                None => return false,
            },
            TypeKind::Complex(element) => {
                self.number(ty::COMPLEX);
                self.ty(element);
            }
            TypeKind::Function { inputs, results } => {
                self.number(ty::FUNCTION);
                self.list(inputs, Self::ty);
                self.list(results, Self::ty);
            }
            TypeKind::Tuple(elements) => {
                self.number(ty::TUPLE);
                self.list(elements, Self::ty);
            }
            TypeKind::Vector { shape, scalable, element } if scalable.contains(&true) => {
                self.number(ty::SCALABLE_VECTOR);
                self.list(scalable, Self::flag);
                self.shaped(shape, element);
            }
            TypeKind::Vector { shape, element, .. } => {
                self.number(ty::VECTOR);
                self.shaped(shape, element);
            }
            TypeKind::RankedTensor { shape, element, encoding } => {
                self.code_with(ty::TENSOR, encoding);
                self.shaped(shape, element);
            }
            TypeKind::UnrankedTensor { element } => {
                self.number(ty::UNRANKED_TENSOR);
                self.ty(element);
            }
            TypeKind::MemRef { shape, element, layout, memory_space } => {
                self.code_with(ty::MEMREF, memory_space);
                self.shaped(shape, element);
                self.attribute(layout.unwrap_or_else(|| identity_layout(shape.len() as u32)));
            }
            TypeKind::UnrankedMemRef { element, memory_space } => {
                self.code_with(ty::UNRANKED_MEMREF, memory_space);
                self.ty(element);
            }
            _ => return false,
        }
        true
    }

    fn name(&mut self, name: Name) {
        self.attribute(name.into());
    }

    fn typed(&mut self, code: u64, ty: Type) {
        self.number(code);
        self.ty(ty);
    }

    pub(super) fn builtin_attribute(&mut self, attribute: Attribute) -> bool {
        match *attribute.kind() {
            AttrKind::Unit => self.number(code::UNIT),
            AttrKind::Integer { ty, words } => {
                self.typed(code::INTEGER, ty);
                self.bits(ty.constant_width().unwrap_or(0), words);
            }
            AttrKind::Float(value) => {
                self.typed(code::FLOAT, Type::float(value.format()));
                self.bits(value.format().width(), &[value.bits() as u64, (value.bits() >> 64) as u64]);
            }
            AttrKind::String { bytes, ty } => {
                self.number(if ty == Type::NONE { code::STRING } else { code::TYPED_STRING });
                self.string(attribute.as_name().unwrap_or_else(|| Name::new(bytes)));
                if ty != Type::NONE {
                    self.ty(ty);
                }
            }
            AttrKind::Type(ty) => self.typed(code::TYPE, ty),
            AttrKind::Array(items) => {
                self.number(code::ARRAY);
                self.list(items, Self::attribute);
            }
            AttrKind::Dictionary(entries) => {
                self.number(code::DICTIONARY);
                self.list(entries, |writer, entry| {
                    writer.name(entry.name);
                    writer.attribute(entry.value);
                });
            }
            AttrKind::SymbolRef { root, nested } => {
                self.number(if nested.is_empty() { code::FLAT_SYMBOL_REF } else { code::SYMBOL_REF });
                self.name(root);
                if !nested.is_empty() {
                    self.list(nested, |writer, name| writer.attribute(Attribute::symbol_ref(name)));
                }
            }
            AttrKind::DenseArray(array) => {
                self.typed(code::DENSE_ARRAY, array.element_type());
                self.out.size(array.len());
                self.blob(if has_no_bits(array.element_type()) { &[] } else { array.bytes() });
            }
            AttrKind::Dense(elements) => self.dense(elements),
            AttrKind::DenseStrings { ty, values } => {
                self.typed(code::DENSE_STRINGS, ty);
                self.number((values.len() == 1).into());
                values.iter().for_each(|&value| self.string(value));
            }
            AttrKind::DenseResource { ty, resource } => {
                self.typed(code::DENSE_RESOURCE, ty);
                self.out.size(self.entries.resources.number(resource));
            }
            AttrKind::Sparse { ty, indices, values } => {
                self.typed(code::SPARSE, ty);
                self.attribute(indices);
                self.attribute(values);
            }
            AttrKind::Distinct(referenced) => {
                self.number(code::DISTINCT);
                self.attribute(referenced);
            }
            AttrKind::Location(kind) => return self.builtin_location(kind),
            _ => return false,
        }
        true
    }

    #[inline]
    pub(super) fn builtin_location(&mut self, kind: LocationKind<'_>) -> bool {
        match kind {
            LocationKind::Unknown => self.number(code::UNKNOWN_LOCATION),
            LocationKind::File { file, line, column, end_line, end_column }
                if (line, column) == (end_line, end_column) =>
            {
                self.number(code::FILE_POINT);
                self.name(file);
                self.number(line.into());
                self.number(column.into());
            }
            LocationKind::File { file, line, column, end_line, end_column } => {
                self.number(code::FILE_RANGE);
                self.name(file);
                let numbers: &[u32] =
                    if line == end_line { &[line, column, end_column] } else { &[line, column, end_line, end_column] };
                self.list(numbers, |writer, number| writer.number(number.into()));
            }
            LocationKind::Name { name, child } => {
                self.number(code::NAME_LOCATION);
                self.name(name);
                self.location(child);
            }
            LocationKind::CallSite { callee, caller } => {
                self.number(code::CALL_SITE);
                self.location(callee);
                self.location(caller);
            }
            LocationKind::Fused { locations, metadata } => {
                self.number(if metadata.is_some() { code::FUSED_WITH_METADATA } else { code::FUSED });
                self.list(locations, Self::location);
                metadata.inspect(|&metadata| self.attribute(metadata));
            }
            _ => return false,
        }
        true
    }

    /// An integer whose width is known: a byte, one number, or a list of them.
    fn bits(&mut self, width: u32, words: &[u64]) {
        match width {
            0..=8 => self.out.byte(words[0] as u8),
            9..=64 => self.signed(words[0] as i64),
            _ => {
                let length = words.iter().rposition(|&word| word != 0).unwrap_or(0) + 1;
                self.list(&words[..length], |writer, word| writer.signed(word as i64));
            }
        }
    }

    fn dense(&mut self, elements: DenseElements<'_>) {
        self.typed(code::DENSE, elements.ty());
        let bytes = elements.bytes();
        match elements.element_type().integer_width() {
            Some(1) if elements.is_splat() => self.blob(&[if bytes[0] == 0 { 0 } else { 0xFF }]),
            Some(1) => self.blob(
                &bytes.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit & 1)).collect::<Vec<u8>>(),
            ),
            _ if has_no_bits(elements.element_type()) => self.blob(&[]),
            _ => self.blob(&bytes),
        }
    }
}

fn identity_layout(rank: u32) -> Attribute {
    let results: Vec<AffineExpr> = (0..rank).map(|dim| AffineExpr::new(AffineKind::Dim(dim))).collect();
    Attribute::affine_map(AffineMap { dims: rank, symbols: 0, results: &results })
}
