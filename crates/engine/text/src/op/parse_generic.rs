//! Reading the generic form: `"name"(operands)[successors] <properties> (regions) {attributes} : type`.

use mlirs_ir::{Attribute, Diagnostic, Dictionary, Name, OpName, OpState, Result, eval};
use mlirs_source::nearest_name;
use smallvec::SmallVec;

use super::{OpParser, Operand};
use crate::Mark;
use crate::lexer::{Kind, unescape};

impl OpParser<'_> {
    pub(super) fn generic_name(&mut self) -> Result<OpName> {
        let token = self.lexer.token();
        let name = match self.generic_names.get(token) {
            Some(&name) => name,
            None => {
                let name = self.find_generic_name(Name::new(unescape(token)))?;
                *self.generic_names.entry(token).or_insert(name)
            }
        };
        self.lexer.advance();
        Ok(name)
    }

    fn find_generic_name(&self, text: Name) -> Result<OpName> {
        if text.as_bytes().is_empty() {
            return Err(self.error("empty operation name is invalid"));
        }
        if text.as_bytes().contains(&0) {
            return Err(self.error("null character not allowed in operation name"));
        }
        let name = self.cx.op_name(text.as_str()).unwrap_or_else(|| OpName::unregistered(text));
        if name.is_registered()
            || self.cx.dialect(name.namespace()).is_some()
            || self.cx.allows_unregistered(name.namespace())
        {
            return Ok(name);
        }
        let error = self.error(
            "operation being parsed with an unregistered dialect. If this is intended, please use \
             -allow-unregistered-dialect with the MLIR tool used",
        );
        Err(match nearest_name(name.namespace(), self.cx.dialect_names()) {
            Some(nearest) => error.with_help(format!("did you mean the dialect '{nearest}'?")),
            None => error.with_help("--load-dialect=FILE.td adds a dialect"),
        })
    }

    pub(super) fn generic_operation(&mut self, state: &mut OpState) -> Result {
        let name = state.name();
        let mut operands = SmallVec::<[Operand; 8]>::new();
        self.expect_for("(", "to start operand list")?;
        if self.lexer.kind == Kind::Percent {
            self.separated(|p| p.operand().map(|operand| operands.push(operand)))?;
        }
        self.expect_for(")", "to end operand list")?;
        if self.is_at("[") {
            if name.is_registered() && !name.flags().is_terminator {
                return Err(self.error("successors in non-terminator"));
            }
            self.expect("[")?;
            if self.is_at("]") {
                return Err(self.missing("expected list element"));
            }
            self.separated(|p| p.successor().map(|block| state.successors.push(block)))?;
            if !self.eat("]") {
                return Err(self.missing("expected ',' or ']'"));
            }
        }
        let properties = self.optional_properties("to close properties")?;
        if self.is_at("(") {
            self.expect("(")?;
            self.separated(|p| p.region(&[]).map(|region| state.regions.push(region)))?;
            self.expect_for(")", "to end region list")?;
        }
        self.attr_dict(state)?;
        self.expect_for(":", "followed by operation type")?;
        let mark = self.mark();
        let (inputs, results) =
            self.ty()?.as_function().ok_or_else(|| self.error_at(mark, "expected function type"))?;
        if inputs.len() != operands.len() {
            let plural = if operands.len() == 1 { "" } else { "s" };
            return Err(self
                .error_at(mark, format!("expected {} operand type{plural} but had {}", operands.len(), inputs.len())));
        }
        state.result_types.extend_from_slice(results);
        self.resolve_all(state, &operands, inputs)?;
        properties.map_or(Ok(()), |properties| self.set_properties(state, properties, self.name_mark()))
    }

    /// Reads `<attribute>`, if it is next.
    pub(crate) fn optional_properties(&mut self, purpose: &str) -> Result<Option<Attribute>> {
        if !self.eat("<") {
            return Ok(None);
        }
        let properties = self.attribute()?;
        self.expect_for(">", purpose)?;
        Ok(Some(properties))
    }

    pub(crate) fn set_properties(&mut self, state: &mut OpState, properties: Attribute, mark: Mark) -> Result {
        let name = state.name();
        let Some(spec) = name.spec() else {
            state.properties[0] = Some(properties);
            return Ok(());
        };
        let invalid =
            |p: &Self, why: String| p.error_at(mark, format!("invalid properties {properties} for op {name}: {why}"));
        let Some(dictionary) = properties.downcast::<Dictionary>() else {
            return Err(invalid(self, "expected DictionaryAttr to set properties".to_owned()));
        };
        if spec.properties.is_empty() {
            return Err(invalid(self, "this operation does not support properties".to_owned()));
        }
        for entry in dictionary.entries() {
            let Some(slot) = name.property_slot(entry.name) else {
                if self.unknown_property.is_none() {
                    self.unknown_property = Some(self.unknown_property_error(name, entry.name, mark));
                }
                continue;
            };
            let property = &spec.properties[slot];
            let value = crate::format::stored_form(property, entry.value);
            // The class that an enum's attribute has holds only the enum's cases.
            let is_no_case = property.native_kind.is_none()
                && matches!(property.class, mlirs_spec::Class::EnumInteger(_))
                && name.dialect().and_then(|it| eval::attribute_satisfies(self.cx, it, property.constraint, value))
                    == Some(false);
            if is_no_case || eval::attribute_is(self.cx, value, &property.class) == Some(false) {
                return Err(invalid(
                    self,
                    format!("Invalid attribute `{}` in property conversion: {}", entry.name, entry.value),
                ));
            }
            if state.properties[slot].is_some_and(|other| other != value && other != entry.value) {
                return Err(self.error_at(mark, format!("'{name}' is given two values of '{}'", entry.name)));
            }
            state.properties[slot] = Some(value);
        }
        Ok(())
    }

    #[cold]
    fn unknown_property_error(&self, op: OpName, property: Name, mark: Mark) -> Diagnostic {
        let error = self.error_at(mark, format!("'{op}' has no property '{property}'"));
        error.with_help(match nearest_name(property.as_str(), op.property_names().iter().map(|name| name.as_str())) {
            Some(nearest) => format!("did you mean '{nearest}'?"),
            None => "an attribute that the op does not declare goes in its {…} dictionary".to_owned(),
        })
    }
}
