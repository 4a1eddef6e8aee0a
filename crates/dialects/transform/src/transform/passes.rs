//! The passes that run a schedule, load libraries for it, and erase it.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use mlirs::pass::{ExtensionPasses, PassContext, PassInfo, PassOptions, PassRegistry};
use mlirs::text::{ParseOptions, parse_module};
use mlirs::{
    Attribute, Context, Diagnostic, Extension, Module, Op, OpId, Result, SourceFile, SymbolTableCollection, Type,
};

use super::handles::Handles;
use super::state::{Message, Messages};
use super::{DIALECT, Failure, FailurePropagationMode, NamedSequenceOp, Payload, State, TARGET_TAG};

pub(super) fn add_to(extension: Extension) -> Extension {
    let interpreter = PassInfo::configurable("transform-interpreter", "Run a schedule", Interpreter::new)
        .titled("InterpreterPass")
        .option("entry-point", "The named sequence to start at (default __transform_main)")
        .option("debug-payload-root-tag", "Take as the root the op whose transform.target_tag is this")
        .option("debug-bind-trailing-args", "For each further argument: an op name, ^ and an op name, or #1;2")
        .option("disable-expensive-checks", "Accepted for MLIR's pipelines; handles are always checked");
    let create = |options: &PassOptions<'_>| {
        let paths: Vec<PathBuf> = options.list("transform-library-paths")?.into_iter().map(PathBuf::from).collect();
        Ok(move |cx: &mut PassContext<'_>| preload(cx.op().context(), &paths))
    };
    let preload =
        PassInfo::configurable("transform-preload-library", "Load named sequences for later schedules", create)
            .titled("PreloadLibraryPass")
            .option("transform-library-paths", "Files, or folders of .mlir files");
    let erase = PassInfo::new("test-transform-dialect-erase-schedule", "Erase the ops of schedules", erase_schedule);
    extension.pass(interpreter).pass(preload).pass(erase)
}

/// The libraries of a context. They are kept as text, since a module would keep its context alive.
#[derive(Default)]
struct Libraries(Mutex<Vec<SourceFile>>);

impl Libraries {
    fn of(cx: &Context) -> std::sync::MutexGuard<'_, Vec<SourceFile>> {
        cx.derived(Self::default).0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read(cx: &Context) -> Result<Vec<Module>> {
        let mut defined = hashbrown::HashMap::new();
        let mut modules = Vec::new();
        for file in Self::of(cx).iter() {
            let module = parse_module(cx, file, &ParseOptions::default())?.module;
            module.verify()?;
            let sequences = module.body().ops().filter_map(Op::downcast::<NamedSequenceOp>);
            for sequence in sequences.filter(|it| !it.body().is_empty() && it.visibility() == mlirs::Visibility::Public)
            {
                if let Some(earlier) = defined.insert(sequence.sym_name(), sequence.location()) {
                    let error = sequence.error(format_args!("doubly defined symbol @{}", sequence.sym_name().as_str()));
                    return Err(error.with_note(earlier.position(), "previously defined here"));
                }
            }
            modules.push(module);
        }
        Ok(modules)
    }
}

fn preload(cx: &Context, paths: &[PathBuf]) -> Result {
    let unreadable = |path: &Path, error: std::io::Error| {
        Diagnostic::error(format!("cannot read the transform library '{}': {error}", path.display()))
    };
    for path in paths {
        let mut files = vec![path.clone()];
        if path.is_dir() {
            let entries = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
            files = entries.map_err(|error| unreadable(path, error))?;
            files.retain(|file| file.extension().is_some_and(|extension| extension == "mlir"));
            files.sort();
        }
        for file in files {
            let bytes = std::fs::read(&file).map_err(|error| unreadable(&file, error))?;
            let file = SourceFile::new(&file.to_string_lossy(), bytes).decoded()?;
            let mut libraries = Libraries::of(cx);
            libraries.retain(|earlier| earlier.name() != file.name());
            libraries.push(file);
        }
    }
    Libraries::read(cx).map(drop)
}

fn erase_schedule(cx: &mut PassContext<'_>) -> Result {
    let mut steps = Vec::new();
    let mut walk = cx.op().walk();
    while let Some(op) = walk.next() {
        if op.name().namespace() == DIALECT.name() && op != cx.op() {
            steps.push(op.id());
            walk.skip_content();
        }
    }
    let (module, _) = cx.edit();
    for step in steps.into_iter().rev() {
        if module.op(step).is_used() {
            return Err(module.op(step).error("cannot be erased: the payload uses its result"));
        }
        module.erase_op(step);
    }
    Ok(())
}

