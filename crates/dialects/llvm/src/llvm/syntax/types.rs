//! Types. Within one of this dialect's types, the others may go without `!llvm.`.

use mlirs::text::{CustomSyntax, Delimiter, ParamDirective, ParamValue, Parser, Printer};
use mlirs::{Param, Result, Type};
use smallvec::SmallVec;

use super::super::types::verify_field;
use super::super::{
    DIALECT, FunctionType, PPCFP128Type, PointerType, PrettyLLVMTypeDirective, StructType, TargetExtType, VectorType,
    is_compatible_type,
};

#[inline]
fn parse_inner(p: &mut Parser<'_>) -> Result<Type> {
    if let Some(ty) = p.optional_type()? {
        return Ok(ty);
    }
    match p.optional_keyword_as(|word| DIALECT.get().type_definition(word)) {
        Some(definition) => p.type_parameters(definition),
        None => refuse_type(p),
    }
}

/// Says why what is next is none of this dialect's types.
pub(crate) fn refuse_type(p: &mut Parser<'_>) -> Result<Type> {
    let mark = p.mark();
    if p.optional_type()?.is_some() {
        return Err(p.error_at(mark, "unexpected type, expected keyword"));
    }
    let word = p.keyword()?;
    let error = p.error_at(mark, format!("unknown LLVM type: {word}"));
    Err(match mlirs::nearest_name(word, DIALECT.get().types().iter().map(|known| known.short_name())) {
        Some(nearest) => error.with_help(format!("did you mean '{nearest}'?")),
        None => error,
    })
}

/// Reads a 32-bit number, if one is next. A negative one stands for the unsigned one with the same bits.
fn optional_unsigned(p: &mut Parser<'_>) -> Result<Option<u32>> {
    if p.is_at("-") { p.integer().map(|value| Some(i32::cast_unsigned(value))) } else { p.optional_integer() }
}

fn print_inner(p: &mut Printer<'_>, ty: Type) {
    let is_short = ty.instance().is_some_and(|instance| {
        let definition = instance.definition();
        definition.dialect() == DIALECT.get() && definition != PPCFP128Type::definition() && is_compatible_type(ty)
    });
    if is_short { p.unprefixed_type(ty) } else { p.ty(ty) }
}

impl ParamDirective for PrettyLLVMTypeDirective {
    fn parse(p: &mut Parser<'_>, values: &mut [ParamValue]) -> Result {
        values[0] = Param::Type(parse_inner(p)?).into();
        Ok(())
    }

    fn print(p: &mut Printer<'_>, values: &[Param<'_>]) {
        values[0].as_type().inspect(|&ty| print_inner(p, ty));
    }
}

impl CustomSyntax for PointerType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        if !p.eat("<") {
            return Self::get(0, None);
        }
        let (address_space, pointee) = match optional_unsigned(p)? {
            Some(address_space) => (address_space, None),
            None => {
                let pointee = parse_inner(p)?;
                (if p.eat(",") { p.integer()? } else { 0 }, Some(pointee))
            }
        };
        p.expect(">")?;
        Self::get(address_space, pointee)
    }

    fn print(self, p: &mut Printer<'_>) {
        match (self.pointee(), self.address_space()) {
            (None, 0) => {}
            (None, space) => write!(p, "<{space}>"),
            (Some(pointee), space) => {
                p.text("<");
                print_inner(p, pointee);
                if space == 0 { p.text(">") } else { write!(p, ", {space}>") }
            }
        }
    }
}

impl CustomSyntax for VectorType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let mark = p.mark();
        let (count, is_scalable) = match p.dimensions(true, true)?[..] {
            [count] => (u32::try_from(count).ok(), false),
            [mlirs::DYNAMIC, count] => (u32::try_from(count).ok(), true),
            _ => (None, false),
        };
        let count =
            count.ok_or_else(|| p.error_at(mark, "expected '? x <integer> x <type>' or '<integer> x <type>'"))?;
        let element = parse_inner(p)?;
        p.expect(">")?;
        Self::get(element, count, is_scalable)
    }

    fn print(self, p: &mut Printer<'_>) {
        write!(p, "<{}{} x ", if self.scalable() { "? x " } else { "" }, self.num_elements());
        print_inner(p, self.element_type());
        p.text(">");
    }
}

