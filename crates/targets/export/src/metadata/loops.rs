//! Loop annotations, from a table of their hints.

use mlirs_ir::Location;

use super::{Metadata, Place, tuple};
use crate::Outcome;
use crate::record::Record;
use crate::text::{NodeId, joined};

/// How a hint's value is written.
#[derive(Clone, Copy)]
enum Form {
    /// The hint is there if the value is true.
    Mark,
    Truth,
    Negated,
    Count,
    /// `.disable` if the value is true, else `.enable`.
    Either,
    Followup,
}
use Form::{Count, Either, Followup, Mark, Negated, Truth};

/// The parameter that holds a group of hints, if any; the hint's parameter; its name after `llvm.`; its form.
const HINTS: &[(&str, &str, &str, Form)] = &[
    ("", "disableNonforced", "loop.disable_nonforced", Mark),
    ("", "mustProgress", "loop.mustprogress", Mark),
    ("", "isVectorized", "loop.isvectorized", Count),
    ("vectorize", "disable", "loop.vectorize.enable", Negated),
    ("vectorize", "predicateEnable", "loop.vectorize.predicate.enable", Truth),
    ("vectorize", "scalableEnable", "loop.vectorize.scalable.enable", Truth),
    ("vectorize", "width", "loop.vectorize.width", Count),
    ("vectorize", "followupVectorized", "loop.vectorize.followup_vectorized", Followup),
    ("vectorize", "followupEpilogue", "loop.vectorize.followup_epilogue", Followup),
    ("vectorize", "followupAll", "loop.vectorize.followup_all", Followup),
    ("interleave", "count", "loop.interleave.count", Count),
    ("unroll", "disable", "loop.unroll", Either),
    ("unroll", "count", "loop.unroll.count", Count),
    ("unroll", "runtimeDisable", "loop.unroll.runtime.disable", Truth),
    ("unroll", "full", "loop.unroll.full", Mark),
    ("unroll", "followupUnrolled", "loop.unroll.followup_unrolled", Followup),
    ("unroll", "followupRemainder", "loop.unroll.followup_remainder", Followup),
    ("unroll", "followupAll", "loop.unroll.followup_all", Followup),
    ("unrollAndJam", "disable", "loop.unroll_and_jam", Either),
    ("unrollAndJam", "count", "loop.unroll_and_jam.count", Count),
    ("unrollAndJam", "followupOuter", "loop.unroll_and_jam.followup_outer", Followup),
    ("unrollAndJam", "followupInner", "loop.unroll_and_jam.followup_inner", Followup),
    ("unrollAndJam", "followupRemainderOuter", "loop.unroll_and_jam.followup_remainder_outer", Followup),
    ("unrollAndJam", "followupRemainderInner", "loop.unroll_and_jam.followup_remainder_inner", Followup),
    ("unrollAndJam", "followupAll", "loop.unroll_and_jam.followup_all", Followup),
    ("licm", "disable", "licm.disable", Mark),
    ("licm", "versioningDisable", "loop.licm_versioning.disable", Mark),
    ("distribute", "disable", "loop.distribute.enable", Negated),
    ("distribute", "followupCoincident", "loop.distribute.followup_coincident", Followup),
    ("distribute", "followupSequential", "loop.distribute.followup_sequential", Followup),
    ("distribute", "followupFallback", "loop.distribute.followup_fallback", Followup),
    ("distribute", "followupAll", "loop.distribute.followup_all", Followup),
    ("pipeline", "disable", "loop.pipeline.disable", Truth),
    ("pipeline", "initiationinterval", "loop.pipeline.initiationinterval", Count),
    ("peeled", "count", "loop.peeled.count", Count),
    ("unswitch", "partialDisable", "loop.unswitch.partial.disable", Mark),
];

impl Metadata {
    pub(super) fn loop_annotation(&mut self, annotation: Record) -> Outcome<NodeId> {
        let mut operands = Vec::new();
        for end in ["startLoc", "endLoc"] {
            let location = annotation.attribute(end).and_then(|location| location.downcast::<Location>());
            if let Some(place) = location.map_or(Ok(None), |location| Place::of(location, None))? {
                operands.push(joined!(self.place(&place)?));
            }
        }
        for &(group, parameter, name, form) in HINTS {
            let group = if group.is_empty() { Some(annotation) } else { annotation.attribute(group).map(Record) };
            let Some((group, value)) = group.and_then(|group| Some((group, group.optional_number(parameter)?))) else {
                continue;
            };
            let truth = |holds: bool| joined!("\", i1 ", if holds { "true" } else { "false" });
            let rest = match form {
                Mark if value == 0 => continue,
                Mark => joined!("\""),
                Truth => truth(value != 0),
                Negated => truth(value == 0),
                Count => joined!("\", i32 ", value as i32),
                Either => joined!(if value != 0 { ".disable\"" } else { ".enable\"" }),
                Followup => joined!("\", ", &self.operand(group.attribute(parameter))?),
            };
            operands.push(joined!(self.unique(joined!("!{!\"llvm.", name, &rest, "}"))));
        }
        let mut parallel = vec![joined!("!\"llvm.loop.parallel_accesses\"")];
        for group in annotation.items("parallelAccesses") {
            parallel.push(self.operand(Some(group))?);
        }
        if parallel.len() > 1 {
            operands.push(joined!(self.unique(tuple(&parallel))));
        }
        Ok(self.cyclic(operands))
    }
}
