//! The limits that keep time, memory and stack in proportion to the input. A refusal names its limit.

use crate::error::Error;

/// A named bound.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    name: &'static str,
    what: &'static str,
    pub max: usize,
}

impl Limit {
    pub fn check(&self, amount: usize) -> Result<(), Error> {
        if amount <= self.max { Ok(()) } else { Err(self.exceeded()) }
    }

    #[cold]
    pub fn exceeded(&self) -> Error {
        Error::new(format!("{} exceeds the limit of {} ({})", self.what, self.max, self.name))
    }
}

macro_rules! limits {
    ($($name:ident = $max:expr, $what:literal;)*) => {
        $(pub(crate) const $name: Limit = Limit { name: stringify!($name), what: $what, max: $max };)*
    };
}

limits! {
    MAX_INCLUDE_DEPTH = 200, "the nesting of includes";
    MAX_INCLUDES = 100_000, "the number of includes";
    MAX_SOURCE_BYTES = u32::MAX as usize, "the size of all files read";
    MAX_NESTING = 2_000, "the nesting of values and statements";
    MAX_RECURSION = 2_000, "the recursion of class instantiations";
    MAX_EVALUATION_DEPTH = 20_000, "the depth of evaluation";
    MAX_STEPS = 1 << 27, "the number of evaluation steps";
    MAX_BITS = 1 << 16, "the number of bits";
    MAX_LIST_LENGTH = 1 << 20, "the length of a list";
    MAX_STRING_BYTES = 1 << 26, "the length of a string";
    MAX_VALUE_SIZE = 1 << 26, "the size of a value when written out";
    MAX_SUPERCLASSES = 1 << 13, "the number of superclasses";
    MAX_MEMORY_BYTES = 1 << 29, "the memory for records and values";
}

/// The stack of the evaluating thread. It holds `MAX_EVALUATION_DEPTH` unoptimised frames, and is only reserved.
pub(crate) const STACK_BYTES: usize = 256 << 20;
