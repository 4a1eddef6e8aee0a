//! A dialect's reference, as Markdown.

use mlirs_spec::{
    ConstraintId, DefSpec, DialectSpec, Docs, EffectSpec, EnumSpec, InterfaceKind, InterfaceSpec, OpSpec, OpSyntax,
    OpTrait, Part,
};

/// The reference of a dialect: its ops, types, attributes, enums and interfaces, each sorted by name.
pub fn markdown(dialect: &DialectSpec) -> String {
    let mut page = Page::default();
    page.block(format!("# The `{}` dialect", dialect.name));
    page.docs(&dialect.docs);
    page.section("Operations", &dialect.ops, |op| &op.name, |page, op| page.op(dialect, op));
    page.section("Types", &dialect.types, |def| &def.name, |page, def| page.def(dialect, def, '!'));
    page.section("Attributes", &dialect.attributes, |def| &def.name, |page, def| page.def(dialect, def, '#'));
    page.section("Enums", &dialect.enums, |enumeration| &enumeration.name, Page::enumeration);
    page.section("Interfaces", dialect.own_interfaces(), |interface| &interface.name, Page::interface);
    page.blocks.join("\n\n") + "\n"
}

/// The reference of interfaces that belong to no dialect.
pub fn interfaces_markdown(interfaces: &[InterfaceSpec]) -> String {
    let mut page = Page::default();
    page.section("Interfaces", interfaces, |interface| &interface.name, Page::interface);
    page.blocks.join("\n\n") + "\n"
}

#[derive(Default)]
struct Page {
    blocks: Vec<String>,
}

impl Page {
    fn block(&mut self, text: impl Into<String>) {
        self.blocks.extend(Some(text.into()).filter(|text| !text.is_empty()));
    }

    fn docs(&mut self, docs: &Docs) {
        if !docs.summary.is_empty() {
            self.block(format!("_{}_", one_line(&docs.summary)));
        }
        self.block(&docs.description);
    }

    fn section<'a, T: 'a>(
        &mut self,
        title: &str,
        items: impl IntoIterator<Item = &'a T>,
        name: impl Fn(&T) -> &String,
        write: impl Fn(&mut Self, &T),
    ) {
        let mut items: Vec<_> = items.into_iter().collect();
        items.sort_by_key(|item| name(item));
        if !items.is_empty() {
            self.block(format!("## {title}"));
        }
        items.into_iter().for_each(|item| write(self, item));
    }

    fn list(&mut self, title: &str, items: impl Iterator<Item = String>) {
        let items: Vec<_> = items.collect();
        if !items.is_empty() {
            self.block(format!("{title}: {}", items.join(", ")));
        }
    }

    fn table<const N: usize>(&mut self, header: [&str; N], rows: impl Iterator<Item = [String; N]>) {
        let row =
            |cells: [String; N]| format!("| {} |", cells.map(|cell| one_line(&cell).replace('|', "\\|")).join(" | "));
        let rows: Vec<_> = rows.map(row).collect();
        if !rows.is_empty() {
            self.block(format!("{}\n|{}\n{}", row(header.map(String::from)), " --- |".repeat(N), rows.join("\n")));
        }
    }

    fn op(&mut self, dialect: &DialectSpec, op: &OpSpec) {
        self.block(format!("### `{}`", op.name));
        self.docs(&op.docs);
        self.block(match op.format_text() {
            Some(format) => format!("```\noperation ::= `{}` {format}\n```", op.name),
            None if op.syntax == OpSyntax::Custom => "Its custom syntax is written by hand.".into(),
            None => "It has only the generic form.".into(),
        });
        let parts = op.operand_parts().chain(op.property_parts()).chain(op.result_parts());
        let parts = parts.chain(op.region_parts()).chain(op.successor_parts());
        self.table(["Name", "Kind", "Constraint"], parts.map(|part| part_row(dialect, op, part)));
        let traits = op.traits.iter().filter_map(|item| match item {
            OpTrait::Native(native) => Some(code(&native.to_string())),
            _ => None,
        });
        self.list("Traits", traits);
        let interfaces = op.traits.iter().filter_map(|item| match item {
            OpTrait::Interface(interface) => Some(code(&interface.name)),
            _ => None,
        });
        self.list("Interfaces", interfaces);
        let predicates = op.traits.iter().filter_map(|item| match item {
            OpTrait::Predicate(id) => Some(*id),
            _ => None,
        });
        self.checks(dialect, predicates);
        match op.effects.as_deref() {
            Some([]) => self.block("Memory effects: none"),
            effects => self.list("Memory effects", effects.into_iter().flatten().map(|effect| effect_text(op, effect))),
        }
    }

