//! An op's parts, traits and hooks.

use crate::{BuilderSpec, Class, ConstraintId, Docs, EnumId, Expr, NativeTrait, OpFormat, Origin, spec_data};

/// The property that holds the length of each operand group, under `AttrSizedOperandSegments`.
pub const OPERAND_SEGMENT_SIZES: &str = "operandSegmentSizes";
/// The property that holds the length of each result group, under `AttrSizedResultSegments`.
pub const RESULT_SEGMENT_SIZES: &str = "resultSegmentSizes";

spec_data! {
    #[derive(Default)]
    pub struct OpSpec {
        /// With its dialect: `arith.addi`.
        pub name: String,
        /// The C++ class, without its namespace: `AddIOp`.
        pub class_name: String,
        pub origin: Origin,
        pub docs: Docs,
        pub operands: Vec<ValueSpec>,
        pub results: Vec<ValueSpec>,
        /// Attributes and native properties in declaration order, then the segment sizes if the op has them.
        pub properties: Vec<PropertySpec>,
        pub regions: Vec<ChildSpec>,
        pub successors: Vec<ChildSpec>,
        /// Operands and properties in the order of `arguments`.
        pub arguments: Vec<Part>,
        /// Every trait, with trait lists, dependent traits and base interfaces flattened, in verification order:
        /// structural traits, then predicates, then the rest. The parts' constraints come before the predicates.
        pub traits: Vec<OpTrait>,
        /// Memory effects that the `.td` states. `None` if it states none, or leaves them to C++; empty for no effect.
        pub effects: Option<Vec<EffectSpec>>,
        /// How to find every result's type from operands and properties; empty if the `.td` cannot tell.
        pub result_rules: Vec<TypeRule>,
        pub syntax: OpSyntax,
        /// The dialect whose prefix ops in this op's regions may drop; empty for none.
        pub default_dialect: String,
        /// Whether a dialect keeps the attributes in the discardable dictionary (`usePropertiesForAttributes = 0`).
        pub prints_properties_as_attributes: bool,
        /// Whether the first value of each named result group prints under that name, as ODS has it for an op with
        /// several groups and no `OpAsmOpInterface`.
        pub names_results: bool,
        /// The string attribute that the first result is named after, under `custom<ImplicitSSAName>`.
        pub result_name: Option<String>,
        /// Whether region number `$_self` is a graph, for an op with `RegionKindInterface`.
        pub is_graph_region: Option<Expr>,
        /// `useCustomPropertiesEncoding`: only C++ can read its properties from bytecode, or write them.
        pub has_cpp_encoding: bool,
        pub has_verifier: bool,
        pub has_region_verifier: bool,
        pub has_folder: bool,
        pub has_canonicalizer: bool,
        /// Empty unless the loader was asked for them.
        pub builders: Vec<BuilderSpec>,
    }

    /// A named part of an op, by its index in the list of its kind.
    #[derive(Copy, Eq, Hash)]
    pub enum Part {
        Operand(u16),
        Result(u16),
        Property(u16),
        Region(u16),
        Successor(u16),
    }

    #[derive(Copy, Eq)]
    pub enum Arity {
        Single,
        Optional,
        Variadic,
        /// Lists of values, whose lengths are in the property with this index.
        VariadicOfVariadic(u16),
    }

    /// A group of operands or of results.
    pub struct ValueSpec {
        pub name: String,
        pub arity: Arity,
        /// Holds for the type of each value.
        pub constraint: ConstraintId,
        /// The constraint's `cppType`. A format prints a dialect's type without its prefix if this names it.
        pub class: Class,
    }

    /// A region or successor; only the last may be variadic.
    pub struct ChildSpec {
        pub name: String,
        pub is_variadic: bool,
        pub constraint: ConstraintId,
    }

    /// An inherent attribute or a native property. Both are stored as attributes.
    pub struct PropertySpec {
        pub name: String,
        pub constraint: ConstraintId,
        /// The `storageType`.
        pub class: Class,
        pub style: PropertyStyle,
        /// ODS's `isOptional`.
        pub is_optional: bool,
        /// Gives the default attribute. It is stored when the op is made, unless `is_optional`.
        pub default: Option<Expr>,
        /// For a native property with no default, the zero that it starts as. Unlike a default, it is printed.
        pub initial: Option<Expr>,
        /// For a native property (`Prop`), its C++ storage type.
        pub native: Option<String>,
        /// For a native property, what it holds.
        pub native_kind: Option<NativeKind>,
        /// Whether the `.td` gives a native property a printer in C++ in place of the usual one.
        pub has_cpp_printer: bool,
        /// The same for its parser.
        pub has_cpp_parser: bool,
        /// For a native property, how bytecode stores it.
        pub encoding: NativeEncoding,
        /// The width and signedness of the C++ integer that its getter returns, perhaps in an `optional`.
        pub getter_integer: Option<(u8, bool)>,
    }

    /// What a native property's `writeToMlirBytecode` and `readFromMlirBytecode` do.
    #[derive(Copy, Eq)]
    pub enum NativeEncoding {
        /// What ODS has for its [`NativeKind`].
        Usual,
        /// The same, but integers are signed varints.
        Signed,
        /// It is stored as its attribute.
        Attribute,
        /// C++ that is not understood.
        Foreign,
    }

    /// What a native property holds, which decides its syntax and the attribute that stands for it.
    pub enum NativeKind {
        /// An attribute of a signless integer type this wide, written without the type.
        Int { bits: u8, is_signed: bool },
        Bool,
        /// A unit attribute or `false`, written `unit` or `unit_absent`. As an anchor it is not written.
        Unit,
        String,
        /// An integer attribute of the enum's width, written as its keyword; as `wrapper<keyword>` if there is one.
        /// The generic form may also give an attribute of the class `attribute_form`.
        Enum { id: EnumId, wrapper: Option<String>, attribute_form: Option<Class> },
        /// `[a, b]`: a dense array if `is_dense`, else an array attribute.
        Array { element: Box<NativeKind>, is_dense: bool },
        /// An array attribute of at most one element, written `none` or `some<a>`; `none` or `a` if `is_bare`.
        Optional { element: Box<NativeKind>, is_bare: bool },
        /// A C++ type with no meaning here.
        Foreign,
    }

    /// How `$property` is written in a format.
    pub enum PropertyStyle {
        /// As any attribute is; without its prefix if the class is a dialect's attribute or a dense array.
        Attribute,
        /// Without its type, which this expression gives: `1` for `1 : i32`.
        WithoutType(Expr),
        /// A string attribute written as `@name`.
        SymbolName,
        /// An integer attribute of the enum's width, written as its keyword.
        Enum(EnumId),
        /// A native property, written as its [`NativeKind`] says.
        Native,
    }

    pub enum OpTrait {
        Native(NativeTrait),
        Interface(InterfaceUse),
        /// A predicate on the whole op: `PredOpTrait`, `AllTypesMatch`, `TypesMatchWith`.
        Predicate(ConstraintId),
    }

    pub struct InterfaceUse {
        /// The C++ class, without its namespace.
        pub name: String,
        /// Whether it came through `DeclareOpInterfaceMethods`, so that C++ implements it.
        pub declares_methods: bool,
        /// The methods with defaults that the op overrides.
        pub overrides: Vec<String>,
    }

    #[derive(Copy, Eq, Hash)]
    pub enum EffectKind {
        Allocate,
        Free,
        Read,
        Write,
    }

    pub struct EffectSpec {
        pub kind: EffectKind,
        /// What it acts on; `None` for memory at large.
        pub target: Option<Part>,
        /// The resource's C++ class, without its namespace: `DefaultResource`.
        pub resource: String,
    }

    /// Gives the type of every value in an operand or result group.
    pub struct TypeRule {
        pub target: Part,
        /// `None` for a buildable type.
        pub source: Option<Part>,
        /// `$_self` is the source's type, the list of its types if it is variadic, or the type of a property's
        /// attribute. `None` takes the source's first type as it is. A list gives one type per value.
        pub transform: Option<Expr>,
    }

    #[derive(Default)]
    pub enum OpSyntax {
        /// Only the generic form exists.
        #[default]
        Generic,
        Format(OpFormat),
        /// `hasCustomAssemblyFormat`.
        Custom,
    }
}

