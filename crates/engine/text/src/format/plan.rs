//! An op's syntax, compiled once from its spec: spacing, hooks and constant types are all settled here.

use mlirs_ir::{Context, Dialect, Hook, Name, Op, OpName, OpState, Result, Type, eval};
use mlirs_spec::{
    Arity, Class, CustomArgument, CustomDirective, Expr, OpElement, OpFormat, OpSpec, OpSyntax, OptionalGroup, Part,
    TypeRule, Values, Whitespace,
};

use super::limits::Limit;
use super::property::Property;
use super::spacing::Spacing;
use super::{Gathered, PrintedArguments, overlay_help};
use crate::directives::Stock;
use crate::hooks::{CacheableSyntax, OpDirectiveHook, OpSyntaxHook, find_op_directive};
use crate::{OpParser, OpPrinter};

pub(crate) struct OpPlan {
    pub name: OpName,
    pub default_dialect: &'static str,
    /// The default dialect under which the op's name is written without its prefix.
    pub droppable_prefix: &'static str,
    /// Whether an op's text and its shell and types decide each other, if it has no region.
    pub is_cacheable: bool,
    form: Form,
}

enum Form {
    GenericOnly,
    /// The custom form needs this piece of C++.
    Missing(String),
    Hook(Hook<OpSyntaxHook>),
    Format(Format),
}

pub(super) struct Format {
    pub spec: &'static OpSpec,
    pub dialect: Dialect,
    pub steps: Vec<Step>,
    pub rules: Vec<Rule>,
    pub infers_results: bool,
    /// Whether `operands`, `type(operands)` and `type(results)` stand for all groups.
    pub has_all_operands: bool,
    pub has_all_operand_types: bool,
    pub has_all_result_types: bool,
    pub has_all_regions: bool,
    pub has_prop_dict: bool,
    pub has_directives: bool,
    /// Whether one of them may look beyond the op's own text: the dialect's own, or one that uses names.
    has_uncacheable_directives: bool,
    /// Whether one of them writes the arguments of the first region.
    pub has_entry_arguments: bool,
    /// The directive that names those, with its arguments.
    argument_names: Option<(ArgumentNames, Vec<Action>)>,
    /// The attributes that directives write beside their arguments, which `attr-dict` leaves out.
    pub elided: Vec<&'static str>,
    /// For each property, whether the format says it elsewhere than in a dictionary.
    pub is_spelled: Vec<bool>,
    pub limits: Vec<Limit>,
    pub implicit_terminator: Option<OpName>,
    pub is_single_block: bool,
}

type ArgumentNames = fn(PrintedArguments<'_>) -> Vec<Name>;

pub(super) struct Step {
    pub is_spaced: bool,
    pub action: Action,
}

/// Some of an op's operands or results.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub of: Values,
    pub arity: Arity,
    /// Its place in [`Gathered`]: operand groups, result groups, all operands, all results.
    pub index: usize,
}

/// Some of an op's regions or successors.
#[derive(Clone, Copy)]
pub(super) struct Children {
    pub first: usize,
    pub is_variadic: bool,
}

