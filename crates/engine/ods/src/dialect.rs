//! Builds one dialect's spec, with the tables that its definitions share.

use hashbrown::{HashMap, HashSet};
use mlirs_source::Diagnostic;
use mlirs_spec::{DialectSpec, EnumId, OpSpec};
use mlirs_tablegen::Record;

use crate::catalog::{Catalog, DialectRecords, is_within, op_name};
use crate::constraint::Constraints;
use crate::cpp::Scope;
use crate::record::{OdsRecord, Result};
use crate::{enumeration, interface};

pub(crate) struct Builder<'a> {
    pub(crate) catalog: &'a Catalog<'a>,
    records: &'a DialectRecords<'a>,
    pub(crate) namespace: &'a str,
    pub(crate) spec: DialectSpec,
    pub(crate) constraints: Constraints<'a>,
    /// Each with the name of the definition that it is about.
    pub(crate) warnings: Vec<(String, Diagnostic)>,
    pub(crate) reads_op_builders: bool,
    /// By namespace and name, like `interfaces`.
    enums: HashMap<(&'a str, &'a str), EnumId>,
    interfaces: HashSet<(&'a str, &'a str)>,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(catalog: &'a Catalog<'a>, records: &'a DialectRecords<'a>) -> Self {
        let dialect = records.record;
        let namespace = dialect.text("cppNamespace");
        let verifiers = ["hasOperationAttrVerify", "hasRegionArgAttrVerify", "hasRegionResultAttrVerify"];
        // With no mnemonic to dispatch on, ODS generates no parser even if it is asked to.
        let parses_by_hand = |default_parser, defs: &[Record]| {
            !dialect.flag(default_parser) || defs.iter().all(|def| def.stated("mnemonic").is_none())
        };
        let mut files = Vec::new();
        let spec = DialectSpec {
            origin: dialect.origin(&mut files),
            files,
            name: records.name.into(),
            cpp_namespace: namespace.into(),
            docs: dialect.docs(),
            has_constant_materializer: dialect.flag("hasConstantMaterializer"),
            has_attribute_verifier: verifiers.iter().any(|field| dialect.flag(field)),
            // The embedded prelude declares only so much of a dialect as others refer to.
            is_partial: !records.is_in_root()
                && (records.ops.is_empty() || crate::prelude::embedded(dialect.file().name()).is_some()),
            has_foreign_types: records.has_bare_types && parses_by_hand("useDefaultTypePrinterParser", &records.types),
            has_foreign_attributes: records.has_bare_attributes
                && parses_by_hand("useDefaultAttributePrinterParser", &records.attributes),
            ..DialectSpec::default()
        };
        let (constraints, warnings, enums, interfaces) = Default::default();
        Self { catalog, records, namespace, spec, constraints, warnings, reads_op_builders: false, enums, interfaces }
    }

    /// The spec, without the definitions that gave `errors`.
    pub(crate) fn build(
        mut self,
        warnings: &mut Vec<(String, Diagnostic)>,
        errors: &mut Vec<Diagnostic>,
    ) -> DialectSpec {
        let (catalog, records) = (self.catalog, self.records);
        if records.record.string("name").is_none() {
            errors.push(records.record.error("a dialect needs a name").with_help("add: let name = \"...\";"));
            return self.spec;
        }
        self.add_declarations();
        let def_name = |def| catalog.def_name(def).to_owned();
        self.spec.types = self.each(&records.types, errors, def_name, Self::def);
        self.spec.attributes = self.each(&records.attributes, errors, def_name, Self::def);
        self.spec.ops = self.each(&records.ops, errors, op_name, Self::op);
        self.spec.dialect_classes.clone_from(&catalog.dialect_classes);
        warnings.append(&mut self.warnings);
        self.spec
    }

    /// Builds each definition once, though several roots may include it.
    fn each<T>(
        &mut self,
        records: &[Record<'a>],
        errors: &mut Vec<Diagnostic>,
        name_of: impl Fn(Record<'a>) -> String,
        build: impl Fn(&mut Self, Record<'a>) -> Result<T>,
    ) -> Vec<T> {
        let mut seen: HashMap<String, Record> = HashMap::new();
        let mut specs = Vec::new();
        for &record in records {
            let name = name_of(record);
            match seen.get(&name) {
                Some(first) if first.name() == record.name() => {}
                Some(first) => errors.push(
                    record
                        .error(format!("'{name}' is defined twice"))
                        .with_note(first.position(), "first defined here"),
                ),
                None => {
                    seen.insert(name, record);
                    build(self, record).map_or_else(|error| errors.push(error), |spec| specs.push(spec));
                }
            }
        }
        specs
    }

    /// Enums and interfaces name no dialect, so those in its files or its namespace count as its own.
    fn add_declarations(&mut self) {
        let (catalog, records, namespace) = (self.catalog, self.records, self.namespace);
        let files: HashSet<&str> = records.members().chain([records.record]).map(|def| def.file().name()).collect();
        let has_own_namespace = !matches!(namespace.trim_start_matches("::"), "" | "mlir");
        let is_own = |record: &&Record| {
            files.contains(record.file().name())
                || has_own_namespace && is_within(record.text("cppNamespace"), namespace)
        };
        for &record in catalog.enums.iter().filter(is_own) {
            self.enumeration(record);
        }
        for &record in catalog.interfaces.iter().filter(is_own) {
            self.note_interface(record);
        }
        self.spec.interfaces.iter_mut().for_each(|interface| interface.is_own = true);
    }

    pub(crate) fn scope<'s>(&self, op: Option<&'s OpSpec>) -> Scope<'s>
    where
        'a: 's,
    {
        Scope { names: &self.catalog.names, namespace: self.namespace, op }
    }

    pub(crate) fn enumeration(&mut self, record: Record<'a>) -> EnumId {
        *self.enums.entry((record.text("cppNamespace"), record.text("className"))).or_insert_with(|| {
            self.spec.enums.push(enumeration::spec(record, &mut self.spec.files));
            EnumId(self.spec.enums.len() as u32 - 1)
        })
    }

    /// Lists the interface that a trait stands for among the dialect's.
    pub(crate) fn note_interface(&mut self, record: Record<'a>) {
        let (name, namespace) = (interface::name(record), record.text("cppNamespace"));
        if self.interfaces.insert((namespace, name)) {
            let declaration = self.catalog.interface(name, namespace);
            self.spec.interfaces.extend(declaration.map(|record| interface::spec(record, &mut self.spec.files)));
        }
    }
}
