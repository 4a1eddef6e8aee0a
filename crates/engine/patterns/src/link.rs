//! Resolving the names in a pattern against a context.

use std::sync::Arc;

use mlirs_ir::eval::{self, unknown_parts};
use mlirs_ir::{Context, Diagnostic, Dialect, Location, Module, Name, OpName, Position, Result, TypeInference};
use mlirs_spec::{Arity, BuildSpec, Expr, PatternSpec, Snippet, Step};

use crate::functions::{Library, is_defined};
use crate::guard::Guard;
use crate::native::{self, Code};
use crate::{Item, Trace};

/// What a step needs of the context.
pub(crate) enum Link {
    None,
    Op(OpName),
    Name(Name),
    Constant(Item),
    /// A closure in place of a whole snippet.
    Native(Code),
    /// A closure that needs the rewriter, for a snippet that is one call.
    RewriteCall(Code),
    Build {
        name: OpName,
        attributes: Vec<Name>,
        infers_types: bool,
    },
}

/// A pattern that is ready to run in one context.
pub(crate) struct Linked {
    pub(crate) spec: Arc<PatternSpec>,
    pub(crate) position: Position,
    pub(crate) root: Option<OpName>,
    /// The dialect whose hooks may define the C++ in it.
    pub(crate) dialect: Dialect,
    /// One for each step.
    pub(crate) links: Vec<Link>,
    pub(crate) guards: Vec<Guard>,
    /// Whether it goes from values to their users, and so may come back to its root without a cycle in the IR.
    pub(crate) follows_uses: bool,
    pub(crate) natives: Vec<(String, Code)>,
    /// The C++ that nothing defines. With any, it cannot run.
    pub(crate) needs: Vec<String>,
    /// Whether each op that it builds is verified.
    pub(crate) verifies: bool,
    pub(crate) trace: Option<Trace>,
}

impl Linked {
    pub(crate) fn new(cx: &Context, spec: &Arc<PatternSpec>) -> Result<Self> {
        let position = Position::new(&spec.file, spec.line, spec.column);
        let root = spec.root.as_ref().and_then(|name| op_name(cx, name));
        let builtin = || cx.dialect("builtin").expect("every context has the builtin dialect");
        let mut linked = Self {
            spec: spec.clone(),
            position,
            root,
            dialect: root.and_then(OpName::dialect).unwrap_or_else(builtin),
            links: Vec::with_capacity(spec.steps.len()),
            guards: Vec::new(),
            follows_uses: spec.steps.iter().any(|step| matches!(step, Step::User(_))),
            natives: Vec::new(),
            needs: Vec::new(),
            verifies: true,
            trace: None,
        };
        if let Some(name) = &spec.root {
            linked.op(cx, name)?;
        }
        for (index, step) in spec.steps.iter().enumerate() {
            let link = linked.step(cx, step, index >= spec.match_count as usize)?;
            linked.links.push(link);
        }
        linked.guards = Guard::all_of(&spec.steps[..spec.match_count as usize], &linked.links);
        Ok(linked)
    }

