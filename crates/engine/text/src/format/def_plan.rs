//! The format of a type or attribute, with its spacing and directives settled.

use mlirs_ir::Definition;
use mlirs_spec::{CustomArgument, DefElement, DefSyntax, ParamSpec, Whitespace};

use super::param;
use super::spacing::Spacing;
use crate::hooks::{ParamDirectiveHook, find_param_directive};

pub(super) struct DefPlan {
    /// None if its syntax is custom.
    pub steps: Box<[Step]>,
    /// What of its syntax only C++ knows.
    pub missing: Option<String>,
    /// The parameter that holds an attribute's own type.
    pub self_type: Option<usize>,
}

pub(super) struct Step {
    pub action: Action,
    /// Whether a space is written before it.
    pub is_spaced: bool,
    /// The parameters that it binds.
    pub bound: Box<[usize]>,
    /// Whether all of those are optional.
    pub is_optional: bool,
}

pub(super) enum Action {
    Literal(&'static str),
    Whitespace(Whitespace),
    Parameter { index: usize, spec: &'static ParamSpec, is_qualified: bool },
    Params(Box<[Step]>),
    Struct(Box<[Step]>),
    Optional(Group),
    Custom(Directive),
}

pub(super) struct Group {
    pub then: Box<[Step]>,
    pub otherwise: Box<[Step]>,
    /// In `otherwise` if the group is inverted, else in `then`.
    pub anchor: usize,
    pub is_inverted: bool,
}

pub(super) struct Directive {
    pub name: &'static str,
    pub hook: Option<ParamDirectiveHook>,
    /// The parameter that each argument stands for.
    pub arguments: Box<[Option<usize>]>,
}

impl DefPlan {
    #[inline]
    pub fn of(definition: Definition) -> &'static Self {
        definition.derived(|| Self::new(definition))
    }

    #[cold]
    fn new(definition: Definition) -> Self {
        let mut planner = Planner { definition, spacing: Spacing::START, missing: None };
        let steps = match &definition.spec().syntax {
            DefSyntax::Format(elements) => planner.steps(elements),
            DefSyntax::Custom => {
                planner.missing = Some("hasCustomAssemblyFormat".to_owned());
                Box::default()
            }
        };
        let self_type = definition.spec().parameters.iter().position(|parameter| parameter.is_self_type);
        Self { steps, missing: planner.missing, self_type }
    }
}

struct Planner {
    definition: Definition,
    spacing: Spacing,
    missing: Option<String>,
}

fn argument_index(argument: &CustomArgument<DefElement>) -> Option<usize> {
    match argument {
        CustomArgument::Bound(DefElement::Parameter { index, .. })
        | CustomArgument::Ref(DefElement::Parameter { index, .. }) => Some((*index).into()),
        _ => None,
    }
}

fn bound_parameters(element: &DefElement) -> Vec<usize> {
    let is_bound = |argument: &&CustomArgument<_>| matches!(argument, CustomArgument::Bound(_));
    match element {
        DefElement::Parameter { index, .. } => vec![(*index).into()],
        DefElement::Params(inner) | DefElement::Struct(inner) => inner.iter().flat_map(bound_parameters).collect(),
        DefElement::Custom(custom) => custom.arguments.iter().filter(is_bound).filter_map(argument_index).collect(),
        _ => Vec::new(),
    }
}

impl Planner {
    fn steps(&mut self, elements: &'static [DefElement]) -> Box<[Step]> {
        elements.iter().map(|element| self.step(element)).collect()
    }

    fn step(&mut self, element: &'static DefElement) -> Step {
        let is_spaced = match element {
            DefElement::Literal(text) => self.spacing.literal(text),
            DefElement::Whitespace(whitespace) => (self.spacing.def_whitespace(*whitespace), false).1,
            DefElement::Optional(_) => false,
            _ => self.spacing.variable(),
        };
        let (bound, specs) = (bound_parameters(element), &self.definition.spec().parameters);
        let is_optional = bound.iter().all(|&index| specs[index].is_optional);
        Step { action: self.action(element), is_spaced, bound: bound.into(), is_optional }
    }

    fn action(&mut self, element: &'static DefElement) -> Action {
        match element {
            DefElement::Literal(text) => Action::Literal(text),
            DefElement::Whitespace(whitespace) => Action::Whitespace(*whitespace),
            &DefElement::Parameter { index, qualified } => {
                let spec = &self.definition.spec().parameters[usize::from(index)];
                if spec.has_cpp_syntax || !param::is_understood(&spec.kind) {
                    self.missing.get_or_insert_with(|| format!("the syntax of the parameter '{}'", spec.name));
                }
                Action::Parameter { index: index.into(), spec, is_qualified: qualified }
            }
            DefElement::Params(inner) => Action::Params(self.steps(inner)),
            DefElement::Struct(inner) => Action::Struct(self.steps(inner)),
            DefElement::Optional(group) => {
                let before = self.spacing;
                let then = self.steps(&group.then);
                self.spacing = before;
                let otherwise = self.steps(&group.otherwise);
                Action::Optional(Group { then, otherwise, anchor: group.anchor, is_inverted: group.is_inverted })
            }
            DefElement::Custom(custom) => {
                let hook = find_param_directive(self.definition.dialect(), &custom.name);
                if hook.is_none() {
                    self.missing.get_or_insert_with(|| format!("custom<{}>", custom.name));
                }
                let arguments = custom.arguments.iter().map(argument_index).collect();
                Action::Custom(Directive { name: &custom.name, hook, arguments })
            }
        }
    }
}