pub(super) enum Action {
    Nothing,
    Newline,
    Literal(&'static str),
    AttrDict {
        with_keyword: bool,
    },
    PropDict,
    Operands(Group),
    Types {
        group: Group,
        class: &'static Class,
        is_stripped: bool,
    },
    FunctionalType(Group, Group),
    Property(Property),
    /// A unit property that the presence of its group or clause stands for.
    Implied(Property),
    Regions(Children),
    Successors(Children),
    Optional(Box<OptionalGroup<Step>>),
    OiList(Vec<(Step, Vec<Step>)>),
    Custom(OpDirectiveHook, Vec<Action>),
    /// A string argument of a directive.
    Code(&'static str),
}

pub(super) struct Rule {
    pub target: Group,
    pub source: Source,
    pub transform: Option<&'static Expr>,
}

pub(super) enum Source {
    Constant(Type),
    Group(Group),
    Property(usize),
}

impl OpPlan {
    #[inline]
    pub fn of(cx: &Context, name: OpName) -> &Self {
        cx.derived_for_op(name, || Self::new(cx, name))
    }

    fn new(cx: &Context, name: OpName) -> Self {
        let form = match (cx.op_hook::<OpSyntaxHook>(name), name.dialect().zip(name.spec())) {
            (Some(hook), _) => Form::Hook(hook.clone()),
            (None, Some((dialect, spec))) => match &spec.syntax {
                OpSyntax::Generic => Form::GenericOnly,
                OpSyntax::Custom => Form::Missing("hasCustomAssemblyFormat".to_owned()),
                OpSyntax::Format(format) => {
                    Compiler::compile(cx, name, dialect, spec, format).map_or_else(Form::Missing, Form::Format)
                }
            },
            (None, None) => Form::GenericOnly,
        };
        let droppable_prefix = if name.short_name().contains('.') { "" } else { name.namespace() };
        let has_opted_in = cx.op_hook::<CacheableSyntax>(name).is_some();
        let is_cacheable = match &form {
            Form::Format(format) => has_opted_in || !format.has_uncacheable_directives,
            Form::Hook(_) => has_opted_in,
            Form::GenericOnly | Form::Missing(_) => true,
        };
        let default_dialect = name.spec().map_or("", |spec| &spec.default_dialect);
        Self { name, default_dialect, droppable_prefix, is_cacheable, form }
    }

    pub fn missing(&self) -> Option<&str> {
        if let Form::Missing(what) = &self.form { Some(what) } else { None }
    }

    #[inline]
    pub fn parse(&self, p: &mut OpParser<'_>, state: &mut OpState, gathered: &mut Gathered) -> Result {
        match &self.form {
            Form::Format(format) => format.parse(p, state, gathered),
            Form::Hook(hook) => hook.parse(p, state),
            Form::GenericOnly => Err(p.error_at(p.name_mark(), "has no custom assembly form")),
            Form::Missing(what) => Err(overlay_help::refusal(self.name, what).at(p.position(p.name_mark()))),
        }
    }

    /// What the op's syntax calls the arguments of its first region, if it names them.
    #[inline]
    pub fn argument_names(&self, op: Op<'_>) -> Vec<Name> {
        match &self.form {
            Form::Format(Format { argument_names: Some((names, arguments)), .. }) => {
                names(PrintedArguments::new(arguments, op))
            }
            _ => Vec::new(),
        }
    }

    #[inline]
    pub fn can_print(&self, op: Op<'_>) -> bool {
        match &self.form {
            Form::Format(format) => format.limits.iter().all(|limit| limit.allows(op)),
            Form::Hook(_) => true,
            Form::GenericOnly | Form::Missing(_) => false,
        }
    }

    #[inline]
    pub fn print(&self, p: &mut OpPrinter<'_>, op: Op<'_>) {
        match &self.form {
            Form::Format(format) => format.print(p, op),
            Form::Hook(hook) => hook.print(op, p),
            Form::GenericOnly | Form::Missing(_) => {}
        }
    }
}

/// Writes the `attr-dict` of an op's format for a directive that takes it, without the attribute `omitted`.
pub(crate) fn print_attr_dict_except(p: &mut OpPrinter<'_>, op: Op<'_>, omitted: &str) {
    if let Form::Format(format) = &OpPlan::of(op.context(), op.name()).form {
        format.print_attributes(p, op, " {", omitted);
    }
}

/// Its errors name the C++ that is missing.
struct Compiler<'a> {
    cx: &'a Context,
    name: OpName,
    format: Format,
    spacing: Spacing,
    /// Whether the element is inside an optional group, a clause or a directive.
    is_guarded: bool,
    /// Whether the directive that was compiled last writes any space before it itself.
    is_unspaced: bool,
    has_met_region: bool,
}

impl Compiler<'_> {
    fn compile(
        cx: &Context,
        name: OpName,
        dialect: Dialect,
        spec: &'static OpSpec,
        source: &'static OpFormat,
    ) -> Result<Format, String> {
        let terminator = spec.native_trait("SingleBlockImplicitTerminator").and_then(|native| native.arguments.first());
        let find_op =
            |name: &String| dialect.ops().iter().copied().find(|op| op.as_str() == name).or_else(|| cx.op_name(name));
        let format = Format {
            spec,
            dialect,
            steps: Vec::new(),
            rules: Vec::new(),
            infers_results: source.infers_results,
            has_all_operands: false,
            has_all_operand_types: false,
            has_all_result_types: false,
            has_all_regions: false,
            has_prop_dict: false,
            has_directives: false,
            has_uncacheable_directives: false,
            has_entry_arguments: false,
            argument_names: None,
            elided: Vec::new(),
            is_spelled: vec![false; spec.properties.len()],
            limits: Vec::new(),
            implicit_terminator: terminator
                .map(|name| find_op(name).ok_or_else(|| format!("the terminator {name}")))
                .transpose()?,
            is_single_block: spec.native_trait("SingleBlock").is_some(),
        };
        let is_unknown = |rule: &TypeRule| {
            rule.transform.as_ref().is_some_and(|expr| !eval::unknown_parts(cx, dialect, expr).is_empty())
        };
        if source.infers_results
            && cx.op_hook::<mlirs_ir::TypeInference>(name).is_none()
            && (spec.result_rules.is_empty() || spec.result_rules.iter().any(is_unknown))
        {
            return Err("inferReturnTypes".to_owned());
        }
        let mut compiler = Compiler {
            cx,
            name,
            format,
            spacing: Spacing::START,
            is_guarded: false,
            is_unspaced: false,
            has_met_region: false,
        };
        compiler.format.steps = compiler.steps(&source.elements, None)?;
        compiler.format.rules = source.type_rules.iter().map(|rule| compiler.rule(rule)).collect::<Result<_, _>>()?;
        let mut format = compiler.format;
        let operand_sizes = name.operand_segments_slot().filter(|_| !format.has_all_operands);
        let result_sizes = name.result_segments_slot().filter(|_| !format.has_all_result_types);
        let list_sizes = spec.operands.iter().filter_map(|group| match group.arity {
            Arity::VariadicOfVariadic(slot) => Some(usize::from(slot)),
            _ => None,
        });
        list_sizes.chain(operand_sizes).chain(result_sizes).for_each(|slot| format.is_spelled[slot] = true);
        format.limits.extend(Limit::of(name, &format, source));
        Ok(format)
    }