    /// An error at the pattern's line.
    pub(crate) fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("pattern '{}' {message}", self.spec.name)).at(self.position.clone())
    }

    fn step(&mut self, cx: &Context, step: &Step, is_rewrite: bool) -> Result<Link> {
        let unreadable =
            |text: &str, error: Diagnostic| self.error(format!("cannot read '{text}': {}", error.message()));
        Ok(match step {
            Step::IsOp(_, name) => Link::Op(self.op(cx, name)?),
            Step::Attribute(_, name) => Link::Name(Name::new(name)),
            Step::ParseType(text) => {
                Link::Constant(Item::Type(mlirs_text::parse_type(cx, text).map_err(|error| unreadable(text, error))?))
            }
            Step::ParseAttribute(text) => Link::Constant(Item::Attribute(
                mlirs_text::parse_attribute(cx, text).map_err(|error| unreadable(text, error))?,
            )),
            Step::Holds(snippet) | Step::HoldsForEach(snippet) => self.snippet(cx, snippet, false),
            Step::Evaluate(snippet) => match self.snippet(cx, snippet, is_rewrite) {
                Link::None => self.constant(cx, snippet).map_or(Link::None, Link::Constant),
                link => link,
            },
            Step::Build(build) => self.build_link(cx, build)?,
            _ => Link::None,
        })
    }

    fn op(&self, cx: &Context, name: &str) -> Result<OpName> {
        op_name(cx, name).ok_or_else(|| {
            let error = self.error(format!("names the unknown op '{name}'"));
            match name.split_once('.') {
                Some((dialect, _)) if cx.dialect(dialect).is_none() => {
                    error.with_help(format!("load the dialect '{dialect}' with --load-dialect"))
                }
                _ => error,
            }
        })
    }

    fn snippet(&mut self, cx: &Context, snippet: &Snippet, has_rewriter: bool) -> Link {
        let usable =
            |name: &str| native::find(cx, name).filter(|code| has_rewriter || matches!(code, Code::Function(_)));
        if let Some(code) = usable(&snippet.name) {
            return Link::Native(code.clone());
        }
        if let Expr::Foreign(name, arguments) = &snippet.expr
            && let Some(code @ Code::Rewrite(_)) = usable(name)
        {
            arguments.iter().for_each(|argument| self.expression(cx, argument));
            return Link::RewriteCall(code.clone());
        }
        self.expression(cx, &snippet.expr);
        Link::None
    }

    fn expression(&mut self, cx: &Context, expr: &Expr) {
        for part in unknown_parts(cx, self.dialect, expr) {
            if !part.strip_suffix("()").is_some_and(|name| is_defined(cx, name)) {
                self.need(format!("`{part}`"));
            }
        }
        expr.any(&mut |node| {
            if let Expr::Foreign(name, _) = node
                && let Some(code @ Code::Function(_)) = native::find(cx, name)
            {
                self.natives.push((name.clone(), code.clone()));
            }
            false
        });
    }

    fn need(&mut self, what: String) {
        if !self.needs.contains(&what) {
            self.needs.push(what);
        }
    }

    /// The value of a snippet that reads nothing of the IR.
    fn constant(&self, cx: &Context, snippet: &Snippet) -> Option<Item> {
        let reads = snippet.subject.is_some() || !snippet.arguments.is_empty();
        if reads || snippet.expr.any(&mut |node| matches!(node, Expr::Foreign(..))) {
            return None;
        }
        let module = Module::new(cx, Location::UNKNOWN);
        let library = Library { module: &module, natives: &[] };
        let locals = std::iter::repeat_n(eval::Val::Opaque, 2);
        Item::from_val(&eval::evaluate(cx, self.dialect, &snippet.expr, None, locals, &library)?)
    }

    fn build_link(&mut self, cx: &Context, build: &BuildSpec) -> Result<Link> {
        let name = self.op(cx, &build.op)?;
        let has_rules = name.spec().is_some_and(|spec| !spec.result_rules.is_empty());
        let infers_types = has_rules || cx.op_hook::<TypeInference>(name).is_some();
        let has_results = name.spec().is_some_and(|spec| spec.results.iter().any(|it| it.arity == Arity::Single));
        if build.types.is_none() && build.fallback_types.is_none() && has_results && !infers_types {
            self.need(format!("the result types of '{name}', which cannot be inferred"));
        }
        let attributes = build.attributes.iter().map(|(name, _)| Name::new(name)).collect();
        Ok(Link::Build { name, attributes, infers_types })
    }
}

fn op_name(cx: &Context, name: &str) -> Option<OpName> {
    let may_be_unregistered = || {
        cx.allows_unregistered_dialects()
            && name.split_once('.').is_some_and(|(dialect, _)| cx.dialect(dialect).is_none())
    };
    cx.op_name(name).or_else(|| may_be_unregistered().then(|| OpName::unregistered(name)))
}
