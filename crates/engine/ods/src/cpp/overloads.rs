//! Which of an op's `build` functions a call means: one that the `.td` declares, or one that ODS generates.

use mlirs_spec::{
    ArgumentKind, Arity, BuilderParameter, BuilderStep, BuiltinClass, Class, Expr, Function, OpSpec, Part,
};
use mlirs_spec::{OPERAND_SEGMENT_SIZES, RESULT_SEGMENT_SIZES};

use super::Scope;

/// An `OpBuilder` record.
#[derive(Default)]
pub(crate) struct DeclaredBuilder<'a> {
    pub(crate) signature: String,
    pub(crate) parameters: Vec<BuilderParameter>,
    /// The class of each parameter.
    pub(crate) classes: Vec<Class>,
    pub(crate) body: Option<&'a str>,
}

/// The builders of one op.
pub(crate) struct Overloads<'a> {
    pub(crate) scope: Scope<'a>,
    pub(crate) op: &'a OpSpec,
    pub(crate) declared: &'a [DeclaredBuilder<'a>],
    /// Whether ODS generates builders too.
    pub(crate) has_defaults: bool,
    /// The `constBuilderCall` of each attribute that has one, by the attribute's name.
    pub(crate) wrappers: Vec<(&'a str, &'a str)>,
}

/// What can be told of an expression's C++ type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Known(ArgumentKind),
    /// `{}`, which is an empty value of any type.
    Blank,
    Null,
    Unknown,
}

/// What one argument of a generated builder is for.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Part(Part),
    AllResults,
    AllOperands,
    AllAttributes,
}

pub(super) enum Callee {
    Declared(usize),
    Generated(Vec<Slot>),
}

