//! The methods of `$_builder`, which make builtin types and attributes.

use mlirs_spec::{BuiltinClass, Class, Expr, Reduction};

use super::lower::{Lowering, choose};
use super::syntax::Path;

const SIGNED: Expr = Expr::Int(1);
const UNSIGNED: Expr = Expr::Int(2);

impl Lowering<'_> {
    pub(super) fn builder_method(&mut self, path: &Path<'_>, arguments: Vec<Expr>) -> Option<Expr> {
        let name = path.name.strip_prefix("get")?;
        if let ("Type" | "Attr", [class]) = (name, &path.templates[..]) {
            return match self.scope.class(class) {
                Class::Foreign(class) => Some(Expr::Foreign(format!("{class}::get"), arguments)),
                class => self.get(class, arguments),
            };
        }
        if let ("IntegerType", [width, is_signed]) = (name, &arguments[..]) {
            return Some(get(BuiltinClass::IntegerType, [width.clone(), choose(is_signed.clone(), SIGNED, UNSIGNED)]));
        }
        if let Some(class) = BuiltinClass::named(name) {
            return Some(Expr::Get(Class::Builtin(class), arguments));
        }
        match &arguments[..] {
            [] => scalar_type(name.strip_suffix("Type")?),
            [argument] => self.attribute(name.strip_suffix("Attr")?, argument.clone()),
            _ => None,
        }
    }

    /// `get<kind>Attr(argument)`.
    fn attribute(&mut self, kind: &str, argument: Expr) -> Option<Expr> {
        if let Some(element) = kind.strip_suffix("Array") {
            scalar_attribute(element, Expr::Null)?;
            let convert = |value| scalar_attribute(element, value).unwrap_or(Expr::Null);
            return Some(get(BuiltinClass::ArrayAttr, [self.each(Reduction::Collect, argument, convert)]));
        }
        let (element, class) = match (kind.strip_suffix("Tensor"), kind.strip_suffix("Vector")) {
            (Some(element), _) => (element, BuiltinClass::RankedTensorType),
            (_, Some(element)) => (element, BuiltinClass::VectorType),
            _ => return scalar_attribute(kind.trim_end_matches("Integer").trim_end_matches("Float"), argument),
        };
        let Expr::List(items) = &argument else { return None };
        let shaped = get(class, [Expr::List(vec![Expr::Int(items.len() as i64)]), scalar_type(element)?]);
        Some(get(BuiltinClass::DenseElementsAttr, [shaped, argument]))
    }
}

fn get<const N: usize>(class: BuiltinClass, arguments: [Expr; N]) -> Expr {
    Expr::Get(Class::Builtin(class), arguments.into())
}

/// The type that a builder's methods call `I32`, `SI8`, `F16` or `Index`.
fn scalar_type(name: &str) -> Option<Expr> {
    let width = |prefix| name.strip_prefix(prefix)?.parse().ok().map(Expr::Int);
    let integer = |prefix, signedness| Some(get(BuiltinClass::IntegerType, [width(prefix)?, signedness]));
    match name {
        "Index" => Some(get(BuiltinClass::IndexType, [])),
        "Bool" => scalar_type("I1"),
        _ => integer("I", Expr::Int(0))
            .or_else(|| integer("SI", SIGNED))
            .or_else(|| integer("UI", UNSIGNED))
            .or_else(|| Some(get(BuiltinClass::float(&name.to_ascii_lowercase())?, []))),
    }
}

fn scalar_attribute(kind: &str, value: Expr) -> Option<Expr> {
    Some(match kind {
        "Str" => get(BuiltinClass::StringAttr, [value]),
        "Type" => get(BuiltinClass::TypeAttr, [value]),
        "AffineMap" => get(BuiltinClass::AffineMapAttr, [value]),
        _ if kind.contains('F') => get(BuiltinClass::FloatAttr, [scalar_type(kind)?, value]),
        _ => get(BuiltinClass::IntegerAttr, [scalar_type(kind)?, value]),
    })
}
