//! An op's inherent attributes and native properties.

use mlirs_spec::{BuiltinClass, Class, Constraint, Expr, NativeEncoding, NativeKind, PropertySpec, PropertyStyle};
use mlirs_tablegen::Record;

use crate::constraint::join;
use crate::dialect::Builder;
use crate::record::{OdsRecord, Result};
use crate::{cpp_type, encoding, interface};

impl<'a> Builder<'a> {
    /// `record` is an `Attr`.
    pub(crate) fn attribute(&mut self, record: Record<'a>, name: &str) -> Result<PropertySpec> {
        let scope = self.scope(None);
        let class = scope.class(record.stated("storageType").unwrap_or("::mlir::Attribute"));
        let base = record.chain("baseAttr").last().unwrap_or(record);
        let type_builder = record.def("valueType").and_then(|value_type| value_type.stated("builderCall"));
        let style = match type_builder {
            _ if base.is_a("EnumAttrInfo") => PropertyStyle::Enum(self.enumeration(base)),
            _ if base.name() == "SymbolNameAttr" => PropertyStyle::SymbolName,
            Some(builder) => PropertyStyle::WithoutType(self.compile(builder)),
            None => PropertyStyle::Attribute,
        };
        // A unit attribute's `false` and a null handle both mean that there is no attribute.
        let is_unit = class == Class::Builtin(BuiltinClass::UnitAttr);
        let stated = record.stated("defaultValue");
        let value = stated.filter(|&value| value != "nullptr" && !(is_unit && value == "false"));
        let default = value.map(|value| match record.stated("constBuilderCall") {
            Some(builder) => scope.compile_constant(builder, value),
            None => Expr::Unknown(value.into()),
        });
        Ok(PropertySpec {
            name: name.into(),
            constraint: self.constraint(record)?,
            class,
            style,
            is_optional: record.flag("isOptional") || stated != value,
            default,
            initial: None,
            native: None,
            native_kind: None,
            has_cpp_printer: false,
            has_cpp_parser: false,
            encoding: NativeEncoding::Attribute,
            getter_integer: integer_in(record.text("returnType")),
        })
    }

    /// The property that holds the length of each operand or result group.
    pub(crate) fn segment_sizes(&mut self, name: &str) -> PropertySpec {
        let class = Class::Builtin(BuiltinClass::DenseI32ArrayAttr);
        let predicate = Expr::Isa(class.clone(), Box::new(Expr::Subject));
        PropertySpec {
            name: name.into(),
            constraint: self.intern(Constraint {
                name: String::new(),
                summary: "i32 dense array attribute".into(),
                predicate,
            }),
            class,
            style: PropertyStyle::Attribute,
            is_optional: false,
            default: None,
            initial: None,
            native: None,
            native_kind: None,
            has_cpp_printer: false,
            has_cpp_parser: false,
            encoding: NativeEncoding::Attribute,
            getter_integer: None,
        }
    }

    /// `record` is a `Property`. Its C++ value is held as the attribute that the generic form shows.
    pub(crate) fn native_property(&mut self, record: Record<'a>, name: &str) -> Result<PropertySpec> {
        let storage = record.text("storageType");
        let kind = self.native_kind(record);
        let (class, builder) = self.holder(&kind);
        let is_a = |class: Class| Expr::Isa(class, Box::new(Expr::Subject));
        let shape = match kind {
            NativeKind::Unit => {
                Expr::Or([BuiltinClass::UnitAttr, BuiltinClass::BoolAttr].map(Class::Builtin).map(is_a).into())
            }
            NativeKind::Int { .. } | NativeKind::Enum { .. } => is_a(Class::Builtin(BuiltinClass::IntegerAttr)),
            _ => is_a(class.clone()),
        };
        let stated = self.predicate_on(record, None, &cpp_value(&kind, "$_self"))?;
        let mut constant = |value: &str| match (&kind, &builder) {
            (NativeKind::Unit, _) if value == "true" => self.compile("$_builder.getUnitAttr()"),
            (NativeKind::Optional { .. }, _) if value.ends_with("nullopt") => {
                self.compile("$_builder.getArrayAttr({})")
            }
            (_, Some(builder)) => self.scope(None).compile_constant(builder, value),
            (_, None) => Expr::Unknown(value.into()),
        };
        let zero = match kind {
            NativeKind::Int { .. } | NativeKind::Enum { .. } => Some("0"),
            NativeKind::Bool | NativeKind::Unit => Some("false"),
            NativeKind::String => Some("\"\""),
            NativeKind::Array { .. } => Some("{}"),
            NativeKind::Optional { .. } => Some("std::nullopt"),
            NativeKind::Foreign => None,
        };
        let default = record.stated("defaultValue").map(&mut constant);
        let initial = zero.filter(|_| default.is_none()).map(constant);
        Ok(PropertySpec {
            name: name.into(),
            constraint: self.intern_as(record, join(vec![shape, stated], true)),
            class,
            style: PropertyStyle::Native,
            is_optional: false,
            default,
            initial,
            native: Some(storage.into()),
            has_cpp_printer: has_own_code(record, &kind, "printer"),
            has_cpp_parser: has_own_code(record, &kind, "parser") || has_own_code(record, &kind, "optionalParser"),
            encoding: encoding::recognize(
                &kind,
                record.text("writeToMlirBytecode"),
                record.text("readFromMlirBytecode"),
            ),
            getter_integer: integer_in(storage),
            native_kind: Some(kind),
        })
    }

