//! Driving Cranelift over the module's functions.

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::{ExternalName, LibCall, UserExternalName};
use cranelift_codegen::isa::{OwnedTargetIsa, TargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_codegen::{Context, FinalizedRelocTarget};
use cranelift_frontend::FunctionBuilderContext;
use mlirs_dialects::llvm::FuncOp;
use mlirs_ir::{Diagnostic, Module, Result, parallel};

use super::layout::Layouts;
use super::symbols::Symbols;
use super::translate::{self, Plan, Role};
use super::{Attempt, libraries};

/// About how much longer an op takes to compile than to verify, which is what the threshold for threads assumes.
const RELATIVE_COST: usize = 32;

/// Code that compiled code names, and whose address is known only once all is compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Target {
    /// The function with this index.
    Entry(u32),
    /// What resumes the coroutine with this index.
    Resume(u32),
    /// Calls the variadic function whose address follows this many bytes of stack arguments.
    Variadic(u32),
}

impl Target {
    pub(super) fn name(self) -> UserExternalName {
        match self {
            Self::Entry(index) => UserExternalName::new(0, index),
            Self::Resume(index) => UserExternalName::new(1, index),
            Self::Variadic(offset) => UserExternalName::new(2, offset),
        }
    }

    fn named(name: &UserExternalName) -> Self {
        [Self::Entry, Self::Resume, Self::Variadic][name.namespace as usize](name.index)
    }
}

/// One function's machine code.
pub(super) struct Code {
    pub(super) name: Target,
    pub(super) bytes: Vec<u8>,
    /// Where a 32-bit distance goes, to what, and what to add to it.
    pub(super) references: Vec<(usize, Target, i64)>,
}

/// Compiles every function. The error is the first in the module's order.
pub(super) fn compile_all(module: &Module, symbols: &Symbols<'_>, optimizes: bool) -> Result<Vec<Code>> {
    let isa =
        |optimizes| host(optimizes).map_err(|why| Diagnostic::error(format!("cannot compile for this host: {why}")));
    let (chosen, plain) = (isa(optimizes)?, isa(false)?);
    let threads = parallel::thread_count(module.context(), module.op_capacity().saturating_mul(RELATIVE_COST));
    let functions = (0..).zip(symbols.functions.iter().copied()).collect();
    let compiled = parallel::map(threads, functions, Backend::new, |backend, (index, function)| {
        // An abandoned function leaves the builder's state behind.
        let mut attempt =
            |isa| backend.compile(isa, symbols, index, function).inspect_err(|_| *backend = Backend::new());
        // Cranelift's optimiser can make instructions that its back end lacks, such as `umin.i128`.
        attempt(&*chosen).or_else(|error| if optimizes { attempt(&*plain) } else { Err(error) })
    });
    Ok(compiled.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

fn host(optimizes: bool) -> Attempt<OwnedTargetIsa> {
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", if optimizes { "speed" } else { "none" }),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        // Arguments on the stack are read through the frame pointer.
        ("preserve_frame_pointers", "true"),
        ("enable_llvm_abi_extensions", "true"),
        // A large frame must not step over the guard page.
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("unwind_info", "false"),
    ] {
        flags.set(name, value).map_err(|error| error.to_string())?;
    }
    cranelift_native::builder()?.finish(settings::Flags::new(flags)).map_err(|error| error.to_string())
}

/// What one thread reuses from function to function.
struct Backend {
    context: Context,
    builder: FunctionBuilderContext,
    layouts: Layouts,
}

impl Backend {
    fn new() -> Self {
        Self { context: Context::new(), builder: FunctionBuilderContext::new(), layouts: Layouts::default() }
    }

    fn compile<'a>(
        &mut self,
        isa: &dyn TargetIsa,
        symbols: &Symbols<'a>,
        index: u32,
        function: FuncOp<'a>,
    ) -> Result<Vec<Code>> {
        let plan = Plan::new(function, index, &mut self.layouts)?;
        let mut units = vec![(Role::Entry, Target::Entry(index))];
        units.extend(plan.is_coroutine().then_some((Role::Resume, Target::Resume(index))));
        let compile = |(role, name)| {
            self.context.clear();
            let builder = cranelift_frontend::FunctionBuilder::new(&mut self.context.func, &mut self.builder);
            translate::translate(builder, &plan, role, symbols, &mut self.layouts)?.finalize(isa.frontend_config());
            self.emit(isa, name).map_err(|why| function.error(format!("cannot be compiled: {why}")))
        };
        units.into_iter().map(compile).collect()
    }

    fn emit(&mut self, isa: &dyn TargetIsa, name: Target) -> Attempt<Code> {
        let compiled = self.context.compile(isa, &mut ControlPlane::default());
        let compiled = compiled.map_err(|error| format!("{:?}", error.inner))?;
        let (mut bytes, relocations) = (compiled.code_buffer().to_vec(), compiled.buffer.relocs().to_vec());
        let (names, mut references) = (self.context.func.params.user_named_funcs(), Vec::new());
        for relocation in relocations {
            let at = relocation.offset as usize;
            match (relocation.kind, &relocation.target) {
                (
                    Reloc::X86CallPCRel4 | Reloc::X86PCRel4,
                    &FinalizedRelocTarget::ExternalName(ExternalName::User(target)),
                ) => references.push((at, Target::named(&names[target]), relocation.addend)),
                (Reloc::Abs8, &FinalizedRelocTarget::ExternalName(ExternalName::LibCall(call))) => {
                    let address = library_call(call).ok_or_else(|| format!("the C library lacks {call}"))?;
                    bytes[at..][..8].copy_from_slice(&(address as i64 + relocation.addend).to_le_bytes());
                }
                _ => return Err(format!("unexpected relocation {relocation:?}")),
            }
        }
        Ok(Code { name, bytes, references })
    }
}

/// What Cranelift calls where the processor has no instruction.
fn library_call(call: LibCall) -> Option<usize> {
    libraries::find_in_system(match call {
        LibCall::CeilF32 => "ceilf",
        LibCall::CeilF64 => "ceil",
        LibCall::FloorF32 => "floorf",
        LibCall::FloorF64 => "floor",
        LibCall::TruncF32 => "truncf",
        LibCall::TruncF64 => "trunc",
        LibCall::NearestF32 => "nearbyintf",
        LibCall::NearestF64 => "nearbyint",
        LibCall::FmaF32 => "fmaf",
        LibCall::FmaF64 => "fma",
        LibCall::Memcpy => "memcpy",
        _ => return None,
    })
}
