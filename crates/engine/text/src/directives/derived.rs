//! `custom<derived-from>`: a type or attribute that is not written, because it follows from another.

use mlirs_ir::{Attribute, Child, Context, Result, Type};
use mlirs_spec::{Arity, TextRule, without_spaces};

use crate::fragment::{FragmentPrinter, MAX_UNALIASED_PARTS};
use crate::{OpDirective, OpParser, OpPrinter, ParsedArguments, PrintedArguments, parse_attribute};

const TARGET: usize = 0;
const SOURCE: usize = 1;

pub(super) struct DerivedFrom;

/// The text of a type or attribute, if it means the same outside its file.
pub(super) fn portable_text(value: Child) -> Option<String> {
    if value.extent().size() > MAX_UNALIASED_PARTS {
        return None;
    }
    let text = String::from_utf8(FragmentPrinter::default().text(value).to_vec()).ok()?;
    (!text.contains("distinct[") && !text.contains("dense_resource<")).then_some(text)
}

/// The type that an attribute holds, or else the type that it has.
fn type_of(attribute: Attribute) -> Type {
    attribute.as_type().or(attribute.ty()).unwrap_or(Type::NONE)
}

/// A type comes as a type attribute. Each source matches the first rule that it can, and the first picks the template.
fn derive(cx: &Context, sources: &[Type], rules: &[&str]) -> Option<Attribute> {
    if rules.is_empty() {
        return sources.first().map(|&ty| ty.into());
    }
    let compact = |&ty: &Type| String::from_utf8(without_spaces(portable_text(Child::Type(ty))?.as_bytes())).ok();
    let texts: Vec<String> = sources.iter().map(compact).collect::<Option<_>>()?;
    let rules: Vec<TextRule<'_>> = rules.iter().map(|rule| TextRule::parse(rule).ok()).collect::<Option<_>>()?;
    let (mut chosen, mut captures) = (None, Vec::new());
    for text in &texts {
        let (rule, found) = rules.iter().find_map(|rule| Some((rule, rule.captures(text)?)))?;
        chosen.get_or_insert(rule);
        captures.extend(found);
    }
    parse_attribute(cx, &chosen.unwrap_or(&rules[0]).fill(&captures)?).ok()
}

impl OpDirective for DerivedFrom {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let mut sources = arguments.types(SOURCE).to_vec();
        sources.extend(arguments.attribute(SOURCE).map(type_of));
        let is_source_absent = sources.is_empty() && arguments.code(SOURCE).is_none() && !arguments.is_list(SOURCE);
        let count = match arguments.operand_arity(TARGET) {
            Some(Arity::Single) => 1,
            Some(_) => arguments.operands(TARGET).len(),
            None => usize::from(!is_source_absent),
        };
        if count == 0 {
            return Ok(());
        }
        let rules: Vec<_> = (0..arguments.count()).filter_map(|index| arguments.code(index)).collect();
        let derived = derive(p.context(), &sources, &rules).filter(|_| !is_source_absent);
        match (derived, derived.and_then(Attribute::as_type)) {
            (Some(value), _) if arguments.is_attribute(TARGET) => arguments.set_attribute(TARGET, value),
            (_, Some(ty)) => (0..count).for_each(|_| arguments.push_type(TARGET, ty)),
            _ => {
                let from = sources.iter().take(8).map(|ty| format!("'{ty}'")).collect::<Vec<_>>().join(", ");
                let message = format!("cannot derive what its syntax leaves out from [{from}]");
                return Err(p.error_at(p.name_mark(), message).with_note(None, format!("its rules are {rules:?}")));
            }
        }
        Ok(())
    }

    fn print(_: &mut OpPrinter<'_>, _: PrintedArguments<'_>) {}
}

impl DerivedFrom {
    pub fn can_print(arguments: PrintedArguments<'_>) -> bool {
        let mut sources: Vec<Type> = arguments.values(SOURCE).types().collect();
        sources.extend(arguments.attribute(SOURCE).map(type_of));
        let mut targets: Vec<Attribute> = arguments.values(TARGET).types().map(Attribute::from).collect();
        targets.extend(arguments.attribute(TARGET));
        if sources.is_empty() && arguments.code(SOURCE).is_none() && !arguments.is_list(SOURCE) {
            return targets.is_empty();
        }
        if targets.is_empty() {
            return arguments.operand_arity(TARGET).is_some();
        }
        let rules: Vec<_> = (0..arguments.count()).filter_map(|index| arguments.code(index)).collect();
        let derived = derive(arguments.op().context(), &sources, &rules);
        targets.iter().all(|&target| Some(target) == derived)
    }
}