impl OpSpec {
    pub fn native_trait(&self, name: &str) -> Option<&NativeTrait> {
        self.traits.iter().find_map(|item| match item {
            OpTrait::Native(native) if native.name == name => Some(native),
            _ => None,
        })
    }

    pub fn interface(&self, name: &str) -> Option<&InterfaceUse> {
        self.traits.iter().find_map(|item| match item {
            OpTrait::Interface(interface) if interface.name == name => Some(interface),
            _ => None,
        })
    }

    pub fn property_index(&self, name: &str) -> Option<usize> {
        self.properties.iter().position(|property| property.name == name)
    }

    pub fn operand_parts(&self) -> impl Iterator<Item = Part> + use<> {
        (0..self.operands.len() as u16).map(Part::Operand)
    }

    pub fn result_parts(&self) -> impl Iterator<Item = Part> + use<> {
        (0..self.results.len() as u16).map(Part::Result)
    }

    pub fn property_parts(&self) -> impl Iterator<Item = Part> + use<> {
        (0..self.properties.len() as u16).map(Part::Property)
    }

    pub fn region_parts(&self) -> impl Iterator<Item = Part> + use<> {
        (0..self.regions.len() as u16).map(Part::Region)
    }

    pub fn successor_parts(&self) -> impl Iterator<Item = Part> + use<> {
        (0..self.successors.len() as u16).map(Part::Successor)
    }

