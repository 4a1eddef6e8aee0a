//! Types and attributes.

use mlirs_source::{Diagnostic, Severity};
use mlirs_spec::{Class, DefSpec, DefSyntax, Expr, InterfaceKind, ParamKind, ParamSpec};
use mlirs_tablegen::{Record, Value};

use crate::catalog::unqualified;
use crate::dialect::Builder;
use crate::record::{OdsRecord, Result};
use crate::{cpp_type, format, interface, traits};

impl<'a> Builder<'a> {
    /// `record` is a `TypeDef` or an `AttrDef`.
    pub(crate) fn def(&mut self, record: Record<'a>) -> Result<DefSpec> {
        let name = self.catalog.def_name(record).to_owned();
        let mut parameters: Vec<ParamSpec> = Vec::new();
        for (value, parameter) in record.entries("parameters", "ins")? {
            if parameter.is_empty() || parameters.iter().any(|known| known.name == parameter) {
                return Err(
                    record.error_in("parameters", format!("each parameter of '{name}' needs a name of its own"))
                );
            }
            parameters.push(self.parameter(record, value, parameter)?);
        }
        let (mut implements, mut predicates) = (Vec::<String>::new(), Vec::new());
        for item in traits::flatten(record) {
            let implemented = if item.is_a("PredTrait") {
                predicates.push(self.constraint(item)?);
                continue;
            } else if item.is_a("InterfaceTrait") {
                self.note_interface(item);
                interface::name(item)
            } else {
                let cpp = item.text("trait");
                unqualified(cpp.split_once('<').map_or(cpp, |(name, _)| name))
            };
            if !implements.iter().any(|known| known == implemented) {
                implements.push(implemented.into());
            }
        }
        let mnemonic = record.stated("mnemonic");
        let is_reachable = mnemonic.is_some_and(|mnemonic| name == format!("{}.{mnemonic}", self.spec.name));
        if let Some(mnemonic) = mnemonic.filter(|_| !is_reachable) {
            let message = format!("the mnemonic '{mnemonic}' is taken, so '{}' cannot be parsed", record.name());
            self.warnings.push((name.clone(), Diagnostic::warning(message).at(record.position())));
        }
        let written_name = format!("{}{name}", if record.is_a("TypeDef") { '!' } else { '#' });
        let syntax = self.def_syntax(record, &written_name, &mut parameters)?;
        let base_class = cpp_type::bare(record.text("cppBaseClassName"));
        Ok(DefSpec {
            def_name: record.name().to_owned(),
            name,
            mnemonic: mnemonic.filter(|_| is_reachable).map(String::from),
            class_name: record.text("cppClassName").into(),
            origin: record.origin(&mut self.spec.files),
            docs: record.docs(),
            syntax: if is_reachable { syntax } else { DefSyntax::Custom },
            parameters,
            predicates,
            base_class: (!matches!(base_class, "" | "Type" | "Attribute")).then(|| base_class.into()),
            has_verifier: record.flag("genVerifyDecl"),
            is_mutable: implements.iter().any(|name| name == "IsMutable"),
            has_mnemonic_alias: record.flag("genMnemonicAlias"),
            ignores_spaces: self.catalog.overlays.ignores_spaces(&written_name),
            implements,
        })
    }

    fn parameter(&mut self, owner: Record<'a>, value: Value<'a>, name: &str) -> Result<ParamSpec> {
        let record = value.as_def();
        let field = |field| record.and_then(|record| record.stated(field));
        let is_a = |class| record.is_some_and(|record| record.is_a(class));
        let Some(cpp) = value.as_str().map(str::trim).or(field("cppType")).or(field("storageType")) else {
            let message = format!("parameter '{name}' must be a C++ type in quotes, or a record with a 'cppType'");
            return Err(owner.error_in("parameters", message));
        };
        let kind = self.parameter_kind(cpp);
        let constraint = match (record, &kind) {
            (Some(record), ParamKind::Type(_) | ParamKind::Attribute(_) | ParamKind::Foreign) if is_a("Constraint") => {
                Some(self.constraint(record)?)
            }
            _ => None,
        };
        let is_self_type = is_a("AttributeSelfTypeParameter");
        let has_usual_syntax = is_a("EnumParameter")
            || field("parser").is_none() && field("printer").is_none_or(|cpp| cpp == "$_printer.printString($_self);");
        // The older enum classes bring a printer of their own, which never quotes.
        let quotes_enum = matches!(kind, ParamKind::Enum(_))
            && !(is_a("EnumParameter")
                && self.catalog.enum_named(cpp, self.namespace).is_some_and(|info| info.is_a("EnumAttrInfo")));
        Ok(ParamSpec {
            name: name.into(),
            summary: field("summary").unwrap_or_default().into(),
            cpp_type: cpp.into(),
            is_optional: field("defaultValue").is_some(),
            default: field("defaultValue").and_then(|default| self.parameter_default(default, cpp, &kind)),
            kind,
            constraint,
            is_self_type,
            has_cpp_syntax: !has_usual_syntax,
            quotes_enum,
        })
    }

