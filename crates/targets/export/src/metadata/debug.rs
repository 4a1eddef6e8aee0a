//! Debug info nodes, from a table of their fields.

use mlirs_dialects_llvm::llvm::dwarf;
use mlirs_ir::{Attribute, Param};

use super::{Metadata, references};
use crate::Outcome;
use crate::record::Record;
use crate::text::{NodeId, Quoted, comma, joined, put, when};

/// A node's name in LLVM, and its fields. A field is `key`, or `key=parameter` if MLIR names it otherwise. One that
/// ends in `!` is written even if it is zero or absent, because LLVM needs it or has another default.
fn shape(mnemonic: &str) -> Option<(&'static str, &'static str)> {
    Some(match mnemonic {
        "di_file" => ("DIFile", "filename=name! directory!"),
        "di_basic_type" => ("DIBasicType", "tag! name size=sizeInBits encoding"),
        "di_derived_type" => (
            "DIDerivedType",
            "tag! name baseType! size=sizeInBits align=alignInBits offset=offsetInBits dwarfAddressSpace extraData",
        ),
        "di_composite_type" => (
            "DICompositeType",
            "tag! name scope file line baseType size=sizeInBits align=alignInBits flags elements dataLocation \
             associated allocated rank",
        ),
        "di_string_type" => (
            "DIStringType",
            "tag! name stringLength stringLengthExpression=stringLengthExp stringLocationExpression=stringLocationExp \
             size=sizeInBits align=alignInBits encoding",
        ),
        "di_subroutine_type" => ("DISubroutineType", "cc=callingConvention types!"),
        "di_subrange" => ("DISubrange", "count lowerBound upperBound stride"),
        "di_generic_subrange" => ("DIGenericSubrange", "count lowerBound upperBound stride"),
        "di_compile_unit" => (
            "DICompileUnit",
            "language=sourceLanguage! file! producer isOptimized! splitDebugFilename emissionKind! nameTableKind",
        ),
        "di_module" => ("DIModule", "scope! name! configMacros includePath apinotes file line isDecl"),
        "di_namespace" => ("DINamespace", "name scope! exportSymbols"),
        "di_common_block" => ("DICommonBlock", "scope! declaration=decl name file line"),
        "di_subprogram" => (
            "DISubprogram",
            "name linkageName scope file line type scopeLine spFlags=subprogramFlags! unit=compileUnit retainedNodes \
             annotations",
        ),
        "di_lexical_block" => ("DILexicalBlock", "scope! file line column"),
        "di_lexical_block_file" => ("DILexicalBlockFile", "scope! file discriminator!"),
        "di_local_variable" => ("DILocalVariable", "name arg scope! file line type flags align=alignInBits"),
        "di_global_variable" => (
            "DIGlobalVariable",
            "name linkageName scope file line type isLocal=isLocalToUnit! isDefinition=isDefined! align=alignInBits",
        ),
        "di_global_variable_expression" => ("DIGlobalVariableExpression", "var! expr!"),
        "di_label" => ("DILabel", "scope! name! file! line!"),
        "di_imported_entity" => ("DIImportedEntity", "tag! name scope! entity file line elements"),
        _ => return None,
    })
}

fn is_distinct(record: Record) -> bool {
    const DEFINITION: i64 = 1 << 3;
    match record.mnemonic() {
        "di_compile_unit" | "di_lexical_block" | "di_lexical_block_file" | "di_global_variable" => true,
        "di_subprogram" => record.number("subprogramFlags") & DEFINITION != 0,
        "di_composite_type" => matches!(
            dwarf::TAGS.name(record.number("tag") as u32),
            Some("DW_TAG_class_type" | "DW_TAG_enumeration_type" | "DW_TAG_structure_type" | "DW_TAG_union_type")
        ),
        _ => false,
    }
}

/// Writes an expression, or the empty one. LLVM allows one fragment, so a fragment of a fragment becomes one.
pub(crate) fn write_expression(out: &mut Vec<u8>, expression: Option<Attribute>) {
    const FRAGMENT: u32 = 0x1000;
    let mut steps: Vec<(u32, Vec<i64>)> = Vec::new();
    for step in
        expression.map_or(Vec::new(), |expression| Record(expression).items("operations")).into_iter().map(Record)
    {
        let (opcode, arguments) = (step.number("opcode") as u32, step.param("arguments").as_ints());
        match (steps.last_mut(), opcode, arguments) {
            (Some((FRAGMENT, inner)), FRAGMENT, &[offset, _]) if !inner.is_empty() => {
                inner[0] = inner[0].wrapping_add(offset)
            }
            _ => steps.push((opcode, arguments.to_vec())),
        }
    }
    put!(*out, "!DIExpression(");
    for (index, (opcode, arguments)) in steps.into_iter().enumerate() {
        put!(*out, comma(index), &constant(&dwarf::OPERATIONS, opcode.into()));
        arguments.into_iter().for_each(|argument| put!(*out, ", ", argument as u64));
    }
    put!(*out, ")");
}

