//! What an op's traits and constraints say about the types of its values.

use hashbrown::HashMap;
use mlirs_spec::{Arity, Expr, OpSpec, Part, TypeRule};

/// One trait's statement about types.
pub(crate) enum Relation {
    /// `AllTypesMatch` and the `Same…Type` traits.
    Same(Vec<Part>),
    /// `TypesMatchWith`.
    Derived { source: Part, target: Part, transform: Expr },
}

#[derive(Default)]
pub(crate) struct TypeFacts {
    pub(crate) relations: Vec<Relation>,
    /// The `builderCall` of each operand or result whose constraint allows one type.
    pub(crate) builders: HashMap<Part, Expr>,
    /// Whether the op lists `InferTypeOpInterface`, so that C++ finds its result types.
    pub(crate) declares_inference: bool,
}

impl TypeFacts {
    /// A rule that gives the type of `target` from a part whose type is known. The last trait that can tell wins.
    pub(crate) fn derive(&self, op: &OpSpec, target: Part, is_known: impl Fn(Part) -> bool) -> Option<TypeRule> {
        self.relations.iter().rev().find_map(|relation| match relation {
            Relation::Same(parts) if parts.contains(&target) => {
                let known = || parts.iter().copied().filter(|&part| part != target && is_known(part));
                let source = known().find(|&part| op.arity(part) == Arity::Single).or_else(|| known().next())?;
                let pairs_up = op.arity(source) == Arity::Variadic && op.arity(target) == Arity::Variadic;
                Some(TypeRule { target, source: Some(source), transform: pairs_up.then_some(Expr::Subject) })
            }
            Relation::Derived { source, target: derived, transform } if *derived == target && is_known(*source) => {
                Some(TypeRule { target, source: Some(*source), transform: Some(transform.clone()) })
            }
            _ => None,
        })
    }

    /// A rule for a buildable type.
    pub(crate) fn build(&self, target: Part) -> Option<TypeRule> {
        self.builders.get(&target).map(|builder| TypeRule { target, source: None, transform: Some(builder.clone()) })
    }

    /// Rules for every result from operands and properties alone, each after its source; or none.
    pub(crate) fn result_rules(&self, op: &OpSpec) -> Vec<TypeRule> {
        if op.results.iter().any(|result| result.arity != Arity::Single) {
            return Vec::new();
        }
        let mut rules: Vec<TypeRule> = Vec::new();
        while rules.len() < op.results.len() {
            let is_known = |part: Part| match part {
                Part::Result(_) => rules.iter().any(|rule| rule.target == part),
                Part::Property(index) => !op.properties[usize::from(index)].is_optional,
                _ => op.arity(part) == Arity::Single,
            };
            let mut open = op.result_parts().filter(|&part| !is_known(part));
            let next = open.find_map(|target| self.build(target).or_else(|| self.derive(op, target, is_known)));
            match next {
                Some(rule) if is_understood(&rule) || !self.declares_inference => rules.push(rule),
                _ => return Vec::new(),
            }
        }
        rules
    }
}

pub(crate) fn is_understood(rule: &TypeRule) -> bool {
    !rule.transform.iter().any(|expr| expr.any(&mut |expr| matches!(expr, Expr::Unknown(_) | Expr::Foreign(..))))
}