    fn parameter_kind(&mut self, cpp: &str) -> ParamKind {
        if let Some(element) = cpp_type::array_element(cpp) {
            return ParamKind::Array(Box::new(self.parameter_kind(element)));
        }
        if let Some(element) = cpp_type::optional_element(cpp) {
            return self.parameter_kind(element);
        }
        if let Some((bits, is_signed)) = cpp_type::integer(cpp) {
            return ParamKind::Int { bits, is_signed };
        }
        match cpp_type::bare(cpp) {
            "bool" => return ParamKind::Bool,
            "APInt" | "APSInt" => return ParamKind::BigInt,
            "APFloat" | "float" | "double" => return ParamKind::Float,
            "AffineMap" => return ParamKind::AffineMap,
            _ if cpp_type::is_string(cpp) => return ParamKind::String,
            _ => {}
        }
        if let Some(info) = self.catalog.enum_named(cpp, self.namespace) {
            return ParamKind::Enum(self.enumeration(info));
        }
        let class = self.scope(None).class(cpp);
        let is_type = match &class {
            Class::AnyType | Class::Type(_) => true,
            Class::AnyAttribute | Class::Attribute(_) | Class::EnumInteger(_) => false,
            Class::Builtin(builtin) => builtin.is_type(),
            Class::Implements(name) => {
                match self.catalog.interfaces.iter().find(|&&record| interface::name(record) == name) {
                    Some(&record) if interface::kind(record) != InterfaceKind::Op => record.is_a("TypeInterface"),
                    _ => return ParamKind::Foreign,
                }
            }
            Class::Foreign(name) if self.catalog.type_classes.contains(unqualified(name)) => true,
            // Unlike `…Type`, which also names enums and aliases, these endings only ever name attributes.
            Class::Foreign(name) if name.ends_with("Attr") || name.ends_with("AttrInterface") => false,
            _ => return ParamKind::Foreign,
        };
        if is_type { ParamKind::Type(class) } else { ParamKind::Attribute(class) }
    }

    /// `None` stands for a null handle or an empty `std::optional`.
    fn parameter_default(&mut self, default: &str, cpp: &str, kind: &ParamKind) -> Option<Expr> {
        let constructed = default.strip_suffix("()").or(default.strip_suffix("{}")).map(cpp_type::bare);
        let is_blank = matches!(cpp_type::bare(default), "nullopt" | "nullptr")
            || constructed.is_some_and(|name| {
                name.is_empty()
                    || unqualified(name) == unqualified(cpp_type::bare(cpp))
                    || name.ends_with('>') && !name.contains('$')
                    || cpp_type::is_string(name)
            });
        match kind {
            _ if !is_blank => Some(self.compile(default)).filter(|value| *value != Expr::Null),
            _ if cpp_type::optional_element(cpp).is_some() => None,
            ParamKind::Bool => Some(Expr::Bool(false)),
            ParamKind::Int { .. } | ParamKind::Enum(_) => Some(Expr::Int(0)),
            ParamKind::String => Some(Expr::Str(String::new())),
            ParamKind::Array(_) => Some(Expr::List(Vec::new())),
            _ => None,
        }
    }

    fn def_syntax(&self, record: Record<'a>, name: &str, parameters: &mut [ParamSpec]) -> Result<DefSyntax> {
        let (overlays, dialect) = (&self.catalog.overlays, &self.spec.name);
        let overlay = overlays.syntax(record, name, dialect);
        let source = overlay.unwrap_or(record);
        // An overlay says all of the syntax, so a parameter in it has the usual one.
        for parameter in parameters.iter_mut().filter(|_| overlay.is_some()) {
            parameter.has_cpp_syntax = false;
        }
        let has_mnemonic = record.string("mnemonic").is_some();
        let message = match (source.string("assemblyFormat"), source.flag("hasCustomAssemblyFormat")) {
            (None, false) if !has_mnemonic => return Ok(DefSyntax::Custom),
            _ if !has_mnemonic => {
                "'assemblyFormat' or 'hasCustomAssemblyFormat' can only be used when 'mnemonic' is set"
            }
            (Some(_), true) => "cannot specify both 'assemblyFormat' and 'hasCustomAssemblyFormat'",
            (None, true) => return Ok(DefSyntax::Custom),
            (None, false) if parameters.is_empty() => return Ok(DefSyntax::Format(Vec::new())),
            (None, false) => "must specify either 'assemblyFormat' or 'hasCustomAssemblyFormat' when 'mnemonic' is set",
            (Some(text), false) => {
                let macros = |name: &str, count| overlays.directive(name, count, dialect);
                return format::def_format(text, &macros, record.name(), parameters)
                    .map(DefSyntax::Format)
                    .map_err(|problem| overlays.diagnose(source, record, Severity::Error, problem));
            }
        };
        Err(source.error(message))
    }
}
