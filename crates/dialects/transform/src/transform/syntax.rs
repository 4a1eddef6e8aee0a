//! The syntax that the formats leave to code.

use mlirs::text::{CustomOpSyntax, Delimiter, OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments};
use mlirs::{
    AsmNames, Attribute, DYNAMIC, Dictionary, NamedAttribute, OpAsmOpInterface, OpState, Result, Type, Values,
};

use super::*;

impl CustomOpSyntax for NamedSequenceOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        p.function(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.function(*self);
    }
}

const STATIC_CHUNK_SIZES: &str = "static_chunk_sizes";

impl CustomOpSyntax for SplitOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let target = p.operand()?;
        p.expect("after")?;
        let dynamic = p.optional_operand()?;
        let point = if dynamic.is_some() { DYNAMIC } else { p.integer()? };
        p.attr_dict(state)?;
        p.expect(":")?;
        let ty = p.ty()?;
        state.operands.push(p.resolve(target, ty)?);
        if let Some(dynamic) = dynamic {
            p.expect(",")?;
            let ty = p.ty()?;
            state.operands.push(p.resolve(dynamic, ty)?);
        }
        state.set_attribute(STATIC_CHUNK_SIZES, Attribute::integer(Type::I64, point));
        state.result_types.push(ty);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.operand(self.target());
        p.text(" after ");
        match self.dynamic_chunk_sizes() {
            Some(dynamic) => p.operand(dynamic),
            None => p.integer(self.static_chunk_sizes()),
        }
        p.text(" ");
        p.attr_dict(*self, &[STATIC_CHUNK_SIZES]);
        p.text(" : ");
        p.types(self.operands().types());
    }
}

impl<'a> OpAsmOpInterface<'a> for ForeachMatchOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        names.value(self.updated(), "updated_root");
        self.forwarded_outputs().for_each(|output| names.value(output, "yielded"));
    }
}

/// `%root, %more : type, type`, or nothing.
impl OpDirective for SequenceOpOperandsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let Some(root) = p.optional_operand()? else { return Ok(()) };
        arguments.push_operand(0, root);
        let more = if p.eat(",") { p.operands()? } else { Vec::new() };
        p.expect(":")?;
        let has_brackets = p.eat("(");
        arguments.push_type(1, p.ty()?);
        if !more.is_empty() {
            p.expect(",")?;
            p.types()?.into_iter().for_each(|ty| arguments.push_type(3, ty));
        }
        more.into_iter().for_each(|operand| arguments.push_operand(2, operand));
        if has_brackets { p.expect(")") } else { Ok(()) }
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let operands = arguments.op().operands();
        if operands.is_empty() {
            return;
        }
        p.operands(operands);
        p.text(if operands.len() > 1 { " : (" } else { " : " });
        p.types(operands.types());
        p.text(if operands.len() > 1 { ")" } else { "" });
    }
}

/// `@matcher -> @action, …`.
impl OpDirective for ForeachMatchSymbolsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut lists = [Vec::new(), Vec::new()];
        loop {
            lists[0].push(p.attribute()?);
            p.expect("->")?;
            lists[1].push(p.attribute()?);
            if !p.eat(",") {
                break;
            }
        }
        lists.iter().enumerate().for_each(|(at, list)| arguments.set_attribute(at, Attribute::array(list)));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let [matchers, actions] =
            [0, 1].map(|at| arguments.attribute(at).and_then(Attribute::as_array).unwrap_or_default());
        p.indent();
        p.indent();
        for (at, (&matcher, &action)) in matchers.iter().zip(actions).enumerate() {
            p.text(if at > 0 { ", " } else { "" });
            p.newline();
            p.attribute(matcher);
            p.text(" -> ");
            p.attribute(action);
        }
        p.outdent();
        p.outdent();
    }
}

/// `all`, `0, 1` or `except(0, 1)`.
impl OpDirective for TransformMatchDimsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut positions = Vec::new();
        let mut position = |p: &mut OpParser<'_>| p.integer().map(|number| positions.push(number));
        if p.eat("all") {
            arguments.set_attribute(2, Attribute::UNIT);
        } else if p.eat("except") {
            arguments.set_attribute(1, Attribute::UNIT);
            p.list(Delimiter::Paren, &mut position)?;
        } else {
            p.separated(&mut position)?;
        }
        arguments.set_attribute(0, Attribute::i64_array(&positions));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        if arguments.attribute(2).is_some() {
            return p.text("all");
        }
        let is_inverted = arguments.attribute(1).is_some();
        p.text(if is_inverted { "except(" } else { "" });
        p.separated(integers(arguments.attribute(0)), |p, position| p.integer(position));
        p.text(if is_inverted { ")" } else { "" });
    }
}

