//! The syntax that function-like ops and calls share.

use mlirs_ir::Conventional::{self, ArgumentAttributes, FunctionType, ResultAttributes, SymbolName, SymbolVisibility};
use mlirs_ir::{Attribute, Dictionary, Op, OpState, Result, Type};

use super::{Argument, OpParser, OpPrinter, RegionStyle};
use crate::Delimiter;

/// `(%a: i32 {…}, ...) -> (f32 {…})`, as it was read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Signature {
    /// The arguments. Either all have names or none has.
    pub arguments: Vec<Argument>,
    /// Whether `...` follows them.
    pub is_variadic: bool,
    /// Each result's type and dictionary.
    pub results: Vec<(Type, Dictionary)>,
}

impl Signature {
    /// The type of each argument.
    pub fn argument_types(&self) -> Vec<Type> {
        self.arguments.iter().map(|argument| argument.ty).collect()
    }

    /// The type of each result.
    pub fn result_types(&self) -> Vec<Type> {
        self.results.iter().map(|result| result.0).collect()
    }

    fn function_type(&self) -> Type {
        let mut types = smallvec::SmallVec::<[Type; 16]>::new();
        self.arguments.iter().for_each(|argument| types.push(argument.ty));
        self.results.iter().for_each(|result| types.push(result.0));
        let (inputs, results) = types.split_at(self.arguments.len());
        Type::function(inputs, results)
    }

    /// Stores the dictionaries as `arg_attrs` and `res_attrs`, each unless all its dictionaries are empty.
    pub fn store_attributes(&self, state: &mut OpState) {
        store_dictionaries(state, ArgumentAttributes, self.arguments.iter().map(|argument| argument.attributes));
        store_dictionaries(state, ResultAttributes, self.results.iter().map(|result| result.1));
    }
}

fn store_dictionaries(
    state: &mut OpState,
    attribute: Conventional,
    dictionaries: impl Iterator<Item = Dictionary> + Clone,
) {
    if dictionaries.clone().any(|dictionary| !dictionary.is_empty()) {
        let items: smallvec::SmallVec<[Attribute; 8]> = dictionaries.map(Attribute::from).collect();
        attribute.set(state, Attribute::array(&items));
    }
}

impl OpParser<'_> {
    /// Reads `public`, `private` or `nested`, if one is next, as the value for `sym_visibility`.
    pub fn optional_visibility(&mut self) -> Option<Attribute> {
        const WORDS: [&str; 3] = ["private", "public", "nested"];
        struct Values([Attribute; 3]);
        let index = WORDS.iter().position(|word| self.eat(word))?;
        Some(self.context().derived(|| Values(WORDS.map(Attribute::string))).0[index])
    }

    /// Reads a function's arguments, and its results if `->` follows.
    pub fn signature(&mut self, allows_variadic: bool) -> Result<Signature> {
        let mut signature = Signature::default();
        self.list(Delimiter::Paren, |p| {
            if signature.is_variadic {
                return Err(p.error("variadic arguments must be in the end of the argument list"));
            }
            if allows_variadic && p.eat("...") {
                signature.is_variadic = true;
                return Ok(());
            }
            let (mark, is_named) = (p.mark(), p.is_at_value());
            let mut argument = if is_named { p.argument_name()? } else { p.unnamed_argument() };
            if signature.arguments.last().is_some_and(|last| last.name.is_some() != is_named) {
                return Err(p.error_at(
                    mark,
                    if is_named { "expected type instead of SSA identifier" } else { "expected SSA identifier" },
                ));
            }
            if is_named {
                p.expect(":")?;
            }
            p.argument_tail(&mut argument, true)?;
            if signature.arguments.is_empty() {
                signature.arguments = Vec::with_capacity(8);
            }
            signature.arguments.push(argument);
            Ok(())
        })?;
        if self.eat("->") {
            signature.results = self.signature_results()?;
        }
        Ok(signature)
    }

    /// Reads a call's `(i32 {…}, f32) -> (f32 {…})`.
    pub fn call_signature(&mut self) -> Result<Signature> {
        let mut signature = Signature::default();
        self.list(Delimiter::Paren, |p| {
            let (ty, attributes) = (p.ty()?, p.optional_dictionary()?);
            signature.arguments.push(Argument { ty, attributes, ..p.unnamed_argument() });
            Ok(())
        })?;
        self.expect("->")?;
        signature.results = self.signature_results()?;
        Ok(signature)
    }

    fn signature_results(&mut self) -> Result<Vec<(Type, Dictionary)>> {
        if !self.is_at("(") {
            return Ok(vec![(self.ty()?, Dictionary::EMPTY)]);
        }
        let mut results = Vec::new();
        self.list(Delimiter::Paren, |p| {
            results.push((p.ty()?, p.optional_dictionary()?));
            Ok(())
        })?;
        Ok(results)
    }

    /// Reads all that follows the name of an op like `func.func`, whose `function_type` is a builtin function type.
    pub fn function(&mut self, state: &mut OpState) -> Result {
        let visibility = self.optional_visibility();
        let name = self.symbol_name()?;
        let signature = self.signature(false)?;
        let mark = self.mark();
        self.attr_dict_with_keyword(state)?;
        if let Some(inferred) = [SymbolVisibility, SymbolName, FunctionType].into_iter().find(|it| it.is_set(state)) {
            let inferred = inferred.name();
            let message = format!(
                "'{inferred}' is an inferred attribute and should not be specified in the explicit attribute dictionary"
            );
            return Err(self.error_at(mark, message));
        }
        if let Some(visibility) = visibility {
            SymbolVisibility.set(state, visibility);
        }
        SymbolName.set(state, name.into());
        FunctionType.set(state, signature.function_type().into());
        signature.store_attributes(state);
        let (mark, has_body) = (self.mark(), self.is_at("{"));
        let body = self.optional_region(&signature.arguments)?;
        if has_body && self.module().region(body).is_empty() {
            return Err(self.error_at(mark, "expected non-empty function body"));
        }
        state.regions.push(body);
        Ok(())
    }
}

