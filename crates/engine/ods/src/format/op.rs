//! The format of an op: each part is bound once, and every type is spelled or can be found.

use hashbrown::HashSet;
use mlirs_spec::{
    Arity, Clause, CustomArgument, CustomDirective, NativeKind, OpElement, OpFormat, OpSpec, OpTrait, OptionalGroup,
    OverlayDirective, Part, TypeRule, Values,
};

use super::expand::{self, Macros};
use super::syntax::{Group, Kind, Node, exactly};
use super::{Problem, Result, ambiguity, refuse, suggest_variable};
use crate::inference::TypeFacts;

/// Parses and checks an op's format. The problems that come with it are warnings.
pub(crate) fn op_format<'a>(
    text: &'a str,
    macros: Macros<'_, 'a>,
    op: &OpSpec,
    facts: &TypeFacts,
) -> Result<(OpFormat, Vec<Problem>)> {
    let nodes = expand::parse(text, macros)?;
    let mut checker = Checker { op, bound: HashSet::new() };
    let elements = checker.sequence(&nodes)?;
    checker.check_complete()?;
    ambiguity::check(op, &elements, &nodes)?;
    let (type_rules, infers_results) = checker.type_rules(facts)?;
    let warnings = checker.lossy_parts(&elements, &nodes);
    Ok((OpFormat { elements, type_rules, infers_results }, warnings))
}

/// What a format can bind only once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Binding {
    Part(Part),
    TypeOf(Part),
    /// A directive, which matters even where the op has no part for it to bind.
    Directive(&'static str),
}

struct Checker<'a> {
    op: &'a OpSpec,
    bound: HashSet<Binding>,
}

