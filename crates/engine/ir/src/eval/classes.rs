//! `isa<T>`.

use mlirs_spec::{BuiltinClass as B, BuiltinClass, Class};

use super::Site;
use super::value::Val;
use crate::{AttrKind, Attribute, Definition, Instance, LocationKind, Name, Type, TypeKind};

/// What a type or an attribute is, as far as the classes of dialects are concerned.
#[derive(Clone, Copy)]
enum Origin {
    Builtin,
    Declared(Definition),
    /// Kept as text: its dialect, and what follows that.
    Opaque(Name, Name),
}

impl Origin {
    fn new(instance: Option<Instance<'_>>, opaque: Option<(Name, Name)>) -> Self {
        match (instance, opaque) {
            (Some(instance), _) => Self::Declared(instance.definition()),
            (_, Some((dialect, data))) => Self::Opaque(dialect, data),
            _ => Self::Builtin,
        }
    }
}

impl Site<'_> {
    #[inline]
    pub(super) fn is(self, value: &Val<'_>, class: &Class) -> Option<bool> {
        match (value, class) {
            (Val::Null, _) => Some(false),
            (Val::Type(ty), _) => self.type_is(*ty, class),
            (Val::Attribute(attribute), _) => self.attribute_is(*attribute, class),
            (Val::Op(op), Class::Op(name)) => Some(op.name().as_str() == name),
            // An interface may have been attached to the op from C++.
            (Val::Op(op), Class::Implements(name)) => {
                let knows = |dialect: crate::Dialect| dialect.spec().interfaces.iter().any(|it| it.name == *name);
                let is_interface = self.dialect.is_some_and(knows);
                op.name()
                    .implements(name)
                    .then_some(true)
                    .or((!is_interface || knows(op.name().dialect()?)).then_some(false))
            }
            (Val::Op(op), Class::Foreign(name)) => (op.name().spec()?.class_name == unqualified(name)).then_some(true),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn type_is(self, ty: Type, class: &Class) -> Option<bool> {
        match class {
            Class::Builtin(class) if is_builtin_type(ty, *class) => Some(true),
            _ => self.other_type_is(ty, class),
        }
    }

    #[inline]
    pub(super) fn attribute_is(self, attribute: Attribute, class: &Class) -> Option<bool> {
        match class {
            Class::Builtin(class) if is_builtin_attribute(attribute, *class) => Some(true),
            _ => self.other_attribute_is(attribute, class),
        }
    }

    #[inline(never)]
    fn other_type_is(self, ty: Type, class: &Class) -> Option<bool> {
        let origin = || {
            let opaque =
                if let TypeKind::Opaque { dialect, data, .. } = *ty.kind() { Some((dialect, data)) } else { None };
            Origin::new(ty.instance(), opaque)
        };
        match class {
            Class::AnyType => Some(true),
            Class::Builtin(B::ShapedType) => self.declares(origin(), "ShapedType"),
            Class::Builtin(B::FloatType) => self.declares(origin(), "FloatType"),
            Class::Type(name) => is_definition(origin(), name),
            Class::Implements(name) => match builtin_type_implements(ty, name) {
                Some(true) => Some(true),
                Some(false) => self.declares(origin(), name),
                None => self.implements(&Val::Type(ty), origin(), name),
            },
            Class::Foreign(name) => self.is_foreign(&Val::Type(ty), origin(), name),
            _ => Some(false),
        }
    }

    #[inline(never)]
    fn other_attribute_is(self, attribute: Attribute, class: &Class) -> Option<bool> {
        let origin = || {
            let opaque = if let AttrKind::Opaque { dialect, data, .. } = *attribute.kind() {
                Some((dialect, data))
            } else {
                None
            };
            Origin::new(attribute.instance(), opaque)
        };
        match class {
            Class::AnyAttribute => Some(true),
            Class::Builtin(B::TypedAttr) => self.declares(origin(), "TypedAttr"),
            Class::Builtin(B::ElementsAttr) => self.declares(origin(), "ElementsAttr"),
            Class::Builtin(B::LocationAttr) => self.declares(origin(), "IsLocation"),
            Class::EnumInteger(width) => Some(
                matches!(attribute.kind(), AttrKind::Integer { ty, .. } if ty.is_signless_integer() && ty.bit_width() == Some(*width)),
            ),
            Class::Attribute(name) => is_definition(origin(), name),
            Class::Implements(name) => match builtin_attribute_implements(attribute, name) {
                Some(true) => Some(true),
                Some(false) => self.declares(origin(), name),
                None => self.implements(&Val::Attribute(attribute), origin(), name),
            },
            Class::Foreign(name) => self.is_foreign(&Val::Attribute(attribute), origin(), name),
            _ => Some(false),
        }
    }

    /// Whether a dialect's type or attribute declares an interface. Text in a dialect that is loaded stands for a
    /// class that only C++ defines; in any other it is as opaque as MLIR finds it.
    fn declares(self, origin: Origin, name: &str) -> Option<bool> {
        match origin {
            Origin::Builtin => Some(false),
            Origin::Declared(definition) => Some(definition.implements(name)),
            Origin::Opaque(dialect, _) => self.cx.dialect(dialect.as_str()).is_none().then_some(false),
        }
    }

    /// Whether a value has an interface that is not one of the builtin dialect. C++ can attach one to any class, so
    /// the answer is only no where the `.td` files have had their say.
    fn implements(self, value: &Val<'_>, origin: Origin, name: &str) -> Option<bool> {
        if self.declares(origin, name) == Some(true) {
            return Some(true);
        }
        let is_settled = match origin {
            Origin::Builtin => self.has_implementer(name),
            Origin::Declared(definition) => {
                let dialect = definition.dialect();
                Some(dialect) == self.dialect || dialect.spec().interfaces.iter().any(|known| known.name == name)
            }
            Origin::Opaque(..) => false,
        };
        self.call_hook(name, value).map_or(is_settled.then_some(false), |verdict| verdict.truth())
    }

    /// Whether a type or attribute of the dialect declares an interface, which is then not just for others' classes.
    pub(super) fn has_implementer(self, name: &str) -> bool {
        let mut definitions = self.dialect.into_iter().flat_map(|it| it.types().iter().chain(it.attributes()));
        definitions.any(|definition| definition.implements(name))
    }

    /// Whether a value is of a class that the records at hand did not declare.
    fn is_foreign(self, value: &Val<'_>, origin: Origin, name: &str) -> Option<bool> {
        if let Some(verdict) = self.call_hook(name, value) {
            return verdict.truth();
        }
        if let Some(definition) = self.foreign_definition(name) {
            return is_definition(origin, definition.name());
        }
        let definition = match origin {
            Origin::Declared(definition) => definition,
            Origin::Opaque(dialect, _) if self.dialect_of(name).is_none_or(|home| dialect == home.name()) => {
                return None;
            }
            Origin::Builtin | Origin::Opaque(..) => {
                return self.dialect?.spec().dialect_classes.iter().any(|it| it == name).then_some(false);
            }
        };
        let class = unqualified(name);
        let is_base = definition.spec().base_class.as_deref().is_some_and(|base| unqualified(base) == class);
        (is_base || definition.implements(class)).then_some(true)
    }

    /// The type or attribute that a class such as `LLVM::LLVMPointerType` is, in a dialect that the context has.
    pub(super) fn foreign_definition(self, name: &str) -> Option<Definition> {
        let dialect = self.dialect_of(name)?;
        let mut definitions = dialect.types().iter().chain(dialect.attributes());
        definitions.find(|definition| definition.spec().class_name == unqualified(name)).copied()
    }

    pub(super) fn definition(self, class: &Class) -> Option<Definition> {
        let own = |name: &str, find: fn(crate::Dialect, &str) -> Option<Definition>| {
            let dialect = self.dialect?;
            find(dialect, name.strip_prefix(dialect.name())?.strip_prefix('.')?)
        };
        match class {
            Class::Type(name) => own(name, crate::Dialect::type_definition).or_else(|| self.cx.type_definition(name)),
            Class::Attribute(name) => {
                own(name, crate::Dialect::attribute_definition).or_else(|| self.cx.attribute_definition(name))
            }
            _ => None,
        }
    }
}

pub(crate) fn unqualified(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

fn is_definition(origin: Origin, name: &str) -> Option<bool> {
    match origin {
        Origin::Builtin => Some(false),
        Origin::Declared(definition) => Some(definition.name() == name),
        // Its dialect is not loaded, or its syntax is C++: the text may well be of this class.
        Origin::Opaque(dialect, data) => {
            let Some(mnemonic) = name.strip_prefix(dialect.as_str()).and_then(|rest| rest.strip_prefix('.')) else {
                return Some(false);
            };
            let has_no_mnemonic = mnemonic.starts_with(char::is_uppercase);
            (!has_no_mnemonic && !data.as_str().starts_with(mnemonic)).then_some(false)
        }
    }
}

fn is_builtin_type(ty: Type, class: BuiltinClass) -> bool {
    match *ty.kind() {
        TypeKind::Integer { .. } => class == B::IntegerType,
        TypeKind::Index => class == B::IndexType,
        TypeKind::Float(format) => class == B::FloatType || class == B::Float(format as u8),
        TypeKind::None => class == B::NoneType,
        TypeKind::Complex(_) => class == B::ComplexType,
        TypeKind::Function { .. } => class == B::FunctionType,
        TypeKind::Tuple(_) => class == B::TupleType,
        TypeKind::Vector { scalable, .. } => match class {
            B::FixedVectorType => !scalable.contains(&true),
            B::ScalableVectorType => scalable.contains(&true),
            _ => matches!(class, B::VectorType | B::ShapedType),
        },
        TypeKind::RankedTensor { .. } => matches!(class, B::RankedTensorType | B::TensorType | B::ShapedType),
        TypeKind::UnrankedTensor { .. } => matches!(class, B::UnrankedTensorType | B::TensorType | B::ShapedType),
        TypeKind::MemRef { .. } => matches!(class, B::MemRefType | B::BaseMemRefType | B::ShapedType),
        TypeKind::UnrankedMemRef { .. } => matches!(class, B::UnrankedMemRefType | B::BaseMemRefType | B::ShapedType),
        TypeKind::Opaque { .. } => class == B::OpaqueType,
        TypeKind::Dialect(_) => false,
    }
}

fn is_builtin_attribute(attribute: Attribute, class: BuiltinClass) -> bool {
    if class == B::TypedAttr {
        return attribute.ty().is_some();
    }
    let is_dense = matches!(class, B::DenseElementsAttr | B::ElementsAttr);
    match *attribute.kind() {
        AttrKind::Unit => class == B::UnitAttr,
        AttrKind::Integer { ty, .. } => class == B::IntegerAttr || class == B::BoolAttr && ty == Type::I1,
        AttrKind::Float(_) => class == B::FloatAttr,
        AttrKind::String { .. } => class == B::StringAttr,
        AttrKind::Type(_) => class == B::TypeAttr,
        AttrKind::Array(_) => class == B::ArrayAttr,
        AttrKind::Dictionary(_) => class == B::DictionaryAttr,
        AttrKind::SymbolRef { nested, .. } => {
            class == B::SymbolRefAttr || class == B::FlatSymbolRefAttr && nested.is_empty()
        }
        AttrKind::AffineMap(_) => class == B::AffineMapAttr,
        AttrKind::IntegerSet(_) => class == B::IntegerSetAttr,
        AttrKind::Strided { .. } => class == B::StridedLayoutAttr,
        AttrKind::DenseArray(array) => {
            class == B::DenseArrayAttr || dense_array_element(class) == Some(array.element_type())
        }
        AttrKind::Dense(elements) => match class {
            B::DenseIntElementsAttr => elements.element_type().is_int_or_index(),
            B::DenseFPElementsAttr => elements.element_type().is_float(),
            _ => is_dense,
        },
        AttrKind::DenseStrings { .. } => is_dense || class == B::DenseStringElementsAttr,
        AttrKind::DenseResource { .. } => matches!(class, B::DenseResourceElementsAttr | B::ElementsAttr),
        AttrKind::Sparse { .. } => matches!(class, B::SparseElementsAttr | B::ElementsAttr),
        AttrKind::Distinct(_) => class == B::DistinctAttr,
        AttrKind::Location(_) if class == B::LocationAttr => true,
        AttrKind::Location(LocationKind::Unknown) => class == B::UnknownLoc,
        AttrKind::Location(LocationKind::File { .. }) => class == B::FileLineColRange,
        AttrKind::Location(LocationKind::Name { .. }) => class == B::NameLoc,
        AttrKind::Location(LocationKind::CallSite { .. }) => class == B::CallSiteLoc,
        AttrKind::Location(LocationKind::Fused { .. }) => class == B::FusedLoc,
        AttrKind::Opaque { .. } => class == B::OpaqueAttr,
        AttrKind::Dialect(_) => false,
    }
}

pub(super) fn dense_array_element(class: BuiltinClass) -> Option<Type> {
    Some(match class {
        B::DenseBoolArrayAttr => Type::I1,
        B::DenseI8ArrayAttr => Type::I8,
        B::DenseI16ArrayAttr => Type::I16,
        B::DenseI32ArrayAttr => Type::I32,
        B::DenseI64ArrayAttr => Type::I64,
        B::DenseF32ArrayAttr => Type::F32,
        B::DenseF64ArrayAttr => Type::F64,
        _ => return None,
    })
}

/// `None` unless `name` is a trait or interface of the builtin dialect.
fn builtin_type_implements(ty: Type, name: &str) -> Option<bool> {
    Some(match name {
        "ValueSemantics" => ty.is_vector() || ty.is_tensor(),
        "VectorElementTypeInterface" => ty.is_int_or_index_or_float(),
        "PtrLikeTypeInterface" => ty.is_memref(),
        "MemRefElementTypeInterface" | "DataLayoutTypeInterface" | "IsMutable" => false,
        _ => return None,
    })
}

/// `None` unless `name` is a trait or interface of the builtin dialect.
fn builtin_attribute_implements(attribute: Attribute, name: &str) -> Option<bool> {
    let kind = attribute.kind();
    Some(match name {
        "MemRefLayoutAttrInterface" => matches!(kind, AttrKind::AffineMap(_) | AttrKind::Strided { .. }),
        "BlobAttr" => matches!(kind, AttrKind::DenseArray(_) | AttrKind::DenseResource { .. }),
        "IsLocation" => matches!(kind, AttrKind::Location(_)),
        _ => return None,
    })
}

pub(super) fn is_builtin_interface(name: &str) -> bool {
    builtin_type_implements(Type::NONE, name).or(builtin_attribute_implements(Attribute::UNIT, name)).is_some()
}