impl Overloads<'_> {
    /// The builder that fits best, as in C++. `None` if none fits, or if it takes more than is known here to choose.
    pub(super) fn resolve(&self, arguments: &[Sort], classes: &[Option<Class>]) -> Option<Callee> {
        let mut fitting = Vec::new();
        for (index, builder) in self.declared.iter().enumerate() {
            let Some(rest) = builder.parameters.get(arguments.len()..) else { continue };
            if rest.iter().all(|parameter| parameter.default.is_some()) {
                let costs = builder.parameters.iter().zip(arguments).map(|(wanted, &given)| cost(wanted.kind, given));
                let of_classes: usize = builder.classes.iter().zip(classes).map(class_cost).sum();
                fitting.extend(costs.sum::<Option<usize>>().map(|cost| (cost + of_classes, Callee::Declared(index))));
            }
        }
        for slots in self.generated() {
            let of_property = |(slot, given)| match slot {
                &Slot::Part(part @ Part::Property(_)) => class_cost((&self.op.properties[part.index()].class, given)),
                _ => 0,
            };
            let of_classes: usize = slots.iter().zip(classes).map(of_property).sum();
            let cost = self.generated_cost(&slots, arguments);
            fitting.extend(cost.map(|cost| (cost + of_classes, Callee::Generated(slots))));
        }
        let least = fitting.iter().map(|(cost, _)| *cost).min()?;
        fitting.retain(|(cost, _)| *cost == least);
        // Generated builders that fit equally well make the same op.
        let is_clear = fitting.len() == 1 || fitting.iter().all(|(_, callee)| matches!(callee, Callee::Generated(_)));
        is_clear.then(|| fitting.swap_remove(0).1)
    }

    /// The parameter lists of the builders that ODS generates.
    fn generated(&self) -> Vec<Vec<Slot>> {
        if !self.has_defaults {
            return Vec::new();
        }
        let op = self.op;
        let is_given = |&part: &Part| !matches!(op.part_name(part), OPERAND_SEGMENT_SIZES | RESULT_SEGMENT_SIZES);
        let parts = op.arguments.iter().copied().filter(is_given).chain(op.successor_parts());
        let parts: Vec<Slot> = parts.map(Slot::Part).collect();
        let results: Vec<Slot> = op.result_parts().map(Slot::Part).collect();
        let collective = [Slot::AllOperands, Slot::AllAttributes];
        let mut lists = vec![[&results[..], &parts].concat()];
        lists.push([&[Slot::AllResults], &parts[..]].concat());
        lists.push([&[Slot::AllResults], &collective[..]].concat());
        if self.inference().is_some() {
            lists.extend([parts, collective.to_vec()]);
        }
        lists
    }

    /// The step that finds the result types, if a generated builder may be given none.
    pub(super) fn inference(&self) -> Option<BuilderStep> {
        let op = self.op;
        let has_single_results = op.results.iter().all(|result| result.arity == Arity::Single);
        if has_single_results && op.native_trait("SameOperandsAndResultType").is_some() {
            return Some(BuilderStep::ResultsLikeOperand);
        }
        let infers = !op.result_rules.is_empty() || op.interface("InferTypeOpInterface").is_some();
        infers.then_some(BuilderStep::InferResults)
    }

    fn generated_cost(&self, slots: &[Slot], arguments: &[Sort]) -> Option<usize> {
        let mut total = 0;
        for slot in slots.get(arguments.len()..)? {
            total += match *slot {
                Slot::AllAttributes => 0,
                Slot::Part(part @ Part::Property(_)) => {
                    let property = &self.op.properties[part.index()];
                    (property.is_optional || property.default.is_some()).then_some(1)?
                }
                _ => return None,
            };
        }
        for (&slot, &given) in slots.iter().zip(arguments) {
            total += match slot {
                Slot::Part(part @ Part::Property(_)) if self.wrapper(part, given).is_some() => 0,
                _ => cost(self.kind_of_slot(slot), given)?,
            };
        }
        Some(total)
    }

    fn kind_of_slot(&self, slot: Slot) -> ArgumentKind {
        let part = match slot {
            Slot::AllResults => return ArgumentKind::Types,
            Slot::AllOperands => return ArgumentKind::Values,
            Slot::AllAttributes => return ArgumentKind::NamedAttributes,
            Slot::Part(part) => part,
        };
        let item = match part {
            Part::Operand(_) => ArgumentKind::Value,
            Part::Result(_) => ArgumentKind::Type,
            Part::Successor(_) => ArgumentKind::Block,
            Part::Property(_) | Part::Region(_) => ArgumentKind::Attribute,
        };
        match self.op.arity(part) {
            Arity::Single | Arity::Optional => item,
            Arity::Variadic => list_of(item).unwrap_or(ArgumentKind::Foreign),
            Arity::VariadicOfVariadic(_) => ArgumentKind::Foreign,
        }
    }

    /// The C++ that makes the attribute `part` of `$0`, if `given` is what the attribute holds.
    pub(super) fn wrapper(&self, part: Part, given: Sort) -> Option<&str> {
        use {ArgumentKind as K, BuiltinClass as B};
        let property = &self.op.properties[part.index()];
        let Sort::Known(kind) = given else { return None };
        let is_held = match (kind, &property.class) {
            (K::Type, class) => *class == Class::Builtin(B::TypeAttr),
            (K::Attributes | K::Types, class) => *class == Class::Builtin(B::ArrayAttr),
            (K::Bool | K::Int | K::Ints | K::Enum(_) | K::Float | K::String, _) => true,
            _ => false,
        };
        let (_, wrapper) = self.wrappers.iter().find(|(name, _)| *name == property.name)?;
        is_held.then_some(wrapper)
    }
}

/// How far `given` is from `wanted`; `None` if it does not convert.
fn cost(wanted: ArgumentKind, given: Sort) -> Option<usize> {
    use ArgumentKind as K;
    match given {
        Sort::Blank => Some(0),
        Sort::Null => matches!(wanted, K::Value | K::Type | K::Attribute | K::Block | K::Foreign).then_some(0),
        Sort::Known(kind) if kind == wanted => Some(0),
        // An enum's case is lowered to its number.
        Sort::Known(K::Int) if matches!(wanted, K::Enum(_)) => Some(0),
        Sort::Known(kind) if list_of(kind) == Some(wanted) => Some(1),
        Sort::Known(K::Int) if matches!(wanted, K::Bool | K::Float) => Some(1),
        Sort::Known(K::Values) if wanted == K::Types => Some(1),
        Sort::Known(_) => (wanted == K::Foreign).then_some(1),
        Sort::Unknown => None,
    }
}

