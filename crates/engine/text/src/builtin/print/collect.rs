//! Finding what needs an alias, by a dry run of the printer.
//!
//! Aliases are ordered by depth, so that each is defined before its uses; then types before attributes; then by name;
//! then as they were met. Every level of nesting above an alias adds to the depth, whether or not it has an alias.

use std::borrow::Cow;
use std::ops::Range;

use hashbrown::hash_map::Entry;
use hashbrown::{HashMap, HashSet};
use mlirs_ir::{AttrKind, Attribute, Child, Instance, Location, LocationKind, Shell, Type, TypeKind, sort};

use super::aliases::{Alias, Aliases, alias_name, valid_name};
use super::attributes::TypeSuffix;
use super::key;
use crate::Printer;

/// Something that has an alias, or holds something that may.
struct Node {
    value: Child,
    name: Option<u32>,
    depth: u32,
    is_deferred: bool,
    /// Whether writing it in full numbers a distinct attribute or records a resource.
    depends_on_order: bool,
    /// Positions in [`AliasCollector::edges`].
    children: Range<u32>,
}

/// A node whose children are being visited.
struct Open {
    node: u32,
    /// Where its children start in [`AliasCollector::pending`].
    first_child: usize,
}

/// Finds what needs an alias. A printer in the `Collecting` state feeds it what a dry run of the ops would print.
#[derive(Default)]
pub(crate) struct AliasCollector {
    /// By handle: whether a type, or an attribute, has nothing in it to collect. Most have not, and get no node.
    is_plain: [Vec<Option<bool>>; 2],
    /// By handle, as far as is known. What is settled stays so.
    is_settled: [Vec<bool>; 2],
    settled_shells: HashSet<Shell>,
    nodes: Vec<Node>,
    positions: HashMap<Child, u32>,
    edges: Vec<u32>,
    /// The children so far of each open node, innermost last.
    pending: Vec<u32>,
    open_count: usize,
    names: Vec<String>,
    name_positions: HashMap<Cow<'static, str>, u32>,
    /// Whether an op's location is being visited.
    is_deferring: bool,
    depends_on_order: bool,
}

impl AliasCollector {
    pub fn new() -> Self {
        Self::default()
    }

    /// Orders and names the aliases.
    pub fn finish(self) -> Aliases {
        let mut sorted: Vec<&String> = self.names.iter().collect();
        sort::ascending(&mut sorted);
        let ranks: Vec<usize> = self.names.iter().map(|name| sorted.partition_point(|&other| other < name)).collect();
        let mut named: Vec<(&Node, u32, usize)> =
            (self.nodes.iter().enumerate()).filter_map(|(index, node)| Some((node, node.name?, index))).collect();
        sort::by_key(&mut named, |&(node, name, _)| {
            (node.depth, !matches!(node.value, Child::Type(_)), ranks[name as usize])
        });
        let mut places = vec![u32::MAX; self.nodes.len()];
        (0..).zip(&named).for_each(|(place, &(.., index))| places[index] = place);
        let mut counts = vec![0; ranks.len()];
        let define = |(node, name, _): (&Node, u32, usize)| {
            let count = &mut counts[ranks[name as usize]];
            *count += 1;
            Alias { value: node.value, name, number: *count - 1, is_deferred: node.is_deferred }
        };
        let definitions: Vec<Alias> = named.into_iter().map(define).collect();
        let mut positions = self.positions;
        positions.values_mut().for_each(|position| *position = places[*position as usize]);
        Aliases { names: self.names, definitions, positions, depends_on_order: Some(self.depends_on_order) }
    }

    /// Whether nothing in this type is still to be collected, so that a dry run may skip it.
    #[inline]
    pub fn is_type_settled(&mut self, ty: Type) -> bool {
        self.is_settled[0].get(ty.index()) == Some(&true) || self.settle(Child::Type(ty), 0, ty.index())
    }

    /// The same for an op's properties and attributes.
    #[inline]
    pub fn is_shell_settled(&mut self, shell: Shell) -> bool {
        shell.is_plain() || self.settled_shells.contains(&shell) || self.settle_shell(shell)
    }

