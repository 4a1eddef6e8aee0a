//! The Rust types of parameters and properties.

use mlirs_spec::{BuiltinClass, Class, EnumId, Expr, NativeKind, ParamKind, ParamSpec, PropertySpec, PropertyStyle};

use super::Scope;

/// How a value is read, and how it is given.
pub(super) struct RustType {
    pub read: String,
    pub given: String,
}

impl RustType {
    fn plain(name: impl Into<String>) -> Self {
        let name = name.into();
        Self { given: name.clone(), read: name }
    }

    fn slice(item: &str) -> Self {
        Self { read: format!("&'static [{}]", item.replace("'_", "'static")), given: format!("&[{item}]") }
    }

    fn optional_if(self, is_read_optional: bool, is_given_optional: bool) -> Self {
        let wrap = |name: String, is_optional| if is_optional { format!("Option<{name}>") } else { name };
        Self { read: wrap(self.read, is_read_optional), given: wrap(self.given, is_given_optional) }
    }

    /// The declaration of an argument called `name`, and the expression that makes a `Param` of it.
    pub fn argument(&self, name: &str) -> (String, String) {
        match self.given.as_str() {
            NAME => (format!("{name}: impl Into<{NAME}>"), format!("_rt::param({name}.into())")),
            given => (format!("{name}: {given}"), format!("_rt::param({name})")),
        }
    }
}

const NAME: &str = "_mlirs::Name";
const TYPE: &str = "_mlirs::Type";
const ATTRIBUTE: &str = "_mlirs::Attribute";

/// Whether `expr` holds C++ that gives no value here.
pub(super) fn is_unknown(expr: &Expr, counts_foreign: bool) -> bool {
    expr.any(&mut |part| matches!(part, Expr::Unknown(_)) || (counts_foreign && matches!(part, Expr::Foreign(..))))
}

pub(super) fn is_unit(spec: &PropertySpec) -> bool {
    spec.class == Class::Builtin(BuiltinClass::UnitAttr) || spec.native_kind == Some(NativeKind::Unit)
}

