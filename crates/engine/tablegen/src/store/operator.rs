//! The operators of the language.

macro_rules! operators {
    ($($variant:ident $name:literal,)*) => {
        /// A bang operator, or an operation that has other syntax.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Operator {
            $($variant,)*
            /// `list[index]`.
            Element,
            /// `list[indices]`.
            Slice,
            /// `first...last` in a slice.
            InclusiveRange,
        }

        impl Operator {
            pub const NAMES: &[&str] = &[$($name),*];

            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// Its name, without the `!`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Element | Self::Slice | Self::InclusiveRange => "slice",
                }
            }
        }
    };
}

operators! {
    Add "add", And "and", Cast "cast", Con "con", Cond "cond", Dag "dag", Div "div", Empty "empty", Eq "eq",
    Exists "exists", Filter "filter", Find "find", Foldl "foldl", Foreach "foreach", Ge "ge", GetDagArg "getdagarg",
    GetDagName "getdagname", GetDagOp "getdagop", GetDagOpName "getdagopname", Gt "gt", Head "head", If "if",
    Initialized "initialized", Instances "instances", Interleave "interleave", IsA "isa", Le "le",
    ListConcat "listconcat", ListFlatten "listflatten", ListRemove "listremove", ListSplat "listsplat",
    LogTwo "logtwo", Lt "lt", Match "match", Mul "mul", Ne "ne", Not "not", Or "or", Range "range", Repr "repr",
    SetDagArg "setdagarg", SetDagName "setdagname", SetDagOp "setdagop", SetDagOpName "setdagopname", Shl "shl",
    Size "size", Sra "sra", Srl "srl", StrConcat "strconcat", Sub "sub", Subst "subst", Substr "substr", Tail "tail",
    ToLower "tolower", ToUpper "toupper", Xor "xor",
}

impl Operator {
    /// Whether its result can depend on which defs exist, so that it is tried again when a def is finished.
    pub fn is_late(self) -> bool {
        matches!(self, Self::Cast | Self::Exists | Self::Instances)
    }

    /// The operands that name variables. These are bound in the last operand.
    pub fn binders(self) -> std::ops::Range<usize> {
        match self {
            Self::Foreach | Self::Filter => 0..1,
            Self::Foldl => 2..4,
            _ => 0..0,
        }
    }
}