    fn checks(&mut self, dialect: &DialectSpec, predicates: impl Iterator<Item = ConstraintId>) {
        let lines: Vec<_> = predicates.map(|id| format!("- {}", one_line(&dialect.constraint(id).summary))).collect();
        if !lines.is_empty() {
            self.block(format!("Checks:\n\n{}", lines.join("\n")));
        }
    }

    fn def(&mut self, dialect: &DialectSpec, def: &DefSpec, sigil: char) {
        self.block(format!("### `{sigil}{}`", def.name));
        self.docs(&def.docs);
        self.block(match def.format_text() {
            Some(format) => format!("```\n{}\n```", format!("`{sigil}{}` {format}", def.name).trim_end()),
            None => "Its syntax is written by hand.".into(),
        });
        let rows = def.parameters.iter().map(|parameter| {
            let optional = if parameter.is_optional { " (optional)" } else { "" };
            [code(&parameter.name) + optional, code(&parameter.cpp_type), parameter.summary.clone()]
        });
        self.table(["Parameter", "C++ type", "Summary"], rows);
        self.list("Implements", def.implements.iter().map(|name| code(name)));
        self.checks(dialect, def.predicates.iter().copied());
    }

    fn enumeration(&mut self, enumeration: &EnumSpec) {
        self.block(format!("### `{}`", enumeration.name));
        self.docs(&Docs { summary: enumeration.summary.clone(), description: String::new() });
        if let Some(flags) = &enumeration.flags {
            self.block(format!("Cases combine with `{}`.", flags.separator.trim()));
        }
        let rows = enumeration.cases.iter().map(|case| [code(&case.text), case.symbol.clone(), case.value.to_string()]);
        self.table(["Written", "Symbol", "Value"], rows);
    }

    fn interface(&mut self, interface: &InterfaceSpec) {
        let subjects = match interface.kind {
            InterfaceKind::Op => "ops",
            InterfaceKind::Type => "types",
            InterfaceKind::Attribute => "attributes",
        };
        self.block(format!("### `{}`", interface.name));
        self.block(format!("_An interface of {subjects}_"));
        self.block(&interface.description);
        self.list("Builds on", interface.bases.iter().map(|name| code(name)));
        let rows = interface.methods.iter().map(|method| {
            let arguments: Vec<_> = method.arguments.iter().map(|(cpp, name)| format!("{cpp} {name}")).collect();
            let signature = format!("{} {}({})", method.cpp_result, method.name, arguments.join(", "));
            [code(&signature), method.description.clone()]
        });
        self.table(["Method", "Description"], rows);
    }
}

fn part_row(dialect: &DialectSpec, op: &OpSpec, part: Part) -> [String; 3] {
    let summary = &dialect.constraint(op.part_constraint(part)).summary;
    [code(op.part_name(part)), op.part_kind(part), summary.trim_start_matches("variadic of ").into()]
}

fn effect_text(op: &OpSpec, effect: &EffectSpec) -> String {
    let verb = format!("{:?}s", effect.kind).to_lowercase();
    match effect.target.map(|part| op.part_name(part)).filter(|name| !name.is_empty()) {
        Some(name) => format!("{verb} `{name}`"),
        None => verb,
    }
}

fn code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`{text}`") }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
