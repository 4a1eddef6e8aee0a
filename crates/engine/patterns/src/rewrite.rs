//! The steps that change IR.

use mlirs_ir::eval::infer_result_types;
use mlirs_ir::{Build, Diagnostic, Inference, Module, OpId, OpState, Position, Result, Type, ValueId};
use mlirs_pass::{Pattern, Rewriter};
use mlirs_spec::{Arity, BuildSpec, Slot, Snippet, Step};
use smallvec::SmallVec;

use crate::Item;
use crate::link::{Link, Linked};
use crate::matcher::{Items, arguments};
use crate::native::Code;

type ValueList = SmallVec<[ValueId; 4]>;
type OpList = SmallVec<[OpId; 4]>;

impl Pattern for Linked {
    fn rewrite(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        let root = rewriter.op(op);
        if self.trace.is_none() && !self.guards.iter().all(|guard| guard.admits(root)) {
            return None;
        }
        self.run(rewriter, op)
    }

    fn benefit(&self) -> u16 {
        self.spec.benefit
    }

    /// A trace is in order only if ops are rewritten one at a time.
    fn looks_up_symbols(&self) -> bool {
        self.trace.is_some()
    }

    fn name(&self) -> &str {
        &self.spec.name
    }

    fn position(&self) -> Option<&Position> {
        Some(&self.position)
    }
}

impl Linked {
    #[inline(never)]
    fn run(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
        let mut items = Items::new();
        items.push(Item::Op(op));
        let outcome = self.search(rewriter.module(), &mut items);
        if let Some(trace) = &self.trace {
            trace.record(&self.spec, rewriter.op(op), outcome.err());
        }
        outcome.ok()?;
        let (name, location) = (rewriter.op(op).name(), rewriter.op(op).location());
        match self.apply(rewriter, &mut items) {
            Ok(has_applied) => has_applied.then_some(()),
            Err(error) => {
                rewriter.fail(error.with_note(location.position(), format!("while rewriting this '{name}'")));
                Some(())
            }
        }
    }

    /// Runs the steps after the match, and says whether that changed the IR.
    #[inline(never)]
    fn apply(&self, rewriter: &mut Rewriter<'_>, items: &mut Items) -> Result<bool> {
        let first = items.len();
        let mut to_verify = OpList::new();
        let mut has_run_native = false;
        for (index, step) in self.spec.steps.iter().enumerate().skip(first) {
            let item = match (step, &self.links[index]) {
                (Step::Build(build), link) => {
                    let op = self.build(rewriter, items, build, link)?;
                    to_verify.push(op);
                    Some(Item::Op(op))
                }
                (Step::Replace(op, with), _)
                    if !has_run_native && is_own_result(rewriter.module(), items, *op, *with) =>
                {
                    // Ops in a graph region can form a cycle, which has nothing to be replaced by.
                    to_verify.iter().rev().for_each(|&op| rewriter.erase_op(op));
                    return Ok(false);
                }
                (Step::Replace(..) | Step::Erase(_), _) => Some(Item::Null),
                (
                    Step::Evaluate(snippet),
                    link @ (Link::Native(Code::Rewrite(call)) | Link::RewriteCall(Code::Rewrite(call))),
                ) => {
                    has_run_native = true;
                    self.native_arguments(rewriter.module(), items, snippet, link)
                        .and_then(|given| call(rewriter, &given))
                }
                _ => self.read(rewriter.module(), items, index),
            };
            items.push(item.ok_or_else(|| match step {
                Step::Evaluate(snippet) => self.error(format!("gets no value from '{}'", snippet.name)),
                _ => self.error("uses a result or a type that is not there"),
            })?);
        }
        for step in &self.spec.steps[first..] {
            match *step {
                Step::Replace(op, with) => {
                    self.replace(rewriter, &items[op as usize], &items[with as usize], &mut to_verify)?
                }
                Step::Erase(op) => self.erase(rewriter, &items[op as usize])?,
                _ => {}
            }
        }
        if self.verifies {
            for op in to_verify.into_iter().filter_map(|op| rewriter.module().get_op(op)) {
                op.verify().map_err(|error| self.invalid(&error))?;
            }
        }
        Ok(true)
    }

    fn invalid(&self, error: &Diagnostic) -> Diagnostic {
        self.error(format!("builds invalid IR: {}", error.message()))
    }

    fn native_arguments(&self, module: &Module, items: &[Item], snippet: &Snippet, link: &Link) -> Option<Vec<Item>> {
        let subject = snippet.subject.map(|slot| &items[slot as usize]);
        if let Link::Native(_) = link {
            return Some(arguments(items, snippet, subject));
        }
        let mut given = Vec::new();
        for argument in snippet.expr.children() {
            given.extend(self.with_value(module, items, snippet, subject, argument, |value| {
                Item::from_arguments(std::slice::from_ref(value))
            })?);
        }
        Some(given)
    }

