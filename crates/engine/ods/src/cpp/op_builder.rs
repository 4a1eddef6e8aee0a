//! Compiles the body of an `OpBuilder`: changes to `$_state`, and calls of the op's other builders.

use mlirs_spec::{ArgumentKind, Arity, BuilderStep, Class, Expr, Function, Part, is_getter_of};
use mlirs_spec::{OPERAND_SEGMENT_SIZES, RESULT_SEGMENT_SIZES};

use super::lower::{Lowering, call};
use super::overloads::{Callee, Overloads, Slot, Sort, sort_of};
use super::parser::{self, MAX_DEPTH};
use super::syntax::{Form, Node, Statement};

/// How many builders one may run, itself included. It ends cycles too.
const MAX_CALLS: usize = 16;

impl Overloads<'_> {
    /// The steps of the declared builder at `index`, if all of it is understood.
    pub(crate) fn compile(&self, index: usize) -> Option<Vec<BuilderStep>> {
        let builder = &self.declared[index];
        let mut body = Body { overloads: self, locals: Vec::new(), sorts: Vec::new(), steps: Vec::new(), calls: 0 };
        let is_usable = |kind, default: Option<&Expr>| kind != ArgumentKind::Foreign && default.is_none_or(is_known);
        let has_variadic_region = self.op.regions.iter().any(|region| region.is_variadic);
        if has_variadic_region || !builder.parameters.iter().all(|it| is_usable(it.kind, it.default.as_ref())) {
            return None;
        }
        for (parameter, class) in builder.parameters.iter().zip(&builder.classes) {
            body.declare(&parameter.name, Some(class.clone()), Sort::Known(parameter.kind))?;
        }
        body.run(builder.body?)?;
        Some(body.steps)
    }
}

struct Body<'a> {
    overloads: &'a Overloads<'a>,
    /// The name and class of each local. One that is out of sight has no name.
    locals: Vec<(String, Option<Class>)>,
    sorts: Vec<Sort>,
    steps: Vec<BuilderStep>,
    calls: usize,
}

