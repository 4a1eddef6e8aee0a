//! The steps before the conversion to `llvm`: tensors get buffers, and structured, vector and affine ops become loops.
//!
//! They are passes of the dialects that need them, found by name among the context's extensions.

use hashbrown::HashSet;
use mlirs::dialects::func;
use mlirs::pass::{PassManager, PassRegistry};
use mlirs::{Attribute, Dictionary, Module, Name, Op, Result, Type};

use crate::MODULE;
use crate::options::JitOptions;

/// A pass and its options.
type Step = (&'static str, &'static str);

const TO_STRUCTURED: &[Step] = &[("linalg-decompose-aggregate-ops", ""), ("convert-elementwise-to-linalg", "")];
const BUFFERIZE: Step = (
    "one-shot-bufferize",
    "bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map",
);

/// Says what a function does to a tensor argument.
const ACCESS: &str = "bufferization.access";

/// Says whether a function may write into the buffer of a tensor argument.
const WRITABLE: &str = "bufferization.writable";

/// What is left to do in a module.
#[derive(Default)]
struct Survey {
    dialects: HashSet<&'static str>,
    has_tensors: bool,
}

impl Survey {
    fn of(module: &Module) -> Self {
        let mut survey = Self::default();
        let mut seen = HashSet::new();
        for op in module.walk() {
            if seen.insert(op.name()) {
                survey.dialects.insert(op.name().namespace());
            }
            survey.has_tensors = survey.has_tensors || makes_tensor(op);
        }
        survey
    }

    fn has(&self, dialect: &str) -> bool {
        self.dialects.contains(dialect)
    }
}

fn makes_tensor(op: Op<'_>) -> bool {
    let in_signature = || op.downcast::<func::FuncOp>().and_then(|function| function.function_type().as_function());
    op.results().types().any(Type::is_tensor)
        || op.has_regions()
            && in_signature().is_some_and(|(inputs, results)| inputs.iter().chain(results).any(|ty| ty.is_tensor()))
}

/// Runs passes by name. If the context lacks one, its ops stay, for the conversion to report.
struct Passes(PassRegistry);

impl Passes {
    fn run(&self, module: &mut Module, steps: &[Step]) -> Result {
        let mut manager = PassManager::on(MODULE);
        manager.verify_each(false);
        for (name, options) in steps.iter().filter(|(name, _)| self.0.find(name).is_ok()) {
            manager.add_named(&self.0, name, options)?;
        }
        manager.run(module)
    }
}

/// Runs the steps that the module needs.
pub(crate) fn lower(module: &mut Module, options: JitOptions) -> Result {
    let mut survey = Survey::of(module);
    if (survey.has("stablehlo") || survey.has("chlo")) && module.root().is::<mlirs::ModuleOp>() {
        let passes = Passes(PassRegistry::with_extensions(module.context().extensions()));
        passes.run(module, &[("stablehlo-legalize-to-linalg", "")])?;
        survey = Survey::of(module);
    }
    if ["tosa", "quant", "shape", "ml_program"].iter().any(|name| survey.has(name))
        && module.root().is::<mlirs::ModuleOp>()
    {
        Passes(PassRegistry::with_extensions(module.context().extensions()))
            .run(module, &[("tosa-to-standard", "")])?;
        survey = Survey::of(module);
    }
    if survey.has("gpu") && options.uses_runtime && module.root().is::<mlirs::ModuleOp>() {
        Passes(PassRegistry::with_extensions(module.context().extensions())).run(module, &[("gpu-to-cpu", "")])?;
        survey = Survey::of(module);
    }
    let is_needed =
        survey.has_tensors || ["affine", "bufferization", "linalg", "vector"].iter().any(|name| survey.has(name));
    if !is_needed || !module.root().is::<mlirs::ModuleOp>() {
        return Ok(());
    }
    let passes = Passes(PassRegistry::with_extensions(module.context().extensions()));

    if survey.has("vector") {
        passes.run(module, &[("lower-vector-mask", "")])?;
    }
    if survey.has("affine") {
        passes.run(module, &[("lower-affine", "")])?;
    }
    if survey.has_tensors {
        mark_read_only_utilities(module);
        passes.run(module, &[("bufferization-mark-manual", "")])?;
        passes.run(module, TO_STRUCTURED)?;
        if let Some(entry) = options.entry {
            mark_entry(module, entry);
        }
        if options.schedules {
            if calls_hide_structured_ops(module) {
                passes.run(module, &[("inline", "default-pipeline=")])?;
            }
            passes.run(module, &[("schedule-fuse", "")])?;
        }
        passes.run(module, &[BUFFERIZE])?;
        passes.run(module, &[("buffer-deallocation-pipeline", "")])?;
    }
    if survey.has_tensors || survey.has("bufferization") || survey.has("linalg") {
        passes.run(module, &[("convert-bufferization-to-memref", "")])?;
        if options.schedules {
            passes.run(
                module,
                &[("schedule-kernels", if options.profiles { "profile" } else { "" }), ("schedule-buffers", "")],
            )?;
        }
        passes.run(module, &[("convert-linalg-to-loops", "")])?;
    }
    if survey.has("vector") {
        passes.run(module, &[("convert-vector-to-scf", "")])?;
    }
    passes.run(module, &[("lower-affine", "")])
}

/// Whether tensors pass between functions, and none is tied to a buffer, which inlining could give a second tensor.
fn calls_hide_structured_ops(module: &Module) -> bool {
    let gives_tensor = |op: Op<'_>| op.is::<func::CallOp>() && op.results().types().any(Type::is_tensor);
    module.walk().any(gives_tensor) && !Survey::of(module).has("bufferization")
}

/// The caller of the entry point lends it its tensors, and needs it to stay.
fn mark_entry(module: &mut Module, name: Name) {
    let mut functions = module.body().ops().filter_map(Op::downcast::<func::FuncOp>);
    let Some(entry) = functions.find(|function| function.sym_name() == name) else { return };
    drop(functions);
    let attributes = entry.region(0).arguments().map(|argument| {
        let given = entry.arg_attrs().and_then(|all| all[argument.index()].downcast()).unwrap_or(Dictionary::EMPTY);
        if argument.ty().is_tensor() { given.with(WRITABLE, Some(Attribute::bool(false))) } else { given }.into()
    });
    let attributes = Attribute::array(&attributes.collect::<Vec<_>>());
    let entry = entry.id();
    module.set_attribute(entry, "arg_attrs", Some(attributes));
    module.set_attribute(entry, "sym_visibility", None);
}

/// A declared function is taken to write to its tensors, and those of the runner are known not to.
fn mark_read_only_utilities(module: &mut Module) {
    let is_utility = |function: &func::FuncOp<'_>| {
        let name = function.sym_name().as_str();
        let is_bare = function.region(0).is_empty() && function.arg_attrs().is_none();
        is_bare && (name.starts_with("printMemref") || name.starts_with("verifyMemRef"))
    };
    let functions = module.body().ops().filter_map(Op::downcast::<func::FuncOp>).filter(is_utility);
    let inputs = functions.filter_map(|function| Some((function.id(), function.function_type().as_function()?.0)));
    let reads = Dictionary::EMPTY.with(ACCESS, Some(Attribute::string("read")));
    for (function, inputs) in inputs.collect::<Vec<_>>() {
        let attributes = inputs.iter().map(|ty| if ty.is_tensor() { reads } else { Dictionary::EMPTY }.into());
        module.set_attribute(function, "arg_attrs", Some(Attribute::array(&attributes.collect::<Vec<_>>())));
    }
}
