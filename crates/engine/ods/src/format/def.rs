//! The format of a type or attribute.

use mlirs_spec::{CustomArgument, CustomDirective, DefElement, OptionalGroup, ParamSpec};

use super::expand::{self, Macros};
use super::syntax::{Group, Kind, Node, exactly};
use super::{Problem, Result, refuse, suggest_variable};

/// Parses and checks the format of the definition `owner`.
pub(crate) fn def_format<'a>(
    text: &'a str,
    macros: Macros<'_, 'a>,
    owner: &str,
    parameters: &[ParamSpec],
) -> Result<Vec<DefElement>> {
    let mut checker = Checker { owner, parameters, bound: vec![false; parameters.len()] };
    let elements = checker.sequence(&expand::parse(text, macros)?)?;
    match parameters.iter().zip(&checker.bound).find(|&(parameter, bound)| !bound && !parameter.is_self_type) {
        Some((parameter, _)) => {
            Err(Problem::overall(format!("format is missing reference to parameter: {}", parameter.name)))
        }
        None => Ok(elements),
    }
}

struct Checker<'a> {
    owner: &'a str,
    parameters: &'a [ParamSpec],
    bound: Vec<bool>,
}

impl Checker<'_> {
    fn sequence(&mut self, nodes: &[Node]) -> Result<Vec<DefElement>> {
        let elements = nodes.iter().map(|node| self.element(node)).collect::<Result<Vec<_>>>()?;
        for (pair, nodes) in elements.windows(2).zip(nodes.windows(2)) {
            if let [DefElement::Struct(members), DefElement::Literal(literal)] = pair
                && literal == ","
                && members.iter().any(|member| self.is_optional(member))
            {
                let message = "`struct` directive with optional parameters cannot be followed by a comma literal";
                return refuse(&nodes[1].span, message);
            }
        }
        Ok(elements)
    }

    fn element(&mut self, node: &Node) -> Result<DefElement> {
        Ok(match &node.kind {
            Kind::Literal(text) => DefElement::Literal((*text).into()),
            Kind::Whitespace(space) => DefElement::Whitespace(*space),
            Kind::Variable(_) | Kind::Directive("qualified", _) => self.parameter(node, false)?,
            Kind::Directive("params", _) => DefElement::Params(self.all_parameters(node)?),
            Kind::Directive("struct", arguments) => DefElement::Struct(self.members(arguments)?),
            Kind::Custom(name, arguments) => self.custom(name, arguments)?,
            Kind::Group(group) => self.group(group)?,
            Kind::Code(_) => return refuse(&node.span, "strings may only be used as 'custom' directive arguments"),
            Kind::Directive("ref", _) => return refuse(&node.span, "'ref' is only valid within a `custom` directive"),
            Kind::Directive(..) | Kind::OiList(_) => {
                return refuse(&node.span, "unsupported directive kind: only an op's format can use it");
            }
        })
    }

    fn parameter(&mut self, node: &Node, is_ref: bool) -> Result<DefElement> {
        let (variable, qualified) = match &node.kind {
            Kind::Directive("qualified", arguments) => (&exactly::<1>(node, arguments)?[0], true),
            _ => (node, false),
        };
        let Kind::Variable(name) = variable.kind else {
            return refuse(&variable.span, "expected a parameter");
        };
        let Some(index) = self.parameters.iter().position(|parameter| parameter.name == name) else {
            let known = self.parameters.iter().map(|parameter| parameter.name.as_str());
            let message = format!("{} has no parameter named '{name}'", self.owner);
            return Err(Problem::new(&variable.span, message).with_help(suggest_variable(name, known)));
        };
        match (is_ref, std::mem::replace(&mut self.bound[index], true)) {
            (true, false) => {
                refuse(&variable.span, format!("parameter '{name}' must be bound before it is referenced"))
            }
            (false, true) => refuse(&variable.span, format!("duplicate parameter '{name}'")),
            _ => Ok(DefElement::Parameter { index: index as u16, qualified }),
        }
    }

    fn all_parameters(&mut self, node: &Node) -> Result<Vec<DefElement>> {
        let mut elements = Vec::new();
        for (index, parameter) in self.parameters.iter().enumerate().filter(|(_, parameter)| !parameter.is_self_type) {
            if std::mem::replace(&mut self.bound[index], true) {
                return refuse(&node.span, format!("`params` captures duplicate parameter: {}", parameter.name));
            }
            elements.push(DefElement::Parameter { index: index as u16, qualified: false });
        }
        Ok(elements)
    }

    fn members(&mut self, arguments: &[Node]) -> Result<Vec<DefElement>> {
        if let [node @ Node { kind: Kind::Directive("params", _), .. }] = arguments {
            return self.all_parameters(node);
        }
        let member = |node: &Node| match &node.kind {
            Kind::Variable(_) | Kind::Directive("qualified", _) => self.parameter(node, false),
            Kind::Custom(name, arguments) => match &arguments[..] {
                [Node { kind: Kind::Variable(_), .. }] => self.custom(name, arguments),
                [_] => refuse(&node.span, "a `custom` directive nested within a `struct` must be passed a parameter"),
                _ => refuse(&node.span, "`struct` can only contain `custom` directives with a single argument"),
            },
            _ => refuse(&node.span, "expected a parameter or `custom` directive in `struct` argument list"),
        };
        arguments.iter().map(member).collect()
    }

    fn custom(&mut self, name: &str, arguments: &[Node]) -> Result<DefElement> {
        let argument = |node: &Node| {
            Ok(match &node.kind {
                Kind::Code(code) => CustomArgument::Code(code.clone()),
                Kind::Directive("ref", inner) => {
                    CustomArgument::Ref(self.parameter(&exactly::<1>(node, inner)?[0], true)?)
                }
                _ => CustomArgument::Bound(self.parameter(node, false)?),
            })
        };
        let arguments = arguments.iter().map(argument).collect::<Result<_>>()?;
        Ok(DefElement::Custom(CustomDirective { name: name.into(), arguments }))
    }

    fn group(&mut self, group: &Group) -> Result<DefElement> {
        let (then, otherwise) = (self.sequence(&group.then)?, self.sequence(&group.otherwise)?);
        let anchored = if group.is_inverted { &otherwise } else { &then };
        let members = then.iter().zip(&group.then).chain(otherwise.iter().zip(&group.otherwise));
        for (element, node) in members.filter(|(element, _)| !self.is_optional(element)) {
            let message = match element {
                DefElement::Params(_) => {
                    "`params` directive allowed in optional group only if all parameters are optional"
                }
                DefElement::Struct(_) => {
                    "`struct` is only allowed in an optional group if all captured parameters are optional"
                }
                DefElement::Custom(_) => {
                    "`custom` is only allowed in an optional group if all captured parameters are optional"
                }
                DefElement::Parameter { .. } => "parameters in an optional group must be optional",
                _ => continue,
            };
            return refuse(&node.span, message);
        }
        let span = &group.anchored()[group.anchor].span;
        match &anchored[group.anchor] {
            DefElement::Literal(_) | DefElement::Whitespace(_) | DefElement::Optional(_) => {
                refuse(span, "optional group anchor must be a parameter or directive")
            }
            DefElement::Custom(custom) if custom.bound().next().is_none() => {
                refuse(span, "`custom` directive with no bound parameters cannot be used as optional group anchor")
            }
            _ => {
                let (anchor, is_inverted) = (group.anchor, group.is_inverted);
                Ok(DefElement::Optional(OptionalGroup { then, otherwise, anchor, is_inverted }))
            }
        }
    }

    /// Whether every parameter that the element binds may be left out.
    fn is_optional(&self, element: &DefElement) -> bool {
        match element {
            DefElement::Parameter { index, .. } => self.parameters[usize::from(*index)].is_optional,
            DefElement::Params(members) | DefElement::Struct(members) => {
                members.iter().all(|member| self.is_optional(member))
            }
            DefElement::Custom(custom) => custom.bound().all(|argument| self.is_optional(argument)),
            _ => true,
        }
    }
}