    fn settle_shell(&mut self, shell: Shell) -> bool {
        let is_settled = |value: Attribute| {
            self.is_settled[1].get(value.index()) == Some(&true) || self.settle(key(value), 1, value.index())
        };
        shell.values().all(is_settled) && self.settled_shells.insert(shell)
    }

    fn settle(&mut self, value: Child, table: usize, index: usize) -> bool {
        let is_settled = self.is_settled(value);
        if self.is_settled[table].len() <= index {
            self.is_settled[table].resize(2 * index, false);
        }
        self.is_settled[table][index] = is_settled;
        is_settled
    }

    #[inline]
    fn is_settled(&mut self, value: Child) -> bool {
        self.is_plain(value)
            || self.positions.get(&value).is_some_and(|&node| {
                let node = &self.nodes[node as usize];
                !node.is_deferred && (self.depends_on_order || node.name.is_some() || !node.depends_on_order)
            })
    }

    #[inline]
    fn is_plain(&mut self, value: Child) -> bool {
        let (table, index) = match value {
            _ if value.extent().is_plain() => return true,
            Child::Type(ty) => (0, ty.index()),
            Child::Attribute(attribute) => (1, attribute.index()),
            Child::Location(_) => return false,
        };
        match self.is_plain[table].get(index) {
            Some(&Some(is_plain)) => is_plain,
            _ => self.find_if_plain(value, table, index),
        }
    }

    fn find_if_plain(&mut self, value: Child, table: usize, index: usize) -> bool {
        if self.is_plain[table].len() <= index {
            self.is_plain[table].resize(2 * index, None);
        }
        // This ends the walk of a recursive type.
        self.is_plain[table][index] = Some(true);
        let mut is_plain = alias_name(value).is_none() && !depends_on_order(value);
        let mut visit = |child| is_plain = is_plain && self.is_plain(child);
        let instance = match value {
            Child::Type(ty) => (ty.kind().for_each_child(&mut visit), ty.instance()).1,
            Child::Attribute(attribute) => (attribute.kind().for_each_child(&mut visit), attribute.instance()).1,
            Child::Location(_) => None,
        };
        let content = instance.and_then(Instance::mutable_part).and_then(|part| part.get());
        content.unwrap_or_default().iter().for_each(|param| param.for_each_child(&mut visit));
        self.is_plain[table][index] = Some(is_plain);
        is_plain
    }

    /// Starts on `value`, unless there is no need to visit its children.
    fn open(&mut self, value: Child) -> Option<Open> {
        if self.is_plain(value) {
            return None;
        }
        let node = match self.positions.entry(value) {
            Entry::Vacant(entry) => *entry.insert(self.nodes.len() as u32),
            Entry::Occupied(entry) => {
                let node = *entry.get();
                self.meet_again(node);
                return None;
            }
        };
        let name = alias_name(value).map(|name| {
            *self.name_positions.entry(name).or_insert_with_key(|name| {
                self.names.push(valid_name(name));
                self.names.len() as u32 - 1
            })
        });
        let (depth, depends_on_order) = (name.is_some().into(), depends_on_order(value));
        self.nodes.push(Node { value, name, depth, is_deferred: self.is_deferring, depends_on_order, children: 0..0 });
        self.open_count += 1;
        Some(Open { node, first_child: self.pending.len() })
    }

    fn close(&mut self, Open { node, first_child }: Open) {
        let start = self.edges.len();
        self.edges.extend(self.pending.drain(first_child..));
        let children = || self.edges[start..].iter().map(|&child| &self.nodes[child as usize]);
        let deepest = children().map(|child| child.depth).max().unwrap_or(0);
        let depends_on_order = children().any(|child| child.name.is_none() && child.depends_on_order);
        let closed = &mut self.nodes[node as usize];
        closed.children = start as u32..self.edges.len() as u32;
        closed.depends_on_order |= depends_on_order;
        if deepest > 0 {
            closed.depth = deepest + 1;
        }
        self.open_count -= 1;
        self.add_use(node);
    }

