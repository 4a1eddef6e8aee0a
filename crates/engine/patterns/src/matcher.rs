//! The steps that read IR, and the search for a match.

use mlirs_ir::eval::{self, Val};
use mlirs_ir::{Attribute, Location, LocationKind, Module, Name, Op, Values};
use mlirs_pass::op_constant;
use mlirs_spec::{Expr, Side, Slot, Snippet, Step, Take};
use smallvec::SmallVec;

use crate::Item;
use crate::functions::Library;
use crate::link::{Link, Linked};
use crate::native::Code;

/// A location that would fuse more than this is the first one alone. A chain of rewrites would else take quadratic memory.
const MAX_FUSED_LOCATIONS: usize = 32;

/// What each step so far has given.
pub(crate) type Items = SmallVec<[Item; 24]>;

impl Linked {
    /// Runs the rest of the matching steps. If they fail, gives the furthest step that did.
    pub(crate) fn search(&self, module: &Module, items: &mut Items) -> Result<(), usize> {
        for index in items.len()..self.spec.match_count as usize {
            match self.spec.steps[index] {
                Step::Either(first, second) => {
                    let choices = [items[first as usize].clone(), items[second as usize].clone()];
                    return self.try_each(module, items, &mut choices.into_iter());
                }
                Step::User(used) => {
                    let value = items[used as usize].elements().first().and_then(Item::as_value).ok_or(index)?;
                    return self.try_each(module, items, &mut module.value(value).users().map(|op| Item::Op(op.id())));
                }
                _ => {
                    let item = self.read(module, items, index).ok_or(index)?;
                    items.push(item);
                }
            }
        }
        Ok(())
    }

    fn try_each(
        &self,
        module: &Module,
        items: &mut Items,
        choices: &mut dyn Iterator<Item = Item>,
    ) -> Result<(), usize> {
        let index = items.len();
        let mut furthest = index;
        for choice in choices {
            items.truncate(index);
            items.push(choice);
            match self.search(module, items) {
                Ok(()) => return Ok(()),
                Err(stop) => furthest = furthest.max(stop),
            }
        }
        Err(furthest)
    }

    /// Runs a step that changes nothing.
    #[inline]
    pub(crate) fn read(&self, module: &Module, items: &[Item], index: usize) -> Option<Item> {
        let item = |slot: &Slot| &items[*slot as usize];
        let op_at = |slot: &Slot| module.get_op(item(slot).as_op()?);
        let test = |holds: bool| holds.then_some(Item::Null);
        let link = &self.links[index];
        match (&self.spec.steps[index], link) {
            (Step::DefiningOp(slot), _) => {
                let op = module.get_value(item(slot).elements().first()?.as_value()?)?.defining_op()?.id();
                // In a graph region the root may use its own result. To rewrite that would never end.
                (self.follows_uses || items[0].as_op() != Some(op)).then_some(Item::Op(op))
            }
            (Step::IsOp(slot, _), Link::Op(name)) => test(op_at(slot)?.name() == *name),
            (Step::At { op, side, index }, _) => {
                Some(Item::Value(values(op_at(op)?, *side).get(*index as usize)?.id()))
            }
            (_, Link::Constant(constant)) => Some(constant.clone()),
            (Step::Other(either), _) => {
                let Step::Either(first, second) = &self.spec.steps[*either as usize] else { return None };
                Some(if item(either) == item(first) { item(second) } else { item(first) }.clone())
            }
            (Step::Same(left, right), _) => test(item(left) == item(right)),
            (Step::Present(slot), _) => test(*item(slot) != Item::Null),
            (Step::Count { op, side, count }, _) => test(values(op_at(op)?, *side).len() == *count as usize),
            (Step::Length(slot, length), _) => test(item(slot).elements().len() == *length as usize),
            (Step::Holds(snippet), _) => {
                test(self.holds(module, items, snippet, link, snippet.subject.as_ref().map(item)))
            }
            (Step::HoldsForEach(snippet), _) => {
                let mut subjects = item(&snippet.subject?).elements().iter();
                test(subjects.all(|subject| self.holds(module, items, snippet, link, Some(subject))))
            }
            (Step::All(op, side), _) => Some(Item::of_values(values(op_at(op)?, *side))),
            (Step::Group { op, side, index, take }, _) => taken(group(op_at(op)?, *side, *index as usize)?, *take),
            (Step::Split { op, side, index, is_range }, _) => {
                let take = if is_range[*index as usize] { Take::Many } else { Take::One };
                taken(split(op_at(op)?, *side, *index as usize, is_range)?, take)
            }
            (Step::Element(slot, index), _) => item(slot).elements().get(*index as usize).cloned(),
            (Step::Attribute(op, _), Link::Name(name)) => {
                Some(attribute(op_at(op)?, *name).map_or(Item::Null, Item::Attribute))
            }
            (Step::TypeOf(slot), _) => type_of(module, item(slot)),
            (Step::ConstantValue(op), _) => op_constant(op_at(op)?).map(Item::Attribute),
            (Step::List(slots), _) => {
                let mut all = SmallVec::<[Item; 4]>::new();
                for element in slots.iter().flat_map(|slot| item(slot).elements()) {
                    match element {
                        Item::Op(op) => all.extend(module.get_op(*op)?.results().map(|it| Item::Value(it.id()))),
                        _ => all.push(element.clone()),
                    }
                }
                Some(Item::List(all.into_iter().collect()))
            }
            (Step::Evaluate(snippet), _) => {
                self.evaluate(module, items, snippet, link, snippet.subject.as_ref().map(item))
            }
            (Step::Location { of, name }, _) => {
                let locations = of.iter().flat_map(|slot| item(slot).elements()).map(|item| location_of(module, item));
                Some(Item::Location(fuse(&locations.collect::<Option<SmallVec<[_; 4]>>>()?, name.as_deref())))
            }
            _ => None,
        }
    }

