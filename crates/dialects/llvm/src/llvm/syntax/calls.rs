//! Calls, their operand bundles, and landing pads.

use mlirs::text::{
    CustomOpSyntax, Delimiter, OpDirective, OpParser, OpPrinter, Operand, ParsedArguments, PrintedArguments,
};
use mlirs::{Attribute, CallOpInterface, Name, Op, OpState, Result, Type, Values};
use smallvec::SmallVec;

use super::super::{
    ArrayType, CConv, CConvAttr, CallIntrinsicOp, CallOp, InvokeOp, LandingpadOp, OpBundlesDirective, TailCallKind,
    TailCallKindAttr, VoidType,
};
use super::branches::{Typed, parse_target, print_target};
use super::{empty_fastmath, optional_case, print_word, store, unit};

type Operands = SmallVec<[Operand; 8]>;

/// `["tag"(%a : i32), …]`.
#[derive(Default)]
struct Bundles {
    tags: Vec<Attribute>,
    lists: Vec<Typed>,
}

impl Bundles {
    fn parse(p: &mut OpParser<'_>) -> Result<Self> {
        let mut bundles = Self::default();
        if p.is_at("[") {
            p.list(Delimiter::Square, |p| {
                bundles
                    .tags
                    .push(p.string().map_err(|error| error.followed_by(p.error("expect operand bundle tag")))?.into());
                p.expect("(")?;
                bundles.lists.push(if p.eat(")") { Typed::default() } else { Typed::parse_rest(p)? });
                Ok(())
            })?;
        }
        Ok(bundles)
    }

    fn tags(&self) -> Option<Attribute> {
        (!self.tags.is_empty()).then(|| Attribute::array(&self.tags))
    }

    /// Adds the operands, which come last, and gives their number.
    fn resolve(&self, p: &mut OpParser<'_>, state: &mut OpState) -> Result<usize> {
        let mut sizes = Vec::new();
        for (index, Typed { operands, types }) in self.lists.iter().enumerate() {
            if operands.len() != types.len() {
                let (expected, found) = (operands.len(), types.len());
                let message = format!(
                    "expected {expected} types for operand bundle operands for operand bundle #{index}, but actually got \
                     {found}"
                );
                return Err(p.error_at(p.name_mark(), message));
            }
            p.resolve_all(state, operands, types)?;
            sizes.push(operands.len() as i32);
        }
        let array = if sizes.is_empty() { usual(p).bundle_sizes } else { Attribute::i32_array(&sizes) };
        store(p, state, [("op_bundle_sizes", Some(array)), ("op_bundle_tags", self.tags())])?;
        Ok(sizes.iter().sum::<i32>() as usize)
    }

    fn print<'a>(
        p: &mut OpPrinter<'_>,
        opening: &str,
        tags: Option<Attribute>,
        lists: impl FnOnce() -> Vec<Values<'a>>,
    ) {
        let Some(tags) = tags.and_then(Attribute::as_array).filter(|tags| !tags.is_empty()) else { return };
        p.text(opening);
        p.separated(tags.iter().zip(lists()), |p, (tag, values)| {
            p.string(tag.as_bytes().unwrap_or_default());
            p.text("(");
            Typed::print(p, values);
            p.text(")");
        });
        p.text("]");
    }
}

impl OpDirective for OpBundlesDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let bundles = Bundles::parse(p)?;
        bundles.tags().inspect(|&tags| arguments.set_attribute(2, tags));
        bundles.lists.into_iter().for_each(|list| list.add_to(arguments, 0));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        Bundles::print(p, "[", arguments.attribute(2), || arguments.lists(0));
    }
}

/// Reads `@f(%a)` or `%address(%a)`; the address is then the first operand.
fn parse_callee(p: &mut OpParser<'_>, operands: &mut Operands) -> Result<Option<Attribute>> {
    let callee = match p.optional_operand()? {
        Some(address) => {
            operands.push(address);
            None
        }
        None => Some(p.optional_symbol_name().map_or_else(|| p.attribute(), |name| Ok(Attribute::symbol_ref(name)))?),
    };
    parse_arguments(p, operands).map(|()| callee)
}

fn parse_arguments(p: &mut OpParser<'_>, operands: &mut Operands) -> Result {
    p.list_for(Delimiter::Paren, "in operand list", |p| p.operand().map(|operand| operands.push(operand)))
}