impl Scope<'_> {
    /// The wrapper of one of this dialect's types or attributes.
    fn wrapper(&self, class: &Class) -> Option<&str> {
        let (defs, names, name) = match class {
            Class::Type(name) => (&self.spec.types, &self.items.types, name),
            Class::Attribute(name) => (&self.spec.attributes, &self.items.attributes, name),
            _ => return None,
        };
        Some(&names[defs.iter().position(|def| def.name == *name)?])
    }

    fn enum_name(&self, id: EnumId) -> &str {
        &self.items.enums[id.0 as usize]
    }

    pub fn parameter_type(&self, spec: &ParamSpec) -> RustType {
        let name = match &spec.kind {
            ParamKind::Array(item) => {
                return RustType::slice(match **item {
                    ParamKind::Bool | ParamKind::Int { .. } | ParamKind::Enum(_) => "i64",
                    ParamKind::Type(_) => TYPE,
                    ParamKind::String | ParamKind::Array(_) | ParamKind::Foreign => "_mlirs::Param<'_>",
                    _ => ATTRIBUTE,
                });
            }
            ParamKind::Foreign => {
                return RustType { read: "_mlirs::Param<'static>".into(), given: "_mlirs::Param<'_>".into() };
            }
            ParamKind::Bool => "bool",
            ParamKind::Int { bits, is_signed } => &format!("{}{bits}", if *is_signed { 'i' } else { 'u' }),
            ParamKind::Enum(id) => self.enum_name(*id),
            ParamKind::String | ParamKind::Attribute(Class::Builtin(BuiltinClass::StringAttr)) => NAME,
            ParamKind::Type(class) => self.wrapper(class).unwrap_or(TYPE),
            ParamKind::Attribute(class) => self.wrapper(class).unwrap_or(ATTRIBUTE),
            ParamKind::BigInt | ParamKind::Float | ParamKind::AffineMap => ATTRIBUTE,
        };
        let is_scalar = matches!(spec.kind, ParamKind::Bool | ParamKind::Int { .. } | ParamKind::Enum(_));
        let has_default = spec.default.as_ref().is_some_and(|default| !is_unknown(default, true));
        let is_optional = spec.is_optional && !(is_scalar && has_default);
        RustType::plain(name).optional_if(is_optional, is_optional)
    }

    /// Whether the parameter's Rust type admits values that the parameter does not.
    pub fn is_checked(&self, spec: &ParamSpec) -> bool {
        let is_any = |class: &Class| matches!(class, Class::AnyType | Class::AnyAttribute);
        let mut innermost = &spec.kind;
        while let ParamKind::Array(item) = innermost {
            innermost = item;
        }
        spec.constraint.is_some()
            || match (&spec.kind, innermost) {
                (ParamKind::Attribute(Class::Builtin(BuiltinClass::StringAttr)), _) => false,
                (ParamKind::Type(class) | ParamKind::Attribute(class), _) if self.wrapper(class).is_some() => false,
                (_, ParamKind::Type(class) | ParamKind::Attribute(class)) => !is_any(class),
                _ => false,
            }
    }

    pub fn property_type(&self, spec: &PropertySpec) -> RustType {
        if is_unit(spec) {
            return RustType::plain("bool");
        }
        let may_be_absent = spec.default.as_ref().map_or(spec.is_optional, |default| is_unknown(default, true));
        self.present_property_type(spec).optional_if(may_be_absent, spec.is_optional)
    }

    fn present_property_type(&self, spec: &PropertySpec) -> RustType {
        use BuiltinClass as B;
        let dense = |item| RustType { read: "_mlirs::DenseArray<'static>".into(), given: format!("&[{item}]") };
        RustType::plain(match (&spec.style, &spec.native_kind, &spec.class) {
            (PropertyStyle::Enum(id), ..) | (_, Some(NativeKind::Enum { id, .. }), _) => self.enum_name(*id),
            (_, Some(NativeKind::Int { .. }), _) => "i64",
            (PropertyStyle::WithoutType(ty), _, Class::Builtin(B::IntegerAttr)) => match integer_width(ty) {
                Some(1) => "bool",
                Some(2..=64) => "i64",
                _ => ATTRIBUTE,
            },
            (.., Class::Builtin(B::BoolAttr)) => "bool",
            (.., Class::Builtin(B::StringAttr | B::FlatSymbolRefAttr)) => NAME,
            (.., Class::Builtin(B::TypeAttr)) => TYPE,
            (.., Class::Builtin(B::DictionaryAttr)) => "_mlirs::Dictionary",
            (.., Class::Builtin(B::ArrayAttr)) => return RustType::slice(ATTRIBUTE),
            (.., Class::Builtin(B::DenseI32ArrayAttr)) => return dense("i32"),
            (.., Class::Builtin(B::DenseI64ArrayAttr)) => return dense("i64"),
            (.., class @ Class::Attribute(name)) => {
                self.wrapped_enum(name).or(self.wrapper(class)).unwrap_or(ATTRIBUTE)
            }
            _ => ATTRIBUTE,
        })
    }

    /// The enum that one of this dialect's attributes holds and nothing else.
    fn wrapped_enum(&self, attribute: &str) -> Option<&str> {
        match self.spec.attributes.iter().find(|def| def.name == attribute)?.parameters[..] {
            [ParamSpec { kind: ParamKind::Enum(id), is_optional: false, .. }] => Some(self.enum_name(id)),
            _ => None,
        }
    }
}

fn integer_width(ty: &Expr) -> Option<i64> {
    match (ty, ty.children()) {
        (Expr::Get(Class::Builtin(BuiltinClass::IndexType), _), _) => Some(64),
        (Expr::Get(Class::Builtin(BuiltinClass::IntegerType), _), [Expr::Int(width), ..]) => Some(*width),
        _ => None,
    }
}
