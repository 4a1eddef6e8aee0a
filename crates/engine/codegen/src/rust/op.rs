//! The typed view of an op: its accessors and setters.

use std::collections::HashMap;

use mlirs_spec::{Arity, OPERAND_SEGMENT_SIZES, OpSpec, Part, RESULT_SEGMENT_SIZES, ValueSpec};

use super::layout::{Code, Expr, call};
use super::names::{Namespace, snake_case};
use super::types::is_unit;
use super::{ALLOW, Scope, docs, op_builder};

/// Methods of every view and of the traits that it may have, and the locals of builders and setters.
const RESERVED: &str =
    "op op_name from_op as_op build verify verify_regions parse print clone into deref fmt to_string";

/// An op, with the names of its parts.
pub(super) struct View<'a> {
    pub scope: &'a Scope<'a>,
    pub spec: &'a OpSpec,
    pub names: HashMap<Part, String>,
    namespace: Namespace,
}

pub(super) fn write(code: &mut Code, scope: &Scope, index: usize) {
    let (spec, name) = (&scope.spec.ops[index], &scope.items.ops[index]);
    let mut view = View::new(scope, index);
    code.gap();
    docs::write(code, &docs::code_span(&spec.name), &spec.docs);
    let left_out = spec.builders.iter().filter(|builder| !op_builder::can_run(&view, builder));
    let left_out: Vec<_> = left_out.map(|builder| docs::code_span(&builder.signature)).collect();
    if !left_out.is_empty() {
        code.line("///");
        code.line(format!("/// Builders that are left out, since they need C++: {}.", left_out.join(", ")));
    }
    code.line("#[derive(Clone, Copy)]");
    code.line("#[allow(dead_code, clippy::style)]");
    code.line(format!("pub struct {name}<'a>(_mlirs::Op<'a>);"));
    code.gap();
    code.line(format!("_rt::op_view!({name}, {index});"));
    code.gap();
    code.line(ALLOW);

    let parts = named_parts(spec);
    let borrows = parts.iter().any(|part| !matches!(part, Part::Property(_)));
    code.block(if borrows { format!("impl<'a> {name}<'a>") } else { format!("impl {name}<'_>") }, |code| {
        op_builder::write(code, &view);
        parts.iter().for_each(|&part| view.write_part(code, part));
    });
}

/// The parts that have accessors.
fn named_parts(spec: &OpSpec) -> Vec<Part> {
    let others = spec.result_parts().chain(spec.region_parts()).chain(spec.successor_parts());
    let named = spec.arguments.iter().copied().chain(others).filter(|&part| !spec.part_name(part).is_empty());
    named.filter(|&part| !is_bookkeeping(spec, part)).collect()
}

/// Whether it is a property that holds the sizes of groups, which builders and setters keep right.
pub(super) fn is_bookkeeping(spec: &OpSpec, part: Part) -> bool {
    let Part::Property(slot) = part else { return false };
    matches!(spec.part_name(part), OPERAND_SEGMENT_SIZES | RESULT_SEGMENT_SIZES)
        || spec.operands.iter().any(|operand| operand.arity == Arity::VariadicOfVariadic(slot))
}

pub(super) fn accessor(code: &mut Code, name: &str, result: &str, body: &str) {
    code.line("#[inline]");
    code.function(&format!("pub fn {name}"), &["self".into()], result, |code| code.line(body));
}

/// The type in which a group of `item`s is given, and the expression that makes a slice of the argument `name`.
pub(super) fn group_argument(arity: Arity, item: &str, name: &str) -> (String, String) {
    match arity {
        Arity::Single => (format!("{name}: _mlirs::{item}"), format!("&[{name}]")),
        Arity::Optional => (format!("{name}: Option<_mlirs::{item}>"), format!("{name}.as_slice()")),
        Arity::Variadic => (format!("{name}: &[_mlirs::{item}]"), name.into()),
        Arity::VariadicOfVariadic(_) => (format!("{name}: &[&[_mlirs::{item}]]"), format!("&{name}.concat()")),
    }
}

impl<'a> View<'a> {
    pub fn new(scope: &'a Scope<'a>, index: usize) -> Self {
        let spec = &scope.spec.ops[index];
        let mut namespace = Namespace::new(RESERVED);
        let name = |part| (part, namespace.claim(snake_case(spec.part_name(part))));
        let names = named_parts(spec).into_iter().map(name).collect();
        Self { scope, spec, names, namespace }
    }

