//! Finding the names in a predicate that are likely slips for known ones.

use mlirs_source::nearest_name;
use mlirs_spec::{DialectSpec, OpSpec};

/// A shorter word is near too many names.
const MIN_LENGTH: usize = 4;

/// Each word of `cpp` that is not known but is near a name that is, with that name.
pub fn misspelt(cpp: &str, dialect: &DialectSpec, op: Option<&OpSpec>) -> Vec<[String; 2]> {
    let definitions = || dialect.types.iter().chain(&dialect.attributes);
    let parameters = definitions().flat_map(|definition| &definition.parameters).map(|it| it.name.as_str());
    let parts = op.into_iter().flat_map(|op| op.parts().map(|part| op.part_name(part)));
    let getters: Vec<String> = parameters.chain(parts).map(getter_of).collect();
    let classes = definitions().map(|definition| definition.class_name.as_str());
    let known: Vec<&str> =
        mlirs_ods::KNOWN_NAMES.split_whitespace().chain(getters.iter().map(String::as_str)).chain(classes).collect();
    let words = cpp.split(|letter: char| !letter.is_ascii_alphanumeric() && !matches!(letter, '_' | '$'));
    let unknown = words.filter(|word| word.len() >= MIN_LENGTH && !known.contains(word));
    unknown.filter_map(|word| Some([word.into(), nearest_name(word, known.iter().copied())?.into()])).collect()
}

/// `getElementType` for `element_type`.
fn getter_of(name: &str) -> String {
    let mut getter = String::from("get");
    for word in name.split('_') {
        let mut letters = word.chars();
        getter.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        getter.extend(letters);
    }
    getter
}
