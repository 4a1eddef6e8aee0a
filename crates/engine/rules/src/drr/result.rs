//! The result dags of a pattern.

use mlirs_spec::{BuildSpec, Side, Slot, Step, Take};
use mlirs_tablegen::{Dag, Record, Value};

use super::ops::OpShape;
use super::source::shown;
use super::{Argument, Kind, Reader, Symbol, is_a, is_constant, is_directive, native_code, part, split_index};
use crate::Result;

const ROOT: Slot = 0;

/// The arguments of a dag, apart from the directives at its end.
struct Arguments<'a> {
    given: Vec<Argument<'a>>,
    location: Option<Dag<'a>>,
    types: Option<Dag<'a>>,
}

impl<'a> Arguments<'a> {
    fn of(dag: Dag<'a>) -> Self {
        let mut all = Self { given: dag.args().collect(), location: None, types: None };
        while let Some(last) = all.given.last().and_then(|(value, _)| value.as_dag()) {
            if is_directive(last, "location") && all.location.is_none() {
                all.location = Some(last);
            } else if is_directive(last, "returnType") && all.types.is_none() {
                all.types = Some(last);
            } else {
                break;
            }
            all.given.pop();
        }
        all
    }
}

/// The results of the root that a dag replaces: the root, and the first of them.
type Replaced<'r, 'a> = Option<(&'r OpShape<'a>, usize)>;

