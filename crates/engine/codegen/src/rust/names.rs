//! Rust names for what a `.td` names.

use std::collections::HashSet;

use mlirs_spec::DialectSpec;

use super::{Options, hooks, interface};

const KEYWORDS: &str = "Self _ abstract as async await become box break const continue crate do dyn else enum extern \
                        false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
                        return self static struct super trait true try type typeof unsafe unsized use virtual where \
                        while yield";

/// What generated code, and the code beside it, takes from Rust's prelude.
const PRELUDE: &str = "Box Clone Copy Debug Default Eq Err ExactSizeIterator From Hash Into None Ok Option Ord \
                       PartialEq PartialOrd Result Some String TryFrom Vec DIALECT";

/// A set of names in which no two may be the same.
pub(super) struct Namespace(HashSet<String>);

impl Namespace {
    /// `reserved` is separated by spaces.
    pub fn new(reserved: &str) -> Self {
        Self(reserved.split(' ').map(String::from).collect())
    }

    /// Takes `name`, with as many underscores after it as make it free.
    pub fn claim(&mut self, mut name: String) -> String {
        if name.chars().next().is_none_or(|first| first.is_ascii_digit()) {
            name.insert(0, '_');
        }
        while KEYWORDS.split(' ').any(|keyword| keyword == name) || self.0.contains(&name) {
            name.push('_');
        }
        self.0.insert(name.clone());
        name
    }
}

/// Splits at what is no letter or digit, and where a capital starts a word: `FPToSI` is `FP`, `To`, `SI`.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for run in name.split(|character: char| !character.is_ascii_alphanumeric()).filter(|run| !run.is_empty()) {
        let (bytes, mut start) = (run.as_bytes(), 0);
        for index in 1..bytes.len() {
            let precedes_small = bytes.get(index + 1).is_some_and(u8::is_ascii_lowercase);
            if bytes[index].is_ascii_uppercase() && (bytes[index - 1].is_ascii_lowercase() || precedes_small) {
                words.push(&run[start..index]);
                start = index;
            }
        }
        words.push(&run[start..]);
    }
    words
}

pub(crate) fn snake_case(name: &str) -> String {
    words(name).join("_").to_ascii_lowercase()
}

pub(super) fn upper_camel_case(name: &str) -> String {
    words(name).iter().map(|word| word[..1].to_ascii_uppercase() + &word[1..].to_ascii_lowercase()).collect()
}

/// Drops the dialect's name in capitals from the start of a class, since the module says it: `ABCPairType` in `abc` is
/// `PairType`.
fn without_dialect<'a>(class: &'a str, dialect: &str) -> &'a str {
    let is_name = |rest: &&str| {
        rest.starts_with(|first: char| first.is_ascii_uppercase())
            && ["Op", "Type"].iter().any(|kind| rest.strip_suffix(kind).is_some_and(|stem| !stem.is_empty()))
    };
    class.strip_prefix(&dialect.to_ascii_uppercase()).filter(is_name).unwrap_or(class)
}

/// A C++ class keeps its name if Rust allows that.
fn type_name(class: &str) -> String {
    let is_camel = class.starts_with(|first: char| first.is_ascii_uppercase())
        && class.chars().all(|character| character.is_ascii_alphanumeric());
    if is_camel { class.into() } else { upper_camel_case(class) }
}

/// The name of each generated type and trait, in the order of the spec.
pub(super) struct Items {
    pub ops: Vec<String>,
    pub types: Vec<String>,
    pub attributes: Vec<String>,
    pub enums: Vec<String>,
    /// `None` where no trait is generated.
    pub interfaces: Vec<Option<String>>,
    /// The marker type of each `custom<…>` directive.
    pub directives: Vec<(hooks::Directive, String)>,
}

impl Items {
    pub fn new(spec: &DialectSpec, options: &Options) -> Self {
        let mut namespace = Namespace::new(PRELUDE);
        let mut claim = |class: &str| namespace.claim(type_name(without_dialect(class, &spec.name)));
        let directives = if options.requires_hooks { hooks::directives(spec) } else { Vec::new() };
        let is_generated = |item| interface::is_generated(item, spec, options);
        Self {
            ops: spec.ops.iter().map(|op| claim(&op.class_name)).collect(),
            types: spec.types.iter().map(|def| claim(&def.class_name)).collect(),
            attributes: spec.attributes.iter().map(|def| claim(&def.class_name)).collect(),
            enums: spec.enums.iter().map(|item| claim(&item.name)).collect(),
            interfaces: spec.interfaces.iter().map(|item| is_generated(item).then(|| claim(&item.name))).collect(),
            directives: (directives.into_iter())
                .map(|directive| (claim(&format!("{}Directive", type_name(&directive.name))), directive))
                .map(|(marker, directive)| (directive, marker))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases_follow_word_boundaries() {
        for (name, snake, camel) in [
            ("bodyRegion", "body_region", "BodyRegion"),
            ("CConv", "c_conv", "CConv"),
            ("seq_cst", "seq_cst", "SeqCst"),
            ("OEQ", "oeq", "Oeq"),
            ("isF32", "is_f32", "IsF32"),
            ("i8Value", "i8_value", "I8Value"),
            ("_false", "false", "False"),
        ] {
            assert_eq!((snake_case(name).as_str(), upper_camel_case(name).as_str()), (snake, camel));
        }
    }

    #[test]
    fn keywords_clashes_and_digits_get_underscores() {
        let mut names = Namespace::new("op");
        let claimed = ["in", "op", "x", "x", "2d", ""].map(|name| names.claim(name.into()));
        assert_eq!(claimed, ["in_", "op_", "x", "x_", "_2d", "__"]);
    }
}
