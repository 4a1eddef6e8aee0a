//! One pass over all records: what each dialect holds, and what every C++ name stands for.

use hashbrown::{HashMap, HashSet};
use mlirs_spec::{Class, DialectSpec, Expr};
use mlirs_tablegen::{Record, Records};

use crate::cpp::{Names, Scope};
use crate::enumeration;
use crate::overlay::Overlays;
use crate::record::OdsRecord;

#[derive(Default)]
pub(crate) struct Catalog<'a> {
    pub(crate) names: Names,
    pub(crate) dialects: Vec<DialectRecords<'a>>,
    pub(crate) enums: Vec<Record<'a>>,
    /// The declarations of interfaces, without what `Declare…InterfaceMethods` copies from them.
    pub(crate) interfaces: Vec<Record<'a>>,
    /// What to check in place of a predicate that only names a generated C++ class.
    pub(crate) expansions: HashMap<Record<'a>, Record<'a>>,
    /// The `cppType` of every type constraint, without its namespace.
    pub(crate) type_classes: HashSet<&'a str>,
    /// For [`DialectSpec::dialect_classes`].
    pub(crate) dialect_classes: Vec<String>,
    pub(crate) overlays: Overlays<'a>,
    /// `dialect.mnemonic` or `dialect.ClassName`.
    def_names: HashMap<Record<'a>, String>,
}

/// The records of one dialect, from all roots.
pub(crate) struct DialectRecords<'a> {
    pub(crate) name: &'a str,
    pub(crate) record: Record<'a>,
    pub(crate) ops: Vec<Record<'a>>,
    pub(crate) types: Vec<Record<'a>>,
    pub(crate) attributes: Vec<Record<'a>>,
    /// Whether the records name a type of the dialect without giving it a mnemonic.
    pub(crate) has_bare_types: bool,
    pub(crate) has_bare_attributes: bool,
    is_declared_in_root: bool,
}

impl<'a> DialectRecords<'a> {
    pub(crate) fn members(&self) -> impl Iterator<Item = Record<'a>> {
        self.ops.iter().chain(&self.types).chain(&self.attributes).copied()
    }

    pub(crate) fn is_in_root(&self) -> bool {
        self.is_declared_in_root || self.members().any(Record::is_in_root_file)
    }
}

impl<'a> Catalog<'a> {
    /// A C++ name that `known` dialects define means their definition, whatever the records say.
    pub(crate) fn new(roots: &'a [Records], known: &[&DialectSpec]) -> Self {
        let mut catalog = Self { overlays: Overlays::new(roots), ..Self::default() };
        for dialect in known {
            catalog.add_known(dialect);
        }
        for records in roots {
            catalog.add_dialects(records);
        }
        // These come second so that a type or attribute keeps its class name.
        for records in roots {
            catalog.add_enums(records);
            catalog.add_interfaces(records);
            catalog.add_dialect_classes(records);
            catalog
                .type_classes
                .extend(records.derived_from("TypeConstraint").map(|def| unqualified(def.text("cppType"))));
        }
        catalog
    }

    pub(crate) fn def_name(&self, def: Record<'a>) -> &str {
        &self.def_names[&def]
    }

