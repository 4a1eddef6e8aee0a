//! What the fuzzer does with an input. A target may refuse anything, but panics if mlirs breaks a promise.

mod editing;
mod ir;
mod patterns;
mod seeds;
mod td;

pub use seeds::seeds;

/// Takes any bytes, and tells whether they were accepted.
pub type Target = fn(&[u8]) -> bool;

/// Every target, by name.
pub const TARGETS: [(&str, Target); 12] = [
    ("text", ir::text),
    ("bytecode", ir::bytecode),
    ("recovery", editing::recovery),
    ("fmt", editing::fmt),
    ("passes", ir::passes),
    ("tensors", ir::tensors),
    ("artifact", ir::bytecode),
    ("pdll", patterns::pdll),
    ("drr", patterns::drr),
    ("tablegen", td::tablegen),
    ("format", td::format),
    ("cpp", td::cpp),
];

/// The stack that the deepest input needs.
pub const STACK_BYTES: usize = 256 << 20;
