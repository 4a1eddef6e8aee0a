//! The definition of a dialect's type or attribute, and checked construction from it.

use std::any::Any;
use std::sync::OnceLock;

use mlirs_spec::{BuiltinClass, Class, DefSpec, ParamKind};

use super::contents::Borrowed;
use super::hook::Stored;
use super::slots::Slots;
use super::{Dialect, Hook, HookKind};
use crate::attributes::{ATTRIBUTES, AttrEntry};
use crate::instance::Head;
use crate::types::{TYPES, TypeEntry};
use crate::uniquer::{Handle, persist_value};
use crate::{
    AliasName, AttrKind, Attribute, Child, Context, Diagnostic, Instance, MutablePart, Param, Result, Type, TypeKind,
};

/// A type or attribute as a dialect declares it.
#[derive(Clone, Copy)]
pub struct Definition(&'static DefinitionData);

super::named_handle!(Definition, name);

struct DefinitionData {
    dialect: Dialect,
    spec: Borrowed<DefSpec>,
    name: &'static str,
    short_name: &'static str,
    is_type: bool,
    type_parameter: Option<usize>,
    hooks: Borrowed<Slots>,
    derived: Borrowed<Slots>,
    plain_head: OnceLock<Head>,
}

impl Definition {
    /// The one at `index` among the dialect's types and then its attributes.
    pub(super) fn new(dialect: Dialect, index: usize) -> Self {
        let contents = dialect.contents();
        let is_type = index < dialect.spec().types.len();
        let declared = contents.map(|contents| {
            let all = &contents.declaration.spec;
            if is_type { &all.types[index] } else { &all.attributes[index - all.types.len()] }
        });
        let spec = declared.get();
        let is_typed = spec.implements.iter().any(|name| name == "TypedAttr");
        let type_parameter =
            spec.parameters.iter().position(|param| param.is_self_type || (is_typed && param.name == "type"));
        let name = dialect.lasting(&spec.name);
        Self(persist_value(DefinitionData {
            dialect,
            spec: declared,
            name,
            short_name: name.get(dialect.name().len() + 1..).unwrap_or_default(),
            is_type,
            type_parameter,
            hooks: contents.map(|contents| &contents.declaration.definition_hooks[index]),
            derived: contents.map(|contents| &contents.definition_derived[index]),
            plain_head: OnceLock::new(),
        }))
    }

    /// The full name, such as `async.value`.
    #[inline]
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The name without the dialect.
    #[inline]
    pub fn short_name(self) -> &'static str {
        self.0.short_name
    }

    /// The dialect that declares it.
    #[inline]
    pub fn dialect(self) -> Dialect {
        self.0.dialect
    }

    /// Whether it defines a type rather than an attribute.
    #[inline]
    pub fn is_type(self) -> bool {
        self.0.is_type
    }

    /// How many parameters it has.
    pub fn parameter_count(self) -> usize {
        let _alive = self.dialect().owner();
        self.spec().parameters.len()
    }

    /// Whether its `.td` declares the interface or native trait `name`.
    pub fn implements(self, name: &str) -> bool {
        let _alive = self.dialect().owner();
        self.spec().implements.iter().any(|declared| declared == name)
    }

    #[doc(hidden)]
    #[inline]
    pub fn spec(self) -> &'static DefSpec {
        self.0.spec.get()
    }

    #[inline]
    pub(super) fn own_hooks(self) -> &'static Slots {
        self.0.hooks.get()
    }

    /// Its hook of the kind `K`.
    #[doc(hidden)]
    #[inline]
    pub fn hook<K: HookKind>(self) -> Option<&'static Hook<K>> {
        Some(&self.own_hooks().get::<Stored<K>>()?.0)
    }

    /// A value that is worked out once, and is the same in every context.
    #[doc(hidden)]
    #[inline]
    pub fn derived<T: Any + Send + Sync>(self, make: impl FnOnce() -> T) -> &'static T {
        self.0.derived.get().get_or_insert_with(make)
    }

    #[doc(hidden)]
    #[inline]
    pub fn allows_aliases(self) -> bool {
        self.spec().has_mnemonic_alias || self.hook::<AliasName>().is_some()
    }

    pub(crate) fn type_parameter(self) -> Option<usize> {
        self.0.type_parameter
    }

    /// The type with these parameters, if they are valid. One with a mutable part is private to `cx`.
    pub fn get_type(self, cx: &Context, parameters: &[Param<'_>]) -> Result<Type> {
        let _alive = self.dialect().owner();
        let instance = self.instance(parameters);
        let kind = TypeKind::Dialect(instance);
        let check = |handle| self.check(cx, Child::Type(Type(handle)), parameters);
        let key = TYPES.intern_checked(&kind, || TypeEntry::new(kind), check)?;
        if !self.has_mutable_part(parameters) {
            return Ok(Type(key));
        }
        Ok(self.private_type(cx, Type(key), instance))
    }

    #[inline(never)]
    fn private_type(self, cx: &Context, key: Type, instance: Instance<'_>) -> Type {
        let make = || {
            let head = &Head { mutable_part: Some(MutablePart::new()), ..*instance.head };
            Child::Type(Type(Handle::new(TypeEntry::new(TypeKind::Dialect(Instance { head, ..instance })))))
        };
        let Child::Type(ty) = cx.mutable_instance(Child::Type(key), make) else { unreachable!("the key is a type") };
        ty
    }

    /// The attribute with these parameters, if they are valid. One with a mutable part is private to `cx`.
    pub fn get_attribute(self, cx: &Context, parameters: &[Param<'_>]) -> Result<Attribute> {
        let _alive = self.dialect().owner();
        let instance = self.instance(parameters);
        let kind = AttrKind::Dialect(instance);
        let check = |handle| self.check(cx, Child::Attribute(Attribute(handle)), parameters);
        let key = ATTRIBUTES.intern_checked(&kind, || AttrEntry::new(kind), check)?;
        if !self.has_mutable_part(parameters) {
            return Ok(Attribute(key));
        }
        let make = || {
            let head = &Head { mutable_part: Some(MutablePart::new()), ..*instance.head };
            Child::Attribute(Attribute::unshared(AttrKind::Dialect(Instance { head, ..instance })))
        };
        match cx.mutable_instance(Child::Attribute(Attribute(key)), make) {
            Child::Attribute(attribute) => Ok(attribute),
            _ => unreachable!("the key is an attribute"),
        }
    }

    /// A type whose syntax is C++, from the text after its mnemonic.
    #[doc(hidden)]
    pub fn verbatim_type(self, kept: crate::KeptText) -> Type {
        let head = &Head { verbatim: Some(kept.text), ..*self.plain_head() };
        let embedded = kept.embedded.map(Param::Attribute);
        Type::intern(TypeKind::Dialect(Instance { head, parameters: embedded.as_slice() }))
    }

    /// An attribute whose syntax is C++, from the text after its mnemonic and the type written after it.
    #[doc(hidden)]
    pub fn verbatim_attribute(self, kept: crate::KeptText, ty: Option<Type>) -> Attribute {
        let parameters: Vec<_> = ty.map(Param::Type).into_iter().chain(kept.embedded.map(Param::Attribute)).collect();
        let head = &Head { verbatim: Some(kept.text), ..*self.plain_head() };
        Attribute::intern(AttrKind::Dialect(Instance { head, parameters: &parameters }))
    }

    /// An instance that leaves out its name, as a literal `!llvm.struct` does, cannot be mentioned before it is whole.
    fn has_mutable_part(self, parameters: &[Param<'_>]) -> bool {
        let is_name = |kind: &ParamKind| {
            matches!(kind, ParamKind::String | ParamKind::Attribute(Class::Builtin(BuiltinClass::StringAttr)))
        };
        self.spec().is_mutable
            && !(matches!(parameters, [Param::Absent, ..]) && is_name(&self.spec().parameters[0].kind))
    }

    fn instance<'a>(self, parameters: &'a [Param<'a>]) -> Instance<'a> {
        Instance { head: self.plain_head(), parameters }
    }

    #[inline]
    pub(crate) fn plain_head(self) -> &'static Head {
        self.0.plain_head.get_or_init(|| Head { definition: self, mutable_part: None, verbatim: None })
    }

    fn check(self, cx: &Context, candidate: Child, parameters: &[Param<'_>]) -> Result {
        let declared = &self.spec().parameters;
        if self.0.is_type != matches!(candidate, Child::Type(_)) {
            return Err(Diagnostic::error(format!(
                "'{self}' is {}",
                if self.0.is_type { "a type" } else { "an attribute" }
            )));
        }
        if declared.len() != parameters.len() {
            return Err(Diagnostic::error(format!(
                "'{self}' has {} parameters, not {}",
                declared.len(),
                parameters.len()
            )));
        }
        if let Some((spec, value)) =
            declared.iter().zip(parameters).find(|(spec, value)| !fits(&spec.kind, spec.is_optional, **value))
        {
            return Err(Diagnostic::error(format!(
                "parameter '{}' of '{self}' is a `{}`, not {value:?}",
                spec.name, spec.cpp_type
            )));
        }
        crate::verify::verify_instance(cx, self, candidate, parameters)
    }
}

/// Whether a value is held the way that its kind is, which keeps equal instances equal in storage.
fn fits(kind: &ParamKind, is_optional: bool, value: Param<'_>) -> bool {
    use ParamKind as K;
    match (kind, value) {
        (K::Foreign, _) => true,
        (K::Array(item), _) => matches!(
            (&**item, value),
            (K::Bool | K::Int { .. } | K::Enum(_), Param::Ints(_))
                | (K::Type(_), Param::Types(_))
                | (K::Attribute(_) | K::BigInt | K::Float | K::AffineMap, Param::Attributes(_))
                | (K::String | K::Array(_) | K::Foreign, Param::List(_))
        ),
        (_, Param::Absent) => is_optional,
        (K::Bool | K::Int { .. } | K::Enum(_), Param::Int(_))
        | (K::String, Param::String(_))
        | (K::Type(_), Param::Type(_))
        | (K::Attribute(_) | K::BigInt | K::Float | K::AffineMap, Param::Attribute(_)) => true,
        _ => false,
    }
}