fn parse_variadic_type(p: &mut OpParser<'_>) -> Result<Option<Attribute>> {
    if !p.eat("vararg") {
        return Ok(None);
    }
    p.expect("(")?;
    let mark = p.mark();
    let ty = Some(p.attribute()?).filter(|ty| ty.as_type().is_some());
    p.expect(")")?;
    ty.map(Some).ok_or_else(|| p.error_at(mark, "invalid kind of attribute specified"))
}

/// Reads the dictionary and `: !llvm.ptr, (i32) -> f32`, and adds `operands`.
fn parse_types(p: &mut OpParser<'_>, state: &mut OpState, is_direct: bool, operands: &[Operand]) -> Result {
    p.attr_dict(state)?;
    let mark = p.mark();
    p.expect(":")?;
    let mut types = SmallVec::<[Type; 8]>::new();
    if !is_direct {
        types.push(p.ty()?);
        if !p.eat(",") {
            return Err(p.error_at(mark, "expected indirect call to have 2 trailing types"));
        }
    }
    let signature = p.call_signature().map_err(|error| {
        let cause = if is_direct { "direct call to have 1 trailing types" } else { "trailing function type" };
        error.followed_by(p.error_at(mark, format!("expected {cause}")))
    })?;
    match signature.results[..] {
        [] => {}
        [(ty, _)] if ty.is::<VoidType>() => return Err(p.error_at(mark, "expected a non-void result type")),
        [(ty, _)] => state.result_types.push(ty),
        _ => return Err(p.error_at(mark, "expected function with 0 or 1 result")),
    }
    types.extend(signature.arguments.iter().map(|argument| argument.ty));
    signature.store_attributes(state);
    p.resolve_all(state, operands, &types)
}

fn print_callee(p: &mut OpPrinter<'_>, op: Op<'_>, callee: Option<Name>, arguments: Values<'_>) {
    match callee {
        Some(name) => p.symbol_name(name),
        None => op.operands().take(1).for_each(|address| p.operand(address)),
    }
    p.text("(");
    p.operands(arguments);
    p.text(")");
}

fn print_variadic_type(p: &mut OpPrinter<'_>, ty: Option<Type>) {
    if let Some(ty) = ty {
        p.text(" vararg(");
        p.ty(ty);
        p.text(")");
    }
}

/// Writes the dictionary, without `elided` and what every call shows otherwise, and the types.
fn print_types(p: &mut OpPrinter<'_>, op: Op<'_>, is_direct: bool, arguments: Values<'_>, elided: [&str; 5]) {
    let [a, b, c, d, e] = elided;
    let shown = ["operandSegmentSizes", "op_bundle_sizes", a, b, c, d, e, "arg_attrs", "res_attrs", "op_bundle_tags"];
    p.attr_dict(op, &shown);
    p.text(" : ");
    if let Some(address) = op.operands().first().filter(|_| !is_direct) {
        p.ty(address.ty());
        p.text(", ");
    }
    p.call_signature(op, arguments.types());
}

/// What most calls have, made once.
struct Usual {
    convention: CConvAttr,
    tail_call_kind: TailCallKindAttr,
    bundle_sizes: Attribute,
}

fn usual<'a>(p: &'a OpParser<'_>) -> &'a Usual {
    p.context().derived(|| Usual {
        convention: CConvAttr::get(CConv::C),
        tail_call_kind: TailCallKindAttr::get(TailCallKind::None),
        bundle_sizes: Attribute::i32_array(&[]),
    })
}

pub(super) fn parse_convention(p: &mut OpParser<'_>) -> Option<Attribute> {
    Some(optional_case(p).map_or_else(|| usual(p).convention, CConvAttr::get).into())
}

pub(super) fn print_convention(p: &mut OpPrinter<'_>, convention: CConv) {
    if convention != CConv::C {
        print_word(p, convention.as_str());
    }
}