struct Interpreter {
    entry_point: String,
    root_tag: Option<String>,
    trailing_arguments: Vec<String>,
    registry: PassRegistry,
}

impl Interpreter {
    fn new(options: &PassOptions<'_>) -> Result<Self> {
        options.flag("disable-expensive-checks")?;
        Ok(Self {
            entry_point: options.text("entry-point").unwrap_or("__transform_main").to_owned(),
            root_tag: options.text("debug-payload-root-tag").filter(|tag| !tag.is_empty()).map(String::from),
            trailing_arguments: options.list("debug-bind-trailing-args")?.into_iter().map(String::from).collect(),
            registry: options.registry().clone(),
        })
    }

    fn payload_root(&self, top: Op<'_>) -> Result<OpId> {
        let Some(tag) = &self.root_tag else { return Ok(top.id()) };
        let mut tagged = top.walk().filter(|op| op.attribute(TARGET_TAG) == Some(Attribute::string(tag)));
        match (tagged.next(), tagged.next()) {
            (Some(root), None) => Ok(root.id()),
            (Some(first), Some(second)) => Err(second
                .error(format_args!("repeated operation with the target tag '{tag}'"))
                .with_note(first.location().position(), "previously seen operation")),
            _ => Err(top.error(format_args!("could not find the operation with {TARGET_TAG}=\"{tag}\" attribute"))),
        }
    }

    fn entry_in<'a>(&self, top: Op<'a>) -> Option<NamedSequenceOp<'a>> {
        // An outer one comes before those in nested modules.
        let ops = top.walk().flat_map(Op::regions).flat_map(|region| region.ops());
        ops.filter_map(Op::downcast::<NamedSequenceOp>)
            .find(|sequence| sequence.sym_name().as_str() == self.entry_point)
    }
}

/// What an entry of `debug-bind-trailing-args` stands for.
fn trailing_argument(root: Op<'_>, text: &str) -> Result<Payload> {
    let named = |name: &str| -> Vec<Op<'_>> { root.walk().filter(|op| op.name().as_str() == name).collect() };
    if let Some(numbers) = text.strip_prefix('#') {
        let read = |number: &str| match number.trim().parse() {
            Ok(number) => Ok(Attribute::integer(Type::I64, number)),
            Err(_) => Err(root.location().error(format!("could not parse '{number}' as an integer"))),
        };
        return numbers.split(';').map(read).collect::<Result<_>>().map(Payload::Params);
    }
    Ok(match text.strip_prefix('^') {
        Some(name) => Payload::Values(named(name).into_iter().flat_map(|op| op.results().ids()).collect()),
        None => Payload::Ops(named(text).into_iter().map(Op::id).collect()),
    })
}

impl mlirs::pass::Pass for Interpreter {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let top = cx.op();
        let root = self.payload_root(top)?;
        let mut arguments = vec![Payload::Ops(vec![root])];
        for text in &self.trailing_arguments {
            arguments.push(trailing_argument(top.module().op(root), text)?);
        }
        let libraries = Libraries::read(top.context())?;
        let copy = top.module().clone();
        let position = top.module().walk().position(|op| op == top);
        let own = position.and_then(|position| self.entry_in(copy.walk().nth(position)?));
        let entry = own.or_else(|| libraries.iter().find_map(|library| self.entry_in(library.root())));
        let entry = entry.ok_or_else(|| {
            top.location().error(format!("could not find a nested named sequence with name: {}", self.entry_point))
        })?;

        let mut state = State {
            module: cx.edit().0,
            root,
            handles: Handles::default(),
            libraries: &libraries,
            symbols: SymbolTableCollection::new(),
            registry: &self.registry,
            messages: Messages::default(),
            depth: 0,
            step_count: 0,
            step_limit: 0,
        };
        let outcome = state.body_of(*entry, Attribute::symbol_ref(entry.sym_name())).and_then(|body| {
            let expected = body.arguments().len();
            if expected != arguments.len() {
                let message = format!("takes {expected} arguments, but the interpreter has {}", arguments.len());
                return Err(Failure::definite(*entry, message));
            }
            state.run_block(body, arguments, FailurePropagationMode::Propagate)
        });
        for message in state.messages.0 {
            match message {
                Message::Text(text) => cx.print(text),
                Message::Output(text) => cx.output(text),
                Message::Diagnostic(diagnostic) => cx.diagnose(diagnostic),
            }
        }
        outcome.map(drop).map_err(Failure::into_diagnostic)
    }
}
