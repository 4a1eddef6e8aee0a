//! Parses C++ expressions, and the simple statements that lambdas hold.

use super::integers::integer_type;
use super::lexer::{Kind, Token, string_value, tokenize};
use super::syntax::{Form, Node, Path, Statement, Variable};

/// How deeply a snippet may nest. It bounds the recursion of everything that walks one.
pub(super) const MAX_DEPTH: usize = 96;
/// How far to look for the `>` that tells template arguments from a comparison.
const MAX_TEMPLATE_TOKENS: usize = 512;

/// Binary operators, from the loosest.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

pub(super) fn parse(source: &str) -> Option<Node<'_>> {
    let mut parser = Parser::new(source);
    let node = parser.expression()?;
    while parser.eat(";") {}
    (parser.position == parser.tokens.len()).then_some(node)
}

/// Statements, and the `}` that ends them.
pub(super) fn parse_block(source: &str) -> Option<Vec<Statement<'_>>> {
    let mut parser = Parser::new(source);
    let statements = parser.block()?;
    (parser.position == parser.tokens.len()).then_some(statements)
}

/// The parameters and body of the function `name` that the declarations of a class define.
pub(super) fn parse_member<'a>(
    source: &'a str,
    name: &str,
    arity: usize,
) -> Option<(Vec<Variable<'a>>, Vec<Statement<'a>>)> {
    let mut parser = Parser::new(source.contains(name).then_some(source)?);
    while parser.position < parser.tokens.len() {
        let text = parser.peek();
        parser.position += 1;
        if matches!(text, "(" | "{") {
            parser.skip_brackets()?;
        } else if text == name
            && let Some(member) = parser.attempt(|parser| parser.function().filter(|member| member.0.len() == arity))
        {
            return Some(member);
        }
    }
    None
}

