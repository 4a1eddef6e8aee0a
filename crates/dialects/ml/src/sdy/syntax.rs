//! The syntax of meshes, axes and shardings.

use mlirs::text::{
    CustomSyntax, Delimiter, OpDirective, OpParser, OpPrinter, ParsedArguments, Parser, PrintedArguments, Printer,
    RegionStyle,
};
use mlirs::{Attribute, Result};

use super::*;

pub(super) fn parse_list<T: CustomSyntax + Into<Attribute>>(
    p: &mut Parser<'_>,
    delimiter: Delimiter,
) -> Result<Vec<Attribute>> {
    let mut items = Vec::new();
    p.list(delimiter, |p| T::parse(p).map(|item| items.push(item.into())))?;
    Ok(items)
}

pub(super) fn print_list(p: &mut Printer<'_>, opening: &str, items: &[Attribute], closing: &str) {
    p.text(opening);
    p.separated(items, |p, &item| p.stripped_attribute(item));
    p.text(closing);
}

/// Implements `CustomSyntax` for attributes that are one list in brackets.
macro_rules! list_syntax {
    ($($list:ident.$items:ident: $delimiter:ident $opening:literal $item:ident $closing:literal;)+) => {$(
        impl mlirs::text::CustomSyntax for $list {
            fn parse(p: &mut Parser<'_>) -> Result<Self> {
                Self::get(&parse_list::<$item>(p, Delimiter::$delimiter)?)
            }

            fn print(self, p: &mut Printer<'_>) {
                print_list(p, $opening, self.$items(), $closing);
            }
        }
    )+};
}

list_syntax! {
    AxisRefListAttr.value: Brace "{" AxisRefAttr "}";
    ListOfAxisRefListsAttr.value: Square "[" AxisRefListAttr "]";
    AllToAllParamListAttr.value: Square "[" AllToAllParamAttr "]";
    TensorMappingAttr.dim_mappings: Square "[" DimMappingAttr "]";
}

/// `"x"=2`.
impl CustomSyntax for MeshAxisAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let name = p.string()?;
        p.expect("=")?;
        Ok(Self::get(name, p.integer()?))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.string(self.name());
        write!(p, "={}", self.size());
    }
}

/// `<["x"=2], device_ids=[1, 0]>`.
impl CustomSyntax for MeshAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let axes = parse_list::<MeshAxisAttr>(p, Delimiter::Square)?;
        let mut ids = Vec::new();
        if p.eat(",") {
            p.expect("device_ids")?;
            p.expect("=")?;
            p.list(Delimiter::Square, |p| p.integer().map(|id| ids.push(id)))?;
        }
        p.expect(">")?;
        Self::get(&axes, &ids)
    }

    fn print(self, p: &mut Printer<'_>) {
        print_list(p, "<[", self.axes(), "]");
        if !self.device_ids().is_empty() {
            p.text(", device_ids=[");
            p.separated(self.device_ids(), |p, &id| p.integer(id));
            p.text("]");
        }
        p.text(">");
    }
}

/// `(1)2`.
impl CustomSyntax for SubAxisInfoAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("(")?;
        let pre_size = p.integer()?;
        p.expect(")")?;
        Ok(Self::get(pre_size, p.integer()?))
    }

    fn print(self, p: &mut Printer<'_>) {
        write!(p, "({}){}", self.pre_size(), self.size());
    }
}

/// `"x"` or `"x":(1)2`.
impl CustomSyntax for AxisRefAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let name = p.string()?;
        Ok(Self::get(name, p.eat(":").then(|| SubAxisInfoAttr::parse(p)).transpose()?))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.string(self.name());
        if let Some(factor) = self.sub_axis_info() {
            p.text(":");
            factor.print(p);
        }
    }
}

/// `{"x", "y"}`.
impl CustomSyntax for ManualAxesAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut names = Vec::new();
        p.list(Delimiter::Brace, |p| p.string().map(|name| names.push(name.into())))?;
        Ok(Self::get(&names))
    }

    fn print(self, p: &mut Printer<'_>) {
        print_list(p, "{", self.value(), "}");
    }
}