/// Tells overloads on attributes apart. Which class derives from which is not known, so none is ruled out.
fn class_cost((wanted, given): (&Class, &Option<Class>)) -> usize {
    match given {
        Some(given) if given == wanted || kind_of_class(given) != Some(ArgumentKind::Attribute) => 0,
        Some(_) if *wanted == Class::AnyAttribute => 1,
        Some(Class::Builtin(BuiltinClass::FlatSymbolRefAttr))
            if *wanted == Class::Builtin(BuiltinClass::SymbolRefAttr) =>
        {
            1
        }
        Some(_) => 4,
        None => 0,
    }
}

fn list_of(item: ArgumentKind) -> Option<ArgumentKind> {
    Some(match item {
        ArgumentKind::Value => ArgumentKind::Values,
        ArgumentKind::Type => ArgumentKind::Types,
        ArgumentKind::Attribute => ArgumentKind::Attributes,
        ArgumentKind::Block => ArgumentKind::Blocks,
        ArgumentKind::Int => ArgumentKind::Ints,
        _ => return None,
    })
}

pub(crate) fn kind_of_class(class: &Class) -> Option<ArgumentKind> {
    match class {
        Class::AnyType | Class::Type(_) => Some(ArgumentKind::Type),
        Class::Builtin(builtin) if builtin.is_type() => Some(ArgumentKind::Type),
        Class::AnyAttribute | Class::Attribute(_) | Class::Builtin(_) | Class::EnumInteger(_) => {
            Some(ArgumentKind::Attribute)
        }
        Class::Op(_) | Class::Implements(_) | Class::Foreign(_) => None,
    }
}

/// `locals` holds the sort of each local.
pub(super) fn sort_of(expr: &Expr, locals: &[Sort]) -> Sort {
    use {ArgumentKind as K, Function as F};
    let kind = match expr {
        Expr::Local(index) => return locals.get(usize::from(*index)).copied().unwrap_or(Sort::Unknown),
        Expr::Null => return Sort::Null,
        Expr::List(items) => match items.first().map(|first| sort_of(first, locals)) {
            None => return Sort::Blank,
            Some(Sort::Known(item)) => list_of(item),
            Some(_) => None,
        },
        Expr::If(parts) => match sort_of(&parts[1], locals) {
            Sort::Null | Sort::Blank => return sort_of(&parts[2], locals),
            sort => return sort,
        },
        Expr::Bool(_) | Expr::Not(_) | Expr::And(_) | Expr::Or(_) | Expr::Isa(..) => Some(K::Bool),
        Expr::Int(_) | Expr::Binary(..) => Some(K::Int),
        Expr::Float(_) => Some(K::Float),
        Expr::Str(_) => Some(K::String),
        Expr::Get(class, _) | Expr::Cast(class, _) | Expr::DynCast(class, _) => kind_of_class(class),
        Expr::Call(F::Type, receiver) if sort_of(&receiver[0], locals) == Sort::Known(K::Values) => Some(K::Types),
        Expr::Call(F::Type | F::ElementType | F::ElementTypeOrSelf | F::CloneWith, _) => Some(K::Type),
        Expr::Call(F::Types | F::Inputs | F::Results, _) => Some(K::Types),
        Expr::Call(F::Width | F::Size | F::NumElements | F::Int | F::Wrap, _) => Some(K::Int),
        Expr::Call(F::Shape, _) => Some(K::Ints),
        Expr::Call(F::Index | F::Last, list) => {
            let list = sort_of(&list[0], locals);
            [K::Value, K::Type, K::Attribute, K::Int].into_iter().find(|&it| list_of(it).map(Sort::Known) == Some(list))
        }
        _ => None,
    };
    kind.map_or(Sort::Unknown, Sort::Known)
}
