//! Writing a dialect's type or attribute.

use mlirs_ir::{Attribute, Definition, Instance, Param, Type};
use mlirs_spec::{DefSyntax, ParamKind, Whitespace};

use super::def_plan::{Action, DefPlan, Step};
use super::param;
use crate::Printer;
use crate::hooks::SyntaxHook;

/// Writes a type's mnemonic and what follows it.
pub(crate) fn print_type_body(p: &mut Printer<'_>, ty: Type) {
    if let Some(instance) = ty.instance() {
        p.text(instance.definition().short_name());
        print_parameters(p, ty, instance);
    }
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

#[inline]
fn print_parameters<T: 'static>(p: &mut Printer<'_>, handle: T, instance: Instance<'static>) {
    let definition = instance.definition();
    let _alive = definition.dialect().owner();
    match (mlirs_ir::KeptText::of_instance(instance), definition.hook::<SyntaxHook<T>>(), &definition.spec().syntax) {
        (Some(kept), _, _) => p.kept_text(kept),
        (None, Some(hook), _) => hook.print(handle, p),
        (None, None, DefSyntax::Format(_)) => {
            Writer { definition, values: instance.parameters() }.steps(p, &DefPlan::of(definition).steps);
        }
        (None, None, DefSyntax::Custom) => print_without_syntax(p, instance),
    }
}

/// An instance that was built in Rust, of a definition whose syntax is C++: its parameters in order.
#[cold]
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
}

impl Writer {
    fn steps(&self, p: &mut Printer<'_>, steps: &[Step]) {
        for step in steps {
            let space = |p: &mut Printer<'_>| {
                if step.is_spaced {
                    p.text(" ");
                }
            };
            match &step.action {
                Action::Literal(text) => {
                    space(p);
                    p.text(text);
                }
                Action::Whitespace(Whitespace::Space) => p.text(" "),
                Action::Whitespace(Whitespace::Newline) => p.newline(),
                Action::Whitespace(_) => {}
                Action::Optional(group) => {
                    let anchor = &(if group.is_inverted { &group.otherwise } else { &group.then })[group.anchor];
                    self.steps(
                        p,
                        if self.is_present(anchor) != group.is_inverted { &group.then } else { &group.otherwise },
                    );
                }
                action if matches!(action, Action::Custom(_)) || self.is_present(step) => {
                    space(p);
                    self.content(p, action);
                }
                _ => {}
            }
        }
    }

    #[inline]
    fn is_present(&self, step: &Step) -> bool {
        let differs = |&index: &usize| {
            self.values[index] != Param::Absent
                && self.values[index] != param::defaults(None, self.definition)[index].as_param()
        };
        !step.is_optional || step.bound.iter().any(differs)
    }

    #[inline]
    fn content(&self, p: &mut Printer<'_>, action: &Action) {
        match action {
            &Action::Parameter { index, spec, .. }
                if let (Param::Int(value @ 0..), ParamKind::Int { .. }) = (self.values[index], &spec.kind) =>
            {
                p.integer(value)
            }
            &Action::Parameter { index, spec, is_qualified } => {
                param::print(p, self.definition.dialect(), spec, &spec.kind, self.values[index], is_qualified);
            }
            Action::Params(inner) => self.fields(p, inner, false),
            Action::Struct(inner) => self.fields(p, inner, true),
            Action::Custom(directive) => match (directive.hook, &*directive.arguments) {
                (None, _) => {}
                (Some(hook), &[Some(only)]) => (hook.print)(p, &self.values[only..=only]),
                (Some(hook), arguments) => {
                    let value = |index: &Option<usize>| index.map_or(Param::Absent, |index| self.values[index]);
                    (hook.print)(p, &arguments.iter().map(value).collect::<Vec<_>>());
                }
            },
            Action::Literal(_) | Action::Whitespace(_) | Action::Optional(_) => {}
        }
    }

    #[inline(never)]
    fn fields(&self, p: &mut Printer<'_>, fields: &[Step], has_names: bool) {
        p.separated(fields.iter().filter(|field| self.is_present(field)), |p, field| {
            if let Some(&index) = field.bound.first().filter(|_| has_names) {
                p.text(&self.definition.spec().parameters[index].name);
                p.text(" = ");
            }
            self.content(p, &field.action);
        });
    }
}
