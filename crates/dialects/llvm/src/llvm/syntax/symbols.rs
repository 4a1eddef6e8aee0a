//! Functions, globals and aliases.

use mlirs::text::{
    CustomOpSyntax, OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments, RegionStyle, Signature,
};
use mlirs::{Attribute, OpState, Region, Result, Type};

use super::super::{
    AliasOp, ArrayType, FuncOp, FunctionType, GlobalOp, LLVMLinkageDirective, Linkage, LinkageAttr, UnnamedAddr,
    VScaleRangeAttr, Visibility, VoidType, is_compatible_type,
};
use super::calls::{parse_convention, print_convention};
use super::{optional_case, print_word, store, unit};

/// `internal hidden thread_local unnamed_addr`, in which every word may be left out.
struct Qualifiers {
    linkage: Linkage,
    visibility: Visibility,
    is_thread_local: bool,
    unnamed_addr: UnnamedAddr,
}

impl Qualifiers {
    fn parse(p: &mut OpParser<'_>, is_data: bool) -> Self {
        Self {
            linkage: optional_case(p).unwrap_or(Linkage::External),
            visibility: optional_case(p).unwrap_or(Visibility::Default),
            is_thread_local: is_data && p.eat("thread_local"),
            unnamed_addr: optional_case(p).unwrap_or(UnnamedAddr::None),
        }
    }

    fn store(self, p: &OpParser<'_>, state: &mut OpState) -> Result {
        let case = |value: u64| Some(Attribute::integer(Type::I64, value as i64));
        let properties = [
            ("linkage", Some(LinkageAttr::get(self.linkage).into())),
            ("visibility_", case(self.visibility.value())),
            ("thread_local_", unit(self.is_thread_local)),
            ("unnamed_addr", case(self.unnamed_addr.value())),
        ];
        store(p, state, properties)
    }
}

fn print_qualifiers(
    p: &mut OpPrinter<'_>,
    linkage: &str,
    visibility: Visibility,
    is_local: bool,
    addr: Option<UnnamedAddr>,
) {
    p.text(" ");
    let words = [
        linkage,
        visibility.as_str(),
        if is_local { "thread_local" } else { "" },
        addr.map_or("", UnnamedAddr::as_str),
    ];
    words.into_iter().for_each(|word| print_word(p, word));
}

fn parse_comdat(p: &mut OpParser<'_>) -> Result<Option<Attribute>> {
    if !p.eat("comdat") {
        return Ok(None);
    }
    p.expect("(")?;
    let (mark, selector) = (p.mark(), p.attribute()?);
    if !matches!(selector.kind(), mlirs::AttrKind::SymbolRef { .. }) {
        return Err(p.error_at(mark, "invalid kind of attribute specified"));
    }
    p.expect(")").map(|()| Some(selector))
}

fn print_comdat(p: &mut OpPrinter<'_>, selector: Option<Attribute>) {
    if let Some(selector) = selector {
        p.text(" comdat(");
        p.attribute(selector);
        p.text(")");
    }
}

fn print_body(p: &mut OpPrinter<'_>, body: Region<'_>) {
    if !body.is_empty() {
        p.text(" ");
        p.region(body, RegionStyle::new().without_arguments());
    }
}

/// Reads `: type`, if it is next.
fn parse_optional_type(p: &mut OpParser<'_>) -> Result<Option<Type>> {
    match if p.eat(":") { p.types()? } else { Vec::new() }[..] {
        [] => Ok(None),
        [ty] => Ok(Some(ty)),
        _ => Err(p.error_at(p.name_mark(), "expected zero or one type")),
    }
}

impl CustomOpSyntax for GlobalOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (qualifiers, is_constant, name) = (Qualifiers::parse(p, true), p.eat("constant"), p.symbol_name()?);
        p.expect("(")?;
        let value = if p.is_at(")") { None } else { Some(p.attribute()?) };
        p.expect(")")?;
        let comdat = parse_comdat(p)?;
        p.attr_dict(state)?;
        let (ty, initializer) = match (parse_optional_type(p)?, value.and_then(Attribute::as_bytes)) {
            (Some(ty), _) => (ty, p.optional_region(&[])?),
            (None, Some(text)) => (ArrayType::get(Type::I8, text.len() as u64)?.into(), p.empty_region()),
            (None, None) => return Err(p.error_at(p.name_mark(), "type can only be omitted for string globals")),
        };
        state.regions.push(initializer);
        qualifiers.store(p, state)?;
        store(p, state, [("sym_name", Some(name.into())), ("global_type", Some(ty.into()))])?;
        store(p, state, [("constant", unit(is_constant)), ("value", value), ("comdat", comdat)])
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_qualifiers(p, self.linkage().as_str(), self.visibility(), self.thread_local(), self.unnamed_addr());
        p.text(if self.constant() { "constant " } else { "" });
        p.symbol_name(self.sym_name());
        p.text("(");
        self.value().inspect(|&value| p.attribute(value));
        p.text(")");
        print_comdat(p, self.comdat());
        #[rustfmt::skip]
        p.attr_dict(*self, &[
            "sym_name", "global_type", "linkage", "visibility_", "thread_local_", "unnamed_addr", "constant", "value", "comdat",
        ]);
        if self.value().and_then(Attribute::as_bytes).is_none() {
            p.text(" : ");
            p.ty(self.global_type());
            print_body(p, self.initializer());
        }
    }
}

