//! Bounds on types with a mutable part once they are written out.
//!
//! Such a type can be mentioned by name alone, before or after it gets its content, yet every mention prints that
//! content. So a short, flat text can stand for one that is exponentially long or very deep, and no check at the time
//! of its definition would see that.

use hashbrown::HashMap;

use crate::{Child, Context, Diagnostic, Extent, Instance, Name, Param, Result, Type};

const SMALL: u32 = 32;

/// The depth and the number of parts of a type's text.
#[derive(Clone, Copy)]
struct Unfolded {
    depth: u32,
    parts: u32,
}

struct Unfolding<'a> {
    limits: Unfolded,
    /// A type that is taken to have this content.
    proposed: Option<(Type, &'a [Param<'a>])>,
    /// The types being written, each with its depth. Inside itself, one is only a name.
    open: HashMap<Type, u32>,
    /// The types that are on no cycle, and so are written the same everywhere.
    settled: HashMap<Type, Unfolded>,
    parts: u32,
}

impl<'a> Unfolding<'a> {
    fn new(depth: u32, parts: u32, proposed: Option<(Type, &'a [Param<'a>])>) -> Self {
        Self { limits: Unfolded { depth, parts }, proposed, open: HashMap::new(), settled: HashMap::new(), parts: 0 }
    }

    fn check(&mut self, ty: Type) -> Result<(), (Option<Name>, Diagnostic)> {
        let Some(instance) = ty.instance() else { return Ok(()) };
        self.parts = 0;
        self.visit(ty, 0).map(drop).map_err(|problem| {
            let name = instance.parameters().iter().find_map(|param| param.as_string());
            let (kind, shown) = (instance.definition(), name.map_or("", Name::as_str));
            (name, Diagnostic::error(format!("written out, the '!{kind}' type '{shown}' {problem}")))
        })
    }

    /// Counts the parts of `ty`. Gives the greatest depth inside it, and the least of an open type that it mentions.
    fn visit(&mut self, ty: Type, depth: u32) -> Result<(u32, u32), String> {
        // A small type with no mutable part is at most as deep as it is large.
        let size = Some(ty.extent()).filter(|it| !it.is_mutable() && it.size() < SMALL).map(Extent::size);
        let small =
            size.map(|size| Unfolded { depth: size, parts: size }).filter(|_| depth + SMALL < self.limits.depth / 2);
        let (known, before) = (small.or_else(|| self.settled.get(&ty).copied()), self.parts);
        let own = known.unwrap_or(Unfolded { depth: 1, parts: 1 });
        self.parts = before.saturating_add(own.parts);
        let (mut deepest, mut outermost) = (depth + own.depth, u32::MAX);
        if deepest > self.limits.depth {
            return Err(format!("is nested deeper than the limit of {} levels", self.limits.depth));
        }
        if self.parts > self.limits.parts {
            return Err(format!("has more than the limit of {} parts", self.limits.parts));
        }
        if known.is_some() {
            return Ok((deepest, outermost));
        }
        let content = match self.proposed {
            Some((proposed, content)) if proposed == ty => Some(content),
            _ => ty.instance().and_then(Instance::mutable_part).and_then(|part| part.get()),
        };
        if content.is_some()
            && let Err(open) = self.open.try_insert(ty, depth)
        {
            return Ok((deepest, *open.entry.get()));
        }
        let mut outcome = Ok(());
        let mut visit = |child| {
            if let (Child::Type(child), Ok(())) = (child, &outcome) {
                outcome = self.visit(child, depth + 1).map(|inner| {
                    (deepest, outermost) = (deepest.max(inner.0), outermost.min(inner.1));
                });
            }
        };
        ty.kind().for_each_child(&mut visit);
        content.unwrap_or_default().iter().for_each(|param| param.for_each_child(&mut visit));
        outcome?;
        self.open.remove(&ty);
        if outermost == u32::MAX || (content.is_some() && outermost > depth) {
            self.settled.insert(ty, Unfolded { depth: deepest - depth, parts: self.parts - before });
        }
        Ok((deepest, outermost))
    }
}

/// Whether it holds no other mutable part, and so little that it cannot be too deep.
fn is_surely_within(instance: Instance<'_>, limits: Unfolded) -> bool {
    let (content, mut extent) = (instance.mutable_part().and_then(|part| part.get()), Extent::LEAF);
    for param in instance.parameters().iter().chain(content.unwrap_or_default()) {
        param.for_each_child(&mut extent.encloser());
    }
    !extent.is_mutable() && extent.size() <= limits.depth.min(limits.parts)
}

impl Context {
    /// Checks the types with a mutable part that were made since the last call. An error comes with the type's name.
    #[doc(hidden)]
    pub fn check_unfolded_types(&self, max_depth: u32, max_parts: u32) -> Result<(), (Option<Name>, Diagnostic)> {
        let mut unfolding = Unfolding::new(max_depth, max_parts, None);
        let limits = unfolding.limits;
        let is_small = |ty: &Type| ty.instance().is_none_or(|instance| is_surely_within(instance, limits));
        self.take_new_mutable_types().into_iter().filter(|ty| !is_small(ty)).try_for_each(|ty| unfolding.check(ty))
    }

    /// Checks `holders`, which have mutable parts, as they would be if `ty` had `content`.
    #[doc(hidden)]
    pub fn check_proposed_content(&self, ty: Type, content: &[Param<'_>], holders: &[Type], max_parts: u32) -> Result {
        let mut unfolding = Unfolding::new(self.nesting_limit(), max_parts, Some((ty, content)));
        holders.iter().try_for_each(|&holder| unfolding.check(holder)).map_err(|(_, error)| error)
    }
}
