//! The `transform` dialect: schedules, which say how to rewrite other IR, and their interpreter.
//!
//! An op of any dialect becomes a step of a schedule through [`AttachTransform`].

mod failure;
mod handles;
mod interface;
mod interpreter;
mod passes;
mod state;
mod steps;
mod syntax;
mod verify;

pub use failure::{Failure, Outcome};
pub use handles::Payload;
pub use interface::{Access, AttachTransform};
use mlirs::dialects::{bufferization, func, linalg, scf, ub, vector};
use mlirs::{Dialect, Extension, Type};
pub use state::State;

include!(concat!(env!("OUT_DIR"), "/transform.rs"));

/// On a symbol table: it may hold named sequences.
const WITH_NAMED_SEQUENCE: &str = "transform.with_named_sequence";
/// On a payload op: a name by which the interpreter can take it as the root.
const TARGET_TAG: &str = "transform.target_tag";
/// On an argument of a named sequence: the caller's handle is used up.
const CONSUMED: &str = "transform.consumed";
/// On an argument of a named sequence: the caller's handle stays valid.
const READ_ONLY: &str = "transform.readonly";
/// On a step: a handle may lose an op that the step replaces with one of another kind.
const SILENCE_TRACKING: &str = "transform.silence_tracking_failures";

fn extension() -> Extension {
    let extension = Extension::of(&DIALECT)
        .brings(&bufferization::DIALECT)
        .brings(&func::DIALECT)
        .brings(&linalg::DIALECT)
        .brings(&ub::DIALECT)
        .brings(&vector::DIALECT)
        .hooks(attach)
        .deferred();
    passes::add_to(extension)
}

fn attach(dialect: Dialect) {
    dialect.attach_discardable_verifier(verify::verify_attribute);
    scf::define_device_mapping_predicates(dialect);
    steps::attach();
}

/// What the values of a type of a schedule stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Ops,
    Values,
    Params,
}

impl Kind {
    fn of(ty: Type) -> Option<Self> {
        let definition = ty.instance()?.definition();
        let interfaces = [
            ("TransformHandleTypeInterface", Self::Ops),
            ("TransformValueHandleTypeInterface", Self::Values),
            ("TransformParamTypeInterface", Self::Params),
        ];
        interfaces.into_iter().find(|(name, _)| definition.implements(name)).map(|(_, kind)| kind)
    }
}
