//! A rewrite pattern as a list of steps. DRR, PDLL and PDL all compile to it.

use crate::codec::Codec;
use crate::{Expr, spec_data};

/// The position of a step in its pattern, which names what that step gives.
pub type Slot = u32;

spec_data! {
    #[derive(Default)]
    pub struct PatternSpec {
        pub name: String,
        pub file: String,
        pub line: u32,
        pub column: u32,
        /// The op that it starts from; `None` for any.
        pub root: Option<String>,
        pub benefit: u16,
        /// The first is [`Step::Root`].
        pub steps: Vec<Step>,
        /// How many of the steps match. If one of those fails the pattern does not apply; any later failure is an error.
        pub match_count: u32,
    }

    #[derive(Copy, Eq)]
    pub enum Side {
        Operands,
        Results,
    }

    /// How many values a group must have. `Many` gives a list, and an `Optional` that is absent gives null.
    #[derive(Copy, Eq)]
    pub enum Take {
        One,
        Optional,
        Many,
    }

    /// Each step gives one item, or fails. A test gives null.
    pub enum Step {
        Root,
        /// Of a value, or of the first in a list.
        DefiningOp(Slot),
        /// Each user of a value, or of the first in a list, until the later steps match.
        User(Slot),
        /// The first item, and then the second if the later steps do not match.
        Either(Slot, Slot),
        /// The item that this [`Either`](Self::Either) has not taken.
        Other(Slot),
        IsOp(Slot, String),
        Same(Slot, Slot),
        /// Fails on null.
        Present(Slot),
        Count { op: Slot, side: Side, count: u32 },
        Length(Slot, u32),
        Holds(Snippet),
        /// As `Holds`, for each element of a subject that is a list or optional.
        HoldsForEach(Snippet),
        All(Slot, Side),
        At { op: Slot, side: Side, index: u32 },
        /// A group that the op's `.td` declares. In an op without one, the values from `index` on.
        Group { op: Slot, side: Side, index: u32, take: Take },
        /// One entry of a list of values and ranges that together cover a side.
        Split { op: Slot, side: Side, index: u32, is_range: Vec<bool> },
        Element(Slot, u32),
        /// The attribute, its default, or null.
        Attribute(Slot, String),
        /// Of a value, an attribute, or each in a list. A type is its own.
        TypeOf(Slot),
        /// The attribute of a constant op.
        ConstantValue(Slot),
        ParseType(String),
        ParseAttribute(String),
        /// The items in one list, with lists opened, ops as their results, and nulls left out.
        List(Vec<Slot>),
        Evaluate(Snippet),
        /// The locations of ops or values, fused. A name alone is a name location; with others, it is their metadata.
        Location { of: Vec<Slot>, name: Option<String> },
        Build(BuildSpec),
        /// Replaces an op by a value or a list. This and `Erase` take effect after all other steps.
        Replace(Slot, Slot),
        Erase(Slot),
    }

    /// C++, or a call of a native function.
    pub struct Snippet {
        /// What reports call it. A native function of this name takes the place of `expr`.
        pub name: String,
        /// Its locals are the arguments, then `$_builder` and `$_loc`.
        pub expr: Expr,
        pub subject: Option<Slot>,
        pub arguments: Vec<Slot>,
    }

    pub struct BuildSpec {
        pub op: String,
        /// Values, lists or nulls. An op with segment sizes needs one for each group.
        pub operands: Vec<Slot>,
        /// One that is null is left out.
        pub attributes: Vec<(String, Slot)>,
        /// Types, or lists of them. `None` infers them.
        pub types: Option<Vec<Slot>>,
        /// The types to use if the op infers none.
        pub fallback_types: Option<Slot>,
        pub location: Slot,
    }
}

impl PatternSpec {
    /// Appends a step.
    pub fn push(&mut self, step: Step) -> Slot {
        self.steps.push(step);
        self.steps.len() as Slot - 1
    }

    /// The compact form that generated code embeds.
    pub fn encode_all(patterns: Vec<Self>) -> Vec<u8> {
        let mut bytes = Vec::new();
        patterns.write(&mut bytes);
        bytes
    }

    pub fn decode_all(mut bytes: &[u8]) -> Option<Vec<Self>> {
        Vec::read(&mut bytes)
    }
}
