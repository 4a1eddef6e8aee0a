//! Ops: their parts, and the order in which the rest of a spec is put together.

use hashbrown::HashSet;
use mlirs_source::Severity;
use mlirs_spec::{
    Arity, ChildSpec, Expr, OPERAND_SEGMENT_SIZES, OpSpec, OpSyntax, Part, RESULT_SEGMENT_SIZES, ValueSpec,
};
use mlirs_tablegen::{Record, Value};

use crate::catalog::{op_class_name, op_name};
use crate::dialect::Builder;
use crate::inference::TypeFacts;
use crate::record::{OdsRecord, Result};
use crate::{format, traits};

const INFER_TYPES: &str = "InferTypeOpInterface";

/// An op whose parts are being read.
struct Draft<'a> {
    record: Record<'a>,
    op: OpSpec,
    facts: TypeFacts,
    decorators: Vec<(Part, Record<'a>)>,
}

impl<'a> Builder<'a> {
    pub(crate) fn op(&mut self, record: Record<'a>) -> Result<OpSpec> {
        let dialect = record.def("opDialect").unwrap_or(record);
        let op = OpSpec {
            name: op_name(record),
            class_name: op_class_name(record).into(),
            origin: record.origin(&mut self.spec.files),
            docs: record.docs(),
            has_cpp_encoding: record.flag("useCustomPropertiesEncoding"),
            default_dialect: default_dialect(record).unwrap_or_default().into(),
            prints_properties_as_attributes: dialect.bit("usePropertiesForAttributes") == Some(false),
            has_verifier: record.flag("hasVerifier"),
            has_region_verifier: record.flag("hasRegionVerifier"),
            has_folder: record.flag("hasFolder"),
            has_canonicalizer: record.flag("hasCanonicalizer") || record.flag("hasCanonicalizeMethod"),
            ..OpSpec::default()
        };
        let mut draft = Draft { record, op, facts: TypeFacts::default(), decorators: Vec::new() };
        self.add_arguments(&mut draft)?;
        self.add_results(&mut draft)?;
        let Draft { mut op, mut facts, decorators, .. } = draft;
        op.regions = self.children(record, "regions", "region", "RegionConstraint")?;
        op.successors = self.children(record, "successors", "successor", "SuccessorConstraint")?;
        check_names(record, &op)?;

        let listed = traits::flatten(record);
        self.add_traits(&mut op, &listed)?;
        if op.interface("CallOpInterface").is_some() && op.interface("CallableOpInterface").is_some() {
            return Err(record.error(format!("'{}' cannot have both CallOpInterface and CallableOpInterface", op.name)));
        }
        if op.native_trait("HasOnlyGraphRegion").is_some() {
            op.is_graph_region = Some(Expr::Bool(true));
        } else if op.interface("RegionKindInterface").is_some() {
            op.is_graph_region = Some(self.scope(Some(&op)).compile("getRegionKind($_self) == RegionKind::Graph"));
        }
        self.add_segment_sizes(record, &mut op)?;
        traits::add_effects(&mut op, &listed, &decorators);
        op.names_results = op.results.len() > 1
            && op.results.iter().any(|result| !result.name.is_empty())
            && op.interface("OpAsmOpInterface").is_none();

        facts.relations = self.relations(&op, &listed);
        facts.declares_inference = op.interface(INFER_TYPES).is_some();
        op.result_rules = facts.result_rules(&op);
        self.add_syntax(record, &mut op, &facts)?;
        if self.reads_op_builders {
            op.builders = self.op_builders(record, &op)?;
        }
        Ok(op)
    }