    fn rule(&self, rule: &'static TypeRule) -> Result<Rule, String> {
        let unknown = || format!("the type of '{}'", self.format.spec.part_name(rule.target));
        let (target, transform) = (self.group(Values::Group(rule.target)), rule.transform.as_ref());
        let source = match rule.source {
            None => {
                let ty = transform.and_then(|builder| eval::constant_type(self.cx, self.format.dialect, builder));
                return Ok(Rule { target, source: Source::Constant(ty.ok_or_else(unknown)?), transform: None });
            }
            Some(_)
                if transform
                    .is_some_and(|expr| !eval::unknown_parts(self.cx, self.format.dialect, expr).is_empty()) =>
            {
                return Err(unknown());
            }
            Some(Part::Property(slot)) => Source::Property(slot.into()),
            Some(part) => Source::Group(self.group(Values::Group(part))),
        };
        Ok(Rule { target, source, transform })
    }

    fn group(&self, of: Values) -> Group {
        let spec = self.format.spec;
        let (index, arity) = match of {
            Values::Group(part @ Part::Operand(_)) => (part.index(), spec.arity(part)),
            Values::Group(part) => (spec.operands.len() + part.index(), spec.arity(part)),
            Values::AllOperands => (spec.operands.len() + spec.results.len(), Arity::Variadic),
            Values::AllResults => (spec.operands.len() + spec.results.len() + 1, Arity::Variadic),
        };
        Group { of, arity, index }
    }

