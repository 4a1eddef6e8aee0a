//! An op's `build`.

use mlirs_spec::{Arity, BuilderSpec, BuilderStep, Part, RESULT_SEGMENT_SIZES};

use super::layout::{Code, Expr, call, slice};
use super::names::Namespace;
use super::op::{View, group_argument, is_bookkeeping};
use super::{hooks, types};

/// The parameters so far, and what is passed on for them.
struct Arguments<'a> {
    view: &'a View<'a>,
    namespace: Namespace,
    parameters: Vec<String>,
}

impl Arguments<'_> {
    fn name(&mut self, part: Part, unnamed: &str, suffix: &str) -> String {
        let name = self.view.names.get(&part).map_or(unnamed, |name| name.trim_end_matches('_'));
        self.namespace.claim(format!("{name}{suffix}"))
    }

    fn add(&mut self, (parameter, value): (String, String)) -> Expr {
        self.parameters.push(parameter);
        value.into()
    }
}

pub(super) fn write(code: &mut Code, view: &View) {
    let (mut parameters, fields) = parameters_and_fields(view);
    parameters.insert(0, "builder: &mut (impl _mlirs::Build + ?Sized)".into());
    code.line(match infers_results(view) {
        true => "/// Makes the op, and infers its result types. Panics if the arguments allow none.",
        false => "/// Makes the op.",
    });
    code.line("#[track_caller]");
    code.function("pub fn build", &parameters, "_mlirs::OpId", |code| {
        let parts = match fields.is_empty() {
            true => "&_rt::Parts::NONE".into(),
            false => Expr::Struct("&_rt::Parts", fields, "_rt::Parts::NONE"),
        };
        code.expression(&call("_rt::build", ["builder".into(), "Self::op_name()".into(), parts]));
    });
}

/// The declarations of what `build` takes after the builder.
pub(super) fn parameters(view: &View) -> Vec<String> {
    parameters_and_fields(view).0
}

/// The parameters, and the fields of `Parts` that they give.
fn parameters_and_fields(view: &View) -> (Vec<String>, Vec<(&'static str, Expr)>) {
    let spec = view.spec;
    let mut arguments = Arguments { view, namespace: Namespace::new("builder parts"), parameters: Vec::new() };
    let (mut results, mut operands, mut properties, mut successors) = (vec![], vec![], vec![], vec![]);
    let infers = infers_results(view);
    for part in spec.result_parts().filter(|_| !infers) {
        let is_one = matches!(spec.arity(part), Arity::Single | Arity::Optional);
        let name = arguments.name(part, "result", if is_one { "_type" } else { "_types" });
        results.push(arguments.add(group_argument(spec.arity(part), "Type", &name)));
    }
    for &part in &spec.arguments {
        if let Part::Operand(_) = part {
            let name = arguments.name(part, "operand", "");
            operands.push(arguments.add(group_argument(spec.arity(part), "ValueId", &name)));
            if let Arity::VariadicOfVariadic(slot) = spec.arity(part) {
                properties.push(call("", [slot.to_string().into(), format!("_rt::list_sizes({name})").into()]));
            }
            continue;
        }
        let property = &spec.properties[part.index()];
        if !(property.is_optional
            || property.default.is_some()
            || types::is_unit(property)
            || is_bookkeeping(spec, part))
        {
            let name = arguments.name(part, "attribute", "");
            let value = arguments.add(view.scope.property_type(property).argument(&name));
            properties.push(call("", [part.index().to_string().into(), value]));
        }
    }
    for part in spec.successor_parts() {
        let name = arguments.name(part, "successor", "");
        successors.push(arguments.add(group_argument(spec.arity(part), "BlockId", &name)));
    }

    let lists = [("operands", operands), ("properties", properties), ("successors", successors)];
    let lists = lists.into_iter().filter(|(_, items)| !items.is_empty()).map(|(field, items)| (field, slice(items)));
    let results = (!results.is_empty()).then(|| ("results", call("Some", [slice(results)])));
    let mut fields: Vec<_> = results.into_iter().chain(lists).collect();
    if let Some(part) = spec.region_parts().find(|&part| spec.arity(part) == Arity::Variadic) {
        let name = arguments.name(part, "region", "_count");
        fields.push(("variadic_regions", arguments.add((format!("{name}: usize"), name))));
    }
    (arguments.parameters, fields)
}

/// Whether one of the `.td`'s builders is understood, and needs no inference that the op lacks.
pub(super) fn can_run(view: &View, builder: &BuilderSpec) -> bool {
    fn infers(step: &BuilderStep) -> bool {
        match step {
            BuilderStep::If { then, otherwise, .. } => then.iter().chain(otherwise).any(infers),
            step => *step == BuilderStep::InferResults,
        }
    }
    builder.steps.as_ref().is_some_and(|steps| infers_results(view) || !steps.iter().any(infers))
}

fn infers_results(view: &View) -> bool {
    let (spec, has_hooks) = (view.spec, view.scope.options.requires_hooks);
    let transforms = || spec.result_rules.iter().filter_map(|rule| rule.transform.as_ref());
    let has_rules = !spec.result_rules.is_empty() && !transforms().any(|expr| types::is_unknown(expr, !has_hooks));
    !spec.results.is_empty()
        && spec.property_index(RESULT_SEGMENT_SIZES).is_none()
        && (has_rules || (has_hooks && hooks::needs_inference(spec)))
}