    fn build(&self, rewriter: &mut Rewriter<'_>, items: &[Item], build: &BuildSpec, link: &Link) -> Result<OpId> {
        let (Link::Build { name, attributes, infers_types }, Item::Location(location)) =
            (link, &items[build.location as usize])
        else {
            unreachable!("a build is linked, and its location comes from a step that gives one");
        };
        let module = rewriter.module();
        let mut state = OpState::new(*name, *location);
        let mut sizes = SmallVec::<[usize; 8]>::new();
        for &slot in &build.operands {
            let before = state.operands.len();
            self.append_values(module, &items[slot as usize], &mut state.operands)?;
            sizes.push(state.operands.len() - before);
        }
        let groups = name.spec().map_or(&[][..], |spec| &spec.operands);
        if groups.len() == sizes.len() {
            state.set_operand_segments(&sizes);
        }
        for (&key, (_, slot)) in attributes.iter().zip(&build.attributes) {
            match &items[*slot as usize] {
                Item::Attribute(attribute) => state.set_attribute(key, *attribute),
                Item::Null => {}
                other => return Err(self.error(format!("gives {} as the attribute '{key}' of '{name}'", other.noun()))),
            }
        }
        match (&build.types, &build.fallback_types) {
            (Some(types), _) => self.set_types(&mut state, items, types)?,
            (None, _) if *infers_types => self.infer_types(module, &mut state)?,
            (None, fallback) => self.set_types(&mut state, items, fallback.as_slice())?,
        }
        Ok(rewriter.create(&state))
    }

    fn set_types(&self, state: &mut OpState, items: &[Item], types: &[Slot]) -> Result {
        let mut sizes = SmallVec::<[usize; 4]>::new();
        for &slot in types {
            let elements = items[slot as usize].elements();
            sizes.push(elements.len());
            for item in elements {
                let wrong = || self.error(format!("gives {} as a result type of '{}'", item.noun(), state.name()));
                let ty = item.as_type().ok_or_else(wrong)?;
                state.result_types.push(ty);
            }
        }
        if state.name().spec().is_some_and(|spec| spec.results.len() == sizes.len()) {
            state.set_result_segments(&sizes);
        }
        Ok(())
    }

    fn infer_types(&self, module: &Module, state: &mut OpState) -> Result {
        let name = state.name();
        let groups = name.spec().map_or(&[][..], |spec| &spec.operands);
        let required = groups.iter().filter(|group| group.arity == Arity::Single).count();
        let count = state.operands.len();
        let lacks_segments = name.operand_segments_slot().is_some_and(|slot| state.properties[slot].is_none());
        if count < required || (count > required && required == groups.len()) || lacks_segments {
            return Err(self.error(format!("builds invalid IR: '{name}' cannot have these {count} operands")));
        }
        let operand_types: SmallVec<[Type; 4]> = state.operands.iter().map(|&value| module.value(value).ty()).collect();
        let mut types = Vec::new();
        let op = Inference::new(module.context(), name, &operand_types, &state.properties);
        infer_result_types(op, &mut types).map_err(|error| self.invalid(&error))?;
        state.result_types.extend(types);
        Ok(())
    }

    fn append_values(&self, module: &Module, item: &Item, values: &mut ValueList) -> Result {
        let erased = || self.error("uses an op that it has erased or replaced");
        for element in item.elements() {
            match *element {
                Item::Value(value) => values.push(module.get_value(value).ok_or_else(erased)?.id()),
                Item::Op(op) => values.extend(module.get_op(op).ok_or_else(erased)?.results().map(ValueId::from)),
                _ => return Err(self.error(format!("gives {} where a value is needed", element.noun()))),
            }
        }
        Ok(())
    }

    fn live_op(&self, module: &Module, item: &Item) -> Result<OpId> {
        let op = item.as_op().filter(|&op| module.get_op(op).is_some());
        op.ok_or_else(|| self.error("erases or replaces an op twice"))
    }

    fn replace(&self, rewriter: &mut Rewriter<'_>, op: &Item, with: &Item, to_verify: &mut OpList) -> Result {
        let module = rewriter.module();
        let op = module.op(self.live_op(module, op)?);
        let mut values = ValueList::new();
        self.append_values(module, with, &mut values)?;
        if values.len() != op.results().len() {
            let (name, count) = (op.name(), op.results().len());
            return Err(self.error(format!("replaces the {count} results of '{name}' with {} values", values.len())));
        }
        for (old, &new) in op.results().zip(&values) {
            let new = module.value(new);
            if new.defining_op() == Some(op) && old.is_used() {
                return Err(self.error(format!("replaces '{}' with its own result", op.name())));
            }
            if self.verifies && old.ty() != new.ty() {
                to_verify.extend(old.users().map(OpId::from));
            }
        }
        let op = op.id();
        rewriter.replace_op(op, &values);
        Ok(())
    }

    fn erase(&self, rewriter: &mut Rewriter<'_>, op: &Item) -> Result {
        let op = self.live_op(rewriter.module(), op)?;
        if rewriter.op(op).is_used() {
            return Err(self.error(format!("erases '{}', whose results are still used", rewriter.op(op).name())));
        }
        rewriter.erase_op(op);
        Ok(())
    }
}

fn is_own_result(module: &Module, items: &[Item], op: Slot, with: Slot) -> bool {
    let values = items[with as usize].elements().iter().filter_map(|item| module.get_value(item.as_value()?));
    values.filter_map(|value| value.defining_op()).any(|source| Some(source.id()) == items[op as usize].as_op())
}
