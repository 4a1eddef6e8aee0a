//! What each type becomes.

use mlirs_ir::{Attribute, Block, Op, Region, Type, ValueId};

use crate::Rewriter;

type Rule = dyn Fn(&TypeConverter, Type) -> Option<Type> + Send + Sync;
type Cast = dyn Fn(&mut Rewriter<'_>, ValueId, Type) -> Option<ValueId> + Send + Sync;

/// Maps each type to one other. A type that no rule takes stays, but for the parts of a function type.
#[derive(Default)]
pub struct TypeConverter {
    rules: Vec<Box<Rule>>,
    pub(super) casts: Vec<Box<Cast>>,
}

/// The attribute that holds the type of a function.
pub(super) const FUNCTION_TYPE: &str = "function_type";

pub(super) fn signature(op: Op<'_>) -> Option<Type> {
    op.flags().is_function.then(|| op.attribute(FUNCTION_TYPE).and_then(Attribute::as_type))?
}

impl TypeConverter {
    /// A converter that changes no type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule, which is tried before the earlier ones. It gets the converter, for the types inside its own.
    pub fn add_rule(&mut self, rule: impl Fn(&Self, Type) -> Option<Type> + Send + Sync + 'static) -> &mut Self {
        self.rules.push(Box::new(rule));
        self
    }

    /// Adds a way to turn a value into one of another type, for the casts that are left when a conversion ends. Those
    /// that none takes stay `builtin.unrealized_conversion_cast`.
    pub fn add_materialization(
        &mut self,
        cast: impl Fn(&mut Rewriter<'_>, ValueId, Type) -> Option<ValueId> + Send + Sync + 'static,
    ) -> &mut Self {
        self.casts.push(Box::new(cast));
        self
    }

    /// What a type becomes.
    pub fn convert(&self, ty: Type) -> Type {
        let by_parts = || {
            let convert = |types: &[Type]| self.convert_all(types.iter().copied());
            ty.as_function().map(|(inputs, results)| Type::function(&convert(inputs), &convert(results)))
        };
        self.rules.iter().rev().find_map(|rule| rule(self, ty)).or_else(by_parts).unwrap_or(ty)
    }

    /// What each of some types becomes.
    pub fn convert_all(&self, types: impl IntoIterator<Item = Type>) -> Vec<Type> {
        types.into_iter().map(|ty| self.convert(ty)).collect()
    }

    /// Whether the operands, results and block arguments of `op`, and its signature if it is a function, all stay.
    pub fn is_legal(&self, op: Op<'_>) -> bool {
        let arguments = op.regions().flat_map(Region::blocks).flat_map(Block::arguments);
        let values = op.operands().chain(op.results()).chain(arguments);
        values.map(|value| value.ty()).chain(signature(op)).all(|ty| self.convert(ty) == ty)
    }
}

impl std::fmt::Debug for TypeConverter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TypeConverter").field("rules", &self.rules.len()).finish_non_exhaustive()
    }
}
