//! Reading a file, and each op in it.

use std::ops::{Deref, DerefMut};

use hashbrown::HashMap;
use mlirs_ir::{
    Attribute, BlockId, Context, Diagnostic, InsertionPoint, Location, Module, OpId, OpName, OpState, Result, Type,
    ValueId, builtin,
};
use mlirs_source::{SourceFile, nearest_name};
use smallvec::SmallVec;

use super::parse_ahead::Ahead;
use super::parse_region::BlockNames;
use super::parse_stencils::{Recording, Stencils};
use super::recover::{Recovery, with_later_errors};
use super::scope::Scope;
use crate::builtin::{ForwardAlias, TrailingLocation};
use crate::format::{Gathered, OpPlan};
use crate::lexer::{Kind, Lexer};
use crate::{Delimiter, Mark, Parser};

/// Each time this much has been read, a mapped file's pages are given back.
pub(super) const RELEASE_BYTES: usize = 2 << 20;

/// How a file becomes a module.
#[derive(Clone, Debug)]
pub struct ParseOptions {
    has_implicit_module: bool,
    keeps_locations: bool,
    origin: (u32, u32),
    error_limit: usize,
    names_constraints: bool,
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self {
            has_implicit_module: true,
            keeps_locations: true,
            origin: (0, 0),
            error_limit: 1,
            names_constraints: false,
        }
    }
}

impl ParseOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether top-level ops are put in a `builtin.module` unless they are one, as they are by default. If not, there
    /// must be exactly one, and it is the root.
    pub fn implicit_module(self, has_implicit_module: bool) -> Self {
        Self { has_implicit_module, ..self }
    }

    /// Whether a `loc(…)` in the text is kept, as it is by default. If not, each op is located where it is written.
    pub fn written_locations(self, keeps_locations: bool) -> Self {
        Self { keeps_locations, ..self }
    }

    /// How many errors to look for; by default, reading stops at the first.
    ///
    /// With more, it goes on at the next op, and verifies the functions that it could read whole. The first error is
    /// the same, and the others [follow](Diagnostic::iter) it. A file with no error costs no more.
    pub fn error_limit(self, error_limit: usize) -> Self {
        Self { error_limit, ..self }
    }

    /// Whether a type of the wrong class is reported as the verifier reports any other that breaks its constraint: at
    /// the op, in the words of the `.td`. By default it is reported as in MLIR: at the type, by the C++ class.
    #[doc(hidden)]
    pub fn name_constraints(self, names_constraints: bool) -> Self {
        Self { names_constraints, ..self }
    }

    /// The line and column that an implicit module is located at.
    #[doc(hidden)]
    pub fn origin(self, line: u32, column: u32) -> Self {
        Self { origin: (line, column), ..self }
    }
}

/// A module that has been read but not verified.
#[derive(Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The IR.
    pub module: Module,
    /// What was odd about the text. Nothing that would be lost is among them: that is an error.
    pub warnings: Vec<Diagnostic>,
}

/// Reads a whole file. It does not verify.
pub fn parse_module(cx: &Context, file: &SourceFile, options: &ParseOptions) -> Result<Parsed> {
    parse_to_first_error(cx, file, options).map_err(|first| match options.error_limit {
        0 | 1 => first,
        limit => with_later_errors(first, cx, file, options, limit),
    })
}

fn parse_to_first_error(cx: &Context, file: &SourceFile, options: &ParseOptions) -> Result<Parsed> {
    let mut p = OpParser::new(cx, file, options);
    while p.file_level_definition()? {}
    if !p.has_use_for_helpers() {
        return p.rest_of_file(options);
    }
    // Threads may have raced to give a recursive type different bodies, so an error is found again in order.
    p.rest_in_parallel(options).map_err(|error| {
        OpParser::new(&cx.to_builder().build(), file, options).rest_of_file(options).err().unwrap_or(error)
    })
}

