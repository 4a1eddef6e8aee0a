//! A dialect's types and attributes, which are described alike.

use crate::{Class, ConstraintId, CustomDirective, Docs, EnumId, Expr, OptionalGroup, Origin, Whitespace, spec_data};

spec_data! {
    pub struct DefSpec {
        /// `dialect.mnemonic`, or `dialect.ClassName` without a mnemonic.
        pub name: String,
        /// The name of the `def`, which parse errors quote.
        pub def_name: String,
        pub mnemonic: Option<String>,
        /// The C++ class, without its namespace: `ValueType`.
        pub class_name: String,
        pub origin: Origin,
        pub docs: Docs,
        pub parameters: Vec<ParamSpec>,
        pub syntax: DefSyntax,
        /// Native traits and interfaces with their bases, by C++ class without its namespace.
        pub implements: Vec<String>,
        /// Predicate traits; `$_self` is the type or attribute.
        pub predicates: Vec<ConstraintId>,
        /// The C++ base class, where it is not the default one.
        pub base_class: Option<String>,
        /// `genVerifyDecl`.
        pub has_verifier: bool,
        /// Whether it has a set-once part outside its key (`IsMutable`).
        pub is_mutable: bool,
        /// Whether it prints through an alias named after its mnemonic (`genMnemonicAlias`).
        pub has_mnemonic_alias: bool,
        /// Whether its text, if that is kept, is kept [`without_spaces`](crate::without_spaces).
        pub ignores_spaces: bool,
    }

    pub struct ParamSpec {
        pub name: String,
        pub summary: String,
        /// As the `.td` spells it; parse errors quote it.
        pub cpp_type: String,
        pub kind: ParamKind,
        /// Whether it may be left out of the syntax; it then takes its default, or is absent.
        pub is_optional: bool,
        pub default: Option<Expr>,
        pub constraint: Option<ConstraintId>,
        /// `AttributeSelfTypeParameter`: written as `: type` after the attribute.
        pub is_self_type: bool,
        /// Whether the `.td` gives it a parser or printer in C++ that is not the usual one for its kind.
        pub has_cpp_syntax: bool,
        /// Whether an enum case that is not a keyword prints in quotes. Otherwise its text prints as it is.
        pub quotes_enum: bool,
    }

    pub enum ParamKind {
        Type(Class),
        Attribute(Class),
        Bool,
        Int { bits: u8, is_signed: bool },
        /// `APInt`, stored as an integer attribute.
        BigInt,
        /// `APFloat`, `float` or `double`, stored as a float attribute.
        Float,
        String,
        Enum(EnumId),
        /// Stored as an affine map attribute, and written without `affine_map<>`.
        AffineMap,
        Array(Box<ParamKind>),
        /// A C++ type with no meaning here.
        Foreign,
    }

    pub enum DefSyntax {
        /// What follows the mnemonic; empty for a bare mnemonic.
        Format(Vec<DefElement>),
        /// `hasCustomAssemblyFormat`, or no mnemonic.
        Custom,
    }

    pub enum DefElement {
        Literal(String),
        Whitespace(Whitespace),
        Parameter { index: u16, qualified: bool },
        /// `params`: these elements, separated by commas.
        Params(Vec<DefElement>),
        /// `struct(…)`: `name = value` pairs in any order. Each element is a parameter, or a directive on one.
        Struct(Vec<DefElement>),
        Optional(OptionalGroup<DefElement>),
        Custom(CustomDirective<DefElement>),
    }
}
