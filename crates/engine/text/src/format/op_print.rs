//! Writing an op by its format.

use mlirs_ir::{Name, NamedAttribute, Op, Region};
use mlirs_spec::{Arity, Part, Values};

use super::PrintedArguments;
use super::plan::{Action, Children, Format, Group, Step};
use crate::{OpPrinter, RegionStyle};

impl Group {
    #[inline]
    pub fn values(self, op: Op<'_>) -> mlirs_ir::Values<'_> {
        match self.of {
            Values::Group(Part::Operand(index)) => op.operand_group(index.into()),
            Values::Group(part) => op.result_group(part.index()),
            Values::AllOperands => op.operands(),
            Values::AllResults => op.results(),
        }
    }

    /// The lists of a `VariadicOfVariadic` group.
    pub fn lists(self, op: Op<'_>) -> Option<Vec<mlirs_ir::Values<'_>>> {
        matches!(self.arity, Arity::VariadicOfVariadic(_)).then(|| op.operand_lists(self.index))
    }
}

impl Children {
    pub fn of<T>(self, all: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        all.skip(self.first).take(if self.is_variadic { usize::MAX } else { 1 })
    }
}

/// Whether an anchor, or a variable in a clause, has anything to show.
#[inline]
fn is_present(action: &Action, op: Op<'_>) -> bool {
    match action {
        Action::Property(property) | Action::Implied(property) => property.is_present(op.properties()[property.slot]),
        Action::Operands(group) | Action::Types { group, .. } | Action::FunctionalType(group, _) => {
            group.lists(op).map_or_else(|| !group.values(op).is_empty(), |lists| !lists.is_empty())
        }
        Action::Regions(children) => children.of(op.regions()).any(|region| children.is_variadic || !region.is_empty()),
        Action::Successors(children) => children.of(op.successors()).next().is_some(),
        Action::Custom(_, arguments) => is_any_present(arguments.iter(), op),
        Action::Optional(group) => {
            is_any_present(group.then.iter().chain(&group.otherwise).map(|step| &step.action), op)
        }
        _ => false,
    }
}

fn is_any_present<'a>(mut actions: impl Iterator<Item = &'a Action>, op: Op<'_>) -> bool {
    actions.any(|action| is_present(action, op))
}

impl Format {
    #[inline]
    pub fn print(&self, p: &mut OpPrinter<'_>, op: Op<'_>) {
        self.print_steps(p, op, &self.steps);
    }

    fn print_steps(&self, p: &mut OpPrinter<'_>, op: Op<'_>, steps: &[Step]) {
        for step in steps {
            if step.is_spaced {
                p.out.push(b' ');
            }
            match &step.action {
                Action::Nothing | Action::Implied(_) | Action::Code(_) => {}
                Action::Newline => p.newline(),
                Action::Literal(text) => p.text(text),
                Action::AttrDict { with_keyword } => self.print_attr_dict(p, op, *with_keyword),
                Action::PropDict => self.print_prop_dict(p, op),
                Action::Operands(group) => match group.lists(op) {
                    Some(lists) => p.separated(lists, |p, list| parenthesized(p, |p| p.operands(list))),
                    None => p.operands(group.values(op)),
                },
                Action::Types { group, is_stripped: true, .. } => {
                    group.values(op).types().for_each(|ty| p.stripped_type(ty))
                }
                Action::Types { group, .. } => match group.lists(op) {
                    Some(lists) => p.separated(lists, |p, list| parenthesized(p, |p| p.types(list.types()))),
                    None => p.types(group.values(op).types()),
                },
                Action::FunctionalType(inputs, results) => {
                    p.functional_type(inputs.values(op).types(), results.values(op).types())
                }
                Action::Property(property) => {
                    if let Some(value) = op.properties()[property.slot].or(property.default) {
                        property.print(p, value);
                    }
                }
                Action::Regions(children) => {
                    p.separated(children.of(op.regions()), |p, region| p.region(region, self.style_of(op, region)))
                }
                Action::Successors(children) => p.separated(children.of(op.successors()), OpPrinter::successor),
                Action::Optional(group) => {
                    let anchor = &(if group.is_inverted { &group.otherwise } else { &group.then })[group.anchor];
                    let branch = if is_present(&anchor.action, op) != group.is_inverted {
                        &group.then
                    } else {
                        &group.otherwise
                    };
                    if !branch.is_empty() {
                        self.print_steps(p, op, branch);
                    }
                }
                Action::OiList(clauses) => {
                    for (keyword, steps) in
                        clauses.iter().filter(|(_, steps)| is_any_present(steps.iter().map(|step| &step.action), op))
                    {
                        self.print_steps(p, op, std::slice::from_ref(keyword));
                        self.print_steps(p, op, steps);
                    }
                }
                Action::Custom(hook, arguments) => (hook.print)(p, PrintedArguments::new(arguments, op)),
            }
        }
    }