fn parse_whole<T>(cx: &Context, text: &str, read: fn(&mut Parser<'_>) -> Result<T>) -> Result<T> {
    let file = SourceFile::new("<string>", text);
    let mut p = Parser::new(cx, &file);
    let value = read(&mut p)?;
    if p.lexer.kind == Kind::End { Ok(value) } else { Err(p.error("found trailing characters")) }
}

/// Reads a type, such as `tensor<4xf32>`.
pub fn parse_type(cx: &Context, text: &str) -> Result<Type> {
    parse_whole(cx, text, |p| p.ty())
}

/// Reads an attribute, such as `1 : i32`.
pub fn parse_attribute(cx: &Context, text: &str) -> Result<Attribute> {
    parse_whole(cx, text, |p| p.attribute())
}

/// What a deferred location alias belongs to.
#[derive(Clone, Copy)]
pub(super) enum Located {
    Op(OpId),
    Argument(ValueId),
}

/// Reads the parts of an op. It is also a [`Parser`].
pub struct OpParser<'s> {
    pub(super) parser: Parser<'s>,
    pub(crate) module: Module,
    pub(super) scope: Scope<'s>,
    /// One entry for each region that is being read.
    pub(super) regions: Vec<BlockNames<'s>>,
    /// Where ops go.
    pub(super) block: BlockId,
    /// The op that is being read, and where its name is.
    pub(super) current: (OpName, Mark),
    /// Where that op starts, with the names of its results.
    pub(super) statement: Mark,
    /// Whether the error on its way out already names the op that it is in.
    pub(crate) is_error_attributed: bool,
    pub(crate) names_constraints: bool,
    /// The error for the first name in `<{…}>` that is no property. It waits for the end of the file.
    pub(super) unknown_property: Option<Diagnostic>,
    pub(super) generic_names: HashMap<&'s [u8], OpName>,
    pub(super) ahead: Ahead<'s>,
    /// Only in a reading that goes on after errors.
    pub(super) recovery: Option<Box<Recovery<'s>>>,
    pub(super) default_dialect: &'static str,
    pub(super) stencils: Box<Stencils<'s>>,
    custom_names: HashMap<&'s [u8], &'s OpPlan>,
    keeps_locations: bool,
    /// Where the parser was when it last gave pages back.
    released_at: usize,
    pub(super) deferred_locations: Vec<(Located, ForwardAlias)>,
    #[allow(clippy::vec_box, reason = "each is taken out and put back for every op, and is large")]
    spare: Vec<Box<(OpState, Gathered)>>,
}

impl<'s> Deref for OpParser<'s> {
    type Target = Parser<'s>;

    #[inline]
    fn deref(&self) -> &Parser<'s> {
        &self.parser
    }
}

impl DerefMut for OpParser<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}

impl std::fmt::Debug for OpParser<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.parser.fmt(f)
    }
}

/// `%name` or `%name:count` before an `=`.
struct ResultName<'s> {
    name: &'s [u8],
    count: u32,
    mark: Mark,
}

impl<'s> OpParser<'s> {
    crate::parser::list_methods!();

    pub(super) fn new(cx: &'s Context, file: &'s SourceFile, options: &ParseOptions) -> Self {
        let module = Module::new(cx, Location::file(file.name(), options.origin.0, options.origin.1));
        Self {
            parser: Parser::new(cx, file),
            scope: Scope::new(file.bytes().len()),
            regions: vec![BlockNames::new(module.root().region(0).id())],
            block: module.body().id(),
            module,
            current: (builtin::module_name(), Mark(0)),
            statement: Mark(0),
            is_error_attributed: false,
            names_constraints: options.names_constraints,
            unknown_property: None,
            generic_names: HashMap::new(),
            ahead: Ahead::default(),
            recovery: None,
            default_dialect: "builtin",
            stencils: Box::default(),
            custom_names: HashMap::new(),
            keeps_locations: options.keeps_locations,
            released_at: 0,
            deferred_locations: Vec::new(),
            spare: Vec::new(),
        }
    }

    /// The module so far, to look at a region that has been read.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The module so far, to add to a region that has been read.
    pub fn module_mut(&mut self) -> &mut Module {
        &mut self.module
    }

    /// Where the name of the op that is being read is.
    pub fn name_mark(&self) -> Mark {
        self.current.1
    }

    /// Whether names for results stand before the op's name. Ask before reading a region.
    pub fn has_result_names(&self) -> bool {
        self.statement != self.name_mark()
    }