    /// What cannot be decided does not hold.
    fn holds(&self, module: &Module, items: &[Item], snippet: &Snippet, link: &Link, subject: Option<&Item>) -> bool {
        self.evaluate(module, items, snippet, link, subject)
            .is_some_and(|verdict| !matches!(verdict, Item::Null | Item::Bool(false) | Item::Int(0)))
    }

    #[inline(never)]
    fn evaluate(
        &self,
        module: &Module,
        items: &[Item],
        snippet: &Snippet,
        link: &Link,
        subject: Option<&Item>,
    ) -> Option<Item> {
        if let Link::Native(Code::Function(call)) = link {
            return call(module, &arguments(items, snippet, subject));
        }
        self.with_value(module, items, snippet, subject, &snippet.expr, Item::from_val)
    }

    /// Evaluates `expr`, which is a snippet's or a part of it.
    pub(crate) fn with_value<T>(
        &self,
        module: &Module,
        items: &[Item],
        snippet: &Snippet,
        subject: Option<&Item>,
        expr: &Expr,
        convert: impl FnOnce(&Val<'_>) -> Option<T>,
    ) -> Option<T> {
        let library = Library { module, natives: &self.natives };
        let arguments = snippet.arguments.iter().map(|&slot| items[slot as usize].to_val(module));
        let locals = arguments.chain([Val::Opaque, Val::Opaque]);
        let subject = subject.map(|subject| subject.to_val(module));
        convert(&eval::evaluate(module.context(), self.dialect, expr, subject, locals, &library)?)
    }
}

/// What a closure gets that stands for a whole snippet.
pub(crate) fn arguments(items: &[Item], snippet: &Snippet, subject: Option<&Item>) -> Vec<Item> {
    subject.into_iter().chain(snippet.arguments.iter().map(|&slot| &items[slot as usize])).cloned().collect()
}

#[inline]
fn values(op: Op<'_>, side: Side) -> Values<'_> {
    match side {
        Side::Operands => op.operands(),
        Side::Results => op.results(),
    }
}

fn group_count(op: Op<'_>, side: Side) -> Option<usize> {
    op.name().spec().map(|spec| if side == Side::Operands { spec.operands.len() } else { spec.results.len() })
}

fn group(op: Op<'_>, side: Side, index: usize) -> Option<Values<'_>> {
    match (group_count(op, side), side) {
        (None, _) => (index <= values(op, side).len()).then(|| values(op, side).after(index)),
        (Some(count), _) if index >= count => None,
        (_, Side::Operands) => Some(op.operand_group(index)),
        (_, Side::Results) => Some(op.result_group(index)),
    }
}

/// One range takes what the single values leave. More can only be told apart by the op's own groups.
fn split<'a>(op: Op<'a>, side: Side, index: usize, is_range: &[bool]) -> Option<Values<'a>> {
    let range_count = is_range.iter().filter(|&&is_range| is_range).count();
    let segments =
        if side == Side::Operands { op.name().operand_segments_slot() } else { op.name().result_segments_slot() };
    if group_count(op, side) == Some(is_range.len()) && (range_count > 1 || segments.is_some()) {
        return group(op, side, index);
    }
    let range_at = is_range.iter().position(|&is_range| is_range).filter(|_| range_count == 1)?;
    let all = values(op, side);
    let length = all.len().checked_sub(is_range.len() - 1)?;
    let start = if index > range_at { index + length - 1 } else { index };
    Some(all.slice(start..start + if index == range_at { length } else { 1 }))
}

fn taken(values: Values<'_>, take: Take) -> Option<Item> {
    match (take, values.len()) {
        (Take::Many, _) => Some(Item::of_values(values)),
        (Take::Optional, 0) => Some(Item::Null),
        (_, 1) => Some(Item::Value(values.first()?.id())),
        _ => None,
    }
}

fn attribute(op: Op<'_>, name: Name) -> Option<Attribute> {
    match op.name().property_slot(name) {
        Some(slot) => op.properties()[slot].or_else(|| op.name().property_defaults(op.context())[slot]),
        None => op.attribute(name.as_str()),
    }
}

fn type_of(module: &Module, item: &Item) -> Option<Item> {
    Some(match item {
        Item::Value(value) => Item::Type(module.get_value(*value)?.ty()),
        Item::Attribute(attribute) => Item::Type(attribute.ty()?),
        Item::Op(op) => Item::List(module.get_op(*op)?.results().types().map(Item::Type).collect()),
        Item::List(items) => Item::List(items.iter().map(|item| type_of(module, item)).collect::<Option<_>>()?),
        Item::Type(_) | Item::Null => item.clone(),
        _ => return None,
    })
}

fn location_of(module: &Module, item: &Item) -> Option<Location> {
    match *item {
        Item::Op(op) => Some(module.get_op(op)?.location()),
        Item::Value(value) => Some(module.get_value(value)?.location()),
        Item::Location(location) => Some(location),
        Item::Attribute(attribute) => attribute.try_into().ok(),
        _ => None,
    }
}

fn fuse(locations: &[Location], name: Option<&str>) -> Location {
    let parts = |location: &Location| match location.kind() {
        LocationKind::Fused { locations, .. } => locations.len(),
        _ => 1,
    };
    match (locations, name) {
        ([], Some(name)) => Location::new(LocationKind::Name { name: Name::new(name), child: Location::UNKNOWN }),
        ([only], None) => *only,
        ([first, ..], None) if locations.iter().map(parts).sum::<usize>() > MAX_FUSED_LOCATIONS => *first,
        _ => Location::fused(locations, name.map(Attribute::string)),
    }
}