impl Checker<'_> {
    fn sequence(&mut self, nodes: &[Node]) -> Result<Vec<OpElement>> {
        nodes.iter().map(|node| self.element(node)).collect()
    }

    fn element(&mut self, node: &Node) -> Result<OpElement> {
        Ok(match &node.kind {
            Kind::Literal(text) => OpElement::Literal((*text).into()),
            Kind::Whitespace(space) => OpElement::Whitespace(*space),
            Kind::Group(group) => self.group(group)?,
            Kind::OiList(clauses) => OpElement::OiList(
                clauses.iter().map(|(keyword, nodes)| self.clause(keyword, nodes)).collect::<Result<_>>()?,
            ),
            Kind::Custom(name, arguments) => OpElement::Custom(self.custom(node, name, arguments)?),
            Kind::Directive("functional-type", arguments) => {
                let [inputs, results] = exactly(node, arguments)?;
                OpElement::FunctionalType { inputs: self.types(inputs, false)?, results: self.types(results, false)? }
            }
            _ => self.binder(node, false)?,
        })
    }

    /// An element that stands for parts of the op or for their types.
    fn binder(&mut self, node: &Node, is_ref: bool) -> Result<OpElement> {
        let (directive, arguments) = match &node.kind {
            Kind::Variable(name) => return self.variable(node, name, is_ref),
            Kind::Directive(directive, arguments) => (*directive, arguments),
            Kind::Code(_) => return refuse(&node.span, "strings may only be used as 'custom' directive arguments"),
            _ => return refuse(&node.span, "only variables and types may be used as parameters to a custom directive"),
        };
        let (name, element, parts): (_, _, Vec<_>) = match directive {
            "type" => {
                let of = self.types(&exactly::<1>(node, arguments)?[0], is_ref)?;
                return Ok(OpElement::Types { of, qualified: false });
            }
            "qualified" => {
                return match self.binder(&exactly::<1>(node, arguments)?[0], is_ref)? {
                    OpElement::Types { of, .. } => Ok(OpElement::Types { of, qualified: true }),
                    OpElement::Variable { part: part @ Part::Property(_), .. } => {
                        Ok(OpElement::Variable { part, qualified: true })
                    }
                    _ => refuse(&node.span, "'qualified' directive expects an attribute or a `type` directive"),
                };
            }
            "attr-dict" => ("attr-dict", OpElement::AttrDict { with_keyword: false }, Vec::new()),
            "attr-dict-with-keyword" => ("attr-dict", OpElement::AttrDict { with_keyword: true }, Vec::new()),
            "prop-dict" => ("prop-dict", OpElement::PropDict, Vec::new()),
            "operands" => ("operands", OpElement::AllOperands, self.op.operand_parts().collect()),
            "regions" => ("regions", OpElement::AllRegions, self.op.region_parts().collect()),
            "successors" => ("successors", OpElement::AllSuccessors, self.op.successor_parts().collect()),
            "results" => {
                return refuse(&node.span, "'results' directive can only be used as a child to a 'type' directive");
            }
            "ref" => return refuse(&node.span, "'ref' is only valid within a `custom` directive"),
            "functional-type" => return refuse(&node.span, "'functional-type' is only valid as a top-level directive"),
            _ => {
                return refuse(
                    &node.span,
                    "unsupported directive kind: only a type's or attribute's format can use it",
                );
            }
        };
        match self.bind(Binding::Directive(name), parts.into_iter().map(Binding::Part), is_ref) {
            true => Ok(element),
            false if is_ref => {
                refuse(&node.span, format!("'ref' of '{name}' is not bound by a prior '{name}' directive"))
            }
            false if name.ends_with("dict") => refuse(&node.span, format!("'{name}' directive has already been seen")),
            false => refuse(&node.span, format!("'{name}' directive creates overlap in format")),
        }
    }

    /// Whether the use is in order: a reference follows its binding, and nothing is bound twice.
    fn bind(&mut self, binding: Binding, implied: impl IntoIterator<Item = Binding>, is_ref: bool) -> bool {
        if is_ref {
            return self.bound.contains(&binding);
        }
        implied.into_iter().chain([binding]).all(|binding| self.bound.insert(binding))
    }

    fn find(&self, node: &Node, name: &str) -> Result<Part> {
        self.op.part_named(name).ok_or_else(|| {
            let message = "expected variable to refer to an argument, region, result, or successor";
            let known = self.op.parts().map(|part| self.op.part_name(part)).filter(|name| !name.is_empty());
            Problem::new(&node.span, format!("{message}, but '{}' has no '{name}'", self.op.name))
                .with_help(suggest_variable(name, known))
        })
    }

    fn variable(&mut self, node: &Node, name: &str, is_ref: bool) -> Result<OpElement> {
        let part = self.find(node, name)?;
        if let Part::Result(_) = part {
            return refuse(&node.span, "result variables can only be used as a child to a 'type' directive");
        }
        if self.bind(Binding::Part(part), [], is_ref) {
            return Ok(OpElement::Variable { part, qualified: false });
        }
        let fault = if is_ref { "must be bound before it is referenced" } else { "is already bound" };
        refuse(&node.span, format!("{} '{name}' {fault}", self.op.part_noun(part)))
    }

    fn types(&mut self, node: &Node, is_ref: bool) -> Result<Values> {
        let (name, values, binding, parts): (_, _, _, Vec<_>) = match node.kind {
            Kind::Variable(name) => match self.find(node, name)? {
                part @ (Part::Operand(_) | Part::Result(_)) => {
                    (name, Values::Group(part), Binding::TypeOf(part), vec![])
                }
                part => {
                    let noun = self.op.part_noun(part);
                    return refuse(
                        &node.span,
                        format!("{noun} '{name}' cannot be used as a child to a `type` directive"),
                    );
                }
            },
            Kind::Directive(name @ "operands", _) => {
                (name, Values::AllOperands, Binding::Directive("type(operands)"), self.op.operand_parts().collect())
            }
            Kind::Directive(name @ "results", _) => {
                (name, Values::AllResults, Binding::Directive("type(results)"), self.op.result_parts().collect())
            }
            _ => return refuse(&node.span, "'type' directive operand expects variable or directive operand"),
        };
        match self.bind(binding, parts.into_iter().map(Binding::TypeOf), is_ref) {
            true => Ok(values),
            false if is_ref => {
                refuse(&node.span, format!("'ref' of 'type({name})' is not bound by a prior 'type' directive"))
            }
            false => refuse(&node.span, format!("'type' of '{name}' is already bound")),
        }
    }

    fn custom(&mut self, node: &Node, name: &str, arguments: &[Node]) -> Result<CustomDirective<OpElement>> {
        let is_cpp = !OverlayDirective::claims(name);
        let arguments = arguments.iter().map(|node| self.argument(node, is_cpp)).collect::<Result<_>>()?;
        let directive = CustomDirective { name: name.into(), arguments };
        match OverlayDirective::named(name) {
            Some(known) => known.check(self.op, &directive).or_else(|message| refuse(&node.span, message))?,
            None if is_cpp => {}
            None => {
                let near = mlirs_source::nearest_name(name, OverlayDirective::ALL.map(|entry| entry.1));
                let problem = Problem::new(&node.span, format!("there is no directive custom<{name}>"));
                return Err(problem.with_help(near.map(|near| format!("did you mean '{near}'?"))));
            }
        }
        Ok(directive)
    }

    fn argument(&mut self, node: &Node, is_cpp: bool) -> Result<CustomArgument<OpElement>> {
        match &node.kind {
            Kind::Code(code) => Ok(CustomArgument::Code(code.clone())),
            Kind::Directive("ref", inner) => {
                Ok(CustomArgument::Ref(self.binder(&exactly::<1>(node, inner)?[0], true)?))
            }
            _ => match self.binder(node, false)? {
                OpElement::Types { of: Values::AllOperands | Values::AllResults, .. } if is_cpp => {
                    refuse(&node.span, "type directives within a custom directive may only refer to variables")
                }
                OpElement::AllOperands | OpElement::AllRegions | OpElement::AllSuccessors => {
                    refuse(&node.span, "only variables and types may be used as parameters to a custom directive")
                }
                element => Ok(CustomArgument::Bound(element)),
            },
        }
    }

    fn group(&mut self, group: &Group) -> Result<OpElement> {
        let (then, otherwise) = (self.sequence(&group.then)?, self.sequence(&group.otherwise)?);
        let anchored = if group.is_inverted { &otherwise } else { &then };
        if let Some(message) = self.anchor_fault(&anchored[group.anchor]) {
            return refuse(&group.anchored()[group.anchor].span, message);
        }
        for (element, node) in then.iter().zip(&group.then).chain(otherwise.iter().zip(&group.otherwise)) {
            if let Some(message) = self.absence_fault(element, "an optional group") {
                return refuse(&node.span, message);
            }
        }
        Ok(OpElement::Optional(OptionalGroup { then, otherwise, anchor: group.anchor, is_inverted: group.is_inverted }))
    }

    fn clause(&mut self, keyword: &str, nodes: &[Node]) -> Result<Clause> {
        let elements = self.sequence(nodes)?;
        for (element, node) in elements.iter().zip(nodes) {
            if let OpElement::Variable { part: Part::Property(index), .. } = element
                && !self.may_be_absent(*index)
            {
                return refuse(&node.span, "only optional attributes can be used in an oilist parsing group");
            }
            if let Some(message) = self.absence_fault(element, "an oilist parsing group") {
                return refuse(&node.span, message);
            }
        }
        Ok(Clause { keyword: keyword.into(), elements })
    }

    fn may_be_absent(&self, property: u16) -> bool {
        let property = &self.op.properties[usize::from(property)];
        property.is_optional
            || property.default.is_some()
            || matches!(property.native_kind, Some(NativeKind::Unit | NativeKind::Optional { .. }))
    }

    /// Why the element cannot tell whether its group prints.
    fn anchor_fault(&self, element: &OpElement) -> Option<String> {
        match element {
            OpElement::Variable { part: Part::Property(index), .. } if !self.may_be_absent(*index) => {
                Some("only optional or default-valued attributes can be used to anchor an optional group".into())
            }
            OpElement::Literal(_) | OpElement::Whitespace(_) | OpElement::Optional(_) => {
                Some("only variables and types can be used to anchor an optional group".into())
            }
            OpElement::Custom(custom) => custom.bound().find_map(|element| {
                self.anchor_fault(element).or_else(|| self.absence_fault(element, "an optional group"))
            }),
            _ => None,
        }
    }

    /// Why the element cannot be in `place`, which may be left out.
    fn absence_fault(&self, element: &OpElement, place: &str) -> Option<String> {
        let misplaced = || Some(format!("only literals, types, and variables can be used within {place}"));
        let values = |values: Values| match values {
            Values::Group(part) if self.op.arity(part) != Arity::Single => None,
            Values::Group(part) => {
                Some(format!("only variable length {}s can be used within {place}", self.op.part_noun(part)))
            }
            _ => misplaced(),
        };
        match *element {
            OpElement::Variable { part: part @ Part::Operand(_), .. } => values(Values::Group(part)),
            OpElement::Types { of, .. } => values(of),
            OpElement::FunctionalType { inputs, results } => values(inputs).or_else(|| values(results)),
            OpElement::Variable { part: Part::Property(_) | Part::Region(_), .. }
            | OpElement::Literal(_)
            | OpElement::Whitespace(_)
            | OpElement::Optional(_)
            | OpElement::Custom(_) => None,
            _ => misplaced(),
        }
    }

    /// Such as `operand #0, named 'lhs'`.
    fn describe(&self, part: Part) -> String {
        format!("{} #{}, named '{}'", self.op.part_noun(part), part.index(), self.op.part_name(part))
    }

    fn check_complete(&self) -> Result<()> {
        if !self.bound.contains(&Binding::Directive("attr-dict")) {
            return Err(Problem::overall("'attr-dict' directive not found in custom assembly format"));
        }
        let mut needed = self.op.operand_parts().chain(self.op.region_parts()).chain(self.op.successor_parts());
        match needed.find(|&part| !self.bound.contains(&Binding::Part(part))) {
            Some(part) => {
                Err(Problem::overall(format!("{}, not found in custom assembly format", self.describe(part)))
                    .with_help(format!("add '${}' to the format", self.op.part_name(part))))
            }
            None => Ok(()),
        }
    }

    /// How to find the types that are not spelled, and whether those of the results are left to inference.
    fn type_rules(&self, facts: &TypeFacts) -> Result<(Vec<TypeRule>, bool)> {
        let is_spelled = |part: Part| match part {
            Part::Property(_) => self.bound.contains(&Binding::Part(part)),
            _ => self.bound.contains(&Binding::TypeOf(part)),
        };
        let rule = |target: Part| {
            // A buildable type says nothing of how many values there are.
            let is_counted = self.op.arity(target) == Arity::Single
                || matches!(target, Part::Operand(_)) && !self.bound.contains(&Binding::Directive("operands"));
            facts.derive(self.op, target, is_spelled).or_else(|| facts.build(target).filter(|_| is_counted)).ok_or_else(
                || {
                    let fault = "is not buildable and a buildable type cannot be inferred";
                    Problem::overall(format!("type of {}, {fault}", self.describe(target))).with_help(format!(
                        "add 'type(${})' to the format, or a trait such as AllTypesMatch that gives its type",
                        self.op.part_name(target)
                    ))
                },
            )
        };
        let mut rules =
            self.op.operand_parts().filter(|&part| !is_spelled(part)).map(rule).collect::<Result<Vec<_>>>()?;
        let may_infer = facts.declares_inference && !self.op.result_parts().any(is_spelled);
        match self.op.result_parts().filter(|&part| !is_spelled(part)).map(rule).collect::<Result<Vec<_>>>() {
            // What the traits say of a type holds whatever C++ would infer, and it needs no hook.
            Ok(results) if !may_infer || results.iter().all(crate::inference::is_understood) => rules.extend(results),
            Err(problem) if !may_infer => return Err(problem),
            _ => return Ok((rules, true)),
        }
        Ok((rules, false))
    }

    /// Warnings for what a valid op may hold and the format cannot write.
    fn lossy_parts(&self, elements: &[OpElement], nodes: &[Node]) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for (element, node) in elements.iter().zip(nodes) {
            if let OpElement::Variable { part: Part::Property(index), .. } = element
                && let property = &self.op.properties[usize::from(*index)]
                && property.is_optional
                && property.default.is_none()
            {
                let (op, name) = (&self.op.name, &property.name);
                let message = format!(
                    "optional attribute '{name}' is outside an optional group, so '{op}' prints in generic form without it"
                );
                warnings.push(Problem::new(&node.span, message).with_help(format!("write it as (${name}^)?")));
            }
        }
        // A verifier or a predicate may well tie a part to its anchor.
        let is_unchecked = !self.op.has_verifier
            && !self.op.has_region_verifier
            && !self.op.traits.iter().any(|item| matches!(item, OpTrait::Predicate(_)));
        for (element, node) in elements.iter().zip(nodes).filter(|_| is_unchecked) {
            if let Some(rider) = element.riders().first()
                && let Some(&anchor) = rider.anchors.first()
            {
                let (name, anchor) = (self.op.part_name(rider.part), self.op.part_name(anchor));
                let (can, cannot) = if rider.is_with_anchor { ("with", "without") } else { ("without", "with") };
                let outcome = format!("so '{}' prints in generic form if it has '{name}' {cannot} it", self.op.name);
                warnings.push(Problem::new(
                    &node.span,
                    format!("'{name}' can be written only {can} '{anchor}', {outcome}"),
                ));
            }
        }
        if !self.bound.contains(&Binding::Directive("prop-dict")) {
            for (part, property) in self.op.property_parts().zip(&self.op.properties) {
                if property.native_kind.is_some() && !self.bound.contains(&Binding::Part(part)) {
                    let message = format!("the format of '{}' leaves out property '{}'", self.op.name, property.name);
                    warnings
                        .push(Problem::overall(message).with_help(format!("add '${}' or 'prop-dict'", property.name)));
                }
            }
        }
        warnings
    }
}