    /// An implicit terminator is left out if it says nothing.
    fn style_of(&self, op: Op<'_>, region: Region<'_>) -> RegionStyle {
        let is_bare = |op: Op<'_>| {
            op.operands().is_empty()
                && op.results().is_empty()
                && op.discardable_attributes().is_empty()
                && op.inherent_attributes().next().is_none()
        };
        let is_implied = self.implicit_terminator.is_some()
            && region.entry_block().and_then(|block| block.last_op()).is_some_and(is_bare);
        let style = RegionStyle::new().terminator(!is_implied);
        let has_written_arguments =
            self.has_entry_arguments && op.regions().next().is_some_and(|first| first.id() == region.id());
        if has_written_arguments { style.without_arguments() } else { style }
    }

    #[inline]
    fn is_left_over(&self, op: Op<'_>, slot: usize) -> bool {
        let is_default = || op.properties()[slot] == op.name().property_defaults(op.context())[slot];
        !self.is_spelled[slot] && (self.spec.properties[slot].initial.is_some() || !is_default())
    }

    #[inline]
    fn print_attr_dict(&self, p: &mut OpPrinter<'_>, op: Op<'_>, with_keyword: bool) {
        let mut unspelled =
            op.properties().iter().zip(&self.is_spelled).filter(|&(value, is_spelled)| value.is_some() && !is_spelled);
        if op.discardable_attributes().is_empty() && unspelled.next().is_none() {
            return;
        }
        self.print_attributes(p, op, if with_keyword { " attributes {" } else { " {" }, "");
    }

    /// An empty `omitted` leaves none out.
    pub fn print_attributes(&self, p: &mut OpPrinter<'_>, op: Op<'_>, opening: &str, omitted: &str) {
        let keeps_property = |slot: usize| {
            !self.has_prop_dict
                && self.is_left_over(op, slot)
                && op.name().is_attribute_slot(slot)
                && self.spec.properties[slot].name != omitted
        };
        let keeps_name =
            |name: Name| (omitted.is_empty() || name != omitted) && self.elided.iter().all(|&it| name != it);
        p.attributes_where(op, opening, keeps_property, keeps_name);
    }

    fn print_prop_dict(&self, p: &mut OpPrinter<'_>, op: Op<'_>) {
        let entry = |&slot: &usize| {
            Some(NamedAttribute { name: op.name().property_names()[slot], value: op.properties()[slot]? })
        };
        let left_over = op.name().sorted_properties().iter().filter(|&&slot| self.is_left_over(op, slot));
        // MLIR writes this space even if no property follows.
        p.text(" ");
        if p.entries(left_over.filter_map(entry), "<{") {
            p.text(">");
        }
    }
}

fn parenthesized(p: &mut OpPrinter<'_>, write: impl FnOnce(&mut OpPrinter<'_>)) {
    p.text("(");
    write(p);
    p.text(")");
}
