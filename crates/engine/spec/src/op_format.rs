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

/// A part in an optional group that is not its anchor, and so is written only if the anchor allows.
#[derive(Debug)]
pub struct Rider {
    pub part: Part,
    /// The anchor is present if any of these is.
    pub anchors: Vec<Part>,
    /// Whether the part is in the anchor's branch, rather than in the other.
    pub is_with_anchor: bool,
}

impl OpFormat {
    /// Every `custom<…>`, in groups and clauses too.
    pub fn directives(&self) -> Vec<&CustomDirective<OpElement>> {
        self.elements.iter().flat_map(OpElement::directives).collect()
    }
}

impl OpElement {
    fn directives(&self) -> Vec<&CustomDirective<Self>> {
        match self {
            Self::Custom(custom) => vec![custom],
            _ => self.children().into_iter().flat_map(Self::directives).collect(),
        }
    }

    /// The parts whose values, or whose results' types, the element writes.
    fn written_parts(&self) -> Vec<Part> {
        let result =
            |values: Values| if let Values::Group(part @ Part::Result(_)) = values { Some(part) } else { None };
        match self {
            Self::Variable { part, .. } => vec![*part],
            Self::Types { of, .. } => result(*of).into_iter().collect(),
            Self::FunctionalType { results, .. } => result(*results).into_iter().collect(),
            _ => self.children().into_iter().flat_map(Self::written_parts).collect(),
        }
    }

    fn anchor_parts(&self) -> Vec<Part> {
        match *self {
            Self::Variable { part, .. }
            | Self::Types { of: Values::Group(part), .. }
            | Self::FunctionalType { inputs: Values::Group(part), .. } => vec![part],
            _ => self.children().into_iter().flat_map(Self::anchor_parts).collect(),
        }
    }

    /// What a group, an `oilist` or a directive binds.
    fn children(&self) -> Vec<&Self> {
        match self {
            Self::Optional(group) => group.then.iter().chain(&group.otherwise).collect(),
            Self::OiList(clauses) => clauses.iter().flat_map(|clause| &clause.elements).collect(),
            Self::Custom(custom) => custom.bound().collect(),
            _ => Vec::new(),
        }
    }

    /// The riders of this element if it is an optional group, and of the groups within it.
    pub fn riders(&self) -> Vec<Rider> {
        let mut riders: Vec<Rider> = self.children().into_iter().flat_map(Self::riders).collect();
        if let Self::Optional(group) = self {
            let (own, other) =
                if group.is_inverted { (&group.otherwise, &group.then) } else { (&group.then, &group.otherwise) };
            let anchors = own[group.anchor].anchor_parts();
            for (branch, is_with_anchor) in [(own, true), (other, false)] {
                let parts = branch.iter().flat_map(Self::written_parts).filter(|part| !anchors.contains(part));
                riders.extend(parts.map(|part| Rider { part, anchors: anchors.clone(), is_with_anchor }));
            }
        }
        riders
    }
}

impl<E> CustomDirective<E> {
    /// The arguments that the directive parses and prints.
    pub fn bound(&self) -> impl Iterator<Item = &E> {
        self.arguments
            .iter()
            .filter_map(|argument| if let CustomArgument::Bound(element) = argument { Some(element) } else { None })
    }
}
