//! What each type becomes.

use std::any::Any;
use std::sync::{PoisonError, RwLock};

use hashbrown::HashMap;
use mlirs_ir::{Attribute, Block, Diagnostic, Op, Region, Result, Type, ValueId};

use crate::Rewriter;

type Rule = dyn Fn(&TypeConverter, Type) -> Option<Result<Vec<Type>>> + Send + Sync;
type Materialization = dyn Fn(&mut Rewriter<'_>, &[ValueId], &[Type]) -> Option<Vec<ValueId>> + Send + Sync;

/// Maps each type to one other, to several or to none, or refuses it. A type that no rule takes stays, but for the
/// parts of a function type. Answers are remembered, so a rule must always give the same one.
#[derive(Default)]
pub struct TypeConverter {
    rules: Vec<Box<Rule>>,
    pub(super) materializations: Vec<Box<Materialization>>,
    options: Option<Box<dyn Any + Send + Sync>>,
    /// Without it, a type that holds another twice at each level would take exponential time.
    known: RwLock<HashMap<Type, Result<Vec<Type>>>>,
}

/// The attribute that holds the type of a function.
pub(super) const FUNCTION_TYPE: &str = "function_type";

pub(super) fn signature(op: Op<'_>) -> Option<Type> {
    op.flags().is_function.then(|| op.attribute(FUNCTION_TYPE).and_then(Attribute::as_type))?
}

/// The types of the operands, results and block arguments of `op`, and its signature if it is a function.
pub(super) fn types_in(op: Op<'_>) -> impl Iterator<Item = Type> {
    let arguments = op.regions().flat_map(Region::blocks).flat_map(Block::arguments);
    op.operands().chain(op.results()).chain(arguments).map(|value| value.ty()).chain(signature(op))
}

impl TypeConverter {
    /// A converter that changes no type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule, which is tried before the earlier ones, and gives `None` for a type that it does not take. It gets
    /// the converter, for the types inside its own.
    pub fn add_rule(&mut self, rule: impl Fn(&Self, Type) -> Option<Type> + Send + Sync + 'static) -> &mut Self {
        self.add_expansion(move |types, ty| Some(Ok(vec![rule(types, ty)?])))
    }

    /// Adds a rule that gives any number of types, or an error that says why the type cannot be converted.
    pub fn add_expansion(
        &mut self,
        rule: impl Fn(&Self, Type) -> Option<Result<Vec<Type>>> + Send + Sync + 'static,
    ) -> &mut Self {
        self.rules.push(Box::new(rule));
        self.known = RwLock::default();
        self
    }

    /// Adds a way to turn a value into one of another type, for the casts that are left when a conversion ends. Those
    /// that none takes stay `builtin.unrealized_conversion_cast`.
    pub fn add_materialization(
        &mut self,
        cast: impl Fn(&mut Rewriter<'_>, ValueId, Type) -> Option<ValueId> + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_expansion_materialization(move |rewriter, values, types| match (values, types) {
            (&[value], &[ty]) => Some(vec![cast(rewriter, value, ty)?]),
            _ => None,
        })
    }

    /// Adds a materialization from any number of values to a value for each of some types.
    pub fn add_expansion_materialization(
        &mut self,
        cast: impl Fn(&mut Rewriter<'_>, &[ValueId], &[Type]) -> Option<Vec<ValueId>> + Send + Sync + 'static,
    ) -> &mut Self {
        self.materializations.push(Box::new(cast));
        self
    }

    /// Keeps the options that the rules were made with, such as the width of an index, for patterns to read.
    pub fn set_options(&mut self, options: impl Any + Send + Sync) -> &mut Self {
        self.options = Some(Box::new(options));
        self
    }

    /// What [`set_options`](Self::set_options) was given, if that is a `T`.
    pub fn options<T: Any>(&self) -> Option<&T> {
        self.options.as_ref()?.downcast_ref()
    }

    /// The types that a type becomes.
    pub fn expand(&self, ty: Type) -> Result<Vec<Type>> {
        if let Some(known) = self.known.read().unwrap_or_else(PoisonError::into_inner).get(&ty) {
            return known.clone();
        }
        let by_rule = self.rules.iter().rev().find_map(|rule| rule(self, ty));
        let expansion = by_rule.unwrap_or_else(|| match ty.as_function() {
            Some((inputs, results)) => Ok(vec![Type::function(&self.expand_all(inputs)?, &self.expand_all(results)?)]),
            None => Ok(vec![ty]),
        });
        self.known.write().unwrap_or_else(PoisonError::into_inner).insert(ty, expansion.clone());
        expansion
    }

    /// The types that each of some types becomes, in one list.
    pub fn expand_all(&self, types: &[Type]) -> Result<Vec<Type>> {
        let mut all = Vec::with_capacity(types.len());
        for &ty in types {
            all.extend(self.expand(ty)?);
        }
        Ok(all)
    }

    /// The one type that a type becomes. It is an error if there is not exactly one.
    pub fn try_convert(&self, ty: Type) -> Result<Type> {
        match self.expand(ty)?[..] {
            [one] => Ok(one),
            ref types => Err(Diagnostic::error(format!("'{ty}' converts to {} types, not to one", types.len()))),
        }
    }

    /// The one type that a type becomes, or the type itself if there is not exactly one.
    pub fn convert(&self, ty: Type) -> Type {
        self.try_convert(ty).unwrap_or(ty)
    }

    /// [`convert`](Self::convert) for each of some types.
    pub fn convert_all(&self, types: impl IntoIterator<Item = Type>) -> Vec<Type> {
        types.into_iter().map(|ty| self.convert(ty)).collect()
    }

    /// Whether the operands, results and block arguments of `op`, and its signature if it is a function, all stay.
    pub fn is_legal(&self, op: Op<'_>) -> bool {
        types_in(op).all(|ty| self.expand(ty).is_ok_and(|types| types == [ty]))
    }
}

impl std::fmt::Debug for TypeConverter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TypeConverter").field("rules", &self.rules.len()).finish_non_exhaustive()
    }
}
