//! What the C++ names that the records declare stand for.

use hashbrown::HashMap;
use mlirs_spec::{BuiltinClass, Class, EnumSpec, is_getter_of};

/// The classes and enums of every record that was read, whichever dialect it belongs to.
#[derive(Default)]
pub(crate) struct Names {
    classes: Table<Declared>,
    enums: Table<Vec<(String, u64)>>,
    members: HashMap<Class, String>,
}

struct Declared {
    class: Class,
    parameters: Vec<String>,
}

impl Names {
    /// Declares a type or attribute. `class` is a [`Class::Type`] or a [`Class::Attribute`], and `parameters` are the
    /// names of its parameters. Those of the builtin dialect are known already, and are ignored.
    pub(crate) fn add_def(&mut self, cpp_namespace: &str, class_name: &str, class: Class, parameters: Vec<String>) {
        if !matches!(&class, Class::Type(name) | Class::Attribute(name) if name.starts_with("builtin.")) {
            self.classes.insert(cpp_namespace, class_name, Declared { class, parameters });
        }
    }

    /// Declares any other class: [`Class::Op`] for an op, [`Class::Implements`] for an interface or a native trait of
    /// types or attributes, [`Class::EnumInteger`] for the class that an `IntEnumAttr` generates.
    pub(crate) fn add_class(&mut self, cpp_namespace: &str, class_name: &str, class: Class) {
        self.classes.insert(cpp_namespace, class_name, Declared { class, parameters: Vec::new() });
    }

    /// Gives the `extraClassDeclaration` of an op, type or attribute, whose simple functions predicates may call.
    pub(crate) fn add_members(&mut self, class: Class, declarations: &str) {
        if declarations.contains("return") {
            self.members.insert(class, declarations.to_owned());
        }
    }

    pub(super) fn members(&self, class: &Class) -> Option<&str> {
        self.members.get(class).map(String::as_str)
    }

    /// Declares an enum and its cases.
    pub(crate) fn add_enum(&mut self, spec: &EnumSpec) {
        let cases = spec.cases.iter().map(|case| (case.symbol.clone(), case.value)).collect();
        self.enums.insert(&spec.cpp_namespace, &spec.name, cases);
    }

    /// What the class name `cpp` means in code within `namespace`.
    pub(crate) fn class(&self, cpp: &str, namespace: &str) -> Class {
        let name = plain(cpp);
        // Only a class of the namespace itself hides one of `mlir`'s.
        let may_hide = !cpp.contains("::") && !plain(namespace).is_empty();
        let declared_class = |declared: &Declared| declared.class.clone();
        may_hide
            .then(|| self.classes.declared_in(name, namespace).map(declared_class))
            .flatten()
            .or_else(|| core_class(name))
            .or_else(|| self.classes.find(name, namespace).map(declared_class))
            .unwrap_or_else(|| Class::Foreign(name.to_owned()))
    }

    /// The names of the parameters of a dialect's type or attribute.
    pub(super) fn parameters(&self, class: &Class) -> &[String] {
        if !matches!(class, Class::Type(_) | Class::Attribute(_)) {
            return &[];
        }
        self.classes.values().find(|declared| declared.class == *class).map_or(&[], |declared| &declared.parameters)
    }

    /// Whether any type or attribute has a parameter that `getter` returns.
    pub(super) fn has_getter(&self, getter: &str) -> bool {
        self.classes.values().flat_map(|declared| &declared.parameters).any(|name| is_getter_of(getter, name))
    }

    /// The value of `Enum::case`.
    pub(super) fn enum_case(&self, cpp: &str, namespace: &str) -> Option<u64> {
        let (enumeration, case) = plain(cpp).rsplit_once("::")?;
        let cases = self.enums.find(enumeration, namespace)?;
        cases.iter().find(|(symbol, _)| symbol == case).map(|&(_, value)| value)
    }

    pub(super) fn is_enum(&self, cpp: &str, namespace: &str) -> bool {
        self.enums.find(plain(cpp), namespace).is_some()
    }
}

/// Declarations by unqualified name, each with its namespace.
struct Table<T>(HashMap<String, Vec<(String, T)>>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T> Table<T> {
    fn insert(&mut self, namespace: &str, name: &str, value: T) {
        let qualified = format!("{}::{}", namespace.trim_end_matches("::"), name.trim_start_matches("::"));
        let (namespace, name) = split(plain(&qualified));
        let entries = self.0.entry(name.to_owned()).or_default();
        if !entries.iter().any(|(known, _)| known == namespace) {
            entries.push((namespace.to_owned(), value));
        }
    }

    fn values(&self) -> impl Iterator<Item = &T> {
        self.0.values().flatten().map(|(_, value)| value)
    }

    fn declared_in(&self, name: &str, namespace: &str) -> Option<&T> {
        self.0.get(name)?.iter().find(|(home, _)| home == plain(namespace)).map(|(_, value)| value)
    }

    /// Looks outwards from `namespace` as C++ does; failing that, takes the only match, as after `using namespace`.
    fn find(&self, path: &str, namespace: &str) -> Option<&T> {
        let (qualifier, name) = split(path);
        let entries = self.0.get(name)?;
        let mut scope = plain(namespace);
        loop {
            let separator = if scope.is_empty() || qualifier.is_empty() { "" } else { "::" };
            let wanted = format!("{scope}{separator}{qualifier}");
            if let Some((_, value)) = entries.iter().find(|(home, _)| *home == wanted) {
                return Some(value);
            }
            if scope.is_empty() {
                break;
            }
            scope = split(scope).0;
        }
        let suffix = format!("::{qualifier}");
        let mut matches = entries.iter().filter(|(home, _)| qualifier.is_empty() || home.ends_with(&suffix));
        matches.next().filter(|_| matches.next().is_none()).map(|(_, value)| value)
    }
}

/// A name without leading `::` or `mlir::`.
pub(super) fn plain(cpp: &str) -> &str {
    let name = cpp.trim().trim_start_matches("::");
    if name == "mlir" { "" } else { name.strip_prefix("mlir::").unwrap_or(name) }
}

/// A path's qualifier and its last name.
pub(super) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once("::").unwrap_or(("", path))
}

fn core_class(name: &str) -> Option<Class> {
    match name {
        "Type" => Some(Class::AnyType),
        "Attribute" => Some(Class::AnyAttribute),
        _ => BuiltinClass::named(name).map(Class::Builtin),
    }
}
