//! Locations.

use mlirs_ir::{Child, Location, LocationKind};
use smallvec::SmallVec;

use crate::Printer;

/// What is still to be written, last first. Chains of call sites can be too long for the stack.
type Steps = SmallVec<[Step; 8]>;

enum Step {
    Text(&'static str),
    Location(Location),
}

impl Printer<'_> {
    /// Writes ` loc(…)` if the options ask for locations. An op's may be an alias that is defined after the module;
    /// a block argument's is never itself an alias.
    #[inline]
    pub(crate) fn trailing_location(&mut self, location: Location, allows_alias: bool) {
        if !self.options.has_locations {
            return;
        }
        if self.state.is_collecting() {
            return self.collect_trailing_location(location, allows_alias);
        }
        self.text(" ");
        if allows_alias && !self.options.has_pretty_locations {
            self.text("loc(");
            if !self.stands_in_for(Child::Location(location), true) {
                self.location_steps(Steps::from_iter([Step::Location(location)]));
            }
            self.text(")");
        } else {
            self.location_in_full(location);
        }
    }

    /// Writes `loc(…)`, with aliases only for the parts.
    pub(super) fn location_in_full(&mut self, location: Location) {
        let (open, close) = if self.options.has_pretty_locations { ("", "") } else { ("loc(", ")") };
        self.text(open);
        let mut steps = Steps::new();
        self.start_location(location, &mut steps);
        self.location_steps(steps);
        self.text(close);
    }

    fn location_steps(&mut self, mut steps: Steps) {
        while let Some(step) = steps.pop() {
            match step {
                Step::Text(text) => self.text(text),
                Step::Location(location) if self.stands_in_for(Child::Location(location), true) => {}
                Step::Location(location) => self.start_location(location, &mut steps),
            }
        }
    }

    /// Writes a location up to the first one inside it, and leaves the rest in `steps`.
    fn start_location(&mut self, location: Location, steps: &mut Steps) {
        let is_pretty = self.options.has_pretty_locations;
        match location.kind() {
            LocationKind::Unknown => self.text(if is_pretty { "[unknown]" } else { "unknown" }),
            LocationKind::File { file, line, column, end_line, end_column } => {
                if is_pretty {
                    self.out.extend_from_slice(file.as_bytes());
                } else {
                    self.string(file.as_bytes());
                }
                for number in [line, column] {
                    self.text(":");
                    self.integer(number.into());
                }
                if end_line != line {
                    write!(self, " to {end_line}:{end_column}");
                } else if end_column != column {
                    write!(self, " to :{end_column}");
                }
            }
            LocationKind::Name { name, child } => {
                self.string(name.as_bytes());
                if child != Location::UNKNOWN {
                    self.text("(");
                    steps.extend([Step::Text(")"), Step::Location(child)]);
                }
            }
            LocationKind::CallSite { callee, caller } if is_pretty => {
                let is_short = matches!(callee.kind(), LocationKind::Name { .. })
                    && matches!(caller.kind(), LocationKind::File { .. });
                let separator = if is_short { " at " } else { "\n at " };
                steps.extend([Step::Location(caller), Step::Text(separator), Step::Location(callee)]);
            }
            LocationKind::CallSite { callee, caller } => {
                self.text("callsite(");
                steps.extend([Step::Text(")"), Step::Location(caller), Step::Text(" at "), Step::Location(callee)]);
            }
            LocationKind::Fused { locations, metadata } => {
                self.text(if is_pretty { "" } else { "fused" });
                if let Some(metadata) = metadata {
                    self.container("<", |p| p.attribute(metadata));
                }
                self.text("[");
                steps.push(Step::Text("]"));
                steps.extend(locations.iter().rev().flat_map(|&part| [Step::Text(", "), Step::Location(part)]).skip(1));
            }
            other => unreachable!("{other:?} has no syntax"),
        }
    }
}
