//! Which ops may remain after a conversion.

use hashbrown::HashMap;
use mlirs_ir::{Op, OpName};

use super::TypeConverter;

type Test = Box<dyn Fn(Op<'_>, &TypeConverter) -> bool + Send + Sync>;

pub(super) enum Legality {
    Fixed(bool),
    Dynamic(Test),
}

impl Legality {
    #[inline]
    pub(super) fn allows(&self, op: Op<'_>, types: &TypeConverter) -> bool {
        match self {
            Self::Fixed(is_legal) => *is_legal,
            Self::Dynamic(test) => test(op, types),
        }
    }
}

/// Says which ops are legal, by the name of an op (`scf.for`) or of a dialect (`scf`). An op's own entry comes first.
#[derive(Default)]
pub struct ConversionTarget {
    named: HashMap<&'static str, Legality>,
    otherwise: Option<Legality>,
}

impl ConversionTarget {
    /// A target that says nothing of any op.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes these ops or dialects legal.
    pub fn legal(&mut self, names: &[&'static str]) -> &mut Self {
        self.named.extend(names.iter().map(|&name| (name, Legality::Fixed(true))));
        self
    }

    /// Makes these ops or dialects illegal.
    pub fn illegal(&mut self, names: &[&'static str]) -> &mut Self {
        self.named.extend(names.iter().map(|&name| (name, Legality::Fixed(false))));
        self
    }

    /// Lets `test` decide for an op or a dialect.
    pub fn legal_if(
        &mut self,
        name: &'static str,
        test: impl Fn(Op<'_>, &TypeConverter) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.named.insert(name, Legality::Dynamic(Box::new(test)));
        self
    }

    /// Lets `test` decide for all other ops.
    pub fn otherwise_legal_if(
        &mut self,
        test: impl Fn(Op<'_>, &TypeConverter) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.otherwise = Some(Legality::Dynamic(Box::new(test)));
        self
    }

    /// `None` if the target says nothing of such ops.
    pub(super) fn legality(&self, name: OpName) -> Option<&Legality> {
        self.named.get(name.as_str()).or_else(|| self.named.get(name.namespace())).or(self.otherwise.as_ref())
    }
}

impl std::fmt::Debug for ConversionTarget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ConversionTarget").finish_non_exhaustive()
    }
}