impl<'a> Reader<'_, 'a> {
    /// The last results that make up those of the root replace it. Those before them are auxiliary.
    pub(super) fn rewrite(&mut self, root: &OpShape<'a>) -> Result {
        let dags = self.dags("resultPatterns")?;
        let counts = dags.iter().map(|&dag| self.value_count(dag)).collect::<Result<Vec<_>>>()?;
        let (mut first, mut total) = (dags.len(), 0);
        while total < root.results.len() && first > 0 {
            first -= 1;
            total += counts[first];
        }
        if total != root.results.len() {
            let (name, count) = (&root.name, root.results.len());
            return Err(
                self.error(format!("'{name}' has {count} results, but the pattern gives {total} values for them"))
            );
        }
        let mut values = Vec::new();
        let mut offset = 0;
        for (index, &dag) in dags.iter().enumerate() {
            let replaces = index >= first && counts[index] > 0;
            let (symbol, result) = self.build(dag, replaces.then_some((root, offset)))?;
            if replaces {
                values.push(self.value_of(&symbol, result, "a result of the root")?);
                offset += counts[index];
            }
        }
        for dag in self.dags("supplementalPatterns")? {
            self.build(dag, None)?;
        }
        match values[..] {
            [] => self.push(Step::Erase(ROOT)),
            [only] => self.push(Step::Replace(ROOT, only)),
            _ => {
                let all = self.push(Step::List(values));
                self.push(Step::Replace(ROOT, all))
            }
        };
        Ok(())
    }

    fn value_count(&self, dag: Dag<'a>) -> Result<usize> {
        Ok(match dag.operator() {
            _ if is_directive(dag, "replaceWithValue") || picked_result(dag).is_some() => 1,
            Some(call) if call.is_a("NativeCodeCall") => return_count(call),
            _ => self.shape(dag)?.results.len(),
        })
    }

    fn value_of(&mut self, symbol: &Symbol<'a>, result: Option<usize>, place: &str) -> Result<Slot> {
        match self.resolve(symbol, result) {
            Some((_, Kind::Attribute)) => {
                Err(self.error(format!("an attribute is given for {place}, which is a value")))
            }
            Some((slot, _)) => Ok(slot),
            None => Err(self.error(format!("the result that is given for {place} is not there"))),
        }
    }

    /// Gives what a dag makes, and the result of it that its name picks.
    fn build(&mut self, dag: Dag<'a>, replaced: Replaced<'_, 'a>) -> Result<(Symbol<'a>, Option<usize>)> {
        let arguments = Arguments::of(dag);
        let symbol = self.nested(|this| match dag.operator() {
            _ if is_directive(dag, "replaceWithValue") => match arguments.given[..] {
                [only] => this.argument(only, None).map(|(slot, kind)| Symbol::Item(slot, kind)),
                _ => Err(this.error("'replaceWithValue' takes exactly one argument")),
            },
            _ if is_directive(dag, "variadic") => {
                let values = this.plain_arguments(&arguments.given)?;
                Ok(Symbol::Item(this.push(Step::List(values)), Kind::Values))
            }
            Some(call) if is_a(dag, "NativeCodeCall") => {
                let (name, cpp) = native_code(call);
                let given = this.plain_arguments(&arguments.given)?;
                let slot = this.evaluate(name, cpp, None, given);
                Ok(match return_count(call) {
                    0 | 1 => Symbol::Item(slot, Kind::Unknown),
                    count => Symbol::Several(slot, count),
                })
            }
            _ => this.build_op(dag, &arguments, replaced.filter(|_| picked_result(dag).is_none())),
        })?;
        if let Some(name) = dag.operator_name().map(|name| split_index(name).0).filter(|&name| name != "_")
            && self.symbols.insert(name, symbol.clone()).is_some()
        {
            return Err(self.error(format!("symbol '{name}' bound more than once")));
        }
        Ok((symbol, picked_result(dag)))
    }

    fn build_op(&mut self, dag: Dag<'a>, arguments: &Arguments<'a>, replaced: Replaced<'_, 'a>) -> Result<Symbol<'a>> {
        let shape = self.shape(dag)?;
        self.check_arity(&shape, arguments.given.len())?;
        let mut operands = Vec::new();
        let mut attributes = Vec::new();
        for (&argument, parameter) in arguments.given.iter().zip(&shape.arguments) {
            let (slot, kind) = self.argument(argument, Some(parameter.constraint))?;
            let mismatch = match (parameter.operand, kind) {
                (Some(_), Kind::Attribute) => Some(("an attribute", "operand")),
                (None, Kind::Values) => Some(("a value", "attribute")),
                _ => None,
            };
            if let Some((given, wanted)) = mismatch {
                return Err(
                    self.error(format!("{given} is given for the {wanted} '{}' of '{}'", parameter.name, shape.name))
                );
            }
            match parameter.operand {
                Some(_) => operands.push(slot),
                None => attributes.push((parameter.name.to_owned(), slot)),
            }
        }
        let types = match (arguments.types, replaced) {
            (Some(types), _) => Some(types.args().map(|argument| self.result_type(argument)).collect::<Result<_>>()?),
            _ if shape.has_one_type
                && shape.operands.first() == Some(&Take::One)
                && !shape.results.contains(&Take::Many) =>
            {
                Some(vec![self.push(Step::TypeOf(operands[0])); shape.results.len()])
            }
            (None, Some((root, offset))) => {
                let mut types = Vec::new();
                for index in offset..offset + shape.results.len() {
                    let result = self.push(part(ROOT, Side::Results, &root.results, index));
                    types.push(self.push(Step::TypeOf(result)));
                }
                Some(types)
            }
            (None, None) => None,
        };
        let location = self.location(arguments.location)?;
        let build = BuildSpec { op: shape.name.clone(), operands, attributes, types, fallback_types: None, location };
        Ok(Symbol::Op(self.push(Step::Build(build)), shape))
    }

    fn plain_arguments(&mut self, arguments: &[Argument<'a>]) -> Result<Vec<Slot>> {
        arguments.iter().map(|&argument| Ok(self.argument(argument, None)?.0)).collect()
    }

    fn argument(&mut self, (value, name): Argument<'a>, declared: Option<Record<'a>>) -> Result<(Slot, Kind)> {
        match (value, name) {
            (Value::Dag(dag), _) => {
                let (symbol, result) = self.build(dag, None)?;
                self.resolve(&symbol, result).ok_or_else(|| self.error("a name picks a result that is not there"))
            }
            (Value::Def(constant), _) if is_constant(constant) => {
                Ok((self.constant(constant, declared), Kind::Attribute))
            }
            (Value::Def(constant), _) if constant.is_a("ConstantProp") => {
                let need = format!("the property {}", constant.string("value").unwrap_or_default());
                Ok((self.unsupported(constant.name(), need), Kind::Attribute))
            }
            (Value::Def(call), _) if call.is_a("NativeCodeCall") => {
                let subject = name.map(|name| self.lookup(name)).transpose()?.map(|(slot, _)| slot);
                let (name, cpp) = native_code(call);
                Ok((self.evaluate(name, cpp, subject, Vec::new()), Kind::Unknown))
            }
            (Value::String(cpp), None) => Ok((self.evaluate(cpp, cpp, None, Vec::new()), Kind::Unknown)),
            (_, Some(name)) => self.lookup(name),
            _ => Err(self.error(format!("{} cannot be an argument in a result", shown(value)))),
        }
    }

    fn result_type(&mut self, argument: Argument<'a>) -> Result<Slot> {
        let (slot, _) = self.argument(argument, None)?;
        Ok(self.push(Step::TypeOf(slot)))
    }

    fn location(&mut self, directive: Option<Dag<'a>>) -> Result<Slot> {
        let Some(directive) = directive else {
            let fused = || Step::Location { of: self.matched_ops.clone(), name: None };
            let location = self.default_location.unwrap_or_else(|| self.pattern.push(fused()));
            return Ok(*self.default_location.insert(location));
        };
        let mut of = Vec::new();
        let mut name = None;
        for argument in directive.args() {
            match argument {
                (Value::String(text), _) if name.is_none() => name = Some(text.to_owned()),
                (Value::Unset, Some(symbol)) => of.push(self.lookup(symbol)?.0),
                _ => return Err(self.error("'location' takes bound names, and at most one string")),
            }
        }
        Ok(self.push(Step::Location { of, name }))
    }
}

/// The `N` of `(Op:$name__N …)`.
fn picked_result(dag: Dag<'_>) -> Option<usize> {
    split_index(dag.operator_name()?).1
}

fn return_count(call: Record<'_>) -> usize {
    call.int("numReturns").unwrap_or(1).clamp(0, u16::MAX.into()) as usize
}
