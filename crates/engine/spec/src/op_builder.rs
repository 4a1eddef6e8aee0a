//! The `OpBuilder`s of a `.td`, compiled. Only generated code runs them, so only code generation asks for them.

use crate::{EnumId, Expr, spec_data};

spec_data! {
    /// In its expressions, the parameters are the first [locals](Expr::Local).
    pub struct BuilderSpec {
        /// The parameters as the `.td` has them, for documentation.
        pub signature: String,
        pub parameters: Vec<BuilderParameter>,
        /// `None` if the body is in a C++ file, or it or a parameter is not understood.
        pub steps: Option<Vec<BuilderStep>>,
    }

    pub struct BuilderParameter {
        pub name: String,
        pub kind: ArgumentKind,
        pub default: Option<Expr>,
    }

    /// What a builder's argument holds.
    #[derive(Copy, Eq)]
    pub enum ArgumentKind {
        Value,
        Values,
        Type,
        Types,
        Attribute,
        Attributes,
        NamedAttributes,
        Block,
        Blocks,
        Bool,
        Int,
        Ints,
        Enum(EnumId),
        Float,
        String,
        /// A C++ type with no meaning here.
        Foreign,
    }

    /// One change to the op that is being described. Where a step takes a list, it takes one item or null too.
    pub enum BuilderStep {
        /// Gives the next local its value, until the end of the enclosing list of steps.
        Bind(Expr),
        /// Gives a local another value.
        Assign { local: u16, value: Expr },
        If { condition: Expr, then: Vec<BuilderStep>, otherwise: Vec<BuilderStep> },
        Operands(Expr),
        /// Every group of operands, with their sizes.
        OperandGroups(Vec<Expr>),
        Results(Expr),
        /// Every group of results, with their sizes.
        ResultGroups(Vec<Expr>),
        InferResults,
        /// Gives each result the type of the first operand.
        ResultsLikeOperand,
        Successors(Expr),
        /// Sets a property or a discardable attribute, unless the value is null.
        Attribute { name: String, value: Expr },
        /// Sets all that the parameter at this position holds.
        NamedAttributes(u16),
    }
}