impl CustomSyntax for FunctionType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let result = parse_inner(p)?;
        p.expect("(")?;
        let (mut parameters, mut is_variadic) = (Vec::new(), false);
        let mut has_more = !p.is_at(")");
        while has_more {
            is_variadic = p.eat("...");
            if !is_variadic {
                parameters.push(parse_inner(p)?);
            }
            has_more = !is_variadic && p.eat(",");
        }
        p.expect(")")?;
        p.expect(">")?;
        Self::get(result, &parameters, is_variadic)
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        print_inner(p, self.return_type());
        p.text(" (");
        p.separated(self.params().iter().copied(), print_inner);
        p.text(match (self.var_arg(), self.params()) {
            (false, _) => ")>",
            (true, []) => "...)>",
            (true, _) => ", ...)>",
        });
    }
}

impl CustomSyntax for TargetExtType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let (name, mut types, mut integers) = (p.string()?, Vec::new(), Vec::new());
        while p.eat(",") {
            let failure = |p: &Parser<'_>| p.error("failed to parse parameter list for target extension type");
            match optional_unsigned(p)? {
                Some(integer) => integers.push(integer.into()),
                None if integers.is_empty() => {
                    types.push(parse_inner(p).map_err(|error| error.followed_by(failure(p)))?)
                }
                None => return Err(failure(p)),
            }
        }
        p.expect(">")?;
        Ok(Self::get(name, &types, &integers))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        p.string(self.ext_type_name());
        for &ty in self.type_params() {
            p.text(", ");
            p.ty(ty);
        }
        self.int_params().iter().for_each(|integer| write!(p, ", {integer}"));
        p.text(">");
    }
}

/// Reads `packed (i8, i32)>`, and tells whether it is packed.
fn parse_body(p: &mut Parser<'_>, fields: &mut SmallVec<[Type; 16]>) -> Result<bool> {
    let is_packed = p.eat("packed");
    p.list(Delimiter::Paren, |p| parse_inner(p).map(|field| fields.push(field)))?;
    p.expect(">")?;
    fields.iter().copied().try_for_each(verify_field)?;
    Ok(is_packed)
}

impl CustomSyntax for StructType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let mut fields = SmallVec::new();
        let Some(name) = p.optional_string() else {
            if p.is_at("opaque") {
                return Err(p.error("only identified structs can be opaque"));
            }
            let is_packed = parse_body(p, &mut fields)?;
            return Self::literal(p.context(), &fields, is_packed);
        };
        let ty = Self::identified(p.context(), name);
        if p.is_at(">") {
            if !p.is_inside(ty.into()) {
                return Err(p.error("struct without a body only allowed in a recursive struct"));
            }
            return p.expect(">").map(|()| ty);
        }
        p.expect(",")?;
        let mark = p.mark();
        if p.eat("opaque") {
            p.expect(">")?;
            return Self::opaque(p.context(), name);
        }
        if p.is_inside(ty.into()) {
            return Err(p.error("identifier already used for an enclosing struct"));
        }
        let is_packed = p.inside(ty.into(), |p| parse_body(p, &mut fields))?;
        p.locate(mark, ty.set_body(&fields, is_packed).map(|()| ty).map_err(Into::into))
    }

    fn print(self, p: &mut Printer<'_>) {
        let body = self.body();
        let print_body = |p: &mut Printer<'_>| {
            let Some((fields, is_packed)) = body else { return p.text("opaque") };
            if is_packed {
                p.text("packed ");
            }
            p.text("(");
            p.separated(fields.iter().copied(), print_inner);
            p.text(")");
        };
        p.text("<");
        match self.identifier() {
            None => print_body(p),
            Some(name) => {
                p.string(name);
                if !p.is_inside(self.into()) {
                    p.text(", ");
                    p.inside(self.into(), print_body);
                }
            }
        }
        p.text(">");
    }
}
