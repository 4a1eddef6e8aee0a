//! Reading operands, arguments and attribute dictionaries.

use mlirs_ir::{Diagnostic, Dictionary, Location, NamedAttribute, OpState, Result, Type, ValueId};
use smallvec::SmallVec;

use super::OpParser;
use super::scope::Binding;
use crate::builtin::TrailingLocation;
use crate::lexer::Kind;
use crate::{Delimiter, Mark};

/// `%name` or `%name#1`, before its type is known.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    start: usize,
    length: u32,
    number: u32,
}

impl Operand {
    /// Where it is written.
    pub fn mark(self) -> Mark {
        Mark(self.start)
    }
}

/// An argument of a region's first block, named before the region.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    pub(crate) name: Option<Operand>,
    /// Its type. It is `none` until it is read or set.
    pub ty: Type,
    /// The dictionary after its type, where the syntax has one.
    pub attributes: Dictionary,
    pub(super) location: Location,
    pub(super) trailing_location: Option<TrailingLocation>,
}

impl Argument {
    /// The same argument with this type.
    pub fn with_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }
}

impl<'s> OpParser<'s> {
    #[inline]
    pub(super) fn name_of(&self, operand: Operand) -> &'s [u8] {
        &self.lexer.text[operand.start..][..operand.length as usize]
    }

    /// Reads an operand.
    #[inline]
    pub fn operand(&mut self) -> Result<Operand> {
        self.optional_operand()?.ok_or_else(|| self.missing("expected SSA operand"))
    }

    /// Reads an operand, if one is next.
    #[inline]
    pub fn optional_operand(&mut self) -> Result<Option<Operand>> {
        let start = self.lexer.start;
        let Some(name) = self.take(Kind::Percent) else { return Ok(None) };
        let number = if self.lexer.kind == Kind::Hash { self.result_number()? } else { 0 };
        Ok(Some(Operand { start, length: name.len() as u32, number }))
    }

    fn result_number(&mut self) -> Result<u32> {
        let number = str::from_utf8(&self.lexer.token()[1..]).ok().and_then(|digits| digits.parse().ok());
        let number = number.ok_or_else(|| self.error("invalid SSA value result number"))?;
        self.lexer.advance();
        Ok(number)
    }

    /// Reads any number of operands with commas between them.
    pub fn operands(&mut self) -> Result<Vec<Operand>> {
        let mut operands = Vec::new();
        self.operands_into(&mut operands)?;
        Ok(operands)
    }

    /// As [`operands`](Self::operands), adding to a list.
    #[inline]
    pub fn operands_into(&mut self, operands: &mut impl Extend<Operand>) -> Result {
        if self.lexer.kind != Kind::Percent {
            return Ok(());
        }
        self.separated(|p| p.operand().map(|operand| operands.extend([operand])))
    }

    /// Reads brackets around any number of operands.
    pub fn operand_list(&mut self, delimiter: Delimiter) -> Result<Vec<Operand>> {
        let mut operands = Vec::new();
        self.list_for(delimiter, "in operand list", |p| p.operand().map(|operand| operands.push(operand)))?;
        Ok(operands)
    }

    /// The value that an operand names, which must have type `ty`. It may be defined later.
    #[inline]
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Result<ValueId> {
        if let Some(binding) = self.scope.get(self.name_of(operand))
            && operand.number < binding.count
            && binding.first.arena_index() == self.block.arena_index()
        {
            let value = binding.first.later_result(operand.number);
            if self.module.value(value).ty() == ty {
                return Ok(value);
            }
        }
        self.resolve_rare(operand, ty)
    }

    fn resolve_rare(&mut self, operand: Operand, ty: Type) -> Result<ValueId> {
        let name = self.name_of(operand);
        let (value, earlier) = match self.scope.get(name) {
            Some(binding) if operand.number >= binding.count => {
                return Err(self.error_at(operand.mark(), "reference to invalid result number"));
            }
            Some(binding) => (binding.first.later_result(operand.number), binding.mark),
            None => {
                let uses = self.scope.forward.entry(name).or_default();
                *uses
                    .entry(operand.number)
                    .or_insert_with(|| (self.module.create_placeholder(self.block, ty), operand.mark()))
            }
        };
        let known = self.module.value(value).ty();
        if known != ty {
            let name = String::from_utf8_lossy(name);
            let message = format!("use of value '{name}' expects different type than prior uses: '{ty}' vs '{known}'");
            return Err(self.error_at(operand.mark(), message).with_note(self.position(earlier), "prior use here"));
        }
        // A use across an isolated op keeps a placeholder for good, and the verifier refuses it in its turn.
        let is_reachable = value.arena_index() == self.block.arena_index();
        Ok(if is_reachable { value } else { self.module.create_placeholder(self.block, ty) })
    }

    /// Adds operands to `state`, each with its type.
    #[inline]
    pub fn resolve_all(&mut self, state: &mut OpState, operands: &[Operand], types: &[Type]) -> Result {
        if operands.len() != types.len() {
            return Err(self.count_mismatch(operands, types.len(), self.name_mark()));
        }
        operands
            .iter()
            .zip(types)
            .try_for_each(|(&operand, &ty)| self.resolve(operand, ty).map(|value| state.operands.push(value)))
    }

    /// Adds operands to `state`, all with one type.
    #[inline]
    pub fn resolve_all_as(&mut self, state: &mut OpState, operands: &[Operand], ty: Type) -> Result {
        operands.iter().try_for_each(|&operand| self.resolve(operand, ty).map(|value| state.operands.push(value)))
    }

    #[cold]
    pub(crate) fn count_mismatch(&self, operands: &[Operand], types: usize, otherwise: Mark) -> Diagnostic {
        let message =
            format!("number of operands and types do not match: got {} operands and {types} types", operands.len());
        self.error_at(operands.first().map_or(otherwise, |operand| operand.mark()), message)
    }

    /// Binds a name to `count` values in a row, and points earlier uses of it at them.
    #[inline(always)]
    pub(super) fn define(&mut self, name: &'s [u8], mark: Mark, first: ValueId, count: u32) -> Result {
        if let Err(earlier) = self.scope.bind(name, Binding { first, count, mark }) {
            return Err(self.redefinition(name, mark, earlier));
        }
        if self.scope.forward.is_empty() { Ok(()) } else { self.patch_forward_uses(name, mark, first, count) }
    }

    #[cold]
    fn redefinition(&mut self, name: &'s [u8], mark: Mark, earlier: Binding) -> mlirs_ir::Diagnostic {
        self.scope.restore(name, earlier);
        let error = self.error_at(mark, format!("redefinition of SSA value '{}'", String::from_utf8_lossy(name)));
        error.with_note(self.position(earlier.mark), "previously defined here")
    }

    fn patch_forward_uses(&mut self, name: &'s [u8], mark: Mark, first: ValueId, count: u32) -> Result {
        let Some(mut uses) = self.scope.forward.remove(name) else { return Ok(()) };
        for number in 0..count {
            let Some((placeholder, used)) = uses.remove(&number) else { continue };
            let value = first.later_result(number);
            let (ty, expected) = (self.module.value(value).ty(), self.module.value(placeholder).ty());
            if ty != expected {
                let message =
                    format!("definition of SSA value '{}#{number}' has type '{ty}'", String::from_utf8_lossy(name));
                return Err(self
                    .error_at(mark, message)
                    .with_note(self.position(used), format!("previously used here with type '{expected}'")));
            }
            if placeholder.arena_index() == value.arena_index() {
                self.module.replace_all_uses(placeholder, value);
            }
        }
        if !uses.is_empty() {
            self.scope.forward.insert(name, uses);
        }
        Ok(())
    }

    /// Reads `%name`, and a location after it, as an argument whose type is given later.
    pub fn argument(&mut self) -> Result<Argument> {
        let mut argument = self.argument_name()?;
        argument.trailing_location = self.trailing_location()?;
        Ok(argument)
    }

    /// Reads `%name: type`, then a dictionary if `allows_attributes`, then a location.
    pub fn typed_argument(&mut self, allows_attributes: bool) -> Result<Argument> {
        let mut argument = self.argument_name()?;
        self.expect(":")?;
        self.argument_tail(&mut argument, allows_attributes)?;
        Ok(argument)
    }

    /// Whether an operand or an argument is next.
    pub fn is_at_value(&self) -> bool {
        self.lexer.kind == Kind::Percent
    }

    pub(crate) fn argument_name(&mut self) -> Result<Argument> {
        let (start, mut argument) = (self.lexer.start, self.unnamed_argument());
        let name = self.take(Kind::Percent).ok_or_else(|| self.missing("expected SSA operand"))?;
        if self.lexer.kind == Kind::Hash {
            return Err(self.error("result number not allowed in argument list"));
        }
        argument.name = Some(Operand { start, length: name.len() as u32, number: 0 });
        Ok(argument)
    }

    pub(super) fn unnamed_argument(&self) -> Argument {
        Argument {
            name: None,
            ty: Type::NONE,
            attributes: Dictionary::EMPTY,
            location: self.current_location(),
            trailing_location: None,
        }
    }

    pub(crate) fn argument_tail(&mut self, argument: &mut Argument, allows_attributes: bool) -> Result {
        argument.ty = self.ty()?;
        if allows_attributes {
            argument.attributes = self.optional_dictionary()?;
        }
        argument.trailing_location = self.trailing_location()?;
        Ok(())
    }

    /// Reads `(%argument = %operand, …)`.
    pub fn assignments(&mut self) -> Result<(Vec<Argument>, Vec<Operand>)> {
        let (mut arguments, mut operands) = (Vec::new(), Vec::new());
        self.list(Delimiter::Paren, |p| {
            arguments.push(p.argument()?);
            p.expect("=")?;
            p.operand().map(|operand| operands.push(operand))
        })?;
        Ok((arguments, operands))
    }

    /// Reads `-> type` or `-> (types)`, if it is next.
    pub fn optional_arrow_types(&mut self) -> Result<Vec<Type>> {
        if self.eat("->") { self.result_types() } else { Ok(Vec::new()) }
    }

    /// Reads a function type, and gives its inputs and results.
    pub fn function_type(&mut self) -> Result<(&'static [Type], &'static [Type])> {
        let mark = self.mark();
        let ty = self.ty()?;
        ty.as_function().ok_or_else(|| {
            self.error_at(mark, format!("invalid kind of type specified: expected builtin.function, but found '{ty}'"))
        })
    }

    /// Reads `{…}` as a dictionary, if it is next.
    #[inline]
    pub fn optional_dictionary(&mut self) -> Result<Dictionary> {
        if !self.is_at("{") {
            return Ok(Dictionary::EMPTY);
        }
        let mut entries = SmallVec::<[NamedAttribute; 8]>::new();
        self.entries_into(&mut entries)?;
        Ok(Dictionary::new(&entries))
    }

    /// Reads `{…}` into the op's properties and discardable attributes, if it is next.
    #[inline]
    pub fn attr_dict(&mut self, state: &mut OpState) -> Result {
        if self.is_at("{") { self.required_attr_dict(state) } else { Ok(()) }
    }

    /// Reads `attributes {…}`, if it is next.
    pub fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result {
        if self.eat("attributes") { self.required_attr_dict(state) } else { Ok(()) }
    }

    fn required_attr_dict(&mut self, state: &mut OpState) -> Result {
        let mut entries = SmallVec::<[NamedAttribute; 8]>::new();
        self.entries_into(&mut entries)?;
        entries.iter().for_each(|&entry| state.add_dictionary_entry(entry));
        Ok(())
    }
}
