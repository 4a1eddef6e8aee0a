//! Driving the code generators over the module's functions.

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::{ExternalName, LibCall, UserExternalName};
use cranelift_codegen::isa::{OwnedTargetIsa, TargetIsa};
use cranelift_codegen::{Context, FinalizedRelocTarget};
use cranelift_frontend::FunctionBuilderContext;
use mlirs_dialects_llvm::llvm::FuncOp;
use mlirs_ir::{Diagnostic, Module, Result, parallel};

use super::layout::Layouts;
use super::plan::{Plan, Role};
use super::symbols::Symbols;
use super::translate::{self, Operations, Tables, Unit, VectorUnit};
use super::{Attempt, libraries, processor, wide};
use crate::{Compiler, InstructionSet};

/// About how much longer an op takes to compile than to verify, which is what the threshold for threads assumes.
const RELATIVE_COST: usize = 32;

/// Code that compiled code names, and whose address is known only once all is compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Target {
    /// A piece of the function with this index. The first piece is the one to call.
    Piece { function: u32, role: Role, piece: u32 },
    /// Calls the variadic function whose address follows this many bytes of stack arguments.
    Variadic(u32),
}

impl Target {
    pub(super) fn start_of(function: u32, role: Role) -> Self {
        Self::Piece { function, role, piece: 0 }
    }

    pub(super) fn name(self) -> UserExternalName {
        match self {
            Self::Variadic(offset) => UserExternalName::new(0, offset),
            Self::Piece { function, role, piece } => UserExternalName::new(1 + 2 * piece + role as u32, function),
        }
    }

    pub(super) fn named(name: &UserExternalName) -> Self {
        let Some(number) = name.namespace.checked_sub(1) else { return Self::Variadic(name.index) };
        let role = if number % 2 == 0 { Role::Entry } else { Role::Resume };
        Self::Piece { function: name.index, role, piece: number / 2 }
    }
}

/// How hard Cranelift works on a machine function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effort {
    /// No optimiser, and a register allocator that takes linear time.
    SinglePass,
    /// No optimiser.
    Plain,
    Optimizing,
}

/// One function's machine code.
pub(super) struct Code {
    pub(super) name: Target,
    pub(super) bytes: Vec<u8>,
    /// Where a 32-bit distance goes, to what, and what to add to it.
    pub(super) references: Vec<(usize, Target, i64)>,
    /// The constants whose addresses it holds.
    pub(super) tables: Vec<Vec<u8>>,
}

/// Compiles every function. The error is the first in the module's order.
pub(super) fn compile_all(module: &Module, symbols: &Symbols<'_>, options: &Compiler) -> Result<Vec<Code>> {
    let optimizes = options.optimizes;
    let efforts = [Effort::SinglePass, Effort::Plain, Effort::Optimizing];
    let isas =
        efforts.into_iter().map(|effort| processor::isa(effort, options.instruction_set)).collect::<Attempt<Vec<_>>>();
    let isas = isas.map_err(|why| Diagnostic::error(format!("cannot compile for this host: {why}")))?;
    let most = if optimizes { Effort::Optimizing } else { Effort::Plain };
    let threads = parallel::thread_count(module.context(), module.op_capacity().saturating_mul(RELATIVE_COST));
    let functions = (0..).zip(symbols.functions.iter().copied()).collect();
    let operations = translate::operations();
    let new_backend = || Backend::new(&isas, options, &operations, symbols);
    let compiled = parallel::map(threads, functions, new_backend, |backend, (index, function)| {
        // An abandoned function leaves the builder's state behind.
        let mut attempt = |most| backend.compile(index, function, most).inspect_err(|_| *backend = new_backend());
        // Cranelift's optimiser can make instructions that its back end lacks, such as `umin.i128`.
        attempt(most).or_else(|error| if optimizes { attempt(Effort::Plain) } else { Err(error) })
    });
    Ok(compiled.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// What one thread reuses from function to function.
struct Backend<'a, 'b> {
    /// By effort.
    isas: &'b [OwnedTargetIsa],
    options: &'b Compiler,
    operations: &'b Operations,
    symbols: &'b Symbols<'a>,
    context: Context,
    builder: FunctionBuilderContext,
    layouts: Layouts,
}

impl<'a, 'b> Backend<'a, 'b> {
    fn new(
        isas: &'b [OwnedTargetIsa],
        options: &'b Compiler,
        operations: &'b Operations,
        symbols: &'b Symbols<'a>,
    ) -> Self {
        let layouts = Layouts::new(symbols.declared_layout);
        Self {
            isas,
            options,
            operations,
            symbols,
            context: Context::new(),
            builder: FunctionBuilderContext::new(),
            layouts,
        }
    }

    fn compile(&mut self, index: u32, function: FuncOp<'a>, most: Effort) -> Result<Vec<Code>> {
        let plan = Plan::new(function, self.symbols, &mut self.layouts)?;
        let mut tables = Tables::new();
        let mut compiled = Vec::new();
        for body in &plan.bodies {
            for (number, piece) in body.pieces.iter().enumerate() {
                let unit = Unit { function: index, plan: &plan, body, piece: number };
                compiled.push(self.compile_piece(unit, piece.effort.min(most), &mut tables)?);
            }
        }
        compiled[0].tables = tables.into_values().collect();
        Ok(compiled)
    }

    fn compile_piece(&mut self, unit: Unit<'a, '_>, effort: Effort, tables: &mut Tables) -> Result<Code> {
        let isa = &*self.isas[effort as usize];
        let name = Target::Piece { function: unit.function, role: unit.body.role, piece: unit.piece as u32 };
        let instruction_set = processor::instruction_set().min(self.options.instruction_set);
        let has_avx512 = instruction_set == InstructionSet::Avx512;
        let has_fma = instruction_set >= InstructionSet::Avx2;
        if has_fma && effort == Effort::Optimizing && (self.options.is_numeric || self.has_wide_vectors(unit)) {
            self.translate(unit, VectorUnit { width: if has_avx512 { 64 } else { 32 }, has_fma }, tables)?;
            if let Some(code) = wide::compile(&mut self.context.func, name, has_avx512) {
                return Ok(code);
            }
        }
        let width = if instruction_set >= InstructionSet::Sse4 { 16 } else { 0 };
        self.translate(unit, VectorUnit { width, has_fma }, tables)?;
        self.emit(isa, name).map_err(|why| unit.plan.outline.function.error(format!("cannot be compiled: {why}")))
    }

    /// Whether a piece computes with vectors that do not fit in one of Cranelift's registers.
    fn has_wide_vectors(&mut self, unit: Unit<'a, '_>) -> bool {
        let spans = &unit.body.spans[unit.body.pieces[unit.piece].spans.clone()];
        let types = spans.iter().flat_map(|span| &span.ops).flat_map(|op| op.operands().types());
        let mut layouts = types.filter(|ty| ty.is_vector()).filter_map(|ty| self.layouts.of(ty).ok());
        layouts.any(|layout| layout.size > 16 && layout.simd_shape().is_some())
    }

    fn translate(&mut self, unit: Unit<'a, '_>, vector_unit: VectorUnit, tables: &mut Tables) -> Result {
        self.context.clear();
        let builder = cranelift_frontend::FunctionBuilder::new(&mut self.context.func, &mut self.builder);
        translate::translate(builder, unit, vector_unit, self.operations, self.symbols, &mut self.layouts, tables)?
            .finalize(self.isas[0].frontend_config());
        Ok(())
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
        Ok(Code { name, bytes, references, tables: Vec::new() })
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