    /// What the module itself uses must be defined before it, with all that it holds.
    fn meet_again(&mut self, node: u32) {
        if !self.is_deferring && self.nodes[node as usize].is_deferred {
            let mut needed = vec![node];
            while let Some(next) = needed.pop() {
                let Node { is_deferred, children, .. } = &mut self.nodes[next as usize];
                if std::mem::take(is_deferred) {
                    needed.extend(&self.edges[children.start as usize..children.end as usize]);
                }
            }
        }
        self.add_use(node);
    }

    fn add_use(&mut self, node: u32) {
        let Node { name, depends_on_order, value, .. } = self.nodes[node as usize];
        if self.open_count > 0 {
            self.pending.push(node);
        } else {
            // A block argument's location is written in full although it has an alias.
            self.depends_on_order |= depends_on_order && (name.is_none() || matches!(value, Child::Location(_)));
        }
    }
}

fn depends_on_order(value: Child) -> bool {
    matches!(value, Child::Attribute(attribute) if matches!(attribute.kind(), AttrKind::Distinct(_) | AttrKind::DenseResource { .. }))
        || mlirs_ir::KeptText::of(value).is_some_and(|kept| kept.embedded.is_some())
}

impl Printer<'_> {
    /// Visits `value` and all that printing it would print. An attribute's own type is included if it `has_type`.
    pub(super) fn collect(&mut self, value: Child, has_type: bool) {
        if let Child::Location(location) = value {
            return self.collect_location(location);
        }
        let Some(open) = self.state.collector().and_then(|collector| collector.open(value)) else { return };
        let start = self.out.len();
        match value {
            Child::Type(ty) if matches!(ty.kind(), TypeKind::Dialect(_)) => self.type_in_full(ty),
            Child::Type(ty) => ty.kind().for_each_child(&mut |child| self.collect_child(child)),
            Child::Attribute(attribute) => self.collect_inside(attribute, has_type),
            Child::Location(_) => {}
        }
        self.out.truncate(start);
        self.close(open);
    }

    fn collect_inside(&mut self, attribute: Attribute, has_type: bool) {
        match attribute.kind() {
            AttrKind::Dialect(_) => {
                self.attribute_in_full(attribute, if has_type { TypeSuffix::Always } else { TypeSuffix::Never })
            }
            _ if !has_type && attribute.ty().is_some() => {}
            kind => kind.for_each_child(&mut |child| self.collect_child(child)),
        }
    }

    fn collect_child(&mut self, child: Child) {
        self.collect(if let Child::Attribute(attribute) = child { key(attribute) } else { child }, true);
    }

    /// Visits the location after an op, whose aliases may be defined last, or after a block argument.
    pub(super) fn collect_trailing_location(&mut self, location: Location, is_deferred: bool) {
        let set =
            |p: &mut Self, is_deferring| p.state.collector().map(|collector| collector.is_deferring = is_deferring);
        set(self, is_deferred);
        self.collect_location(location);
        set(self, false);
    }

    /// Chains of call sites can be too long for the stack, so this is a loop.
    fn collect_location(&mut self, location: Location) {
        enum Step {
            Visit(Location),
            Close(Open),
        }
        let mut steps = smallvec::SmallVec::<[Step; 8]>::new();
        steps.push(Step::Visit(location));
        while let Some(step) = steps.pop() {
            let location = match step {
                Step::Visit(location) => location,
                Step::Close(open) => {
                    self.close(open);
                    continue;
                }
            };
            let Some(open) = self.state.collector().and_then(|collector| collector.open(Child::Location(location)))
            else {
                continue;
            };
            steps.push(Step::Close(open));
            match location.kind() {
                LocationKind::Name { child, .. } if child != Location::UNKNOWN => steps.push(Step::Visit(child)),
                LocationKind::CallSite { callee, caller } => steps.extend([caller, callee].map(Step::Visit)),
                LocationKind::Fused { locations, metadata } => {
                    metadata.into_iter().for_each(|metadata| self.collect(key(metadata), true));
                    steps.extend(locations.iter().rev().copied().map(Step::Visit));
                }
                _ => {}
            }
        }
    }

    fn close(&mut self, open: Open) {
        if let Some(collector) = self.state.collector() {
            collector.close(open);
        }
    }
}
