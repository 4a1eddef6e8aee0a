//! Builtin types.

use mlirs_ir::{Attribute, Child, DYNAMIC, Signedness, Type, TypeKind};

use super::attributes::TypeSuffix;
use crate::Printer;

impl Printer<'_> {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: impl Into<Type>) {
        self.any_type(ty.into());
    }

    fn any_type(&mut self, ty: Type) {
        match ty {
            Type::I1 => self.text("i1"),
            Type::I8 => self.text("i8"),
            Type::I16 => self.text("i16"),
            Type::I32 => self.text("i32"),
            Type::I64 => self.text("i64"),
            Type::F32 => self.text("f32"),
            Type::F64 => self.text("f64"),
            Type::INDEX => self.text("index"),
            _ => self.cached(Child::Type(ty), |p| {
                if !p.stands_in_for(Child::Type(ty), true) {
                    p.type_in_full(ty);
                }
            }),
        }
    }

    /// Writes types with commas between them.
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.separated(types, Self::any_type);
    }

    /// Writes what follows `->`: one type that is not a function, or a list in parentheses.
    pub fn result_types(&mut self, types: impl IntoIterator<Item = Type, IntoIter: ExactSizeIterator + Clone>) {
        let types = types.into_iter();
        match types.clone().next() {
            Some(only) if types.len() == 1 && only.as_function().is_none() => self.any_type(only),
            _ => {
                self.text("(");
                self.types(types);
                self.text(")");
            }
        }
    }

    /// Writes sizes as `4x?`.
    pub fn dimensions(&mut self, shape: &[i64]) {
        self.sizes_with_x(shape);
        if !shape.is_empty() {
            self.out.pop();
        }
    }

    /// Writes a dialect's type without `!dialect.mnemonic`, unless it has an alias or nothing else would be left. Any
    /// other type is written whole.
    pub fn stripped_type(&mut self, ty: impl Into<Type>) {
        let (ty, start) = (ty.into(), self.out.len());
        if ty.instance().is_some() {
            if self.stands_in_for(Child::Type(ty), true) {
                return;
            }
            crate::format::print_type_parameters(self, ty);
        }
        if self.out.len() == start {
            self.any_type(ty);
        }
    }

    /// Writes a type although it may have an alias.
    pub(super) fn type_in_full(&mut self, ty: Type) {
        match *ty.kind() {
            TypeKind::Integer { width, signedness } => {
                self.text(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.integer(width.into());
            }
            TypeKind::Index => self.text("index"),
            TypeKind::Float(format) => self.text(format.keyword()),
            TypeKind::None => self.text("none"),
            TypeKind::Complex(element) => self.container("complex<", |p| p.any_type(element)),
            TypeKind::Tuple(elements) => self.container("tuple<", |p| p.types(elements.iter().copied())),
            TypeKind::Function { inputs, results } => {
                self.text("(");
                self.types(inputs.iter().copied());
                self.text(") -> ");
                self.result_types(results.iter().copied());
            }
            TypeKind::Vector { shape, scalable, element } => self.container("vector<", |p| {
                for (&size, &is_scalable) in shape.iter().zip(scalable) {
                    p.text(if is_scalable { "[" } else { "" });
                    p.integer(size);
                    p.text(if is_scalable { "]x" } else { "x" });
                }
                p.any_type(element);
            }),
            TypeKind::RankedTensor { shape, element, encoding } => self.container("tensor<", |p| {
                p.sizes_with_x(shape);
                p.any_type(element);
                p.qualifier(encoding, TypeSuffix::Always);
            }),
            TypeKind::UnrankedTensor { element } => self.container("tensor<*x", |p| p.any_type(element)),
            TypeKind::MemRef { shape, element, layout, memory_space } => self.container("memref<", |p| {
                p.sizes_with_x(shape);
                p.any_type(element);
                p.qualifier(layout, TypeSuffix::UnlessDefault);
                p.qualifier(memory_space, TypeSuffix::UnlessDefault);
            }),
            TypeKind::UnrankedMemRef { element, memory_space } => self.container("memref<*x", |p| {
                p.any_type(element);
                p.qualifier(memory_space, TypeSuffix::UnlessDefault);
            }),
            TypeKind::Opaque { dialect, data, embedded } => {
                self.dialect_symbol(b'!', dialect.as_bytes(), |p| {
                    p.kept_text(mlirs_ir::KeptText { text: data, embedded })
                });
            }
            TypeKind::Dialect(instance) => {
                let dialect = instance.definition().dialect().name();
                self.dialect_symbol(b'!', dialect.as_bytes(), |p| crate::format::print_type_body(p, ty));
            }
            other => unreachable!("{other:?} has no syntax"),
        }
    }

    /// Writes `opening`, the content, and `>`.
    #[inline]
    pub(super) fn container(&mut self, opening: &str, write_content: impl FnOnce(&mut Self)) {
        self.text(opening);
        write_content(self);
        self.text(">");
    }

    pub(super) fn size(&mut self, size: i64) {
        if size == DYNAMIC { self.text("?") } else { self.integer(size) }
    }

    fn sizes_with_x(&mut self, shape: &[i64]) {
        for &size in shape {
            self.size(size);
            self.text("x");
        }
    }

    fn qualifier(&mut self, attribute: Option<Attribute>, suffix: TypeSuffix) {
        if let Some(attribute) = attribute {
            self.text(", ");
            self.any_attribute(attribute, suffix);
        }
    }
}
