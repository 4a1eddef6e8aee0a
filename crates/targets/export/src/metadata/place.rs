//! From MLIR's locations to LLVM's.

use std::sync::Arc;

use hashbrown::HashSet;
use mlirs_ir::{Attribute, Location, LocationKind};

use super::Metadata;
use crate::Outcome;
use crate::record::Record;
use crate::text::{NodeId, put};

/// Locations share their parts, so a few can stand for a chain of calls of any length.
const MAX_LOCATION_PARTS: u32 = 1 << 14;

/// A `DILocation`.
#[derive(Clone, PartialEq)]
pub(crate) struct Place {
    line: u32,
    column: u32,
    scope: Attribute,
    inlined_at: Option<Arc<Place>>,
}

/// The first subprogram that is the metadata of a fused location within `location`.
pub(crate) fn subprogram_of(location: Location) -> Option<Attribute> {
    location.uniqued_attribute()?;
    let (mut pending, mut seen) = (vec![location], HashSet::new());
    while let Some(location) = pending.pop() {
        match location.kind() {
            _ if !seen.insert(location) => {}
            LocationKind::Fused { metadata: Some(found), .. } if Record(found).mnemonic() == "di_subprogram" => {
                return Some(found);
            }
            LocationKind::Fused { locations, .. } => pending.extend(locations.iter().rev()),
            LocationKind::Name { child, .. } => pending.push(child),
            LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
            _ => {}
        }
    }
    None
}

impl Place {
    /// Where `location` is, if it is in a scope: its own, or else `scope`.
    #[inline]
    pub fn of(location: Location, scope: Option<Attribute>) -> Outcome<Option<Self>> {
        if scope.is_none() && location.uniqued_attribute().is_none() {
            return Ok(None);
        }
        let mut budget = MAX_LOCATION_PARTS;
        let place = Self::find(location, scope, None, &mut budget);
        if budget == 0 { Err(format!("a location may have at most {MAX_LOCATION_PARTS} parts")) } else { Ok(place) }
    }

    fn find(
        location: Location,
        scope: Option<Attribute>,
        inlined_at: Option<&Arc<Self>>,
        budget: &mut u32,
    ) -> Option<Self> {
        *budget = budget.checked_sub(1)?;
        match location.kind() {
            LocationKind::File { line, column, .. } => {
                // LLVM has 16 bits for a column.
                let column = if column > u16::MAX.into() { 0 } else { column };
                Some(Self { line, column, scope: scope?, inlined_at: inlined_at.cloned() })
            }
            LocationKind::Name { child, .. } => Self::find(child, scope, inlined_at, budget),
            LocationKind::CallSite { callee, caller } => {
                let caller =
                    Self::find(caller, scope, inlined_at, budget).map(Arc::new).or_else(|| inlined_at.cloned())?;
                Self::find(callee, None, Some(&caller), budget).or_else(|| Some(Self::clone(&caller)))
            }
            LocationKind::Fused { locations, metadata } => {
                let is_scope = |own: &Attribute| {
                    matches!(Record(*own).mnemonic(), "di_subprogram" | "di_lexical_block" | "di_lexical_block_file")
                };
                let scope = metadata.filter(is_scope).or(scope);
                let mut places = locations.iter().map(|&part| Self::find(part, scope, inlined_at, budget));
                let first = places.next()??;
                places.try_fold(first, |merged, place| Some(merged.merge(&place?)))
            }
            _ => None,
        }
    }

    /// Keeps the line and the column only if both places agree on them.
    fn merge(mut self, other: &Self) -> Self {
        if (self.line, self.scope, &self.inlined_at) != (other.line, other.scope, &other.inlined_at) {
            (self.line, self.column) = (0, 0);
        } else if self.column != other.column {
            self.column = 0;
        }
        self
    }
}

impl Metadata {
    pub(super) fn place(&mut self, place: &Place) -> Outcome<NodeId> {
        let mut text = Vec::with_capacity(64);
        put!(text, "!DILocation(line: ", place.line, ", column: ", place.column, ", scope: ", self.node(place.scope)?);
        if let Some(caller) = &place.inlined_at {
            put!(text, ", inlinedAt: ", self.place(caller)?);
        }
        put!(text, ")");
        Ok(self.unique(text))
    }
}