/// `{"x"}: 0->1`.
impl CustomSyntax for AllToAllParamAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let axes = parse_list::<AxisRefAttr>(p, Delimiter::Brace)?;
        p.expect(":")?;
        let source = p.integer()?;
        p.expect("->")?;
        Self::get(&axes, source, p.integer()?)
    }

    fn print(self, p: &mut Printer<'_>) {
        print_list(p, "{", self.axes(), "}");
        write!(p, ": {}->{}", self.src_dim(), self.tgt_dim());
    }
}

/// `{"x", ?}p1`, where `?` allows more axes and `p1` is a priority.
impl CustomSyntax for DimensionShardingAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut axes = Vec::new();
        let mut is_closed = true;
        p.list(Delimiter::Brace, |p| {
            if !is_closed {
                return Err(p.error("expected '?' to come last"));
            }
            is_closed = !p.eat("?");
            if is_closed {
                axes.push(AxisRefAttr::parse(p)?.into());
            }
            Ok(())
        })?;
        Self::get(&axes, is_closed, p.optional_keyword_as(|word| word.strip_prefix('p')?.parse().ok()))
    }

    fn print(self, p: &mut Printer<'_>) {
        let closing = match (self.is_closed(), self.axes().is_empty()) {
            (true, _) => "}",
            (false, true) => "?}",
            (false, false) => ", ?}",
        };
        print_list(p, "{", self.axes(), closing);
        if let Some(priority) = self.priority() {
            write!(p, "p{priority}");
        }
    }
}

const AXIS_SETS: [&str; 2] = ["replicated", "unreduced"];

/// `<@mesh, [{"x"}, {}], replicated={"y"}, unreduced={"z"}>`.
impl CustomSyntax for TensorShardingAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let mesh = if p.eat("mesh") { MeshAttr::parse(p)?.into() } else { Attribute::symbol_ref(p.symbol_name()?) };
        p.expect(",")?;
        let dimensions = parse_list::<DimensionShardingAttr>(p, Delimiter::Square)?;
        let mut sets = [const { Vec::new() }; 2];
        while p.eat(",") {
            let index = p.optional_keyword_as(|word| AXIS_SETS.iter().position(|&name| name == word));
            let index = index.ok_or_else(|| p.error("expected 'replicated' or 'unreduced'"))?;
            p.expect("=")?;
            sets[index].extend(parse_list::<AxisRefAttr>(p, Delimiter::Brace)?);
        }
        p.expect(">")?;
        Self::get(mesh, &dimensions, &sets[0], &sets[1])
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text(if self.mesh_or_ref().is::<MeshAttr>() { "<mesh" } else { "<" });
        p.stripped_attribute(self.mesh_or_ref());
        print_list(p, ", [", self.dim_shardings(), "]");
        for (name, axes) in AXIS_SETS.into_iter().zip([self.replicated_axes(), self.unreduced_axes()]) {
            if !axes.is_empty() {
                write!(p, ", {name}=");
                print_list(p, "{", axes, "}");
            }
        }
        p.text(">");
    }
}

impl CustomSyntax for TensorShardingPerValueAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let shardings = parse_list::<TensorShardingAttr>(p, Delimiter::Square)?;
        p.expect(">")?;
        Self::get(&shardings)
    }

    fn print(self, p: &mut Printer<'_>) {
        print_list(p, "<[", self.shardings(), "]>");
    }
}

/// The same without its angle brackets.
impl OpDirective for ShardingsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let shardings = parse_list::<TensorShardingAttr>(p, Delimiter::Square)?;
        arguments.set_attribute(0, TensorShardingPerValueAttr::get(&shardings)?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let shardings = arguments.attribute(0).and_then(Attribute::downcast);
        print_list(p, "[", shardings.map_or(&[], TensorShardingPerValueAttr::shardings), "]");
    }
}

/// `(%a: T) {…}`.
impl OpDirective for BodyDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut entry = Vec::new();
        p.list(Delimiter::Paren, |p| p.typed_argument(false).map(|argument| entry.push(argument)))?;
        arguments.push_region(0, p.region(&entry)?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        for body in arguments.regions(0) {
            p.text("(");
            p.separated(body.arguments(), |p, argument| p.typed_argument(argument));
            p.text(") ");
            p.region(body, RegionStyle::new().without_arguments());
        }
    }
}