    fn typed_group(&mut self, of: Values) -> Group {
        self.format.has_all_operand_types |= of == Values::AllOperands;
        self.format.has_all_result_types |= of == Values::AllResults;
        self.group(of)
    }

    /// The element at `implied` is not written if it is a unit property.
    fn steps(&mut self, elements: &'static [OpElement], implied: Option<usize>) -> Result<Vec<Step>, String> {
        let mut steps = Vec::new();
        for (position, element) in elements.iter().enumerate() {
            let (action, is_spaced) = match (self.action(element)?, element) {
                (Action::Property(property), _) if implied == Some(position) && property.is_unit() => {
                    (Action::Implied(property), false)
                }
                (Action::Property(mut property), _) if implied == Some(position) => {
                    property.is_announced = true;
                    (Action::Property(property), self.spacing.variable())
                }
                (action, OpElement::Literal(text)) => (action, self.spacing.literal(text)),
                (action, OpElement::Whitespace(whitespace)) => {
                    self.spacing.op_whitespace(*whitespace);
                    (action, *whitespace == Whitespace::Space)
                }
                (action, OpElement::AttrDict { .. } | OpElement::PropDict) => {
                    self.spacing.dictionary();
                    (action, false)
                }
                (action, OpElement::Optional(_) | OpElement::OiList(_)) => (action, false),
                (action, OpElement::Custom(_)) if self.is_unspaced => (action, false),
                (action, _) => (action, self.spacing.variable()),
            };
            steps.push(Step { is_spaced, action });
        }
        Ok(steps)
    }