    fn add_arguments(&mut self, draft: &mut Draft<'a>) -> Result<()> {
        let mut segmented = Vec::new();
        for (index, (value, name)) in draft.record.entries("arguments", "ins")?.into_iter().enumerate() {
            let (constraint, decorators) = unwrap_variable(value);
            let fault = |message: &str| draft.record.error_in("arguments", format!("argument #{index} {message}"));
            let part = match constraint {
                Some(constraint) if constraint.is_a("TypeConstraint") => {
                    let part = Part::Operand(draft.op.operands.len() as u16);
                    segmented.extend(constraint.stated("segmentAttrName").map(|sizes| (part, sizes)));
                    let operand = self.value(constraint, name, part, &mut draft.facts)?;
                    draft.op.operands.push(operand);
                    part
                }
                Some(constraint) if constraint.is_a("DerivedAttr") => {
                    return Err(fault("cannot be a derived attribute"));
                }
                Some(constraint) if constraint.is_a("Attr") || constraint.is_a("Property") => {
                    draft.op.properties.push(match name {
                        "" => return Err(fault("is an attribute or property, which must be named")),
                        _ if constraint.is_a("Attr") => self.attribute(constraint, name)?,
                        _ => self.native_property(constraint, name)?,
                    });
                    Part::Property(draft.op.properties.len() as u16 - 1)
                }
                _ => return Err(fault("must be a type constraint, an attribute or a property")),
            };
            draft.op.arguments.push(part);
            draft.decorators.extend(decorators.into_iter().map(|decorator| (part, decorator)));
        }
        for (part, sizes) in segmented {
            let Some(index) = draft.op.property_index(sizes) else {
                let message =
                    format!("a VariadicOfVariadic keeps its sizes in '{sizes}', which is not an attribute of the op");
                return Err(draft.record.error_in("arguments", message));
            };
            draft.op.operands[part.index()].arity = Arity::VariadicOfVariadic(index as u16);
        }
        Ok(())
    }

    fn add_results(&mut self, draft: &mut Draft<'a>) -> Result<()> {
        for (index, (value, name)) in draft.record.entries("results", "outs")?.into_iter().enumerate() {
            let part = Part::Result(index as u16);
            let (constraint, decorators) = unwrap_variable(value);
            let is_allowed = |record: &Record| record.is_a("TypeConstraint") && !record.is_a("VariadicOfVariadic");
            let Some(constraint) = constraint.filter(is_allowed) else {
                let message = format!("result #{index} must be a type constraint other than VariadicOfVariadic");
                return Err(draft.record.error_in("results", message));
            };
            let result = self.value(constraint, name, part, &mut draft.facts)?;
            draft.op.results.push(result);
            draft.decorators.extend(decorators.into_iter().map(|decorator| (part, decorator)));
        }
        Ok(())
    }

    fn value(&mut self, constraint: Record<'a>, name: &str, part: Part, facts: &mut TypeFacts) -> Result<ValueSpec> {
        let arities = [("Variadic", Arity::Variadic), ("Optional", Arity::Optional)];
        let arity =
            arities.into_iter().find(|(class, _)| constraint.is_a(class)).map_or(Arity::Single, |(_, arity)| arity);
        let element = if arity == Arity::Single { None } else { constraint.def("baseType") };
        if let Some(builder) = element.unwrap_or(constraint).stated("builderCall") {
            facts.builders.insert(part, self.compile(builder));
        }
        let class = self.scope(None).class(constraint.stated("cppType").unwrap_or("::mlir::Type"));
        Ok(ValueSpec { name: name.into(), arity, constraint: self.constraint(constraint)?, class })
    }