fn integers(array: Option<Attribute>) -> impl Iterator<Item = i64> {
    array.and_then(Attribute::as_dense_array).into_iter().flat_map(|array| array.integers())
}

/// `(type) -> type`.
impl OpDirective for SemiFunctionTypeDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        p.expect("(")?;
        arguments.push_type(0, p.ty()?);
        p.expect(")")?;
        p.expect("->")?;
        arguments.push_type(1, p.ty()?);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.functional_type(arguments.values(0).types(), arguments.values(1).types());
    }
}

/// `*(%all)`, or `[%one, 4]`.
impl OpDirective for PackedOrDynamicIndexListDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        if p.eat("*") {
            p.expect("(")?;
            arguments.push_operand(0, p.operand()?);
            arguments.set_attribute(2, Attribute::i64_array(&[]));
            return p.expect(")");
        }
        let list = p.mixed_indices(Delimiter::Square)?;
        list.operands.into_iter().for_each(|operand| arguments.push_operand(1, operand));
        arguments.set_attribute(2, Attribute::i64_array(&list.constants));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let Some(packed) = arguments.values(0).first() else {
            return p.mixed_indices(Delimiter::Square, arguments.values(1), integers(arguments.attribute(2)));
        };
        p.text("*(");
        p.operand(packed);
        p.text(")");
    }
}

fn parse_option(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result<Attribute> {
    if !p.is_at("[") {
        return parse_item(p, arguments);
    }
    let mut items = Vec::new();
    p.list(Delimiter::Square, |p| parse_item(p, arguments).map(|item| items.push(item)))?;
    Ok(Attribute::array(&items))
}

fn parse_item(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result<Attribute> {
    if let Some(operand) = p.optional_operand()? {
        let index = Attribute::integer(Type::I64, arguments.operands(1).len() as i64);
        arguments.push_operand(1, operand);
        return Ok(ParamOperandAttr::get(index)?.into());
    }
    let start = p.mark();
    let value = p.optional_attribute(None)?;
    let value = value.ok_or_else(|| p.error("expected a valid attribute or operand as value associated to key"))?;
    if value.is::<ParamOperandAttr>() {
        let message = "the param_operand attribute is a marker reserved for indicating a value will be passed via \
                       params and is only used in the generic print format";
        return Err(p.error_at(start, message));
    }
    Ok(value)
}

fn print_option(p: &mut OpPrinter<'_>, value: Attribute, operands: Values<'_>) {
    let index = value.downcast::<ParamOperandAttr>().and_then(|marker| marker.index().as_i64());
    if let Some(operand) = index.and_then(|index| operands.get(index as usize)) {
        return p.operand(operand);
    }
    let Some(items) = value.as_array() else { return p.attribute(value) };
    p.text("[");
    p.separated(items, |p, &item| print_option(p, item, operands));
    p.text("]");
}

/// `{"key" = attribute, key = %param, key = [%param, 1]}`.
impl OpDirective for ApplyRegisteredPassOptionsDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut entries: Vec<NamedAttribute> = Vec::new();
        let mut keys = hashbrown::HashSet::new();
        p.list_for(Delimiter::Brace, "in options dictionary", |p| {
            let start = p.mark();
            let key = p.keyword_or_string().ok().filter(|key| !key.as_bytes().is_empty());
            let key = key.ok_or_else(|| p.error_at(start, "expected key to either be an identifier or a string"))?;
            if !keys.insert(key) {
                return Err(p.error_at(start, "duplicate keys found in options dictionary"));
            }
            p.expect_for("=", "after key in key-value pair")?;
            entries.push(NamedAttribute::new(key, parse_option(p, arguments)?));
            Ok(())
        })?;
        arguments.set_attribute(0, Dictionary::new(&entries));
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        let options = arguments.attribute(0).and_then(Attribute::downcast).unwrap_or(Dictionary::EMPTY);
        p.text("{");
        p.separated(options.entries(), |p, entry| {
            p.string(entry.name.as_bytes());
            p.text(" = ");
            print_option(p, entry.value, arguments.values(1));
        });
        p.text("}");
    }
}