    fn native_kind(&mut self, record: Record<'a>) -> NativeKind {
        let base = record.chain("baseProperty").last().unwrap_or(record);
        if let Some(info) = base.def("enum") {
            return NativeKind::Enum {
                id: self.enumeration(info),
                wrapper: base.stated("mnemonic").map(String::from),
                attribute_form: base.def("attrForm").map(|form| self.scope(None).class(form.text("storageType"))),
            };
        }
        if matches!(base.name(), "UnitProp" | "UnitProperty") {
            return NativeKind::Unit;
        }
        match self.stored_kind(base.text("storageType")) {
            NativeKind::Array { element, .. } => {
                NativeKind::Array { element, is_dense: !base.is_a("ArrayProp") || base.is_a("IntArrayProp") }
            }
            NativeKind::Optional { element, .. } => {
                NativeKind::Optional { element, is_bare: !base.text("printer").contains("some<") }
            }
            kind => kind,
        }
    }

    fn stored_kind(&mut self, cpp: &str) -> NativeKind {
        if let Some(element) = cpp_type::array_element(cpp) {
            NativeKind::Array { element: Box::new(self.stored_kind(element)), is_dense: false }
        } else if let Some(element) = cpp_type::optional_element(cpp) {
            NativeKind::Optional { element: Box::new(self.stored_kind(element)), is_bare: true }
        } else if let Some((bits, is_signed)) = cpp_type::integer(cpp) {
            NativeKind::Int { bits, is_signed }
        } else if let Some(info) = self.catalog.enum_named(cpp, self.namespace) {
            NativeKind::Enum { id: self.enumeration(info), wrapper: None, attribute_form: None }
        } else if cpp_type::is_string(cpp) {
            NativeKind::String
        } else if cpp == "bool" {
            NativeKind::Bool
        } else {
            NativeKind::Foreign
        }
    }

    /// The class of the attribute that holds a native value, and C++ that makes one from the value `$0`.
    fn holder(&self, kind: &NativeKind) -> (Class, Option<String>) {
        let built = |class, name: &str| (Class::Builtin(class), Some(format!("$_builder.get{name}($0)")));
        let integer = |bits: u32| Some(format!("$_builder.getIntegerAttr($_builder.getIntegerType({bits}), $0)"));
        match kind {
            NativeKind::Int { bits, .. } => (Class::Builtin(BuiltinClass::IntegerAttr), integer((*bits).into())),
            NativeKind::Enum { id, .. } => {
                let bits = self.spec.enumeration(*id).bit_width;
                (Class::EnumInteger(bits), integer(bits))
            }
            NativeKind::Bool => built(BuiltinClass::BoolAttr, "BoolAttr"),
            NativeKind::String => built(BuiltinClass::StringAttr, "StringAttr"),
            NativeKind::Array { element, is_dense: true } => match **element {
                NativeKind::Int { bits: 32, .. } => built(BuiltinClass::DenseI32ArrayAttr, "DenseI32ArrayAttr"),
                NativeKind::Int { bits: 64, .. } => built(BuiltinClass::DenseI64ArrayAttr, "DenseI64ArrayAttr"),
                _ => (Class::Builtin(BuiltinClass::DenseArrayAttr), None),
            },
            NativeKind::Array { .. } => built(BuiltinClass::ArrayAttr, "ArrayAttr"),
            NativeKind::Optional { .. } => (Class::Builtin(BuiltinClass::ArrayAttr), None),
            NativeKind::Unit => (Class::AnyAttribute, Some("$_builder.getBoolAttr($0)".into())),
            NativeKind::Foreign => (Class::AnyAttribute, None),
        }
    }
}

/// The width and signedness of the integer that a C++ type is, or is an `optional` of.
fn integer_in(cpp: &str) -> Option<(u8, bool)> {
    cpp_type::integer(cpp_type::optional_element(cpp).unwrap_or(cpp))
}

/// C++ for the value of a native property, from C++ for the attribute that holds it.
fn cpp_value(kind: &NativeKind, attribute: &str) -> String {
    match kind {
        NativeKind::Bool | NativeKind::Unit => format!("{attribute}.getValue()"),
        NativeKind::Int { bits, is_signed } => {
            format!("static_cast<{}int{bits}_t>({attribute})", if *is_signed { "" } else { "u" })
        }
        NativeKind::Optional { element, .. } => {
            format!("({attribute}.empty() ? std::nullopt : {})", cpp_value(element, &format!("{attribute}[0]")))
        }
        NativeKind::Array { element, is_dense: false } => {
            format!("llvm::map_range({attribute}, [](auto held) {{ return {}; }})", cpp_value(element, "held"))
        }
        _ => attribute.to_owned(),
    }
}

/// Whether a file other than MLIR's sets this field of the property, of one that it wraps, or of its elements.
fn has_own_code(property: Record, kind: &NativeKind, field: &str) -> bool {
    let is_own = |record: Record| {
        record.stated(field).is_some()
            && record.field(field).is_some_and(|code| !interface::is_standard(code.position().file()))
    };
    // A container keeps nothing of its element but the code, pasted into its own.
    let is_pasted = |element: Record| is_own(element) && property.text(field).contains(element.text(field));
    property.chain("baseProperty").any(is_own)
        || matches!(kind, NativeKind::Array { .. } | NativeKind::Optional { .. })
            && property.records().derived_from("Property").any(is_pasted)
}