impl Body<'_> {
    fn run(&mut self, source: &str) -> Option<()> {
        self.calls += 1;
        if self.calls > MAX_CALLS {
            return None;
        }
        let source = source.replace("odsBuilder", "$_builder").replace("odsState", "$_state") + "\n}";
        let statements = parser::parse_block(&source)?;
        match statements.split_last() {
            Some((Statement::Return(last), others)) => self.statements(others).and_then(|()| self.effect(last)),
            _ => self.statements(&statements),
        }
    }

    fn statements(&mut self, statements: &[Statement<'_>]) -> Option<()> {
        for statement in statements {
            match statement {
                Statement::Evaluate(node) => self.effect(node)?,
                Statement::Declare(variable, value) => {
                    let value = self.lower(value)?;
                    let class = self.lowering().class_of(&value);
                    let sort = sort_of(&value, &self.sorts);
                    self.bind(variable.name, class, sort, value)?;
                }
                Statement::If { condition, then, otherwise } => {
                    let condition = self.lower(condition)?;
                    let then = self.branch(then)?;
                    let otherwise = self.branch(otherwise)?;
                    self.steps.push(BuilderStep::If { condition, then, otherwise });
                }
                Statement::Assign(name, value) => self.assign(name, value)?,
                Statement::For { element, range, body } if sets_each_attribute(element.name, body) => {
                    self.named_attributes(&self.lower(range)?)?;
                }
                _ => return None,
            }
        }
        Some(())
    }

    fn assign(&mut self, name: &str, value: &Node<'_>) -> Option<()> {
        let local = self.locals.iter().rposition(|(known, _)| known == name)?;
        let value = self.lower(value)?;
        let sort = sort_of(&value, &self.sorts);
        let is_named = sort == Sort::Known(ArgumentKind::NamedAttributes);
        if is_named || (self.sorts[local] != Sort::Null && self.sorts[local] != sort) {
            return None;
        }
        self.sorts[local] = sort;
        self.steps.push(BuilderStep::Assign { local: local as u16, value });
        Some(())
    }

    fn branch(&mut self, statements: &[Statement<'_>]) -> Option<Vec<BuilderStep>> {
        let outer = std::mem::take(&mut self.steps);
        let local_count = self.locals.len();
        self.statements(statements)?;
        self.locals.truncate(local_count);
        self.sorts.truncate(local_count);
        Some(std::mem::replace(&mut self.steps, outer))
    }

    fn effect(&mut self, node: &Node<'_>) -> Option<()> {
        let Form::Call(callee, arguments) = &node.form else { return None };
        match (&callee.form, &arguments[..]) {
            (Form::Name(path), [inner]) if path.name == "void" => self.effect(inner),
            (Form::Name(path), [_, state, arguments @ ..]) if path.name == "build" && state.text == "$_state" => {
                let arguments = arguments.iter().map(|argument| self.lower(argument)).collect::<Option<_>>()?;
                self.build(arguments)
            }
            (Form::Member(receiver, path), _) if receiver.text == "$_state" => self.change(&path.name, arguments),
            (Form::Member(list, path), [_]) if matches!(path.name.as_str(), "push_back" | "append") => {
                let method = match list.text {
                    "$_state.operands" => "addOperands",
                    "$_state.types" => "addTypes",
                    _ => return None,
                };
                self.change(method, arguments)
            }
            _ => None,
        }
    }

    /// A method of `OperationState`.
    fn change(&mut self, method: &str, arguments: &[Node<'_>]) -> Option<()> {
        let step = match (method, arguments) {
            // An op gets the regions that it declares.
            ("addRegion", []) => return Some(()),
            ("addOperands", [values]) => BuilderStep::Operands(self.lower(values)?),
            ("addTypes", [types]) => BuilderStep::Results(self.lower(types)?),
            ("addSuccessors", [blocks]) => BuilderStep::Successors(self.lower(blocks)?),
            ("addAttribute", [name, value]) => {
                BuilderStep::Attribute { name: self.attribute_name(name)?, value: self.lower(value)? }
            }
            ("addAttributes", [entries]) => return self.lower(entries).and_then(|it| self.named_attributes(&it)),
            _ => return None,
        };
        self.steps.push(step);
        Some(())
    }

    /// A string, or a call of the function that ODS generates for an attribute's name.
    fn attribute_name(&self, node: &Node<'_>) -> Option<String> {
        let callee = match &node.form {
            Form::String(name) => return Some(name.clone()),
            Form::Call(callee, _) => callee.text.rsplit("::").next()?,
            _ => return None,
        };
        match callee {
            "getSymbolAttrName" => return Some("sym_name".into()),
            "getOperandSegmentSizeAttr" => return Some(OPERAND_SEGMENT_SIZES.into()),
            "getResultSegmentSizeAttr" => return Some(RESULT_SEGMENT_SIZES.into()),
            _ => {}
        }
        let getter = callee.strip_suffix("AttrName")?;
        let property = self.overloads.op.properties.iter().find(|property| is_getter_of(getter, &property.name))?;
        Some(property.name.clone())
    }

    /// Named attributes cannot be made, only passed on from a parameter.
    fn named_attributes(&mut self, entries: &Expr) -> Option<()> {
        match (entries, sort_of(entries, &self.sorts)) {
            (_, Sort::Blank) => {}
            (&Expr::Local(index), Sort::Known(ArgumentKind::NamedAttributes)) => {
                self.steps.push(BuilderStep::NamedAttributes(index));
            }
            _ => return None,
        }
        Some(())
    }

    fn build(&mut self, arguments: Vec<Expr>) -> Option<()> {
        let sorts: Vec<Sort> = arguments.iter().map(|argument| sort_of(argument, &self.sorts)).collect();
        let lowering = self.lowering();
        let classes: Vec<Option<Class>> = arguments.iter().map(|argument| lowering.class_of(argument)).collect();
        match self.overloads.resolve(&sorts, &classes)? {
            Callee::Declared(index) => self.build_declared(index, arguments),
            Callee::Generated(slots) => self.build_generated(&slots, arguments),
        }
    }

    fn build_declared(&mut self, index: usize, mut arguments: Vec<Expr>) -> Option<()> {
        let builder = &self.overloads.declared[index];
        for parameter in &builder.parameters[arguments.len()..] {
            arguments.push(parameter.default.clone().filter(is_known)?);
        }
        let hidden: Vec<String> = self.locals.iter_mut().map(|(name, _)| std::mem::take(name)).collect();
        for ((parameter, class), argument) in builder.parameters.iter().zip(&builder.classes).zip(arguments) {
            let given = sort_of(&argument, &self.sorts);
            let (sort, argument) = match (parameter.kind, given) {
                (ArgumentKind::Foreign, _) => return None,
                (ArgumentKind::NamedAttributes, Sort::Blank) => (given, argument),
                (kind, _) => (Sort::Known(kind), converted(argument, given, kind)),
            };
            self.bind(&parameter.name, Some(class.clone()), sort, argument)?;
        }
        self.run(builder.body?)?;
        let mut hidden = hidden.into_iter();
        self.locals.iter_mut().for_each(|(name, _)| *name = hidden.next().unwrap_or_default());
        Some(())
    }

    fn build_generated(&mut self, slots: &[Slot], arguments: Vec<Expr>) -> Option<()> {
        let op = self.overloads.op;
        if op.operands.iter().any(|operand| matches!(operand.arity, Arity::VariadicOfVariadic(_))) {
            return None;
        }
        let (mut operands, mut results) = (Vec::new(), Vec::new());
        for (&slot, argument) in slots.iter().zip(arguments) {
            match slot {
                Slot::Part(Part::Operand(_)) => operands.push(argument),
                Slot::Part(Part::Result(_)) => results.push(argument),
                Slot::Part(part @ Part::Property(_)) => self.property(part, argument)?,
                Slot::Part(_) => self.steps.push(BuilderStep::Successors(argument)),
                Slot::AllResults => self.steps.push(BuilderStep::Results(argument)),
                Slot::AllOperands => self.steps.push(BuilderStep::Operands(argument)),
                Slot::AllAttributes => self.named_attributes(&argument)?,
            }
        }
        if !operands.is_empty() {
            self.steps.push(BuilderStep::OperandGroups(operands));
        }
        if !results.is_empty() {
            self.steps.push(BuilderStep::ResultGroups(results));
        } else if !op.results.is_empty() && !matches!(slots.first(), Some(Slot::AllResults)) {
            self.steps.push(self.overloads.inference()?);
        }
        Some(())
    }

    /// Sets a property from an attribute, or from what the attribute is to hold.
    fn property(&mut self, part: Part, argument: Expr) -> Option<()> {
        let sort = sort_of(&argument, &self.sorts);
        let value = match self.overloads.wrapper(part, sort) {
            Some(wrapper) => {
                self.bind("odsHeld", None, sort, argument)?;
                self.lower(&parser::parse(&wrapper.replace("$0", "odsHeld"))?)?
            }
            None => argument,
        };
        self.steps.push(BuilderStep::Attribute { name: self.overloads.op.part_name(part).into(), value });
        Some(())
    }

    fn bind(&mut self, name: &str, class: Option<Class>, sort: Sort, value: Expr) -> Option<()> {
        self.steps.push(BuilderStep::Bind(value));
        // A step finds named attributes by their parameter, so a copy of them is of no use.
        let is_copy = sort == Sort::Known(ArgumentKind::NamedAttributes);
        self.declare(name, class, if is_copy { Sort::Unknown } else { sort })
    }

    fn declare(&mut self, name: &str, class: Option<Class>, sort: Sort) -> Option<()> {
        self.locals.push((name.into(), class.filter(|class| !matches!(class, Class::Foreign(_)))));
        self.sorts.push(sort);
        (self.locals.len() <= MAX_DEPTH).then_some(())
    }

    fn lowering(&self) -> Lowering<'_> {
        Lowering::with_locals(self.overloads.scope, &self.locals)
    }

    fn lower(&self, node: &Node<'_>) -> Option<Expr> {
        Some(self.lowering().lower(node)).filter(is_known)
    }
}

/// Whether the body of a loop only adds the named attribute `element` to the op.
fn sets_each_attribute(element: &str, body: &[Statement<'_>]) -> bool {
    let [Statement::Evaluate(only)] = body else { return false };
    let text: String = only.text.split_whitespace().collect();
    text == format!("$_state.addAttribute({element}.getName(),{element}.getValue())")
}

/// What C++ makes of `argument` for a parameter of the kind `wanted`.
fn converted(argument: Expr, given: Sort, wanted: ArgumentKind) -> Expr {
    use ArgumentKind as K;
    match (given, wanted) {
        (Sort::Known(K::Values), K::Types) => call(Function::Types, [argument]),
        (
            Sort::Known(K::Value | K::Type | K::Attribute | K::Block | K::Int),
            K::Values | K::Types | K::Attributes | K::Blocks | K::Ints,
        ) => Expr::List(vec![argument]),
        _ => empty_as(argument, wanted),
    }
}

/// Gives `{}` and `std::nullopt` their meaning for a parameter of the kind `wanted`.
pub(crate) fn empty_as(argument: Expr, wanted: ArgumentKind) -> Expr {
    use ArgumentKind as K;
    if !matches!(sort_of(&argument, &[]), Sort::Blank) && argument != Expr::Null {
        return argument;
    }
    match wanted {
        K::Value | K::Type | K::Attribute | K::Block | K::Foreign => Expr::Null,
        K::Values | K::Types | K::Attributes | K::NamedAttributes | K::Blocks | K::Ints => Expr::List(Vec::new()),
        K::Bool => Expr::Bool(false),
        K::Int | K::Enum(_) => Expr::Int(0),
        K::Float => Expr::Float(0.0),
        K::String => Expr::Str(String::new()),
    }
}

/// Whether `expr` needs nothing that only C++ defines.
fn is_known(expr: &Expr) -> bool {
    !expr.any(&mut |part| match part {
        Expr::Unknown(_) | Expr::Foreign(..) | Expr::Subject | Expr::Op => true,
        Expr::Isa(class, _) | Expr::DynCast(class, _) | Expr::Get(class, _) => {
            matches!(class, Class::Foreign(_) | Class::Implements(_))
        }
        _ => false,
    })
}
