//! Source locations.

use hashbrown::HashSet;

use super::{AttrKind, Attribute, Name};
use crate::uniquer::persist;
use crate::{Child, Diagnostic, Extent, Position};

/// Where an op or a block argument came from.
///
/// Nearly every op has a `file:line:column` of its own, so that kind is held inline and is not uniqued.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file's name if `point` is not zero; else a location attribute that does not fit inline.
    attribute: Attribute,
    point: u32,
}

const COLUMN_BITS: u32 = 9;

/// What a [`Location`] is, for matching.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "fields are named as in MLIR's language reference")]
pub enum LocationKind<'a> {
    /// `unknown`.
    Unknown,
    /// `"file":1:2`, or `"file":1:2 to 3:4`. A point ends where it starts.
    File { file: Name, line: u32, column: u32, end_line: u32, end_column: u32 },
    /// `"name"(child)`.
    Name { name: Name, child: Location },
    /// `callsite(callee at caller)`.
    CallSite { callee: Location, caller: Location },
    /// `fused<metadata>[a, b]`.
    Fused { locations: &'a [Location], metadata: Option<Attribute> },
}

impl Location {
    /// `loc(unknown)`.
    pub const UNKNOWN: Self = Self { attribute: Attribute::UNKNOWN_LOCATION, point: 0 };

    /// A point in a file.
    #[inline]
    pub fn file(file: impl Into<Name>, line: u32, column: u32) -> Self {
        let file = file.into();
        if (1..1 << (32 - COLUMN_BITS)).contains(&line) && column < 1 << COLUMN_BITS {
            return Self { attribute: file.into(), point: line << COLUMN_BITS | column };
        }
        Self::uniqued(LocationKind::File { file, line, column, end_line: line, end_column: column })
    }

    /// A location of exactly this kind.
    pub fn new(kind: LocationKind<'_>) -> Self {
        match kind {
            LocationKind::File { file, line, column, end_line, end_column }
                if (line, column) == (end_line, end_column) =>
            {
                Self::file(file, line, column)
            }
            _ => Self::uniqued(kind),
        }
    }

    fn uniqued(kind: LocationKind<'_>) -> Self {
        Self { attribute: Attribute::intern(AttrKind::Location(kind)), point: 0 }
    }

    /// `callee`, as reached from `caller`.
    pub fn call_site(callee: Location, caller: Location) -> Self {
        Self::uniqued(LocationKind::CallSite { callee, caller })
    }

    /// Several locations as one. Repeats and unknowns are dropped, and those fused with the same metadata are merged.
    pub fn fused(locations: &[Location], metadata: Option<Attribute>) -> Self {
        let (mut seen, mut kept) = (HashSet::new(), Vec::new());
        for location in locations {
            let parts = match location.kind() {
                LocationKind::Fused { locations, metadata: inner } if inner == metadata => locations,
                LocationKind::Unknown => &[],
                _ => std::slice::from_ref(location),
            };
            kept.extend(parts.iter().filter(|&&part| seen.insert(part)));
        }
        match (&kept[..], metadata) {
            ([], None) => Self::UNKNOWN,
            (&[only], None) => only,
            ([], _) => Self::uniqued(LocationKind::Fused { locations: &[Self::UNKNOWN], metadata }),
            (locations, _) => Self::uniqued(LocationKind::Fused { locations, metadata }),
        }
    }

    /// What this location is.
    #[inline]
    pub fn kind(self) -> LocationKind<'static> {
        if self.point != 0 {
            let (line, column) = (self.point >> COLUMN_BITS, self.point & ((1 << COLUMN_BITS) - 1));
            return LocationKind::File { file: Name(self.attribute), line, column, end_line: line, end_column: column };
        }
        match *self.attribute.kind() {
            AttrKind::Location(kind) => kind,
            _ => LocationKind::Unknown,
        }
    }

    /// The attribute behind this location, unless it is held inline.
    #[doc(hidden)]
    #[inline]
    pub fn uniqued_attribute(self) -> Option<Attribute> {
        (self.point == 0).then_some(self.attribute)
    }

    #[doc(hidden)]
    pub fn extent(self) -> Extent {
        self.uniqued_attribute().map_or(Extent::SPECIAL_LEAF, Attribute::extent)
    }

    /// The first place in a file that this location names.
    pub fn position(self) -> Option<Position> {
        let (mut pending, mut seen) = (vec![self], HashSet::new());
        while let Some(location) = pending.pop() {
            match location.kind() {
                _ if !seen.insert(location) => {}
                LocationKind::Unknown => {}
                LocationKind::File { file, line, column, .. } => {
                    return Some(Position::new(file.as_str(), line, column));
                }
                LocationKind::Name { child, .. } => pending.push(child),
                LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocationKind::Fused { locations, .. } => pending.extend(locations.iter().rev()),
            }
        }
        None
    }

    /// An error at this location.
    #[cold]
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.position())
    }
}

impl From<Location> for Attribute {
    fn from(location: Location) -> Self {
        location.uniqued_attribute().unwrap_or_else(|| Attribute::intern(AttrKind::Location(location.kind())))
    }
}

impl TryFrom<Attribute> for Location {
    type Error = Attribute;

    #[inline]
    fn try_from(attribute: Attribute) -> Result<Self, Attribute> {
        match *attribute.kind() {
            AttrKind::Location(kind @ LocationKind::File { .. }) => Ok(Self::new(kind)),
            AttrKind::Location(_) => Ok(Self { attribute, point: 0 }),
            _ => Err(attribute),
        }
    }
}

impl LocationKind<'_> {
    pub(super) fn persist(self) -> LocationKind<'static> {
        use LocationKind as K;
        match self {
            K::Unknown => K::Unknown,
            K::File { file, line, column, end_line, end_column } => {
                K::File { file, line, column, end_line, end_column }
            }
            K::Name { name, child } => K::Name { name, child },
            K::CallSite { callee, caller } => K::CallSite { callee, caller },
            K::Fused { locations, metadata } => K::Fused { locations: persist(locations), metadata },
        }
    }

    #[doc(hidden)]
    pub fn for_each_child(&self, visit: &mut dyn FnMut(Child)) {
        match *self {
            Self::Unknown | Self::File { .. } => {}
            Self::Name { child, .. } => visit(Child::Location(child)),
            Self::CallSite { callee, caller } => {
                [callee, caller].into_iter().for_each(|part| visit(Child::Location(part)))
            }
            Self::Fused { locations, metadata } => {
                metadata.into_iter().for_each(|metadata| visit(Child::Attribute(metadata)));
                locations.iter().for_each(|&part| visit(Child::Location(part)));
            }
        }
    }
}
