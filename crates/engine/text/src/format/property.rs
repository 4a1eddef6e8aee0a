//! `$property` in an op's format.

use mlirs_ir::{Attribute, Context, Dialect, OpName, Result, Type, eval};
use mlirs_spec::{BuiltinClass, Class, EnumSpec, NativeKind, PropertySpec, PropertyStyle};

use super::enums::{self, Quoting};
use super::{native, overlay_help, param};
use crate::lexer::Kind;
use crate::{Parser, Printer};

pub(super) struct Property {
    pub slot: usize,
    pub spec: &'static PropertySpec,
    pub default: Option<Attribute>,
    /// Whether a keyword before it has said that it is there.
    pub is_announced: bool,
    dialect: Dialect,
    style: Style,
}

enum Style {
    Attribute {
        is_qualified: bool,
    },
    WithoutType(Type),
    SymbolName,
    Enum(&'static EnumSpec),
    Native(&'static NativeKind),
    /// C++ reads this property of the op, perhaps giving the usual syntax another meaning.
    CppParser(OpName, &'static NativeKind),
}

impl Property {
    /// An error names what only C++ knows.
    pub fn new(
        cx: &Context,
        op: OpName,
        dialect: Dialect,
        spec: &'static PropertySpec,
        slot: usize,
        is_qualified: bool,
    ) -> Result<Self, String> {
        let style = match &spec.style {
            PropertyStyle::Attribute => Style::Attribute { is_qualified },
            PropertyStyle::WithoutType(ty) => Style::WithoutType(
                eval::constant_type(cx, dialect, ty).ok_or_else(|| format!("the type of '{}'", spec.name))?,
            ),
            PropertyStyle::SymbolName => Style::SymbolName,
            PropertyStyle::Enum(id) => Style::Enum(dialect.spec().enumeration(*id)),
            PropertyStyle::Native => {
                let kind = spec.native_kind.as_ref().filter(|kind| native::is_understood(kind));
                let kind = kind.ok_or_else(|| format!("the syntax of the property '{}'", spec.name))?;
                if spec.has_cpp_parser { Style::CppParser(op, kind) } else { Style::Native(kind) }
            }
        };
        Ok(Self {
            slot,
            spec,
            default: op.property_defaults(cx)[slot].filter(|_| spec.initial.is_none()),
            is_announced: false,
            dialect,
            style,
        })
    }

    /// Whether its presence says everything, so that as an anchor it is not written.
    pub fn is_unit(&self) -> bool {
        self.spec.class == Class::Builtin(BuiltinClass::UnitAttr) || self.spec.native_kind == Some(NativeKind::Unit)
    }

    /// Whether the op may lack it, so that the parser looks before it reads.
    pub fn may_be_absent(&self) -> bool {
        // Looking cannot tell where a dialect's attribute starts once its prefix is stripped.
        let is_known_to_follow = self.is_announced && matches!(self.spec.class, Class::Attribute(_));
        self.spec.is_optional && self.default.is_none() && !is_known_to_follow
    }

    #[inline]
    pub fn is_present(&self, value: Option<Attribute>) -> bool {
        value.is_some() && value != self.default
    }

    pub fn parse_optional(&self, p: &mut Parser<'_>) -> Result<Option<Attribute>> {
        let is_next = match self.style {
            Style::SymbolName => p.lexer.kind == Kind::Symbol,
            Style::Enum(spec) => enums::is_next(p, spec),
            Style::Native(kind) => native::is_next(p, self.dialect, kind),
            Style::CppParser(..) => true,
            Style::Attribute { .. } | Style::WithoutType(_) => {
                let ty = if let Style::WithoutType(ty) = self.style { Some(ty) } else { None };
                return param::parse_optional_attribute(p, self.dialect, &self.spec.class, ty);
            }
        };
        is_next.then(|| self.parse(p)).transpose()
    }

    #[inline]
    pub fn parse(&self, p: &mut Parser<'_>) -> Result<Attribute> {
        match self.style {
            Style::Attribute { .. } => param::parse_attribute(p, self.dialect, &self.spec.class, None),
            Style::WithoutType(ty) => param::parse_attribute(p, self.dialect, &self.spec.class, Some(ty)),
            Style::SymbolName => p.symbol_name().map(Attribute::from),
            Style::Enum(spec) => native::enum_attribute(spec.bit_width, self.parse_enum(p, spec)?),
            Style::Native(kind) => native::parse(p, self.dialect, kind),
            Style::CppParser(op, _) => {
                let missing = format!("the parser of the property '{}'", self.spec.name);
                Err(overlay_help::refusal(op, &missing).at(p.position(p.mark())))
            }
        }
    }

    fn parse_enum(&self, p: &mut Parser<'_>, spec: &EnumSpec) -> Result<u64> {
        let (mark, name) = (p.mark(), &self.spec.name);
        if let Some(value) = p.optional_keyword_as(|word| enums::case_named(spec, word.as_bytes())) {
            return Ok(value);
        }
        let Some(text) = p.optional_bytes() else {
            let cases = enums::case_list(spec);
            return Err(p.error(format!("expected string or keyword containing one of the following enum values for attribute '{name}' [{cases}]")));
        };
        let invalid = || {
            p.error_at(mark, format!("invalid {name} attribute specification: \"{}\"", String::from_utf8_lossy(&text)))
        };
        enums::from_text(spec, &text).ok_or_else(invalid)
    }

    #[inline]
    pub fn print(&self, p: &mut Printer<'_>, value: Attribute) {
        match self.style {
            Style::Attribute { is_qualified: false } => param::print_attribute(p, &self.spec.class, value),
            Style::Attribute { is_qualified: true } => p.attribute(value),
            Style::WithoutType(_) => p.attribute_without_type(value),
            Style::SymbolName => p.symbol_name(value.as_name().unwrap_or_else(|| "".into())),
            Style::Enum(spec) => enums::print(p, spec, value.as_u64().unwrap_or_default(), Quoting::AllButOneBit),
            Style::Native(kind) | Style::CppParser(_, kind) => native::print(p, self.dialect, kind, value),
        }
    }
}