    fn guarded<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_guarded, true);
        let compiled = compile(self);
        self.is_guarded = outer;
        compiled
    }

    fn action(&mut self, element: &'static OpElement) -> Result<Action, String> {
        let spec = self.format.spec;
        let children = |part: Part| Children { first: part.index(), is_variadic: spec.arity(part) != Arity::Single };
        self.has_met_region |=
            matches!(element, OpElement::AllRegions | OpElement::Variable { part: Part::Region(0), .. });
        Ok(match *element {
            OpElement::Literal(ref text) => Action::Literal(text),
            OpElement::Whitespace(Whitespace::Newline) => Action::Newline,
            OpElement::Whitespace(_) => Action::Nothing,
            OpElement::AttrDict { with_keyword } => Action::AttrDict { with_keyword },
            OpElement::PropDict => {
                self.format.has_prop_dict = true;
                Action::PropDict
            }
            OpElement::Variable { part: Part::Property(slot), qualified } => {
                Action::Property(self.property(slot.into(), qualified)?)
            }
            OpElement::Variable { part: part @ Part::Region(_), .. } => Action::Regions(children(part)),
            OpElement::Variable { part: part @ Part::Successor(_), .. } => Action::Successors(children(part)),
            OpElement::Variable { part, .. } => Action::Operands(self.group(Values::Group(part))),
            OpElement::AllOperands => {
                self.format.has_all_operands = true;
                Action::Operands(self.group(Values::AllOperands))
            }
            OpElement::AllRegions => {
                self.format.has_all_regions = true;
                Action::Regions(Children { first: 0, is_variadic: true })
            }
            OpElement::AllSuccessors => Action::Successors(Children { first: 0, is_variadic: true }),
            OpElement::Types { of, qualified } => {
                let group = self.typed_group(of);
                let class = match of {
                    _ if qualified || group.arity != Arity::Single => &Class::AnyType,
                    Values::Group(Part::Operand(index)) => &spec.operands[usize::from(index)].class,
                    Values::Group(part) => &spec.results[part.index()].class,
                    _ => &Class::AnyType,
                };
                Action::Types { group, class, is_stripped: matches!(class, Class::Type(_)) }
            }
            OpElement::FunctionalType { inputs, results } => {
                Action::FunctionalType(self.typed_group(inputs), self.typed_group(results))
            }
            OpElement::Optional(ref group) => self.guarded(|this| this.optional_group(group))?,
            OpElement::OiList(ref clauses) => {
                let mut compiled = Vec::new();
                for clause in clauses {
                    let keyword = Step {
                        is_spaced: self.spacing.literal(&clause.keyword),
                        action: Action::Literal(&clause.keyword),
                    };
                    compiled.push((
                        keyword,
                        self.guarded(|this| this.steps(&clause.elements, (clause.elements.len() == 1).then_some(0)))?,
                    ));
                }
                Action::OiList(compiled)
            }
            OpElement::Custom(ref custom) => self.directive(custom)?,
        })
    }

    fn directive(&mut self, custom: &'static CustomDirective<OpElement>) -> Result<Action, String> {
        let own = find_op_directive(self.cx, self.format.dialect, &custom.name);
        let stock = own.map(Stock::of).or_else(|| crate::directives::for_ops(self.format.spec, custom));
        let stock = stock.ok_or_else(|| format!("custom<{}>", custom.name))?;
        if stock.has_entry_arguments && self.has_met_region {
            return Err(format!("custom<{}> after the region whose arguments it names", custom.name));
        }
        if let Some(can_print) = stock.can_print {
            let arguments = self.directive_arguments(custom)?;
            self.format.limits.push(Limit::Directive(can_print, arguments));
        }
        if let Some(names) = stock.argument_names {
            self.format.argument_names = Some((names, self.directive_arguments(custom)?));
        }
        for slot in stock.attributes.iter().filter_map(|name| self.format.spec.property_index(name)) {
            self.format.is_spelled[slot] = true;
        }
        self.format.elided.extend(stock.attributes);
        self.format.has_directives = true;
        self.format.has_uncacheable_directives |= own.is_some() || stock.uses_names;
        self.format.has_entry_arguments |= stock.has_entry_arguments;
        self.is_unspaced = stock.is_unspaced;
        Ok(Action::Custom(stock.hook, self.directive_arguments(custom)?))
    }

    fn directive_arguments(&mut self, custom: &'static CustomDirective<OpElement>) -> Result<Vec<Action>, String> {
        let arguments = custom.arguments.iter().map(|argument| match argument {
            CustomArgument::Bound(element) | CustomArgument::Ref(element) => self.guarded(|this| this.action(element)),
            CustomArgument::Code(code) => Ok(Action::Code(Name::new(code).as_str())),
        });
        arguments.collect()
    }

    fn optional_group(&mut self, group: &'static OptionalGroup<OpElement>) -> Result<Action, String> {
        let implied = |is_its_branch: bool| (is_its_branch && group.anchor > 0).then_some(group.anchor);
        let then = self.steps(&group.then, implied(!group.is_inverted))?;
        let otherwise = self.steps(&group.otherwise, implied(group.is_inverted))?;
        Ok(Action::Optional(Box::new(OptionalGroup {
            then,
            otherwise,
            anchor: group.anchor,
            is_inverted: group.is_inverted,
        })))
    }

    fn property(&mut self, slot: usize, is_qualified: bool) -> Result<Property, String> {
        let property = Property::new(
            self.cx,
            self.name,
            self.format.dialect,
            &self.format.spec.properties[slot],
            slot,
            is_qualified,
        )?;
        self.format.is_spelled[slot] = true;
        if !self.is_guarded
            && property.default.is_none()
            && (property.spec.is_optional || property.spec.default.is_some())
        {
            self.format.limits.push(Limit::Required(slot));
        }
        Ok(property)
    }
}
