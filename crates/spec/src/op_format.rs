//! An op's `assemblyFormat`, parsed and checked.

use crate::{Part, TypeRule, spec_data};

spec_data! {
    pub struct OpFormat {
        pub elements: Vec<OpElement>,
        /// How to find the types that the format does not spell, ordered so that each source is known by its turn.
        pub type_rules: Vec<TypeRule>,
        /// Whether result types are left to `InferTypeOpInterface`: the op's `result_rules`, or else its hook.
        pub infers_results: bool,
    }

    /// ` `` `, `` ` ` `` and `` `\n` ``.
    #[derive(Copy, Eq)]
    pub enum Whitespace {
        Nothing,
        Space,
        Newline,
    }

    pub enum OpElement {
        /// A keyword or punctuation.
        Literal(String),
        Whitespace(Whitespace),
        AttrDict { with_keyword: bool },
        PropDict,
        /// An operand, property, region or successor. Only a property can be qualified.
        Variable { part: Part, qualified: bool },
        /// `operands`, `regions` and `successors`.
        AllOperands,
        AllRegions,
        AllSuccessors,
        Types { of: Values, qualified: bool },
        FunctionalType { inputs: Values, results: Values },
        Optional(OptionalGroup<OpElement>),
        OiList(Vec<Clause>),
        Custom(CustomDirective<OpElement>),
    }

    /// The argument of `type(…)`.
    #[derive(Copy, Eq)]
    pub enum Values {
        Group(Part),
        AllOperands,
        AllResults,
    }

    /// `( then )?` or `( then ) : ( otherwise )?`.
    pub struct OptionalGroup<E> {
        pub then: Vec<E>,
        pub otherwise: Vec<E>,
        /// The index of the element marked `^`: in `otherwise` if `is_inverted`, else in `then`.
        pub anchor: usize,
        pub is_inverted: bool,
    }

    /// One alternative of an `oilist`.
    pub struct Clause {
        pub keyword: String,
        pub elements: Vec<OpElement>,
    }

    /// `custom<Name>(…)`.
    pub struct CustomDirective<E> {
        pub name: String,
        pub arguments: Vec<CustomArgument<E>>,
    }

    pub enum CustomArgument<E> {
        /// The directive parses and prints this.
        Bound(E),
        /// `ref(…)`: the directive only reads this.
        Ref(E),
        /// A string of C++.
        Code(String),
    }
}
