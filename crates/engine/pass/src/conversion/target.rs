//! Which ops may remain after a conversion.

use hashbrown::HashMap;
use mlirs_ir::Op;

use super::TypeConverter;

type Test = Box<dyn Fn(Op<'_>, &TypeConverter) -> bool + Send + Sync>;

/// Says which ops are legal, by the name of an op (`scf.for`) or of a dialect (`scf`). An op's own entry comes first.
#[derive(Default)]
pub struct ConversionTarget {
    tests: HashMap<&'static str, Test>,
    otherwise: Option<Test>,
}

impl ConversionTarget {
    /// A target that says nothing of any op.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes these ops or dialects legal.
    pub fn legal(&mut self, names: &[&'static str]) -> &mut Self {
        names.iter().fold(self, |target, name| target.legal_if(name, |_, _| true))
    }

    /// Makes these ops or dialects illegal.
    pub fn illegal(&mut self, names: &[&'static str]) -> &mut Self {
        names.iter().fold(self, |target, name| target.legal_if(name, |_, _| false))
    }

    /// Lets `test` decide for an op or a dialect.
    pub fn legal_if(
        &mut self,
        name: &'static str,
        test: impl Fn(Op<'_>, &TypeConverter) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.tests.insert(name, Box::new(test));
        self
    }

    /// Lets `test` decide for all other ops.
    pub fn otherwise_legal_if(
        &mut self,
        test: impl Fn(Op<'_>, &TypeConverter) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.otherwise = Some(Box::new(test));
        self
    }

    /// `None` if the target says nothing of the op.
    pub(super) fn is_legal(&self, op: Op<'_>, types: &TypeConverter) -> Option<bool> {
        let named = self.tests.get(op.name().as_str()).or_else(|| self.tests.get(op.name().namespace()));
        Some(named.or(self.otherwise.as_ref())?(op, types))
    }
}

impl std::fmt::Debug for ConversionTarget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ConversionTarget").finish_non_exhaustive()
    }
}