impl CustomOpSyntax for CallOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (convention, mut operands) = (parse_convention(p), Operands::new());
        let tail = Some(optional_case(p).map_or_else(|| usual(p).tail_call_kind, TailCallKindAttr::get).into());
        let callee = parse_callee(p, &mut operands)?;
        let (ty, bundles) = (parse_variadic_type(p)?, Bundles::parse(p)?);
        parse_types(p, state, callee.is_some(), &operands)?;
        let bundled = bundles.resolve(p, state)?;
        state.set_operand_segments(&[operands.len(), bundled]);
        store(p, state, [("CConv", convention), ("TailCallKind", tail), ("callee", callee), ("var_callee_type", ty)])
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let (callee, arguments) = (self.callee(), self.arg_operands());
        p.text(" ");
        print_convention(p, self.c_conv());
        if self.tail_call_kind() != TailCallKind::None {
            print_word(p, self.tail_call_kind().as_str());
        }
        print_callee(p, *self, callee, arguments);
        print_variadic_type(p, self.var_callee_type());
        Bundles::print(p, " [", self.op_bundle_tags_attr(), || self.op_bundle_operands());
        let elided = ["callee", "CConv", "TailCallKind", empty_fastmath(self.fastmath_flags()), "var_callee_type"];
        print_types(p, *self, callee.is_some(), arguments, elided);
    }
}

impl CustomOpSyntax for InvokeOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (convention, mut operands) = (parse_convention(p), Operands::new());
        let callee = parse_callee(p, &mut operands)?;
        let mut passed = SmallVec::<[Typed; 2]>::new();
        for keyword in ["to", "unwind"] {
            p.expect(keyword)?;
            let (block, values) = parse_target(p)?;
            state.successors.push(block);
            passed.push(values);
        }
        let (ty, bundles) = (parse_variadic_type(p)?, Bundles::parse(p)?);
        parse_types(p, state, callee.is_some(), &operands)?;
        passed.iter().try_for_each(|values| p.resolve_all(state, &values.operands, &values.types))?;
        let bundled = bundles.resolve(p, state)?;
        state.set_operand_segments(&[operands.len(), passed[0].operands.len(), passed[1].operands.len(), bundled]);
        store(p, state, [("CConv", convention), ("callee", callee), ("var_callee_type", ty)])
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let (callee, arguments) = (self.callee(), self.arg_operands());
        p.text(" ");
        print_convention(p, self.c_conv());
        print_callee(p, *self, callee, arguments);
        p.text(" to ");
        print_target(p, self.normal_dest(), Some(self.normal_dest_operands()));
        p.text(" unwind ");
        print_target(p, self.unwind_dest(), Some(self.unwind_dest_operands()));
        print_variadic_type(p, self.var_callee_type());
        Bundles::print(p, " [", self.op_bundle_tags_attr(), || self.op_bundle_operands());
        print_types(p, *self, callee.is_some(), arguments, ["callee", "CConv", "var_callee_type", "", ""]);
    }
}

impl CustomOpSyntax for CallIntrinsicOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (mark, mut operands) = (p.mark(), Operands::new());
        let name = p.attribute_of_type(Some(Type::NONE))?;
        name.as_bytes().ok_or_else(|| p.error_at(mark, "invalid kind of attribute specified"))?;
        parse_arguments(p, &mut operands)?;
        let bundles = Bundles::parse(p)?;
        parse_types(p, state, true, &operands)?;
        let bundled = bundles.resolve(p, state)?;
        state.set_operand_segments(&[operands.len(), bundled]);
        store(p, state, [("intrin", Some(name))])
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.string(self.intrin());
        p.text("(");
        p.operands(self.args());
        p.text(")");
        Bundles::print(p, " [", self.op_bundle_tags_attr(), || self.op_bundle_operands());
        print_types(p, *self, true, self.args(), ["intrin", empty_fastmath(self.fastmath_flags()), "", "", ""]);
    }
}

impl CustomOpSyntax for LandingpadOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let cleans_up = p.eat("cleanup");
        while p.eat("(") {
            if !p.eat("filter") && !p.eat("catch") {
                return Err(p.error("expected 'catch' or 'filter'"));
            }
            let clause = p.operand()?;
            p.expect(":")?;
            let ty = p.ty()?;
            p.resolve_all_as(state, &[clause], ty)?;
            p.expect(")")?;
        }
        p.attr_dict(state)?;
        p.expect(":")?;
        state.result_types.push(p.ty()?);
        store(p, state, [("cleanup", unit(cleans_up))])
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(if self.cleanup() { " cleanup " } else { " " });
        for clause in self.clauses() {
            p.text(if clause.ty().is::<ArrayType>() { "(filter " } else { "(catch " });
            p.operand(clause);
            p.text(" : ");
            p.ty(clause.ty());
            p.text(") ");
        }
        p.attr_dict(*self, &["cleanup"]);
        p.text(": ");
        p.ty(self.res().ty());
    }
}