    pub(crate) fn interface(&self, name: &str, namespace: &str) -> Option<Record<'a>> {
        let is_it = |known: &Record| known.text("cppInterfaceName") == name && known.text("cppNamespace") == namespace;
        self.interfaces.iter().copied().find(is_it)
    }

    /// The enum that a C++ type names, preferring one of `namespace`.
    pub(crate) fn enum_named(&self, cpp: &str, namespace: &str) -> Option<Record<'a>> {
        let (qualifier, name) = cpp.rsplit_once("::").unwrap_or(("", cpp));
        let matches = || {
            self.enums.iter().copied().filter(|record| {
                record.text("className") == name
                    && record.text("cppNamespace").ends_with(qualifier.trim_start_matches("::"))
            })
        };
        matches().find(|record| is_within(record.text("cppNamespace"), namespace)).or_else(|| matches().next())
    }

    /// Notes the base classes of definitions, and each `T` of a `DialectType` or `DialectAttr` that is just `isa<T>`.
    fn add_dialect_classes(&mut self, records: &Records) {
        let mut classes = Vec::new();
        for record in records.derived_from("DialectType").chain(records.derived_from("DialectAttr")) {
            let namespace = record.def("dialect").map_or("", |dialect| dialect.text("cppNamespace"));
            let scope = Scope { names: &self.names, namespace, op: None };
            if let Some(base) = record.stated("cppBaseClassName") {
                classes.push(scope.class(base));
            } else if let Some(cpp) = record.def("predicate").and_then(|predicate| predicate.stated("predExpr"))
                && let Expr::Isa(class, value) = scope.compile(cpp)
                && *value == Expr::Subject
            {
                classes.push(class);
            }
        }
        for class in classes {
            if let Class::Foreign(name) = class
                && !self.dialect_classes.contains(&name)
            {
                self.dialect_classes.push(name);
            }
        }
    }

    fn dialect(&mut self, record: Record<'a>) -> &mut DialectRecords<'a> {
        let name = record.text("name");
        let index = self.dialects.iter().position(|dialect| dialect.name == name).unwrap_or_else(|| {
            let (ops, types, attributes) = Default::default();
            self.dialects.push(DialectRecords {
                name,
                record,
                ops,
                types,
                attributes,
                has_bare_types: false,
                has_bare_attributes: false,
                is_declared_in_root: false,
            });
            self.dialects.len() - 1
        });
        &mut self.dialects[index]
    }

    fn add_known(&mut self, dialect: &DialectSpec) {
        let namespace = &dialect.cpp_namespace;
        for op in &dialect.ops {
            self.names.add_class(namespace, &op.class_name, Class::Op(op.name.clone()));
        }
        let types = dialect.types.iter().map(|def| (def, Class::Type(def.name.clone())));
        for (def, class) in types.chain(dialect.attributes.iter().map(|def| (def, Class::Attribute(def.name.clone()))))
        {
            let parameters = def.parameters.iter().map(|parameter| parameter.name.clone()).collect();
            self.names.add_def(namespace, &def.class_name, class, parameters);
        }
    }

    fn add_dialects(&mut self, records: &'a Records) {
        for record in records.derived_from("Dialect") {
            self.dialect(record).is_declared_in_root |= record.is_in_root_file();
        }
        for op in records.derived_from("Op") {
            let Some(dialect) = op.def("opDialect") else { continue };
            self.names.add_class(op.text("cppNamespace"), op_class_name(op), Class::Op(op_name(op)));
            self.names.add_members(Class::Op(op_name(op)), &members(op));
            self.dialect(dialect).ops.push(op);
        }
        let homes_of_bare = |class| {
            records
                .derived_from(class)
                .filter(|def| def.stated("mnemonic").is_none())
                .filter_map(|def| def.def("dialect"))
        };
        homes_of_bare("DialectType").for_each(|dialect| self.dialect(dialect).has_bare_types = true);
        homes_of_bare("DialectAttr").for_each(|dialect| self.dialect(dialect).has_bare_attributes = true);
        for (kind, is_type) in [("TypeDef", true), ("AttrDef", false)] {
            let mut taken = HashSet::new();
            for def in records.derived_from(kind) {
                let Some(dialect) = def.def("dialect") else { continue };
                let (prefix, class_name) = (dialect.text("name"), def.text("cppClassName"));
                // Of two definitions with one mnemonic, a parser only ever reaches the first.
                let mnemonic = def.stated("mnemonic").filter(|&mnemonic| taken.insert((prefix, mnemonic)));
                let name = format!("{prefix}.{}", mnemonic.unwrap_or(class_name));
                let class = if is_type { Class::Type(name.clone()) } else { Class::Attribute(name.clone()) };
                let parameters = def.dag("parameters").into_iter().flat_map(|dag| dag.args());
                let parameters = parameters.map(|(_, name)| name.unwrap_or_default().to_owned()).collect();
                self.names.add_members(class.clone(), &members(def));
                self.names.add_def(dialect.text("cppNamespace"), class_name, class, parameters);
                self.def_names.insert(def, name);
                let home = self.dialect(dialect);
                if is_type { &mut home.types } else { &mut home.attributes }.push(def);
            }
        }
    }

    fn add_enums(&mut self, records: &'a Records) {
        for record in records.derived_from("EnumInfo") {
            let spec = enumeration::spec(record, &mut Vec::new());
            self.names.add_enum(&spec);
            self.enums.push(record);
            if record.flag("genSpecializedAttr") {
                let class = Class::EnumInteger(spec.bit_width);
                self.names.add_class(&spec.cpp_namespace, record.text("specializedAttrClassName"), class);
                let checked = record.def("baseAttrClass").and_then(|base| base.def("predicate"));
                self.expansions.extend(record.def("predicate").zip(checked));
            }
        }
    }

    fn add_interfaces(&mut self, records: &'a Records) {
        for record in records.derived_from("Interface") {
            let (name, namespace) = (record.text("cppInterfaceName"), record.text("cppNamespace"));
            let is_declaration = !record.is_a("DeclareInterfaceMethods") && !record.is_a("DialectInterface");
            if is_declaration && self.interface(name, namespace).is_none() {
                self.names.add_class(namespace, name, Class::Implements(name.into()));
                self.interfaces.push(record);
            }
        }
        for record in records.derived_from("NativeTypeTrait").chain(records.derived_from("NativeAttrTrait")) {
            let name = record.text("trait");
            self.names.add_class(record.text("cppNamespace"), name, Class::Implements(unqualified(name).into()));
        }
    }
}

/// The C++ that may hold the bodies of a definition's member functions.
fn members(record: Record) -> String {
    format!("{}\n{}", record.text("extraClassDeclaration"), record.text("extraClassDefinition"))
}

pub(crate) fn op_name(op: Record) -> String {
    match op.def("opDialect").and_then(|dialect| dialect.stated("name")) {
        Some(dialect) => format!("{dialect}.{}", op.text("opName")),
        None => op.text("opName").into(),
    }
}

/// The def's name without its prefix: `AddIOp` for `Arith_AddIOp`.
pub(crate) fn op_class_name<'a>(op: Record<'a>) -> &'a str {
    match op.name().split_once('_') {
        Some((prefix, name)) if !prefix.is_empty() && !name.is_empty() => name,
        _ => op.name(),
    }
}

pub(crate) fn unqualified(cpp: &str) -> &str {
    cpp.rsplit("::").next().unwrap_or(cpp)
}

/// Whether a C++ namespace is `outer` or lies inside it.
pub(crate) fn is_within(namespace: &str, outer: &str) -> bool {
    let rest = namespace.trim_start_matches("::").strip_prefix(outer.trim_start_matches("::"));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}
