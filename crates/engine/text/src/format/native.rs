//! Native properties in formats. Each is stored as the attribute that the generic form shows.

use mlirs_ir::{Attribute, Dialect, Param, Result, Type};
use mlirs_spec::{Class, NativeKind, PropertySpec};

use super::enums;
use crate::lexer::Kind;
use crate::{Delimiter, Parser, Printer};

pub(super) fn enum_attribute(width: u32, value: u64) -> Result<Attribute> {
    Ok(Attribute::integer(Type::integer(width)?, value as i64))
}

/// The generic form may give an enum property as the dialect's attribute for that enum, and an integer in any type.
#[inline]
pub(crate) fn stored_form(property: &PropertySpec, given: Attribute) -> Attribute {
    let width = match (&property.native_kind, &property.class) {
        (None, _) => return given,
        (Some(NativeKind::Int { bits, .. }), _) => Some(u32::from(*bits)),
        (_, &Class::EnumInteger(bits)) => Some(bits),
        _ => None,
    };
    if let (Some(width), Some(value)) = (width, given.as_i64()) {
        return enum_attribute(width, value as u64).unwrap_or(given);
    }
    let (Some(NativeKind::Enum { attribute_form: Some(_), .. }), Some(instance)) =
        (&property.native_kind, given.instance())
    else {
        return given;
    };
    match (width, instance.parameters()) {
        (Some(width), &[Param::Int(value)]) => enum_attribute(width, value as u64).unwrap_or(given),
        _ => given,
    }
}

pub(super) fn is_understood(kind: &NativeKind) -> bool {
    match kind {
        NativeKind::Array { element, .. } | NativeKind::Optional { element, .. } => is_understood(element),
        other => *other != NativeKind::Foreign,
    }
}

pub(super) fn is_next(p: &Parser<'_>, dialect: Dialect, kind: &NativeKind) -> bool {
    match kind {
        NativeKind::Int { .. } | NativeKind::Bool => {
            p.lexer.kind == Kind::Integer || ["-", "true", "false"].iter().any(|text| p.is_at(text))
        }
        NativeKind::Unit => p.is_at("unit") || p.is_at("unit_absent"),
        NativeKind::String => p.lexer.kind == Kind::String,
        NativeKind::Enum { wrapper: Some(wrapper), .. } => p.is_at(wrapper),
        NativeKind::Enum { id, .. } => enums::is_next(p, dialect.spec().enumeration(*id)),
        NativeKind::Array { .. } => p.is_at("["),
        NativeKind::Optional { element, is_bare } => {
            p.is_at("none") || if *is_bare { is_next(p, dialect, element) } else { p.is_at("some") }
        }
        NativeKind::Foreign => false,
    }
}

pub(super) fn parse(p: &mut Parser<'_>, dialect: Dialect, kind: &NativeKind) -> Result<Attribute> {
    Ok(match kind {
        &NativeKind::Int { bits, is_signed } => {
            Attribute::integer(Type::integer(bits.into())?, super::param::parse_int(p, bits, is_signed)?)
        }
        NativeKind::Bool => Attribute::bool(super::param::parse_int(p, 1, false)? != 0),
        NativeKind::Unit if p.eat("unit") => Attribute::UNIT,
        NativeKind::Unit if p.eat("unit_absent") => Attribute::FALSE,
        NativeKind::Unit => return Err(p.error("expected 'unit' or 'unit_absent'")),
        NativeKind::String => p.string()?.into(),
        NativeKind::Enum { id, wrapper, .. } => {
            let spec = dialect.spec().enumeration(*id);
            let value = match wrapper {
                Some(wrapper) => wrapped(p, wrapper, |p| enums::parse(p, spec))?,
                None => enums::parse(p, spec)?,
            };
            enum_attribute(spec.bit_width, value)?
        }
        NativeKind::Array { element, is_dense } => match **element {
            NativeKind::Int { bits, .. } if *is_dense => p.stripped_dense_array(Type::integer(bits.into())?)?,
            NativeKind::Bool if *is_dense => p.stripped_dense_array(Type::I1)?,
            _ => {
                let mut items = Vec::new();
                p.list(Delimiter::Square, |p| parse(p, dialect, element).map(|item| items.push(item)))?;
                Attribute::array(&items)
            }
        },
        NativeKind::Optional { .. } if p.eat("none") => Attribute::array(&[]),
        NativeKind::Optional { element, is_bare: true } => Attribute::array(&[parse(p, dialect, element)?]),
        NativeKind::Optional { element, .. } => {
            Attribute::array(&[wrapped(p, "some", |p| parse(p, dialect, element))?])
        }
        NativeKind::Foreign => return Err(p.error("this property's syntax is C++")),
    })
}

fn wrapped<T>(p: &mut Parser<'_>, keyword: &str, read: impl FnOnce(&mut Parser<'_>) -> Result<T>) -> Result<T> {
    p.expect(keyword)?;
    p.expect("<")?;
    let value = read(p)?;
    p.expect(">")?;
    Ok(value)
}

pub(super) fn print(p: &mut Printer<'_>, dialect: Dialect, kind: &NativeKind, value: Attribute) {
    match kind {
        NativeKind::Int { is_signed: false, .. } => write!(p, "{}", value.as_u64().unwrap_or_default()),
        NativeKind::Unit => p.text(if value == Attribute::FALSE { "unit_absent" } else { "unit" }),
        NativeKind::Enum { id, wrapper, .. } => {
            let spec = dialect.spec().enumeration(*id);
            wrapper.iter().for_each(|wrapper| write!(p, "{wrapper}<"));
            enums::print(p, spec, value.as_u64().unwrap_or_default(), enums::field_quoting(spec));
            p.text(if wrapper.is_some() { ">" } else { "" });
        }
        NativeKind::Array { is_dense: true, .. } => p.stripped_attribute(value),
        NativeKind::Array { element, .. } => {
            p.text("[");
            p.separated(value.as_array().unwrap_or_default(), |p, &item| print(p, dialect, element, item));
            p.text("]");
        }
        NativeKind::Optional { element, is_bare } => match value.as_array() {
            Some(&[item]) => {
                p.text(if *is_bare { "" } else { "some<" });
                print(p, dialect, element, item);
                p.text(if *is_bare { "" } else { ">" });
            }
            _ => p.text("none"),
        },
        _ => p.attribute_without_type(value),
    }
}
