//! Builtin attributes, apart from elements, affine structures and locations.

use mlirs_ir::{AttrKind, Attribute, Child, Float, KeptText, NamedAttribute, Piece, Signedness, Type, WideInt};

use super::key;
use crate::Printer;

/// When `: type` follows a typed attribute.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeSuffix {
    Always,
    /// Unless it is `i64` or `f64`, which a bare number has.
    UnlessDefault,
    Never,
}

impl Printer<'_> {
    /// Writes an attribute.
    #[inline]
    pub fn attribute(&mut self, attribute: impl Into<Attribute>) {
        self.any_attribute(attribute.into(), TypeSuffix::Always);
    }

    /// Writes an attribute with no `: type`.
    #[inline]
    pub fn attribute_without_type(&mut self, attribute: impl Into<Attribute>) {
        self.any_attribute(attribute.into(), TypeSuffix::Never);
    }

    /// Writes a dialect's attribute without `#dialect.mnemonic`, unless it has an alias or nothing else would be left,
    /// and a dense array as `[1, 2]`. Any other attribute is written whole.
    pub fn stripped_attribute(&mut self, attribute: impl Into<Attribute>) {
        let (attribute, start) = (attribute.into(), self.out.len());
        match *attribute.kind() {
            AttrKind::Dialect(_) if self.stands_in_for(Child::Attribute(attribute), true) => return,
            AttrKind::Dialect(_) => crate::format::print_attribute_parameters(self, attribute),
            AttrKind::DenseArray(array) => {
                self.text("[");
                self.array_elements(array);
                self.text("]");
            }
            _ => {}
        }
        if self.out.len() == start {
            self.attribute(attribute);
        }
    }

    /// Writes `name = value`, or `name` for a unit.
    pub fn named_attribute(&mut self, attribute: NamedAttribute) {
        self.keyword_or_string(attribute.name.as_bytes());
        if attribute.value != Attribute::UNIT {
            self.text(" = ");
            self.attribute(attribute.value);
        }
    }

    /// Writes a float literal with no type.
    pub fn float(&mut self, value: Float) {
        value.print(&mut self.out);
    }

    /// Writes text that was kept, with the ids that its distinct attributes have here, and notes its resources.
    pub(crate) fn kept_text(&mut self, kept: KeptText) {
        let text = kept.text.as_bytes();
        let mut ids = KeptText::pieces(text).filter(|&(_, piece)| piece == Piece::DistinctId);
        let mut copied = 0;
        for &item in kept.embedded_items() {
            if let AttrKind::DenseResource { resource, .. } = *item.kind() {
                if self.state.known_resources.insert(resource) {
                    self.state.resources.push(resource);
                }
            } else if let Some((place, _)) = ids.next().filter(|_| item != Attribute::UNIT) {
                let next = self.state.distinct_ids.len();
                let id = *self.state.distinct_ids.entry(item).or_insert(next);
                self.out.extend_from_slice(&text[copied..place.start]);
                write!(self, "{id}");
                copied = place.end;
            }
        }
        self.out.extend_from_slice(&text[copied..]);
    }

    pub(super) fn any_attribute(&mut self, attribute: Attribute, suffix: TypeSuffix) {
        let write = |p: &mut Self| {
            if !p.stands_in_for(key(attribute), suffix != TypeSuffix::Never) {
                p.attribute_in_full(attribute, suffix);
            }
        };
        match attribute.kind() {
            AttrKind::Integer { .. }
            | AttrKind::Float(_)
            | AttrKind::SymbolRef { .. }
            | AttrKind::String { ty: Type::NONE, .. } => {
                if !self.state.is_collecting() {
                    self.attribute_in_full(attribute, suffix);
                }
            }
            AttrKind::Dialect(_) if suffix != TypeSuffix::Never => self.cached(Child::Attribute(attribute), write),
            _ => write(self),
        }
    }

    /// Writes an attribute although it may have an alias.
    pub(super) fn attribute_in_full(&mut self, attribute: Attribute, suffix: TypeSuffix) {
        let mut default_type = Type::NONE;
        match *attribute.kind() {
            AttrKind::Unit => return self.text("unit"),
            AttrKind::Integer { ty: Type::I1, words } => {
                return self.text(if words[0] == 0 { "false" } else { "true" });
            }
            AttrKind::Integer { ty: Type::I64, words: &[word] } => {
                self.integer(word as i64);
                default_type = Type::I64;
            }
            AttrKind::Integer { ty: Type::I32, words: &[word] } => self.integer((word as i32).into()),
            AttrKind::Integer { ty, words } => {
                let value = WideInt::from_words(ty.constant_width().unwrap_or(0), words);
                value.print(ty.signedness() != Some(Signedness::Unsigned), &mut self.out);
                default_type = Type::I64;
            }
            AttrKind::Float(value) => {
                let is_hex = value.print(&mut self.out);
                default_type = if is_hex { Type::NONE } else { Type::F64 };
            }
            AttrKind::String { bytes, .. } => self.string(bytes),
            AttrKind::Type(ty) => return self.ty(ty),
            AttrKind::Array(items) => {
                self.text("[");
                self.separated(items, |p, &item| p.any_attribute(item, TypeSuffix::UnlessDefault));
                return self.text("]");
            }
            AttrKind::Dictionary(entries) => {
                self.text("{");
                self.separated(entries, |p, &entry| p.named_attribute(entry));
                return self.text("}");
            }
            AttrKind::SymbolRef { root, nested } => {
                self.symbol_name(root);
                for &name in nested {
                    self.text("::");
                    self.symbol_name(name);
                }
                return;
            }
            AttrKind::AffineMap(map) => self.container("affine_map<", |p| p.bare_affine_map(map)),
            AttrKind::IntegerSet(set) => self.container("affine_set<", |p| p.bare_integer_set(set)),
            AttrKind::Strided { offset, strides } => self.container("strided<[", |p| {
                p.separated(strides, |p, &stride| p.size(stride));
                p.text("]");
                if offset != 0 {
                    p.text(", offset: ");
                    p.size(offset);
                }
            }),
            AttrKind::DenseArray(array) => self.container("array<", |p| {
                p.ty(array.element_type());
                p.text(if array.is_empty() { "" } else { ": " });
                p.array_elements(array);
            }),
            AttrKind::Dense(_) | AttrKind::DenseStrings { .. } | AttrKind::Sparse { .. } => self.elements(attribute),
            AttrKind::DenseResource { resource, .. } => {
                if self.state.known_resources.insert(resource) {
                    self.state.resources.push(resource);
                }
                self.container("dense_resource<", |p| p.keyword_or_string(resource.name().as_bytes()));
            }
            AttrKind::Distinct(referenced) => {
                let next = self.state.distinct_ids.len();
                let id = *self.state.distinct_ids.entry(attribute).or_insert(next);
                write!(self, "distinct[{id}]<");
                if referenced != Attribute::UNIT {
                    self.attribute(referenced);
                }
                self.text(">");
            }
            AttrKind::Location(kind) => self.location_in_full(mlirs_ir::Location::new(kind)),
            AttrKind::Opaque { dialect, data, embedded, .. } => {
                self.dialect_symbol(b'#', dialect.as_bytes(), |p| p.kept_text(KeptText { text: data, embedded }));
            }
            AttrKind::Dialect(instance) => {
                let dialect = instance.definition().dialect().name();
                self.dialect_symbol(b'#', dialect.as_bytes(), |p| crate::format::print_attribute_body(p, attribute));
            }
            other => unreachable!("{other:?} has no syntax"),
        }
        match (suffix, attribute.ty()) {
            (TypeSuffix::Never, _) | (_, None | Some(Type::NONE)) => {}
            (TypeSuffix::UnlessDefault, Some(ty)) if ty == default_type => {}
            (_, Some(ty)) => {
                self.text(" : ");
                self.ty(ty);
            }
        }
    }
}