    pub fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        let values = self.operand_parts().chain(self.result_parts());
        self.property_parts().chain(values).chain(self.region_parts()).chain(self.successor_parts())
    }

    /// Empty if the `.td` gives the part no name.
    pub fn part_name(&self, part: Part) -> &str {
        match part {
            Part::Operand(_) => &self.operands[part.index()].name,
            Part::Result(_) => &self.results[part.index()].name,
            Part::Property(_) => &self.properties[part.index()].name,
            Part::Region(_) => &self.regions[part.index()].name,
            Part::Successor(_) => &self.successors[part.index()].name,
        }
    }

    pub fn part_constraint(&self, part: Part) -> ConstraintId {
        match part {
            Part::Operand(_) => self.operands[part.index()].constraint,
            Part::Result(_) => self.results[part.index()].constraint,
            Part::Property(_) => self.properties[part.index()].constraint,
            Part::Region(_) => self.regions[part.index()].constraint,
            Part::Successor(_) => self.successors[part.index()].constraint,
        }
    }

    /// `operand`, `result`, `attribute`, `property`, `region` or `successor`.
    pub fn part_noun(&self, part: Part) -> &'static str {
        match part {
            Part::Operand(_) => "operand",
            Part::Result(_) => "result",
            Part::Property(_) if self.properties[part.index()].native.is_some() => "property",
            Part::Property(_) => "attribute",
            Part::Region(_) => "region",
            Part::Successor(_) => "successor",
        }
    }

    /// The noun with the arity, for documentation: `optional operand`, `results`.
    pub fn part_kind(&self, part: Part) -> String {
        let noun = self.part_noun(part);
        let property = matches!(part, Part::Property(_)).then(|| &self.properties[part.index()]);
        match self.arity(part) {
            _ if property.is_some_and(|property| property.default.is_some()) => format!("{noun} with a default"),
            _ if property.is_some_and(|property| property.is_optional) => format!("optional {noun}"),
            Arity::Single => noun.into(),
            Arity::Optional => format!("optional {noun}"),
            Arity::Variadic => format!("{noun}s"),
            Arity::VariadicOfVariadic(_) => format!("lists of {noun}s"),
        }
    }

    pub fn part_named(&self, name: &str) -> Option<Part> {
        self.parts().find(|&part| self.part_name(part) == name)
    }

    /// How many values, regions or successors the part stands for. A property is always `Single`.
    pub fn arity(&self, part: Part) -> Arity {
        let of_child = |child: &ChildSpec| if child.is_variadic { Arity::Variadic } else { Arity::Single };
        match part {
            Part::Operand(_) => self.operands[part.index()].arity,
            Part::Result(_) => self.results[part.index()].arity,
            Part::Property(_) => Arity::Single,
            Part::Region(_) => of_child(&self.regions[part.index()]),
            Part::Successor(_) => of_child(&self.successors[part.index()]),
        }
    }
}

impl Part {
    /// The index in the list of its kind.
    pub fn index(self) -> usize {
        let (Self::Operand(index)
        | Self::Result(index)
        | Self::Property(index)
        | Self::Region(index)
        | Self::Successor(index)) = self;
        index.into()
    }
}
