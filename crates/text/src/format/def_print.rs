//! Writing a dialect's type or attribute.

use mlirs_ir::{Attribute, Definition, Instance, Param, Type};
use mlirs_spec::{DefElement, DefSyntax, Whitespace};

use super::def_parse::{argument_index, bound_parameters, directive, is_optional};
use super::param;
use super::spacing::Spacing;
use crate::Printer;
use crate::hooks::SyntaxHook;

/// Writes a type's mnemonic and what follows it.
pub(crate) fn print_type_body(p: &mut Printer<'_>, ty: Type) {
    p.text(ty.instance().map_or("", |instance| instance.definition().short_name()));
    print_type_parameters(p, ty);
}

/// Writes an attribute's mnemonic and what follows it.
pub(crate) fn print_attribute_body(p: &mut Printer<'_>, attribute: Attribute) {
    p.text(attribute.instance().map_or("", |instance| instance.definition().short_name()));
    print_attribute_parameters(p, attribute);
}

/// Writes what follows a type's mnemonic.
pub(crate) fn print_type_parameters(p: &mut Printer<'_>, ty: Type) {
    ty.instance().inspect(|&instance| print_parameters(p, ty, instance));
}

/// Writes what follows an attribute's mnemonic.
pub(crate) fn print_attribute_parameters(p: &mut Printer<'_>, attribute: Attribute) {
    attribute.instance().inspect(|&instance| print_parameters(p, attribute, instance));
}

impl Printer<'_> {
    /// Writes a dialect's type from its mnemonic on, with no `!dialect.` and no alias.
    pub fn unprefixed_type(&mut self, ty: impl Into<Type>) {
        print_type_body(self, ty.into());
    }
}

fn print_parameters<T: 'static>(p: &mut Printer<'_>, handle: T, instance: Instance<'static>) {
    let definition = instance.definition();
    match (instance.verbatim(), definition.hooks().get::<SyntaxHook<T>>(), &definition.spec().syntax) {
        (Some(text), _, _) => p.out.extend_from_slice(text.as_bytes()),
        (None, Some(hook), _) => (hook.print)(handle, p),
        (None, None, DefSyntax::Format(elements)) => {
            Writer { definition, values: instance.parameters(), spacing: Spacing::START }.elements(p, elements, true);
        }
        (None, None, DefSyntax::Custom) => print_without_syntax(p, instance),
    }
}

/// An instance that was built in Rust, of a definition whose syntax is C++: its parameters in order.
fn print_without_syntax(p: &mut Printer<'_>, instance: Instance<'static>) {
    let definition = instance.definition();
    if !instance.parameters().is_empty() {
        p.text("<");
        p.separated(definition.spec().parameters.iter().zip(instance.parameters()), |p, (spec, &value)| {
            param::print(p, definition.dialect(), spec, &spec.kind, value, true);
        });
        p.text(">");
    }
}

struct Writer {
    definition: Definition,
    values: &'static [Param<'static>],
    spacing: Spacing,
}

impl Writer {
    /// Elements that are not shown still move the spacing on.
    fn elements(&mut self, p: &mut Printer<'_>, elements: &[DefElement], is_shown: bool) {
        elements.iter().for_each(|element| self.element(p, element, is_shown));
    }

    fn is_present(&self, element: &DefElement) -> bool {
        let defaults = param::defaults(None, self.definition);
        let differs =
            |&index: &usize| self.values[index] != defaults[index].as_param() && self.values[index] != Param::Absent;
        !is_optional(self.definition, element) || bound_parameters(element).iter().any(differs)
    }

    fn element(&mut self, p: &mut Printer<'_>, element: &DefElement, is_shown: bool) {
        let space = |p: &mut Printer<'_>, is_spaced: bool| p.text(if is_spaced { " " } else { "" });
        match element {
            DefElement::Literal(text) => {
                let is_spaced = self.spacing.literal(text);
                if is_shown {
                    space(p, is_spaced);
                    p.text(text);
                }
            }
            DefElement::Whitespace(whitespace) => {
                self.spacing.def_whitespace(*whitespace);
                match whitespace {
                    Whitespace::Space if is_shown => p.text(" "),
                    Whitespace::Newline if is_shown => p.newline(),
                    _ => {}
                }
            }
            DefElement::Optional(group) => {
                let anchor = &(if group.is_inverted { &group.otherwise } else { &group.then })[group.anchor];
                let (takes_first, before) = (self.is_present(anchor) != group.is_inverted, self.spacing);
                self.elements(p, &group.then, is_shown && takes_first);
                self.spacing = before;
                self.elements(p, &group.otherwise, is_shown && !takes_first);
            }
            _ => {
                let is_spaced = self.spacing.variable();
                if is_shown && (matches!(element, DefElement::Custom(_)) || self.is_present(element)) {
                    space(p, is_spaced);
                    self.content(p, element);
                }
            }
        }
    }

    fn content(&self, p: &mut Printer<'_>, element: &DefElement) {
        let specs = &self.definition.spec().parameters;
        match element {
            DefElement::Parameter { index, qualified } => {
                let (spec, value) = (&specs[usize::from(*index)], self.values[usize::from(*index)]);
                param::print(p, self.definition.dialect(), spec, &spec.kind, value, *qualified);
            }
            DefElement::Params(inner) | DefElement::Struct(inner) => {
                p.separated(inner.iter().filter(|field| self.is_present(field)), |p, field| {
                    if let (DefElement::Struct(_), Some(&index)) = (element, bound_parameters(field).first()) {
                        p.text(&specs[index].name);
                        p.text(" = ");
                    }
                    self.content(p, field);
                })
            }
            DefElement::Custom(custom) => {
                let value = |argument| argument_index(argument).map_or(Param::Absent, |index| self.values[index]);
                let values: Vec<Param<'_>> = custom.arguments.iter().map(value).collect();
                directive(self.definition, custom).inspect(|hook| (hook.print)(p, &values));
            }
            DefElement::Literal(_) | DefElement::Whitespace(_) | DefElement::Optional(_) => {}
        }
    }
}