impl CustomOpSyntax for AliasOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (qualifiers, name) = (Qualifiers::parse(p, true), p.symbol_name()?);
        p.attr_dict(state)?;
        let ty = parse_optional_type(p)?;
        state.regions.push(p.region(&[])?);
        qualifiers.store(p, state)?;
        store(p, state, [("sym_name", Some(name.into())), ("alias_type", ty.map(Attribute::from))])
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_qualifiers(p, self.linkage().as_str(), self.visibility(), self.thread_local(), self.unnamed_addr());
        p.symbol_name(self.sym_name());
        p.attr_dict(*self, &["sym_name", "alias_type", "linkage", "visibility_", "thread_local_", "unnamed_addr"]);
        p.text(" : ");
        p.ty(self.alias_type());
        print_body(p, self.initializer());
    }
}

fn function_type(signature: &Signature) -> Result<FunctionType> {
    let failure = |reason: &str| mlirs::Diagnostic::error(format!("failed to construct function type: {reason}"));
    let result = match signature.results[..] {
        [] => VoidType::get().into(),
        [(result, _)] => result,
        _ => return Err(failure("expected zero or one function result")),
    };
    let parameters = signature.argument_types();
    if !parameters.iter().all(|&ty| is_compatible_type(ty)) {
        return Err(failure("expected LLVM type for function arguments"));
    }
    if !is_compatible_type(result) {
        return Err(failure(&format!("expected LLVM type for function results'{result}'")));
    }
    FunctionType::get(result, &parameters, signature.is_variadic)
}

fn parse_vscale_range(p: &mut OpParser<'_>) -> Result<Option<Attribute>> {
    if !p.eat("vscale_range") {
        return Ok(None);
    }
    let mut bound = |before| {
        p.expect(before)?;
        p.integer().map(|bound| Attribute::integer(Type::I32, bound))
    };
    let range = VScaleRangeAttr::get(bound("(")?, bound(",")?)?;
    p.expect(")").map(|()| Some(range.into()))
}

impl CustomOpSyntax for FuncOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (qualifiers, convention) = (Qualifiers::parse(p, false), parse_convention(p));
        let (mark, name, signature) = (p.mark(), p.symbol_name()?, p.signature(true)?);
        let ty: Type = function_type(&signature).map_err(|error| p.error_at(mark, error.message()))?.into();
        let (vscale_range, comdat) = (parse_vscale_range(p)?, parse_comdat(p)?);
        p.attr_dict_with_keyword(state)?;
        signature.store_attributes(state);
        state.regions.push(p.optional_region(&signature.arguments)?);
        qualifiers.store(p, state)?;
        store(p, state, [("sym_name", Some(name.into())), ("function_type", Some(ty.into()))])?;
        store(p, state, [("CConv", convention), ("vscale_range", vscale_range), ("comdat", comdat)])
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let linkage = if self.linkage() == Linkage::External { "" } else { self.linkage().as_str() };
        print_qualifiers(p, linkage, self.visibility(), false, self.unnamed_addr());
        print_convention(p, self.c_conv());
        p.symbol_name(self.sym_name());
        let ty = self.signature();
        p.signature(*self, ty.params(), ty.var_arg(), ty.results());
        if let Some(range) = self.vscale_range() {
            let [least, most] = [range.min_range(), range.max_range()].map(|bound| bound.as_i64().unwrap_or(0));
            write!(p, " vscale_range({least}, {most})");
        }
        print_comdat(p, self.comdat());
        #[rustfmt::skip]
        p.attr_dict_with_keyword(*self, &[
            "sym_name", "function_type", "linkage", "visibility_", "unnamed_addr", "CConv", "arg_attrs", "res_attrs",
            "vscale_range", "comdat",
        ]);
        print_body(p, self.body());
    }
}

impl OpDirective for LLVMLinkageDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        arguments.set_attribute(0, LinkageAttr::get(optional_case(p).unwrap_or(Linkage::External)));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let linkage = arguments.attribute(0).and_then(Attribute::downcast::<LinkageAttr>);
        p.text(linkage.map_or("", |linkage| linkage.linkage().as_str()));
    }
}
