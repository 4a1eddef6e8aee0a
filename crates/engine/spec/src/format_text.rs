//! Formats written back as `assemblyFormat` text, for documentation and reports.

use crate::{
    CustomArgument, CustomDirective, DefElement, DefSpec, DefSyntax, OpElement, OpSpec, OpSyntax, OptionalGroup,
    Values, Whitespace,
};

impl OpSpec {
    /// Its `assemblyFormat` on one line, if it has one.
    pub fn format_text(&self) -> Option<String> {
        let OpSyntax::Format(format) = &self.syntax else { return None };
        Some(sequence(self, &format.elements, " "))
    }
}

impl DefSpec {
    /// Its `assemblyFormat` on one line, if it has one. That of a bare mnemonic is empty.
    pub fn format_text(&self) -> Option<String> {
        let DefSyntax::Format(elements) = &self.syntax else { return None };
        Some(sequence(self, elements, " "))
    }
}

/// What has a format made of `E`.
trait Owner<E> {
    fn text(&self, element: &E) -> String;
}

impl Owner<OpElement> for OpSpec {
    fn text(&self, element: &OpElement) -> String {
        let values = |values: &Values| match values {
            Values::Group(part) => format!("${}", self.part_name(*part)),
            Values::AllOperands => "operands".into(),
            Values::AllResults => "results".into(),
        };
        match element {
            OpElement::Literal(text) => format!("`{text}`"),
            OpElement::Whitespace(space) => whitespace(*space).into(),
            OpElement::AttrDict { with_keyword: false } => "attr-dict".into(),
            OpElement::AttrDict { with_keyword: true } => "attr-dict-with-keyword".into(),
            OpElement::PropDict => "prop-dict".into(),
            OpElement::Variable { part, qualified } => qualify(format!("${}", self.part_name(*part)), *qualified),
            OpElement::AllOperands => "operands".into(),
            OpElement::AllRegions => "regions".into(),
            OpElement::AllSuccessors => "successors".into(),
            OpElement::Types { of, qualified } => qualify(format!("type({})", values(of)), *qualified),
            OpElement::FunctionalType { inputs, results } => {
                format!("functional-type({}, {})", values(inputs), values(results))
            }
            OpElement::Optional(optional) => group(self, optional),
            OpElement::OiList(clauses) => {
                let clauses = clauses.iter().map(|clause| {
                    format!("`{}` {}", clause.keyword, sequence(self, &clause.elements, " ")).trim_end().to_owned()
                });
                format!("oilist({})", clauses.collect::<Vec<_>>().join(" | "))
            }
            OpElement::Custom(directive) => custom(self, directive),
        }
    }
}

impl Owner<DefElement> for DefSpec {
    fn text(&self, element: &DefElement) -> String {
        match element {
            DefElement::Literal(text) => format!("`{text}`"),
            DefElement::Whitespace(space) => whitespace(*space).into(),
            DefElement::Parameter { index, qualified } => {
                qualify(format!("${}", self.parameters[usize::from(*index)].name), *qualified)
            }
            DefElement::Params(_) => "params".into(),
            DefElement::Struct(members) => format!("struct({})", sequence(self, members, ", ")),
            DefElement::Optional(optional) => group(self, optional),
            DefElement::Custom(directive) => custom(self, directive),
        }
    }
}

fn sequence<E>(owner: &impl Owner<E>, elements: &[E], separator: &str) -> String {
    elements.iter().map(|element| owner.text(element)).collect::<Vec<_>>().join(separator)
}

fn group<E>(owner: &impl Owner<E>, group: &OptionalGroup<E>) -> String {
    let branch = |elements: &[E], has_anchor: bool| {
        let marked =
            |(index, element)| owner.text(element) + if has_anchor && index == group.anchor { "^" } else { "" };
        format!("({})", elements.iter().enumerate().map(marked).collect::<Vec<_>>().join(" "))
    };
    match &group.otherwise[..] {
        [] => format!("{}?", branch(&group.then, true)),
        otherwise => format!("{} : {}?", branch(&group.then, !group.is_inverted), branch(otherwise, group.is_inverted)),
    }
}

fn custom<E>(owner: &impl Owner<E>, directive: &CustomDirective<E>) -> String {
    let argument = |argument: &CustomArgument<E>| match argument {
        CustomArgument::Bound(element) => owner.text(element),
        CustomArgument::Ref(element) => format!("ref({})", owner.text(element)),
        CustomArgument::Code(code) => format!("{code:?}"),
    };
    format!("custom<{}>({})", directive.name, directive.arguments.iter().map(argument).collect::<Vec<_>>().join(", "))
}

fn qualify(text: String, qualified: bool) -> String {
    if qualified { format!("qualified({text})") } else { text }
}

fn whitespace(space: Whitespace) -> &'static str {
    match space {
        Whitespace::Nothing => "``",
        Whitespace::Space => "` `",
        Whitespace::Newline => "`\\n`",
    }
}
