//! A whole dialect, and the tables that its ops, types and attributes share.

use crate::codec::Codec;
use crate::{DefSpec, Expr, OpSpec, spec_data};

spec_data! {
    #[derive(Default)]
    pub struct DialectSpec {
        pub name: String,
        pub cpp_namespace: String,
        pub origin: Origin,
        /// The `.td` files that an [`Origin`] is in, each named as it was opened or included.
        pub files: Vec<String>,
        pub docs: Docs,
        pub ops: Vec<OpSpec>,
        pub types: Vec<DefSpec>,
        pub attributes: Vec<DefSpec>,
        /// Every enum that the dialect declares or uses.
        pub enums: Vec<EnumSpec>,
        /// Every constraint that the dialect uses, each once.
        pub constraints: Vec<Constraint>,
        /// Every interface that the dialect's files declare or its definitions implement.
        pub interfaces: Vec<InterfaceSpec>,
        /// Classes that only C++ defines, but that the records show to belong to a dialect, so that nothing builtin is
        /// one of them.
        pub dialect_classes: Vec<String>,
        pub has_constant_materializer: bool,
        /// Whether C++ checks the dialect's discardable attributes on any op, argument or result.
        pub has_attribute_verifier: bool,
        /// Whether the files only mention the dialect, and so do not tell all that it holds.
        pub is_partial: bool,
        /// Whether C++ parses types of the dialect that no mnemonic here stands for.
        pub has_foreign_types: bool,
        pub has_foreign_attributes: bool,
    }

    #[derive(Default)]
    pub struct Docs {
        pub summary: String,
        pub description: String,
    }

    /// Where a definition's `def` is written.
    #[derive(Copy, Default, Eq)]
    pub struct Origin {
        /// An index into [`DialectSpec::files`].
        pub file: u32,
        pub line: u32,
        pub column: u32,
    }

    /// An index into [`DialectSpec::constraints`].
    #[derive(Copy, Eq, Hash)]
    pub struct ConstraintId(pub u32);

    /// An index into [`DialectSpec::enums`].
    #[derive(Copy, Eq, Hash)]
    pub struct EnumId(pub u32);

    /// A predicate on a type, attribute, region, successor or op.
    pub struct Constraint {
        /// The `def`'s name; empty for an anonymous constraint.
        pub name: String,
        /// What errors say is wanted, such as `signless integer`.
        pub summary: String,
        pub predicate: Expr,
    }

    pub struct EnumSpec {
        /// The C++ class, without its namespace.
        pub name: String,
        pub cpp_namespace: String,
        pub origin: Origin,
        pub summary: String,
        pub bit_width: u32,
        pub cases: Vec<EnumCase>,
        /// Present for a bit enum.
        pub flags: Option<FlagStyle>,
    }

    pub struct EnumCase {
        pub symbol: String,
        /// How the case is written in IR.
        pub text: String,
        /// For a bit enum this is a mask: zero, one bit, or a group.
        pub value: u64,
    }

    pub struct FlagStyle {
        /// With its spaces, such as `" | "` or `","`.
        pub separator: String,
        /// Whether a group prints in place of its bits.
        pub prefers_groups: bool,
        /// Whether a native property or a parameter with `quotes_enum` puts a value of several bits in quotes.
        pub is_quoted: bool,
    }

    #[derive(Copy, Eq)]
    pub enum InterfaceKind {
        Op,
        Type,
        Attribute,
    }

    pub struct InterfaceSpec {
        /// The C++ class, without its namespace.
        pub name: String,
        pub cpp_namespace: String,
        pub origin: Origin,
        pub kind: InterfaceKind,
        pub description: String,
        /// Whether one of MLIR's own files that the prelude stands in for declares it.
        pub is_standard: bool,
        pub bases: Vec<String>,
        pub methods: Vec<MethodSpec>,
        /// Whether C++ checks whatever implements it.
        pub has_verifier: bool,
        /// Whether the files or the namespace of the dialect that lists it declare it.
        pub is_own: bool,
    }

    pub struct MethodSpec {
        pub name: String,
        pub description: String,
        pub cpp_result: String,
        /// C++ type and name.
        pub arguments: Vec<(String, String)>,
        pub is_static: bool,
        /// Whether C++ gives it a body or a default.
        pub has_default: bool,
    }

    /// A native trait, named as in C++ without `mlir::OpTrait::`: `IsTerminator`, `HasParent`, `tosa::TosaElementwise`.
    pub struct NativeTrait {
        pub name: String,
        /// Template arguments. An op class is given as the op's full name where the records know it.
        pub arguments: Vec<String>,
        /// Whether it is verified before the constraints on the op's parts (`StructuralOpTrait`).
        pub is_structural: bool,
    }
}

impl std::fmt::Display for NativeTrait {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.arguments[..] {
            [] => f.write_str(&self.name),
            arguments => write!(f, "{}<{}>", self.name, arguments.join(", ")),
        }
    }
}

impl DialectSpec {
    /// The compact form that generated code embeds. Only the same release reads it.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        bytes
    }

    /// Reads what [`encode`](Self::encode) wrote.
    pub fn decode(mut bytes: &[u8]) -> Option<Self> {
        Self::read(&mut bytes)
    }

    /// Drops what only documentation and code generation read, so that the rest decodes quickly. Summaries stay.
    pub fn drop_descriptions(&mut self) {
        let of_ops = self.ops.iter_mut().map(|op| &mut op.docs);
        let of_defs = self.types.iter_mut().chain(&mut self.attributes).map(|def| &mut def.docs);
        of_ops.chain(of_defs).chain([&mut self.docs]).for_each(|docs| docs.description.clear());
        for interface in &mut self.interfaces {
            interface.description.clear();
            interface.methods.clear();
        }
    }

    pub fn constraint(&self, id: ConstraintId) -> &Constraint {
        &self.constraints[id.0 as usize]
    }

    /// The file that a definition of this dialect is in.
    pub fn file_of(&self, origin: Origin) -> &str {
        self.files.get(origin.file as usize).map_or("", String::as_str)
    }

    pub fn own_interfaces(&self) -> impl Iterator<Item = &InterfaceSpec> {
        self.interfaces.iter().filter(|interface| interface.is_own)
    }

    pub fn enumeration(&self, id: EnumId) -> &EnumSpec {
        &self.enums[id.0 as usize]
    }
}