    /// The first `%name` before the op that is being read; empty if there is none.
    pub(crate) fn first_result_name(&self) -> &'s [u8] {
        let lexer = Lexer::new(&self.lexer.text[self.statement.0..], 1);
        if lexer.kind == Kind::Percent { lexer.token() } else { &[] }
    }

    pub(super) fn rest_of_file(mut self, options: &ParseOptions) -> Result<Parsed> {
        while self.lexer.kind != Kind::End {
            self.release_input_if_due();
            if !self.file_level_definition()? {
                self.operation()?;
            }
        }
        self.cx.check_unfolded_types(self.nesting_limit, crate::builtin::MAX_UNALIASED_PARTS).map_err(
            |(name, error)| {
                let mention = name.and_then(|name| memchr::memmem::find(self.lexer.text, name.as_bytes()));
                error.at(self.position(Mark(mention.unwrap_or(0))))
            },
        )?;
        self.finish(options)
    }

    /// The first use of each value that is still undefined, in order.
    pub(super) fn undeclared_uses(&self) -> Vec<Mark> {
        let mut undeclared: Vec<Mark> =
            self.scope.forward.values().flat_map(|uses| uses.values().map(|&(_, mark)| mark)).collect();
        undeclared.sort_unstable();
        undeclared
    }

    fn finish(mut self, options: &ParseOptions) -> Result<Parsed> {
        self.errors_at(&self.undeclared_uses(), "use of undeclared SSA value name")?;
        for (target, alias) in std::mem::take(&mut self.deferred_locations) {
            let location = self.deferred_location(alias)?;
            self.locate_as(target, TrailingLocation::Known(location));
        }
        self.leave_region()?;
        self.release_input();
        let external_resources = self.take_external_resources();
        self.module.set_external_resources(external_resources);
        let body = self.module.body();
        let only = body.first_op().filter(|op| op.next().is_none());
        match only.filter(|op| {
            !options.has_implicit_module || (op.name() == builtin::module_name() && op.operands().is_empty())
        }) {
            Some(root) => self.module.set_root(root.id()),
            None if options.has_implicit_module => {}
            None => {
                let message =
                    format!("source must contain a single top-level operation, found: {}", body.ops().count());
                return Err(self.module.root().location().error(message));
            }
        }
        if let Some(unknown) = self.unknown_property {
            // MLIR drops the property and goes on, so tests written for it expect any other error first.
            return Err(match self.module.verify() {
                Ok(()) => unknown,
                Err(error) => error.with_help(unknown.message()),
            });
        }
        Ok(Parsed { module: self.module, warnings: Vec::new() })
    }

    /// One error for each of the first marks, if there is any. Each costs a scan of the file, hence the cap.
    pub(super) fn errors_at(&self, marks: &[Mark], message: &str) -> Result {
        const MAX_REPORTED: usize = 20;
        let errors = marks.iter().take(MAX_REPORTED).map(|&mark| self.error_at(mark, message));
        errors.reduce(Diagnostic::followed_by).map_or(Ok(()), Err)
    }

    pub(super) fn locate_as(&mut self, target: Located, location: TrailingLocation) {
        match (location, target) {
            _ if !self.keeps_locations => {}
            (TrailingLocation::Known(location), Located::Op(op)) => self.module.set_location(op, location),
            (TrailingLocation::Known(location), Located::Argument(value)) => {
                self.module.set_argument_location(value, location)
            }
            (TrailingLocation::Deferred(alias), _) => self.deferred_locations.push((target, alias)),
        }
    }

    /// Reads one op, with the names of its results, into the current block.
    pub(super) fn operation(&mut self) -> Result {
        if self.lexer.start >= self.ahead.next_start && self.adopt_part() {
            return Ok(());
        }
        let (start, end) = (self.mark(), self.lexer.end);
        self.statement = start;
        match (self.lexer.kind, &self.lexer.text[end..]) {
            (Kind::Percent, [b' ', b'=', b' ', b'a'..=b'z' | b'"', ..]) => {
                let (name, op) = (self.lexer.token(), self.operation_at(end + 3)?);
                let results = self.module.op(op).results();
                match results.first().filter(|_| results.len() == 1) {
                    Some(result) => self.define(name, start, result.id(), 1),
                    None => self.bind_results(op, &[ResultName { name, count: 1, mark: start }]),
                }
            }
            (Kind::Percent, _) => self.named_operation(),
            _ => self.unnamed_operation().map(drop),
        }
    }

    #[inline(never)]
    fn named_operation(&mut self) -> Result {
        let mut names = SmallVec::<[ResultName<'s>; 2]>::new();
        self.separated(|p| p.result_name().map(|name| names.push(name)))?;
        self.expect_for("=", "after SSA name")?;
        let op = self.unnamed_operation()?;
        self.bind_results(op, &names)
    }

    #[inline(never)]
    fn bind_results(&mut self, op: OpId, names: &[ResultName<'s>]) -> Result {
        let (start, results) = (names[0].mark, self.module.op(op).results());
        let Some(first) = results.first().map(ValueId::from) else {
            return Err(self.error_at(start, "cannot name an operation with no results"));
        };
        let named: usize = names.iter().map(|name| name.count as usize).sum();
        if named != results.len() {
            return Err(self.error_at(
                start,
                format!("operation defines {} results but was provided {named} to bind", results.len()),
            ));
        }
        let mut index = 0;
        for name in names {
            self.define(name.name, name.mark, first.later_result(index), name.count)?;
            index += name.count;
        }
        Ok(())
    }

    #[inline]
    fn result_name(&mut self) -> Result<ResultName<'s>> {
        let mark = self.mark();
        let name = self.take(Kind::Percent).ok_or_else(|| self.missing("expected valid ssa identifier"))?;
        let mut count = 1;
        if self.eat(":") {
            if self.lexer.kind != Kind::Integer {
                return Err(self.missing("expected integer number of results"));
            }
            let number = self.mark();
            count = self.integer()?;
            if count == 0 {
                return Err(self.error_at(number, "expected named operation to have at least 1 result"));
            }
        }
        Ok(ResultName { name, count, mark })
    }

    #[inline]
    pub(super) fn unnamed_operation(&mut self) -> Result<OpId> {
        self.operation_at(self.lexer.start)
    }

    /// Reads the op whose name is at `start`: the next token, or a later one on its line that a space comes before.
    fn operation_at(&mut self, start: usize) -> Result<OpId> {
        let column = self.lexer.column().wrapping_add((start - self.lexer.start) as u32);
        let location = Location::file(self.file_name, self.lexer.line, column);
        let op = match self.through_stencil(start, location) {
            Ok(op) => op,
            Err(recording) => {
                if start != self.lexer.start {
                    self.lexer.resume_on_line(start - 1);
                }
                self.operation_in_full(location, recording)?
            }
        };
        if self.is_at("loc")
            && let Some(location) = self.trailing_location()?
        {
            self.locate_as(Located::Op(op), location);
        }
        Ok(op)
    }

    #[inline(never)]
    fn operation_in_full(&mut self, location: Location, recording: Option<Recording>) -> Result<OpId> {
        let mark = self.mark();
        self.release_input_if_due();
        let (name, plan) = match self.lexer.kind {
            Kind::Word => self.custom_name().map(|plan| (plan.name, Some(plan)))?,
            Kind::String => (self.generic_name()?, None),
            _ => return Err(self.missing("expected operation name in quotes")),
        };
        let mut scratch =
            self.spare.pop().unwrap_or_else(|| Box::new((OpState::new(name, location), Gathered::default())));
        let (state, gathered) = &mut *scratch;
        state.reset(name, location);
        let outer = std::mem::replace(&mut self.current, (name, mark));
        match plan {
            Some(plan) => {
                let outer_dialect = std::mem::replace(&mut self.default_dialect, plan.default_dialect);
                plan.parse(self, state, gathered).map_err(|error| self.attribute_error(error, name, mark))?;
                self.default_dialect = outer_dialect;
            }
            None => self.generic_operation(state)?,
        }
        self.current = outer;
        let op = self.create(state, mark)?;
        if plan.is_none() && state.regions.is_empty() {
            self.module.forget_regions(op);
        }
        self.spare.push(scratch);
        self.stencils.follows_symbol = name.flags().is_symbol;
        if !self.cx.caches_syntax() || plan.is_some_and(|plan| !plan.is_cacheable) {
            self.stencils.uncacheable_ops += 1;
        } else if let Some(recording) = recording {
            self.record(recording, op);
        } else if self.module.op(op).has_regions() && !name.flags().is_isolated {
            self.stencils.body_hit_rate.get_or_insert_default();
        }
        Ok(op)
    }

    #[inline]
    fn release_input_if_due(&mut self) {
        if self.lexer.start.abs_diff(self.released_at) >= RELEASE_BYTES {
            self.release_input();
        }
    }

    /// All of it goes, since names and caches bring back pages from anywhere.
    fn release_input(&mut self) {
        self.released_at = self.lexer.start;
        self.file.bytes().release(0..self.lexer.text.len());
    }

    #[inline]
    fn create(&mut self, state: &mut OpState, mark: Mark) -> Result<OpId> {
        if state.discardable.len() > 1 {
            state.discardable.sort_by_key(|entry| entry.name);
            if let Some(pair) = state.discardable.windows(2).find(|pair| pair[0].name == pair[1].name) {
                return Err(self.error_at(
                    mark,
                    format!("attribute '{}' occurs more than once in the attribute list", pair[0].name),
                ));
            }
        }
        let name = state.name();
        if let Some(spec) = name.spec() {
            if name.operand_segments_slot().is_some_and(|slot| state.properties[slot].is_none()) {
                state.set_operand_segments(&vec![0; spec.operands.len()]);
            }
            if name.result_segments_slot().is_some_and(|slot| state.properties[slot].is_none()) {
                state.set_result_segments(&vec![0; spec.results.len()]);
            }
        }
        let op = self.module.create_op(InsertionPoint::End(self.block), state);
        if name.flags().is_isolated {
            self.module.shrink_to_fit(op);
        }
        Ok(op)
    }

    #[cold]
    fn attribute_error(&mut self, error: Diagnostic, name: OpName, mark: Mark) -> Diagnostic {
        if std::mem::replace(&mut self.is_error_attributed, true) {
            return error;
        }
        error.at(self.position(mark)).prefixed(&format!("custom op '{name}' "))
    }

    #[inline]
    fn custom_name(&mut self) -> Result<&'s OpPlan> {
        let token = self.lexer.token();
        let plan = match self.custom_names.get(token) {
            Some(&plan) => plan,
            None => self.find_custom_name(token)?,
        };
        self.lexer.advance();
        Ok(plan)
    }

    fn find_custom_name(&mut self, token: &'s [u8]) -> Result<&'s OpPlan> {
        let written = self.peek_keyword().unwrap_or_default();
        let prefixed = written.split_once('.').filter(|(_, op)| !op.is_empty());
        let (namespace, short) = prefixed.unwrap_or((self.default_dialect, written));
        let Some(name) = self.cx.dialect(namespace).and_then(|dialect| dialect.op(short)) else {
            return Err(self.unknown_op(written, namespace, short));
        };
        let plan = OpPlan::of(self.cx, name);
        if prefixed.is_some() {
            self.custom_names.insert(token, plan);
        }
        Ok(plan)
    }

    #[cold]
    fn unknown_op(&self, written: &str, namespace: &str, short: &str) -> Diagnostic {
        let width = ["i", "si", "ui"].iter().find_map(|prefix| written.strip_prefix(prefix));
        if width.is_some_and(|width| width.parse::<u32>().is_ok()) {
            return self.missing("expected operation name in quotes");
        }
        let has_prefix = written != short;
        let error = match self.cx.dialect(namespace) {
            Some(_) if has_prefix => self.error(format!("custom op '{written}' is unknown")),
            Some(_) => self.error(format!("custom op '{written}' is unknown (tried '{namespace}.{short}' as well)")),
            None => {
                let names: Vec<_> = self.cx.dialect_names().collect();
                let tried = if has_prefix { String::new() } else { format!(" (tried '{namespace}.{short}' as well)") };
                let message = format!("Dialect `{namespace}' not found for custom op '{written}' {tried}");
                self.error(message).with_note(
                    None,
                    format!("Available dialects: {} ; --load-dialect=FILE.td adds one", names.join(", ")),
                )
            }
        };
        let dialects: Vec<&str> = match self.cx.dialect(namespace) {
            _ if !has_prefix => self.cx.dialect_names().collect(),
            Some(_) => vec![namespace],
            None => nearest_name(namespace, self.cx.dialect_names()).into_iter().collect(),
        };
        let ops = || dialects.iter().filter_map(|name| self.cx.dialect(name)).flat_map(|dialect| dialect.ops());
        let same_short_name = ops().find(|op| op.short_name() == short).map(|op| op.as_str());
        match same_short_name.or_else(|| nearest_name(&format!("{namespace}.{short}"), ops().map(|op| op.as_str()))) {
            Some(nearest) => error.with_help(format!("did you mean '{nearest}'?")),
            None if self.cx.dialect(namespace).is_none() && has_prefix => error.with_help(
                "without its .td, a dialect can be read in generic form (--mlir-print-op-generic on the tool that wrote the \
                 file) with --allow-unregistered-dialect",
            ),
            None => error,
        }
    }
}