struct Parser<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
    position: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn new(source: &'a str) -> Self {
        Self { source, tokens: tokenize(source), position: 0, depth: 0 }
    }

    fn text_at(&self, position: usize) -> &'a str {
        self.tokens.get(position).map_or("", |token| token.text)
    }

    fn peek(&self) -> &'a str {
        self.text_at(self.position)
    }

    fn peek_kind(&self) -> Option<Kind> {
        self.tokens.get(self.position).map(|token| token.kind)
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek() == text;
        self.position += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    fn word(&mut self) -> Option<&'a str> {
        (self.peek_kind()? == Kind::Word).then(|| {
            self.position += 1;
            self.text_at(self.position - 1)
        })
    }

    fn text_between(&self, first: usize, end: usize) -> &'a str {
        if first < end { &self.source[self.tokens[first].start..self.tokens[end - 1].end()] } else { "" }
    }

    fn node(&self, first: usize, form: Form<'a>) -> Node<'a> {
        Node { text: self.text_between(first, self.position), form }
    }

    fn deepen(&mut self) -> Option<()> {
        self.depth += 1;
        (self.depth <= MAX_DEPTH).then_some(())
    }

    /// Runs `parse`, and gives back the depth that it used.
    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let depth = self.depth;
        let parsed = parse(self);
        self.depth = depth;
        parsed
    }

    /// Runs `parse`, and goes back if it fails.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let position = self.position;
        let parsed = parse(self);
        if parsed.is_none() {
            self.position = position;
        }
        parsed
    }

    /// Moves past the bracket that closes the one just read.
    fn skip_brackets(&mut self) -> Option<()> {
        let mut open = 1;
        while open > 0 {
            match self.tokens.get(self.position)?.text {
                "(" | "[" | "{" => open += 1,
                ")" | "]" | "}" => open -= 1,
                _ => {}
            }
            self.position += 1;
        }
        Some(())
    }

    fn expression(&mut self) -> Option<Node<'a>> {
        self.scoped(|parser| {
            parser.deepen()?;
            let first = parser.position;
            let condition = parser.binary(0)?;
            if !parser.eat("?") {
                return Some(condition);
            }
            let then = parser.expression()?;
            parser.expect(":")?;
            let otherwise = parser.expression()?;
            Some(parser.node(first, Form::Conditional(Box::new([condition, then, otherwise]))))
        })
    }

    /// The binary operator that comes next: its text, level and number of tokens.
    fn operator(&self) -> Option<(&'a str, usize, usize)> {
        let is_shift = self.source[self.tokens.get(self.position)?.start..].starts_with(">>");
        let (text, length) = if is_shift { (">>", 2) } else { (self.peek(), 1) };
        Some((text, LEVELS.iter().position(|level| level.contains(&text))?, length))
    }

    fn binary(&mut self, loosest: usize) -> Option<Node<'a>> {
        self.scoped(|parser| {
            let first = parser.position;
            let mut left = parser.prefix()?;
            while let Some((operator, level, length)) = parser.operator().filter(|&(_, level, _)| level >= loosest) {
                parser.position += length;
                let right = parser.binary(level + 1)?;
                let form = match left.form {
                    Form::Logical(joiner, mut operands) if joiner == operator => {
                        operands.push(right);
                        Form::Logical(joiner, operands)
                    }
                    _ if matches!(operator, "&&" | "||") => Form::Logical(operator, vec![left, right]),
                    _ => {
                        parser.deepen()?;
                        Form::Infix(operator, Box::new([left, right]))
                    }
                };
                left = parser.node(first, form);
            }
            Some(left)
        })
    }

    fn prefix(&mut self) -> Option<Node<'a>> {
        let first = self.position;
        let operator = self.peek();
        let cast = self.attempt(Self::cast_type);
        if cast.is_none() && !["!", "-", "+", "~", "*", "&"].iter().any(|operator| self.eat(operator)) {
            return self.scoped(Self::postfix);
        }
        let operand = self.scoped(|parser| parser.deepen().and_then(|()| parser.prefix()))?;
        let form = match cast {
            Some(path) => Form::Call(Box::new(self.node(first, Form::Name(path))), vec![operand]),
            None => Form::Prefix(operator, Box::new(operand)),
        };
        Some(self.node(first, form))
    }

    /// `(T)`, where what follows shows that it is a cast.
    fn cast_type(&mut self) -> Option<Path<'a>> {
        self.expect("(")?;
        let path = self.path().filter(|path| !path.name.starts_with('$'))?;
        self.expect(")")?;
        let is_integer = integer_type(&path.name).is_some();
        let starts_operand = self.peek_kind()? != Kind::Punctuation || matches!(self.peek(), "::" | "{" | "(");
        (starts_operand || is_integer && self.peek() == "-").then_some(path)
    }

    fn postfix(&mut self) -> Option<Node<'a>> {
        let first = self.position;
        let mut node = self.primary()?;
        loop {
            let form = if self.eat("(") {
                Form::Call(Box::new(node), self.arguments(")")?)
            } else if matches!(node.form, Form::Name(_)) && self.peek() == "{" {
                let list = self.primary()?;
                Form::Call(Box::new(node), vec![list])
            } else if self.eat("[") {
                let index = self.expression()?;
                self.expect("]")?;
                Form::Index(Box::new([node, index]))
            } else if self.eat(".") || self.eat("->") {
                self.eat("template");
                Form::Member(Box::new(node), self.path()?)
            } else {
                return Some(node);
            };
            self.deepen()?;
            node = self.node(first, form);
        }
    }

    fn arguments(&mut self, close: &str) -> Option<Vec<Node<'a>>> {
        let mut arguments = Vec::new();
        while !self.eat(close) {
            arguments.push(self.expression()?);
            if self.peek() != close {
                self.expect(",")?;
            }
        }
        Some(arguments)
    }

    fn primary(&mut self) -> Option<Node<'a>> {
        let first = self.position;
        let form = match self.peek_kind()? {
            Kind::Number => {
                self.position += 1;
                Form::Number
            }
            Kind::String => {
                let mut value = String::new();
                while self.peek_kind() == Some(Kind::String) {
                    value += &string_value(self.peek())?;
                    self.position += 1;
                }
                Form::String(value)
            }
            _ if self.eat("(") => {
                // One clause that is not understood leaves the others of a predicate in force.
                if let Some(inner) = self.attempt(|parser| parser.expression().filter(|_| parser.eat(")"))) {
                    return Some(inner);
                }
                self.skip_brackets()?;
                Form::Unparsed
            }
            _ if self.eat("{") => Form::Braces(self.arguments("}")?),
            _ if self.eat("[") => self.lambda()?,
            _ => Form::Name(self.path()?),
        };
        Some(self.node(first, form))
    }

    fn path(&mut self) -> Option<Path<'a>> {
        let mut path = Path { name: String::new(), templates: Vec::new() };
        if self.eat("::") {
            path.name += "::";
        }
        loop {
            path.name += self.word()?;
            if let Some(templates) = self.attempt(Self::templates) {
                path.templates = templates;
            }
            if !self.eat("::") {
                return Some(path);
            }
            path.name += "::";
        }
    }

    fn templates(&mut self) -> Option<Vec<&'a str>> {
        self.expect("<")?;
        let (mut arguments, mut first, mut open) = (Vec::new(), self.position, 1);
        for _ in 0..MAX_TEMPLATE_TOKENS {
            let token = *self.tokens.get(self.position)?;
            match token.text {
                "<" => open += 1,
                ">" => open -= 1,
                "," | "::" | "*" | "&" => {}
                _ if matches!(token.kind, Kind::Word | Kind::Number) && !token.text.starts_with('$') => {}
                _ => return None,
            }
            if open == 0 || open == 1 && token.text == "," {
                arguments.extend((first < self.position).then(|| self.text_between(first, self.position)));
                first = self.position + 1;
            }
            self.position += 1;
            if open == 0 {
                return Some(arguments);
            }
        }
        None
    }

    /// What follows the `[` of a lambda.
    fn lambda(&mut self) -> Option<Form<'a>> {
        self.skip_brackets()?;
        self.function().map(|(parameters, body)| Form::Lambda(parameters, body))
    }

    /// Parameters and a body.
    fn function(&mut self) -> Option<(Vec<Variable<'a>>, Vec<Statement<'a>>)> {
        let mut parameters = Vec::new();
        if self.eat("(") {
            while !self.eat(")") {
                let integer = integer_type(&self.type_name()?.name);
                parameters.push(Variable { name: self.word().unwrap_or(""), integer });
                self.eat(",");
            }
        }
        self.eat("const");
        if self.eat("->") {
            self.type_name()?;
        }
        self.expect("{")?;
        Some((parameters, self.block()?))
    }

    fn type_name(&mut self) -> Option<Path<'a>> {
        while ["const", "static", "constexpr", "typename"].iter().any(|word| self.eat(word)) {}
        let mut path = self.path()?;
        if path.name == "unsigned" && self.peek() == "long" {
            path.name = "uint64_t".to_owned();
        }
        while ["const", "int", "long", "&", "&&", "*"].iter().any(|word| self.eat(word)) {}
        Some(path)
    }

    /// The statements up to and with a `}`.
    fn block(&mut self) -> Option<Vec<Statement<'a>>> {
        self.scoped(|parser| {
            let mut statements = Vec::new();
            while !parser.eat("}") {
                if !parser.eat(";") {
                    // Each statement will enclose those after it.
                    parser.deepen()?;
                    statements.push(parser.statement()?);
                }
            }
            Some(statements)
        })
    }

    fn branch(&mut self) -> Option<Vec<Statement<'a>>> {
        self.scoped(|parser| {
            parser.deepen()?;
            if parser.eat("{") { parser.block() } else { Some(vec![parser.statement()?]) }
        })
    }

    fn statement(&mut self) -> Option<Statement<'a>> {
        if self.eat("{") {
            return self.block().map(Statement::Block);
        } else if self.eat("if") {
            return self.conditional();
        } else if self.eat("for") {
            self.expect("(")?;
            let (_, element) = self.declarator()?;
            self.expect(":")?;
            let range = self.expression()?;
            self.expect(")")?;
            return Some(Statement::For { element, range, body: self.branch()? });
        }
        let statement = if self.eat("return") {
            Statement::Return(self.expression()?)
        } else if let Some((class, name)) = self.attempt(Self::declarator) {
            Statement::Declare(name, self.initializer(class)?)
        } else if let Some(name) = self.attempt(|parser| parser.word().filter(|_| parser.eat("="))) {
            Statement::Assign(name, self.expression()?)
        } else {
            Statement::Evaluate(self.expression()?)
        };
        self.expect(";").map(|()| statement)
    }

    fn declarator(&mut self) -> Option<(Path<'a>, Variable<'a>)> {
        let class = self.type_name()?;
        let variable = Variable { name: self.word()?, integer: integer_type(&class.name) };
        Some((class, variable))
    }

    fn initializer(&mut self, class: Path<'a>) -> Option<Node<'a>> {
        let first = self.position;
        if self.eat("[") {
            self.expect("]")?;
        }
        if self.eat("=") {
            return self.expression();
        }
        let arguments = match self.peek() {
            ";" => Vec::new(),
            "{" => vec![self.primary()?],
            _ => self.expect("(").and_then(|()| self.arguments(")"))?,
        };
        Some(self.node(first, Form::Call(Box::new(self.node(first, Form::Name(class))), arguments)))
    }

    /// What follows `if`. A declaration in the condition becomes a block that begins with it.
    fn conditional(&mut self) -> Option<Statement<'a>> {
        self.expect("(")?;
        let declared = self.attempt(|parser| parser.declarator().filter(|_| parser.eat("=")));
        let value = self.expression()?;
        self.expect(")")?;
        let then = self.branch()?;
        let otherwise = if self.eat("else") { self.branch()? } else { Vec::new() };
        let Some((_, variable @ Variable { name, .. })) = declared else {
            return Some(Statement::If { condition: value, then, otherwise });
        };
        let condition = Node { text: name, form: Form::Name(Path { name: name.to_owned(), templates: Vec::new() }) };
        Some(Statement::Block(vec![Statement::Declare(variable, value), Statement::If { condition, then, otherwise }]))
    }
}