    fn children(&mut self, op: Record<'a>, field: &str, noun: &str, class: &str) -> Result<Vec<ChildSpec>> {
        let entries = op.entries(field, noun)?;
        let child = |(index, &(value, name)): (usize, &(Value<'a>, &str))| {
            let Some(record) = value.as_def().filter(|record| record.is_a(class)) else {
                return Err(op.error_in(field, format!("{noun} #{index} must be a {class}")));
            };
            let is_variadic = record.is_a("VariadicRegion") || record.is_a("VariadicSuccessor");
            if is_variadic && index + 1 != entries.len() {
                return Err(op.error_in(field, format!("only the last {noun} can be variadic")));
            }
            Ok(ChildSpec { name: name.into(), is_variadic, constraint: self.constraint(record)? })
        };
        entries.iter().enumerate().map(child).collect()
    }

    fn add_segment_sizes(&mut self, record: Record, op: &mut OpSpec) -> Result<()> {
        let open_groups = |values: &[ValueSpec]| values.iter().filter(|value| value.arity != Arity::Single).count();
        for (kind, property, groups) in [
            ("Operand", OPERAND_SEGMENT_SIZES, open_groups(&op.operands)),
            ("Result", RESULT_SEGMENT_SIZES, open_groups(&op.results)),
        ] {
            let (sized, same) = (format!("AttrSized{kind}Segments"), format!("SameVariadic{kind}Size"));
            match (op.native_trait(&sized).is_some(), op.native_trait(&same).is_some()) {
                (true, true) => return Err(record.error(format!("op cannot have both '{sized}' and '{same}' traits"))),
                (true, false) if op.property_index(property).is_none() => {
                    op.properties.push(self.segment_sizes(property))
                }
                (false, false) if groups > 1 => {
                    let noun = kind.to_lowercase();
                    let message = format!("op has multiple variadic {noun}s but no specification over their sizes");
                    return Err(record.error(message).with_help(format!("add the trait {sized} or {same}")));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_syntax(&mut self, record: Record<'a>, op: &mut OpSpec, facts: &TypeFacts) -> Result<()> {
        let (overlays, dialect) = (&self.catalog.overlays, &self.spec.name);
        let source = overlays.syntax(record, &op.name, dialect).unwrap_or(record);
        let Some(text) = source.string("assemblyFormat") else {
            op.syntax = if record.flag("hasCustomAssemblyFormat") { OpSyntax::Custom } else { OpSyntax::Generic };
            return Ok(());
        };
        // An overlay says all of the syntax, so a property in it has the usual one.
        for property in op.properties.iter_mut().filter(|_| source != record) {
            property.has_cpp_parser = false;
            property.has_cpp_printer = false;
        }
        let (format, warnings) =
            format::op_format(text, &|name, count| overlays.directive(name, count, dialect), op, facts)
                .map_err(|problem| overlays.diagnose(source, record, Severity::Error, problem))?;
        for problem in warnings {
            self.warnings.push((op.name.clone(), overlays.diagnose(source, record, Severity::Warning, problem)));
        }
        op.result_name = format.directives().iter().find_map(|it| it.implicit_name(op)).map(String::from);
        op.syntax = OpSyntax::Format(format);
        Ok(())
    }
}

/// The constraint and the decorators of an `Arg` or `Res`, or else the record itself.
pub(crate) fn unwrap_variable(value: Value) -> (Option<Record>, Vec<Record>) {
    match value.as_def() {
        Some(record) if record.is_a("OpVariable") => (record.def("constraint"), record.defs("decorators").collect()),
        plain => (plain, Vec::new()),
    }
}

fn check_names(record: Record, op: &OpSpec) -> Result<()> {
    let mut seen = HashSet::new();
    match op.parts().map(|part| op.part_name(part)).find(|name| !name.is_empty() && !seen.insert(*name)) {
        Some(name) => Err(record.error(format!("op has two parts with the same name '{name}'"))),
        None => Ok(()),
    }
}

/// What the op's `getDefaultDialect` returns, if the `.td` shows it.
fn default_dialect<'a>(record: Record<'a>) -> Option<&'a str> {
    let returned = |cpp: &'a str| {
        cpp.split("getDefaultDialect").skip(1).find_map(|rest| {
            let body = rest.trim_start().strip_prefix("()")?.trim_start().strip_prefix('{')?;
            let value = body.split_once("return")?.1.split_once(';')?.0.trim();
            value.strip_prefix('"')?.strip_suffix('"')
        })
    };
    record
        .stated("defaultDialect")
        .or_else(|| returned(record.text("extraClassDeclaration")))
        .or_else(|| returned(record.text("extraClassDefinition")))
}
