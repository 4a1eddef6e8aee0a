//! Neighbours in an op's format that a parser could not tell apart.

use std::ops::ControlFlow;

use mlirs_spec::{Arity, Class, OpElement, OpSpec, Part, PropertyStyle};

use super::syntax::{Kind, Node};
use super::{Problem, Result, refuse};

/// `nodes` are what `elements` were made from.
pub(super) fn check(op: &OpSpec, elements: &[OpElement], nodes: &[Node]) -> Result<()> {
    check_followers(op, elements, nodes, &[])?;
    check_oilists(elements, nodes)
}

/// `outer` holds what follows each enclosing group, innermost first.
fn check_followers(op: &OpSpec, elements: &[OpElement], nodes: &[Node], outer: &[&[OpElement]]) -> Result<()> {
    for (index, (element, node)) in elements.iter().zip(nodes).enumerate() {
        let rest = || std::iter::once(&elements[index + 1..]).chain(outer.iter().copied());
        let followers = || {
            let mut found = Vec::new();
            let _ = rest().try_for_each(|elements| openers(op, elements, &mut found));
            found.into_iter()
        };
        match (element, &node.kind) {
            (OpElement::Optional(group), Kind::Group(source)) => {
                let outer: Vec<_> = rest().collect();
                check_followers(op, &group.then, &source.then, &outer)?;
                check_followers(op, &group.otherwise, &source.otherwise, &outer)?;
            }
            (&OpElement::Variable { part: Part::Property(index), qualified }, _) => {
                let property = &op.properties[usize::from(index)];
                if property.style == PropertyStyle::Attribute
                    && (qualified || property.class == Class::AnyAttribute)
                    && followers().any(|next| matches!(next, OpElement::Literal(text) if text == ":"))
                {
                    let fault = "format ambiguity caused by `:` literal found after attribute";
                    return refuse(
                        &node.span,
                        format!("{fault} `{}` which does not have a buildable type", property.name),
                    );
                }
            }
            (OpElement::AttrDict { with_keyword: false }, _) => {
                let region = followers().find_map(|next| match *next {
                    OpElement::Variable { part: part @ Part::Region(_), .. } => Some(op.part_name(part)),
                    _ => None,
                });
                if let Some(region) = region {
                    let message =
                        format!("format ambiguity caused by `attr-dict` directive followed by region `{region}`");
                    return Err(Problem::new(&node.span, message).with_help("use 'attr-dict-with-keyword'".to_owned()));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Collects the elements that could read the first token of `elements`. Breaks if one of them must.
fn openers<'e>(op: &OpSpec, elements: &'e [OpElement], found: &mut Vec<&'e OpElement>) -> ControlFlow<()> {
    for element in elements {
        found.push(element);
        let may_read_nothing = match *element {
            OpElement::Optional(ref group) => {
                let _ = openers(op, &group.then, found);
                let _ = openers(op, &group.otherwise, found);
                true
            }
            OpElement::Variable { part: Part::Property(index), .. } => {
                let property = &op.properties[usize::from(index)];
                property.is_optional || property.default.is_some()
            }
            OpElement::Variable { part, .. } => op.arity(part) != Arity::Single,
            OpElement::Whitespace(_) | OpElement::AttrDict { .. } => true,
            _ => false,
        };
        if !may_read_nothing {
            return ControlFlow::Break(());
        }
    }
    ControlFlow::Continue(())
}

fn check_oilists(elements: &[OpElement], nodes: &[Node]) -> Result<()> {
    let mut open: Vec<&str> = Vec::new();
    for (element, node) in elements.iter().zip(nodes) {
        match element {
            OpElement::OiList(clauses) => {
                if let Some(clause) = clauses.iter().find(|clause| open.contains(&clause.keyword.as_str())) {
                    let fault = "is used in two adjacent oilist elements";
                    return refuse(&node.span, format!("format ambiguity because {} {fault}", clause.keyword));
                }
                open.extend(clauses.iter().map(|clause| clause.keyword.as_str()));
            }
            OpElement::Literal(text) if open.contains(&text.as_str()) => {
                let fault = "is used both in oilist element and the adjacent literal";
                return refuse(&node.span, format!("format ambiguity because {text} {fault}"));
            }
            _ => open.clear(),
        }
    }
    Ok(())
}
