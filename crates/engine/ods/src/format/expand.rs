//! Putting the formats that overlays give to `custom<…>` directives in their place.

use std::ops::Range;

use super::syntax::{self, Group, Kind, Node};
use super::{Result, refuse};

/// How deep directives may use each other, and how many elements that may add to one format.
const MAX_DEPTH: usize = 8;
const MAX_ELEMENTS: usize = 4096;

/// A directive that is defined as a format.
pub(crate) struct Macro<'a> {
    pub(crate) parameters: Vec<&'a str>,
    pub(crate) body: &'a str,
}

/// Finds a directive by its name and the number of its arguments.
pub(crate) type Macros<'m, 'a> = &'m dyn Fn(&str, usize) -> Option<Macro<'a>>;

/// Parses a format. What a directive expands to has the span of the directive.
pub(super) fn parse<'a>(text: &'a str, macros: Macros<'_, 'a>) -> Result<Vec<Node<'a>>> {
    Expander { macros, depth: 0, added: 0 }.sequence(syntax::parse(text)?)
}

struct Expander<'m, 'a> {
    macros: Macros<'m, 'a>,
    depth: usize,
    added: usize,
}

impl<'a> Expander<'_, 'a> {
    fn sequence(&mut self, nodes: Vec<Node<'a>>) -> Result<Vec<Node<'a>>> {
        let mut expanded = Vec::with_capacity(nodes.len());
        for node in nodes {
            self.node(node, &mut expanded)?;
        }
        Ok(expanded)
    }

    fn node(&mut self, Node { span, kind }: Node<'a>, expanded: &mut Vec<Node<'a>>) -> Result<()> {
        let kind = match kind {
            Kind::Custom(name, arguments) => match (self.macros)(name, arguments.len()) {
                Some(found) => {
                    expanded.extend(self.call(name, &found, &arguments, &span)?);
                    return Ok(());
                }
                None => Kind::Custom(name, arguments),
            },
            Kind::Directive("struct", members) => Kind::Directive("struct", self.sequence(members)?),
            Kind::OiList(clauses) => {
                let clauses = clauses.into_iter().map(|(keyword, nodes)| Ok((keyword, self.sequence(nodes)?)));
                Kind::OiList(clauses.collect::<Result<_>>()?)
            }
            Kind::Group(group) => Kind::Group(self.group(group, &span)?),
            other => other,
        };
        expanded.push(Node { span, kind });
        Ok(())
    }

    /// If the anchor is a directive, the first thing that the directive binds becomes the anchor.
    fn group(&mut self, group: Group<'a>, span: &Range<usize>) -> Result<Group<'a>> {
        let Group { then, otherwise, anchor, is_inverted } = group;
        let (mut before, other) = if is_inverted { (otherwise, then) } else { (then, otherwise) };
        let after = before.split_off(anchor + 1);
        let marked = before.split_off(anchor);
        let mut anchored = self.sequence(before)?;
        let marked = self.sequence(marked)?;
        if marked.is_empty() {
            return refuse(span, "the anchor of this group is a directive that stands for nothing");
        }
        let binds = |node: &Node| !matches!(node.kind, Kind::Literal(_) | Kind::Whitespace(_));
        let anchor = anchored.len() + marked.iter().position(binds).unwrap_or(0);
        anchored.extend(marked);
        anchored.extend(self.sequence(after)?);
        let other = self.sequence(other)?;
        let (then, otherwise) = if is_inverted { (other, anchored) } else { (anchored, other) };
        syntax::check_group_start(&then, span)?;
        Ok(Group { then, otherwise, anchor, is_inverted })
    }

    fn call(
        &mut self,
        name: &str,
        found: &Macro<'a>,
        given: &[Node<'a>],
        span: &Range<usize>,
    ) -> Result<Vec<Node<'a>>> {
        if self.depth == MAX_DEPTH {
            return refuse(span, format!("custom<{name}> uses directives deeper than the limit of {MAX_DEPTH}"));
        }
        let mut body =
            syntax::parse(found.body).or_else(|it| refuse(span, format!("in custom<{name}>: {}", it.message)))?;
        for node in &mut body {
            self.substitute(node, found, given, span)?;
        }
        self.depth += 1;
        let body = self.sequence(body)?;
        self.depth -= 1;
        Ok(body)
    }

    fn substitute(
        &mut self,
        node: &mut Node<'a>,
        found: &Macro,
        given: &[Node<'a>],
        span: &Range<usize>,
    ) -> Result<()> {
        self.added += 1;
        if self.added > MAX_ELEMENTS {
            return refuse(span, format!("directives expand past the limit of {MAX_ELEMENTS} elements"));
        }
        node.span = span.clone();
        if let Kind::Variable(name) = node.kind
            && let Some(index) = found.parameters.iter().position(|&parameter| parameter == name)
        {
            node.kind = given[index].kind.clone();
            // The argument counts towards the limit too, and none of its variables is a parameter.
            return self.substitute(node, &Macro { parameters: Vec::new(), body: "" }, &[], span);
        }
        let children: Vec<&mut Node<'a>> = match &mut node.kind {
            Kind::Directive(_, nodes) | Kind::Custom(_, nodes) => nodes.iter_mut().collect(),
            Kind::OiList(clauses) => clauses.iter_mut().flat_map(|(_, nodes)| nodes).collect(),
            Kind::Group(group) => group.then.iter_mut().chain(&mut group.otherwise).collect(),
            _ => Vec::new(),
        };
        children.into_iter().try_for_each(|child| self.substitute(child, found, given, span))?;
        // A parameter that the format refers to may be given as a `ref` already.
        if let Kind::Directive("ref", inner) = &node.kind
            && let [Node { kind: kind @ Kind::Directive("ref", _), .. }] = &inner[..]
        {
            node.kind = kind.clone();
        }
        Ok(())
    }
}