    fn write_part(&mut self, code: &mut Code, part: Part) {
        let (spec, name, index) = (self.spec, self.names[&part].clone(), part.index());
        let (noun, constraint, (result, body)) = match part {
            Part::Operand(_) => ("operand", spec.operands[index].constraint, values("operand", &spec.operands, index)),
            Part::Result(_) => ("result", spec.results[index].constraint, values("result", &spec.results, index)),
            Part::Region(_) => ("region", spec.regions[index].constraint, children("region", "Region", spec, part)),
            Part::Successor(_) => {
                ("successor", spec.successors[index].constraint, children("successor", "Block", spec, part))
            }
            Part::Property(_) => {
                let property = &spec.properties[index];
                let read = format!("_rt::{}(self.0, {index})", if is_unit(property) { "flag" } else { "property" });
                ("attribute", property.constraint, (self.scope.property_type(property).read, read))
            }
        };
        let title = docs::code_span(spec.part_name(part));
        let plural = if matches!(spec.arity(part), Arity::Single | Arity::Optional) { "" } else { "s" };
        code.gap();
        let summary = &self.scope.spec.constraint(constraint).summary;
        docs::write_parts(code, &format!("The {title} {noun}{plural}"), summary, "");
        accessor(code, &name, &result, &body);

        let stem = name.trim_matches('_');
        let (function, (parameter, value)) = match (part, spec.arity(part)) {
            (Part::Operand(_), arity @ Arity::VariadicOfVariadic(_)) => {
                ("_rt::set_operand_lists", (group_argument(arity, "ValueId", "value").0, "value".into()))
            }
            (Part::Operand(_), arity) => ("_rt::set_operands", group_argument(arity, "ValueId", "value")),
            (Part::Property(_), _) => {
                code.gap();
                code.line(format!("/// {title} as it is stored."));
                let raw = self.namespace.claim(format!("{stem}_attr"));
                accessor(code, &raw, "Option<_mlirs::Attribute>", &format!("self.0.properties()[{index}]"));
                ("_rt::set_property", self.scope.property_type(&spec.properties[index]).argument("value"))
            }
            _ => return,
        };
        code.gap();
        code.line(format!("/// Sets {title}."));
        code.line("#[track_caller]");
        let header = format!("pub fn {}", self.namespace.claim(format!("set_{stem}")));
        let parameters = ["editor: &mut (impl _mlirs::Edit + ?Sized)".into(), "op: _mlirs::OpId".into(), parameter];
        let arguments =
            ["_mlirs::Edit::edit(editor, op)", "op", "Self::op_name()", &index.to_string(), &value].map(Expr::from);
        code.function(&header, &parameters, "", |code| code.statement(&call(function, arguments)));
    }
}

/// The type and the body of the accessor of an operand or result group.
fn values(noun: &str, groups: &[ValueSpec], index: usize) -> (String, String) {
    let is_at_its_index = groups[..index].iter().all(|group| group.arity == Arity::Single);
    let (result, body) = match groups[index].arity {
        Arity::Single if is_at_its_index => ("_mlirs::Value<'a>", format!("self.0.{noun}({index})")),
        Arity::Single => ("_mlirs::Value<'a>", format!("_rt::{noun}(self.0, {index})")),
        Arity::Optional => ("Option<_mlirs::Value<'a>>", format!("self.0.{noun}_group({index}).first()")),
        Arity::VariadicOfVariadic(_) if noun == "operand" => {
            ("Vec<_mlirs::Values<'a>>", format!("self.0.operand_lists({index})"))
        }
        _ => ("_mlirs::Values<'a>", format!("self.0.{noun}_group({index})")),
    };
    (result.into(), body)
}

/// The type and the body of the accessor of a region or successor.
fn children(noun: &str, item: &str, spec: &OpSpec, part: Part) -> (String, String) {
    let several = format!("impl ExactSizeIterator<Item = _mlirs::{item}<'a>> + Clone + use<'a>");
    match (spec.arity(part), part.index()) {
        (Arity::Single, index) => (format!("_mlirs::{item}<'a>"), format!("self.0.{noun}({index})")),
        (_, 0) => (several, format!("self.0.{noun}s()")),
        (_, index) => (several, format!("self.0.{noun}s().skip({index})")),
    }
}