fn constant(names: &dwarf::Constants, value: i64) -> Vec<u8> {
    names.name(value as u32).map_or_else(|| joined!(value), Vec::from)
}

fn number_field(key: &str, value: i64) -> Vec<u8> {
    let word = |words: [&str; 4]| words[value as usize & 3].into();
    match key {
        "tag" => constant(&dwarf::TAGS, value),
        "encoding" => constant(&dwarf::ENCODINGS, value),
        "language" => constant(&dwarf::LANGUAGES, value),
        "cc" => constant(&dwarf::CONVENTIONS, value),
        "emissionKind" => word(["NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"]),
        "nameTableKind" => word(["Default", "GNU", "None", "Apple"]),
        "isOptimized" | "isDecl" | "isLocal" | "isDefinition" | "exportSymbols" => {
            if value != 0 { "true" } else { "false" }.into()
        }
        _ => joined!(value as u64),
    }
}

impl Metadata {
    pub(super) fn debug_node(&mut self, record: Record) -> Outcome<NodeId> {
        let (name, fields) = shape(record.mnemonic()).ok_or_else(|| format!("{} is not metadata", record.0))?;
        // A recursive node refers to itself through a stand-in that has the same `recId`.
        let keys = [record.attribute("id"), record.attribute("recId")];
        let known = keys.iter().flatten().find_map(|key| self.by_attribute.get(key).copied());
        let id = known.unwrap_or_else(|| self.reserve());
        self.by_attribute.extend(keys.into_iter().flatten().map(|key| (key, id)));
        if record.number("isRecSelf") != 0 || !self.defined.insert(id) {
            return Ok(id);
        }
        self.by_attribute.insert(record.0, id);
        let mut written = Vec::new();
        for field in fields.split(' ') {
            let (is_required, field) = (field.ends_with('!'), field.trim_end_matches('!'));
            let (key, parameter) = field.split_once('=').unwrap_or((field, field));
            if let Some(value) = self.field(record, key, parameter, is_required)? {
                written.push(joined!(key, ": ", &value));
            }
        }
        self.nodes[id.0] =
            joined!(when(is_distinct(record), "distinct "), "!", name, "(", &written.join(b", ".as_slice()), ")");
        if name == "DICompileUnit" {
            self.units.push(id);
        }
        Ok(id)
    }

    fn field(&mut self, record: Record, key: &str, parameter: &str, is_required: bool) -> Outcome<Option<Vec<u8>>> {
        if let Param::Int(value) = record.param(parameter) {
            return Ok((value != 0 || is_required || key == "dwarfAddressSpace").then(|| number_field(key, value)));
        }
        let items = record.items(parameter);
        if !items.is_empty() || key == "types" {
            return Ok(Some(joined!(self.list(&items)?)));
        }
        let value = record.attribute(parameter);
        if key == "expr" || value.is_some_and(|value| Record(value).mnemonic() == "di_expression") {
            let mut text = Vec::new();
            write_expression(&mut text, value);
            return Ok(Some(text));
        }
        let Some(value) = value else {
            return Ok(is_required.then(|| match key {
                "name" => "\"\"".into(),
                "scope" | "file" | "baseType" => "null".into(),
                _ => number_field(key, 0),
            }));
        };
        Ok(match (value.as_bytes(), value.as_i64()) {
            (Some(text), _) => (is_required || !text.is_empty()).then(|| joined!(Quoted(text))),
            (_, Some(bound)) => Some(joined!(bound)),
            _ => Some(self.operand(Some(value))?),
        })
    }

    pub(super) fn global_variable(&mut self, expression: Attribute) -> Outcome<NodeId> {
        let id = self.node(expression)?;
        let outer =
            |&inner: &Attribute| ["var", "compileUnit", "scope"].iter().find_map(|name| Record(inner).attribute(name));
        let mut scopes = std::iter::successors(Some(expression), outer);
        if let Some(unit) = scopes.find(|&scope| Record(scope).mnemonic() == "di_compile_unit") {
            let unit = self.node(unit)?;
            self.unit_globals.entry(unit).or_default().push(id);
        }
        Ok(id)
    }

    /// Lists the compile units, and the globals of each.
    pub(super) fn close_units(&mut self) {
        let units = std::mem::take(&mut self.units);
        for unit in &units {
            if let Some(globals) = self.unit_globals.remove(unit) {
                let list = self.unique(references(&globals));
                self.nodes[unit.0].pop();
                put!(self.nodes[unit.0], ", globals: ", list, ")");
            }
        }
        self.named.insert(0, ("llvm.dbg.cu", units));
    }
}
