//! Gives a syntax tree its meaning: names, operators, lambdas and statements.

use mlirs_spec::{Class, Expr, Function, Operator, Part, Reduction};

use super::Scope;
use super::integers::{Integer, convert, wrap};
use super::lexer::{float_value, integer_value};
use super::names::{plain, split};
use super::parser::MAX_DEPTH;
use super::syntax::{Form, Node, Path, Statement, Variable};

/// How many statements one snippet may expand to: each branch that does not return repeats what follows it.
const MAX_STATEMENTS: usize = 1000;

pub(super) struct Lowering<'a> {
    pub(super) scope: Scope<'a>,
    /// The locals in force, in the order of [`Expr::Local`]. One that is out of sight has no name.
    locals: Vec<Local>,
    /// Where the locals of the innermost lambda start. An assignment to an earlier one would outlast the lambda.
    first_own_local: usize,
    statement_count: usize,
    depth: usize,
}

struct Local {
    name: String,
    class: Option<Class>,
    integer: Option<Integer>,
    /// For an assignment, the local that it replaces.
    replaces: Option<usize>,
}

/// The statements that follow a block, and how many locals they can see.
struct Rest<'r, 's> {
    statements: &'r [Statement<'s>],
    visible: usize,
    outer: Option<&'r Rest<'r, 's>>,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(scope: Scope<'a>) -> Self {
        Self { scope, locals: Vec::new(), first_own_local: 0, statement_count: 0, depth: 0 }
    }

    /// Starts with locals of these names and classes.
    pub(super) fn with_locals(scope: Scope<'a>, locals: &[(String, Option<Class>)]) -> Self {
        let locals = locals.iter().cloned().map(|(name, class)| Local { name, class, integer: None, replaces: None });
        Self { locals: locals.collect(), ..Self::new(scope) }
    }

    pub(super) fn lower(&mut self, node: &Node<'_>) -> Expr {
        self.depth += 1;
        let lowered = if self.depth <= MAX_DEPTH { self.try_lower(node) } else { None };
        self.depth -= 1;
        lowered.unwrap_or_else(|| unknown(node.text))
    }

    /// Lowers arguments, leaving out the context, which is implicit here.
    pub(super) fn lower_all(&mut self, nodes: &[Node<'_>]) -> Vec<Expr> {
        nodes.iter().filter(|node| !is_context(node)).map(|node| self.lower(node)).collect()
    }

    /// Lowers a node whose truth is what counts.
    pub(super) fn condition(&mut self, node: &Node<'_>) -> Expr {
        let lowered = self.lower(node);
        self.presence(lowered)
    }

    /// The getter of an optional attribute returns an `optional`, which is true when it holds a zero too.
    pub(super) fn presence(&self, value: Expr) -> Expr {
        if let (Expr::Call(Function::Unwrap, arguments), Some(op)) = (&value, self.scope.op)
            && let [part @ Expr::Part(Part::Property(index))] = &arguments[..]
            && op.properties.get(usize::from(*index)).is_some_and(|it| it.is_optional && it.default.is_none())
        {
            return part.clone();
        }
        value
    }

    fn try_lower(&mut self, node: &Node<'_>) -> Option<Expr> {
        Some(match &node.form {
            Form::Number => match integer_value(node.text) {
                Some(value) => unsigned(value),
                None => Expr::Float(float_value(node.text)?),
            },
            Form::String(value) => Expr::Str(value.clone()),
            Form::Name(path) => self.name(path)?,
            Form::Braces(items) => Expr::List(self.lower_all(items)),
            Form::Prefix("!", operand) => not(self.condition(operand)),
            Form::Prefix(operator, operand) => match (*operator, self.lower(operand)) {
                ("-", Expr::Int(value)) => self.in_type_of(operand, Expr::Int(value.checked_neg()?)),
                ("-", Expr::Float(value)) => Expr::Float(-value),
                ("-", value) => self.in_type_of(operand, binary(Operator::Subtract, Expr::Int(0), value)),
                ("~", value) => self.in_type_of(operand, binary(Operator::BitXor, Expr::Int(-1), value)),
                (_, value) => value,
            },
            Form::Infix(operator, pair) => match (*operator, self.has_no_equal_neighbours(&pair[0], &pair[1])) {
                ("==", Some(search)) => search,
                _ => self.arithmetic(operator, &pair[0], &pair[1])?,
            },
            Form::Logical(operator, operands) => {
                let operands = operands.iter().map(|operand| self.condition(operand));
                if *operator == "&&" { all(operands) } else { any(operands) }
            }
            Form::Conditional(parts) => choose(self.condition(&parts[0]), self.lower(&parts[1]), self.lower(&parts[2])),
            Form::Index(pair) => call(Function::Index, [self.lower(&pair[0]), self.lower(&pair[1])]),
            Form::Member(receiver, field) if receiver.text.ends_with("getProperties()") => {
                Expr::Part(self.part(|name| name == field.name)?)
            }
            Form::Call(callee, arguments) => match &callee.form {
                Form::Name(path) => self.function(path, arguments)?,
                Form::Member(receiver, path) => self.method(receiver, path, arguments)?,
                Form::Lambda(parameters, body) => self.inline(parameters, body, arguments)?,
                Form::Call(functor, none) if none.is_empty() => self.functor(functor, arguments)?,
                _ => return None,
            },
            Form::Member(..) | Form::Lambda(..) | Form::Unparsed => return None,
        })
    }

    fn name(&self, path: &Path<'_>) -> Option<Expr> {
        if let Some(index) = self.local(&path.name) {
            return Some(Expr::Local(index as u16));
        }
        Some(match plain(&path.name) {
            "true" => Expr::Bool(true),
            "false" => Expr::Bool(false),
            "nullptr" | "std::nullopt" | "nullopt" => Expr::Null,
            "$_self" => Expr::Subject,
            "$_op" | "this" => Expr::Op,
            "ShapedType::kDynamic" => Expr::Int(i64::MIN),
            "IndexType::kInternalStorageBitWidth" => Expr::Int(64),
            "RegionKind::SSACFG" => Expr::Int(0),
            "RegionKind::Graph" => Expr::Int(1),
            "INT32_MAX" => Expr::Int(i32::MAX.into()),
            "UINT32_MAX" => Expr::Int(u32::MAX.into()),
            "INT64_MAX" => Expr::Int(i64::MAX),
            // In the predicate of a type or attribute, a name is a parameter.
            name if name.starts_with('$') && self.scope.op.is_none() => {
                let mut letters = name[1..].chars();
                let first = letters.next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
                Expr::Parameter(format!("get{first}{}", letters.as_str()), Box::new(Expr::Subject))
            }
            name if name.starts_with('$') => Expr::Part(self.part(|part| part == &name[1..])?),
            name if name.starts_with("IntegerType::") => {
                Expr::Int(["Signless", "Signed", "Unsigned"].iter().position(|case| *case == split(name).1)? as i64)
            }
            name => unsigned(self.scope.names.enum_case(name, self.scope.namespace)?),
        })
    }

    pub(super) fn local(&self, name: &str) -> Option<usize> {
        self.locals.iter().rposition(|local| local.name == name)
    }

    pub(super) fn integer_type_of_local(&self, name: &str) -> Option<Integer> {
        self.locals[self.local(name)?].integer
    }

    /// The op's first part whose name passes `test`.
    pub(super) fn part(&self, test: impl Fn(&str) -> bool) -> Option<Part> {
        let op = self.scope.op?;
        let find = |names: &mut dyn Iterator<Item = &String>, part: fn(u16) -> Part| {
            names.enumerate().find(|(_, name)| !name.is_empty() && test(name)).map(|(index, _)| part(index as u16))
        };
        find(&mut op.operands.iter().map(|it| &it.name), Part::Operand)
            .or_else(|| find(&mut op.results.iter().map(|it| &it.name), Part::Result))
            .or_else(|| find(&mut op.properties.iter().map(|it| &it.name), Part::Property))
            .or_else(|| find(&mut op.regions.iter().map(|it| &it.name), Part::Region))
            .or_else(|| find(&mut op.successors.iter().map(|it| &it.name), Part::Successor))
    }

    /// The class that C++ gives an expression, where that is plain to see.
    pub(super) fn class_of(&self, value: &Expr) -> Option<Class> {
        match value {
            Expr::Cast(class, _) | Expr::DynCast(class, _) | Expr::Get(class, _) => Some(class.clone()),
            Expr::Op => Some(Class::Op(self.scope.op?.name.clone())),
            Expr::Local(index) => self.locals.get(usize::from(*index))?.class.clone(),
            Expr::Part(Part::Property(index)) => {
                Some(self.scope.op?.properties.get(usize::from(*index))?.class.clone())
            }
            _ => None,
        }
    }

    /// Runs `lower` with an element of a range as the next local, and gives it that element as `variable`.
    fn with_element(
        &mut self,
        variable: Variable<'_>,
        lower: impl FnOnce(&mut Self, Expr) -> Option<Expr>,
    ) -> Option<Expr> {
        let index = self.locals.len();
        let outer = std::mem::replace(&mut self.first_own_local, index);
        let element = Expr::Local(index as u16);
        self.declare(variable, &element);
        let lowered = match variable.integer {
            Some(integer) => {
                self.declare(variable, &element);
                let body = lower(self, Expr::Local(index as u16 + 1));
                body.map(|body| Expr::Let(Box::new([wrap(element, integer), body])))
            }
            None => lower(self, element),
        };
        self.locals.truncate(index);
        self.first_own_local = outer;
        lowered
    }

    fn declare(&mut self, variable: Variable<'_>, value: &Expr) {
        let class = self.class_of(value);
        self.locals.push(Local { name: variable.name.to_owned(), class, integer: variable.integer, replaces: None });
    }

    /// Evaluates `value` once for a `body` that uses it more often.
    pub(super) fn bind(&mut self, value: Expr, body: impl FnOnce(Expr) -> Expr) -> Expr {
        if value.children().is_empty() {
            return body(value);
        }
        Expr::Let(Box::new([value, body(Expr::Local(self.locals.len() as u16))]))
    }

    /// Applies `body` to each element of `range`. Its result may use no local of its own.
    pub(super) fn each(&mut self, reduction: Reduction, range: Expr, body: impl FnOnce(Expr) -> Expr) -> Expr {
        Expr::Each(reduction, Box::new([range, body(Expr::Local(self.locals.len() as u16))]))
    }

    /// The value of a function of one argument, such as `all_of` takes, for the next local.
    pub(super) fn applied(&mut self, function: &Node<'_>) -> Expr {
        let lowered = match &function.form {
            Form::Lambda(parameters, body) if parameters.len() == 1 => {
                self.with_element(parameters[0], |this, _| this.statements(body, None))
            }
            Form::Name(path) => self.with_element(Variable { name: "", integer: None }, |this, element| {
                this.function_of(path, vec![element])
            }),
            _ => None,
        };
        lowered.unwrap_or_else(|| unknown(function.text))
    }

    /// A lambda that is called where it is written.
    fn inline(&mut self, parameters: &[Variable<'_>], body: &[Statement<'_>], arguments: &[Node<'_>]) -> Option<Expr> {
        let outer = self.locals.len();
        if parameters.len() != arguments.len() || outer + parameters.len() > MAX_DEPTH {
            return None;
        }
        let mut values = Vec::new();
        for (argument, &parameter) in arguments.iter().zip(parameters) {
            let value = convert(self.lower(argument), parameter.integer);
            self.declare(Variable { name: "", ..parameter }, &value);
            values.push(value);
        }
        for (local, parameter) in self.locals[outer..].iter_mut().zip(parameters) {
            local.name = parameter.name.to_owned();
        }
        let first_own_local = std::mem::replace(&mut self.first_own_local, outer);
        let body = self.statements(body, None);
        self.first_own_local = first_own_local;
        self.locals.truncate(outer);
        Some(values.into_iter().rfold(body?, |body, value| Expr::Let(Box::new([value, body]))))
    }

    /// The value of a member function's body, which sees `this` and its parameters but no other local.
    pub(super) fn invoke(
        &mut self,
        (class, this): (Class, Expr),
        parameters: &[Variable<'_>],
        arguments: &[Expr],
        body: &[Statement<'_>],
    ) -> Option<Expr> {
        let outer: Vec<String> = self.locals.iter_mut().map(|local| std::mem::take(&mut local.name)).collect();
        let mut values = Vec::new();
        if this != Expr::Op {
            self.locals.push(Local { name: "this".to_owned(), class: Some(class), integer: None, replaces: None });
            values.push(this);
        }
        for (&parameter, value) in parameters.iter().zip(arguments) {
            self.declare(parameter, value);
            values.push(convert(value.clone(), parameter.integer));
        }
        let body = if self.locals.len() <= MAX_DEPTH { self.statements(body, None) } else { None };
        self.locals.truncate(outer.len());
        for (local, name) in self.locals.iter_mut().zip(outer) {
            local.name = name;
        }
        Some(values.into_iter().rfold(body?, |body, value| Expr::Let(Box::new([value, body]))))
    }

    /// The type or attribute whose member function is being inlined.
    pub(super) fn this(&self) -> Option<Expr> {
        self.local("this").map(|index| Expr::Local(index as u16))
    }

    /// The value that `statements`, and then `rest`, return.
    fn statements(&mut self, statements: &[Statement<'_>], rest: Option<&Rest<'_, '_>>) -> Option<Expr> {
        self.statement_count += 1;
        if self.statement_count > MAX_STATEMENTS || self.depth >= MAX_DEPTH {
            return None;
        }
        self.depth += 1;
        let lowered = match statements.split_first() {
            Some((first, others)) => self.statement(first, others, rest),
            None => rest.and_then(|rest| self.resume(rest)),
        };
        self.depth -= 1;
        lowered
    }

    /// Leaves a block: what it declared goes out of sight, and what it assigned to outer locals stays.
    fn resume(&mut self, rest: &Rest<'_, '_>) -> Option<Expr> {
        let hidden: Vec<(usize, String)> = (rest.visible..self.locals.len())
            .filter_map(|index| {
                let local = &mut self.locals[index];
                (local.replaces.unwrap_or(index) >= rest.visible).then(|| (index, std::mem::take(&mut local.name)))
            })
            .collect();
        let lowered = self.statements(rest.statements, rest.outer);
        for (index, name) in hidden {
            self.locals[index].name = name;
        }
        lowered
    }

    /// Lowers what follows the local that has just been given `value`, and then drops that local.
    fn in_scope_of_last_local(
        &mut self,
        value: Expr,
        others: &[Statement<'_>],
        outer: Option<&Rest<'_, '_>>,
    ) -> Option<Expr> {
        let body = self.statements(others, outer);
        self.locals.pop();
        Some(Expr::Let(Box::new([value, body?])))
    }

    fn statement<'s>(
        &mut self,
        statement: &Statement<'_>,
        others: &[Statement<'s>],
        outer: Option<&Rest<'_, 's>>,
    ) -> Option<Expr> {
        let rest = Rest { statements: others, visible: self.locals.len(), outer };
        match statement {
            Statement::Return(value) => Some(self.lower(value)),
            Statement::Declare(variable, value) => {
                let lowered = convert(self.lower(value), variable.integer);
                let integer = variable.integer.or_else(|| self.integer_type_of(value));
                self.declare(Variable { integer, ..*variable }, &lowered);
                self.in_scope_of_last_local(lowered, others, outer)
            }
            Statement::Assign(name, value) => {
                let old = self.local(name)?;
                let first = self.locals[old].replaces.unwrap_or(old);
                if first < self.first_own_local {
                    return None;
                }
                let integer = self.locals[old].integer;
                let value = convert(self.lower(value), integer);
                let class = self.class_of(&value);
                self.locals.push(Local { name: (*name).to_owned(), class, integer, replaces: Some(first) });
                self.in_scope_of_last_local(value, others, outer)
            }
            Statement::Evaluate(_) => None,
            Statement::Block(inner) => self.statements(inner, Some(&rest)),
            Statement::If { condition, then, otherwise } => Some(choose(
                self.condition(condition),
                self.statements(then, Some(&rest))?,
                self.statements(otherwise, Some(&rest))?,
            )),
            // Only a search is understood: `for (T x : xs) if (test) return true-or-false;`.
            Statement::For { element, range, body } => {
                let [Statement::If { condition, then, otherwise }] = &body[..] else { return None };
                let ([Statement::Return(found)], []) = (&then[..], &otherwise[..]) else { return None };
                let found = Expr::Bool(found.text.parse().ok()?);
                let range = self.lower(range);
                let test = self.with_element(*element, |this, _| Some(this.condition(condition)))?;
                Some(choose(
                    Expr::Each(Reduction::Any, Box::new([range, test])),
                    found,
                    self.statements(others, outer)?,
                ))
            }
        }
    }
}

fn is_context(node: &Node<'_>) -> bool {
    match &node.form {
        Form::Name(path) => path.name == "$_ctxt",
        Form::Call(callee, _) => {
            matches!(&callee.form, Form::Name(path) | Form::Member(_, path) if path.name == "getContext")
        }
        _ => false,
    }
}

pub(super) fn infix(operator: &str, left: Expr, right: Expr) -> Option<Expr> {
    let operator = match operator {
        "!=" => return Some(not(equal(left, right))),
        "==" => Operator::Equal,
        "<" => Operator::Less,
        "<=" => Operator::LessOrEqual,
        ">" => Operator::Greater,
        ">=" => Operator::GreaterOrEqual,
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "*" => Operator::Multiply,
        "/" => Operator::Divide,
        "%" => Operator::Remainder,
        "&" => Operator::BitAnd,
        "|" => Operator::BitOr,
        "^" => Operator::BitXor,
        "<<" => Operator::ShiftLeft,
        ">>" => Operator::ShiftRight,
        _ => return None,
    };
    Some(binary(operator, left, right))
}

pub(super) fn unknown(text: &str) -> Expr {
    Expr::Unknown(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

pub(super) fn unsigned(value: u64) -> Expr {
    i64::try_from(value).map_or_else(|_| wrap(Expr::Int(value as i64), (64, false)), Expr::Int)
}

pub(super) fn call<const N: usize>(function: Function, arguments: [Expr; N]) -> Expr {
    Expr::Call(function, arguments.into())
}

pub(super) fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
    Expr::Binary(operator, Box::new([left, right]))
}

pub(super) fn equal(left: Expr, right: Expr) -> Expr {
    binary(Operator::Equal, left, right)
}

pub(super) fn not(value: Expr) -> Expr {
    Expr::Not(Box::new(value))
}

pub(super) fn choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    match condition {
        Expr::Bool(true) => then,
        Expr::Bool(false) => otherwise,
        _ => Expr::If(Box::new([condition, then, otherwise])),
    }
}

pub(super) fn all(operands: impl IntoIterator<Item = Expr>) -> Expr {
    let flatten = |operand| if let Expr::And(inner) = operand { inner } else { vec![operand] };
    Expr::And(operands.into_iter().flat_map(flatten).collect())
}

pub(super) fn any(operands: impl IntoIterator<Item = Expr>) -> Expr {
    let flatten = |operand| if let Expr::Or(inner) = operand { inner } else { vec![operand] };
    Expr::Or(operands.into_iter().flat_map(flatten).collect())
}
