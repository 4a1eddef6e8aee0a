//! The C++ expressions of ODS, compiled: predicates, type builders, transformers and default values.

use crate::{Class, Part, spec_data};

spec_data! {
    /// An expression over types, attributes and ops. Its value may be unknown.
    pub enum Expr {
        Bool(bool),
        /// An integer, or an enum's case.
        Int(i64),
        Float(f64),
        Str(String),
        /// `nullptr`, `std::nullopt`, or a null handle such as `Type()`.
        Null,
        List(Vec<Expr>),
        /// `$_self`.
        Subject,
        /// `$_op`.
        Op,
        /// `$name` in a constraint on an op.
        Part(Part),
        /// A value that an enclosing [`Let`](Self::Let) or [`Each`](Self::Each) binds; the outermost is 0.
        Local(u16),
        /// Binds the first expression's value as the next local, within the second.
        Let(Box<[Expr; 2]>),
        /// Binds each element of the first expression as the next local, within the second.
        Each(Reduction, Box<[Expr; 2]>),
        Not(Box<Expr>),
        And(Vec<Expr>),
        Or(Vec<Expr>),
        /// A condition, then the values if it is true and if it is false.
        If(Box<[Expr; 3]>),
        Binary(Operator, Box<[Expr; 2]>),
        Isa(Class, Box<Expr>),
        /// The value, unless it is known not to be of the class; then it is unknown.
        Cast(Class, Box<Expr>),
        /// The value if it is of the class; else null.
        DynCast(Class, Box<Expr>),
        /// Makes a type or attribute, from the arguments of `T::get` without the context.
        Get(Class, Vec<Expr>),
        /// The parameter of a dialect's type or attribute that the getter with this name returns.
        Parameter(String, Box<Expr>),
        /// A method takes its receiver as the first argument.
        Call(Function, Vec<Expr>),
        /// A function that only C++ defines, by its name without leading `::` or `mlir::`. A dialect's hooks may
        /// define it; if none does, its value is unknown. A method takes its receiver as the first argument.
        Foreign(String, Vec<Expr>),
        /// C++ that is not understood, kept for reports.
        Unknown(String),
    }

    /// What [`Expr::Each`] makes of the values that it finds.
    #[derive(Copy, Eq)]
    pub enum Reduction {
        All,
        Any,
        Count,
        Collect,
    }

    #[derive(Copy, Eq)]
    pub enum Operator {
        Equal,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
        BitAnd,
        BitOr,
        BitXor,
        ShiftLeft,
        ShiftRight,
        Min,
        Max,
    }
}