/// The dictionary at each position of `arg_attrs` or `res_attrs`.
fn dictionaries(op: Op<'_>, attribute: Conventional) -> impl Fn(usize) -> Dictionary + use<> {
    let items = attribute.of(op).and_then(Attribute::as_array).unwrap_or_default();
    move |index| items.get(index).and_then(|item| item.downcast()).unwrap_or(Dictionary::EMPTY)
}

impl OpPrinter<'_> {
    /// Writes a function's signature, with its `arg_attrs` and `res_attrs`. The arguments are named if it has a body.
    pub fn signature(&mut self, op: Op<'_>, inputs: &[Type], is_variadic: bool, results: &[Type]) {
        let attributes = dictionaries(op, ArgumentAttributes);
        let arguments = op.regions().next().map(|body| body.arguments());
        self.text("(");
        self.separated(inputs.iter().enumerate(), |p, (index, &ty)| {
            match arguments.and_then(|arguments| arguments.get(index)) {
                Some(argument) => p.argument_with(argument, attributes(index)),
                None => p.type_with(ty, attributes(index)),
            }
        });
        self.text(match (is_variadic, inputs) {
            (false, _) => ")",
            (true, []) => "...)",
            (true, _) => ", ...)",
        });
        if !results.is_empty() {
            self.signature_results(op, results.iter().copied());
        }
    }

    /// Writes a call's `(i32 {…}, f32) -> (f32 {…})`, with its `arg_attrs` and `res_attrs`.
    pub fn call_signature(&mut self, op: Op<'_>, inputs: impl IntoIterator<Item = Type>) {
        let attributes = dictionaries(op, ArgumentAttributes);
        self.text("(");
        self.separated(inputs.into_iter().enumerate(), |p, (index, ty)| p.type_with(ty, attributes(index)));
        self.text(")");
        self.signature_results(op, op.results().types());
    }

    fn type_with(&mut self, ty: Type, attributes: Dictionary) {
        self.ty(ty);
        self.entries(attributes.entries().iter().copied(), " {");
    }

    fn signature_results(&mut self, op: Op<'_>, results: impl ExactSizeIterator<Item = Type> + Clone) {
        let attributes = dictionaries(op, ResultAttributes);
        let is_bare =
            results.len() == 1 && attributes(0).is_empty() && results.clone().all(|ty| ty.as_function().is_none());
        self.text(if is_bare { " -> " } else { " -> (" });
        self.separated(results.enumerate(), |p, (index, ty)| p.type_with(ty, attributes(index)));
        self.text(if is_bare { "" } else { ")" });
    }

    /// Writes all that follows the name of an op like `func.func`.
    pub fn function(&mut self, op: Op<'_>) {
        self.text(" ");
        if let Some(visibility) = SymbolVisibility.of(op).and_then(Attribute::as_name) {
            self.out.extend_from_slice(visibility.as_bytes());
            self.text(" ");
        }
        self.symbol_name(op.symbol_name().unwrap_or_else(|| "".into()));
        let signature = FunctionType.of(op).and_then(Attribute::as_type).and_then(Type::as_function);
        let (inputs, results) = signature.unwrap_or_default();
        self.signature(op, inputs, false, results);
        let written = Conventional::ALL.map(|it| op.name().conventional_slot(it));
        let is_written = |slot| written.contains(&Some(slot));
        let keeps_name = |name| Conventional::ALL.iter().all(|it| name != it.name());
        self.attributes_where(
            op,
            " attributes {",
            |slot| !is_written(slot) && op.name().is_attribute_slot(slot),
            keeps_name,
        );
        if let Some(body) = op.regions().next().filter(|body| !body.is_empty()) {
            self.text(" ");
            self.region(body, RegionStyle::new().without_arguments());
        }
    }
}