macro_rules! functions {
    (methods { $($method:ident = $name:literal $(| $alias:literal)*,)* } others { $($(#[$doc:meta])* $other:ident,)* }) => {
        spec_data! {
            /// The functions and methods that are understood. Methods mean what they do in C++.
            #[derive(Copy, Eq)]
            pub enum Function {
                $($method,)*
                $($(#[$doc])* $other,)*
            }
        }

        impl Function {
            /// The method that C++ calls `name`.
            pub fn method(name: &str) -> Option<Self> {
                match name {
                    $($name $(| $alias)* => Some(Self::$method),)*
                    _ => None,
                }
            }

            /// Its name in C++, if it is a method.
            pub fn method_name(self) -> Option<&'static str> {
                match self {
                    $(Self::$method => Some($name),)*
                    _ => None,
                }
            }
        }
    };
}

functions! {
    methods {
        Type = "getType",
        Types = "getTypes",
        TypeId = "getTypeID",
        IsInteger = "isInteger",
        IsSignlessInteger = "isSignlessInteger",
        IsSignedInteger = "isSignedInteger",
        IsUnsignedInteger = "isUnsignedInteger",
        Width = "getWidth" | "getIntOrFloatBitWidth",
        ElementType = "getElementType",
        Shape = "getShape",
        HasRank = "hasRank",
        NumElements = "getNumElements",
        HasStaticShape = "hasStaticShape",
        ScalableDims = "getScalableDims",
        AllDimsScalable = "allDimsScalable",
        Encoding = "getEncoding",
        Layout = "getLayout",
        MemorySpace = "getMemorySpace",
        MemorySpaceAsInt = "getMemorySpaceAsInt",
        IsIdentity = "isIdentity",
        IsStrided = "isStrided",
        CloneWith = "cloneWith",
        SetDim = "setDim",
        DropDim = "dropDim",
        ScaleElementBitwidth = "scaleElementBitwidth",
        Inputs = "getInputs",
        Results = "getResults",
        Value = "getValue",
        Int = "getInt",
        SignExtended = "getSExtValue" | "getSInt",
        ZeroExtended = "getZExtValue" | "getUInt",
        IsSplat = "isSplat",
        RootReference = "getRootReference",
        LeafReference = "getLeafReference",
        NestedReferences = "getNestedReferences",
        ValueOr = "value_or",
        Size = "size",
        Contains = "contains",
        DropFront = "drop_front",
        DropBack = "drop_back",
        TakeFront = "take_front",
        TakeBack = "take_back",
        StartsWith = "starts_with" | "startswith",
        EndsWith = "ends_with" | "endswith",
        Operands = "getOperands",
        Regions = "getRegions",
        Arguments = "getArguments",
        Attribute = "getAttr" | "get",
        ParentOp = "getParentOp",
        DefiningOp = "getDefiningOp",
    }
    others {
        ElementTypeOrSelf,
        /// A tuple's types, with nested tuples opened.
        FlattenedTypes,
        /// Whether a type is the opaque type of a dialect and a text.
        IsOpaqueType,
        /// What an op's getter makes of an attribute: its number, text, type, elements or enum case.
        Unwrap,
        /// An integer, cut to a number of bits that are signed or not.
        Wrap,
        IsPowerOfTwo,
        CeilLog2,
        /// A list's element at a position.
        Index,
        Last,
        /// A list of a length and of one value.
        Repeat,
        IsSorted,
        HasEqualNeighbours,
        AllEqual,
    }
}

impl Expr {
    /// The expressions directly within this one.
    pub fn children(&self) -> &[Expr] {
        match self {
            Self::List(items)
            | Self::And(items)
            | Self::Or(items)
            | Self::Get(_, items)
            | Self::Call(_, items)
            | Self::Foreign(_, items) => items,
            Self::Let(pair) | Self::Each(_, pair) | Self::Binary(_, pair) => &**pair,
            Self::If(parts) => &**parts,
            Self::Not(inner)
            | Self::Isa(_, inner)
            | Self::Cast(_, inner)
            | Self::DynCast(_, inner)
            | Self::Parameter(_, inner) => std::slice::from_ref(inner),
            Self::Bool(_)
            | Self::Int(_)
            | Self::Float(_)
            | Self::Str(_)
            | Self::Null
            | Self::Subject
            | Self::Op
            | Self::Part(_)
            | Self::Local(_)
            | Self::Unknown(_) => &[],
        }
    }

    /// Whether `test` holds for this expression or for one within it.
    pub fn any(&self, test: &mut impl FnMut(&Expr) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// Whether its value depends on an op, and not on `$_self` alone.
    pub fn reads_op(&self) -> bool {
        self.any(&mut |expr| matches!(expr, Self::Op | Self::Part(_)))
    }
}

/// Whether ODS names the getter of the part or parameter `name` so: `getElementType` for `element_type`.
pub fn is_getter_of(getter: &str, name: &str) -> bool {
    let Some(getter) = getter.strip_prefix("get") else { return false };
    let mut starts_word = true;
    let camel_case = name.bytes().filter_map(|byte| {
        let is_first = std::mem::replace(&mut starts_word, byte == b'_');
        (byte != b'_').then(|| if is_first { byte.to_ascii_uppercase() } else { byte })
    });
    camel_case.eq(getter.bytes().filter(|&byte| byte != b'_'))
}
