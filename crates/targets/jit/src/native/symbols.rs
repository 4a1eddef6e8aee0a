//! The module's symbols, and their addresses.

use hashbrown::HashMap;
use memmap2::MmapMut;
use mlirs_dialects_llvm::llvm::{self, FuncOp, GlobalOp, Linkage};
use mlirs_ir::{Attribute, Module, Name, Op, OpName, Result};
use mlirs_source::SharedBytes;

use super::abi::Convention;
use super::layout::{self, Layouts};
use super::runtime::ThreadLocals;
use super::target::DeclaredLayout;
use super::{Attempt, constants, link};

/// The stubs start on a page.
const MAX_FUNCTION_ALIGNMENT: usize = 4096;

#[derive(Clone, Copy)]
pub(super) enum Place {
    /// The function with this index among those that the module defines.
    Function(u32),
    Address(usize),
    /// This far into each thread's copy of the thread-locals.
    ThreadLocal(usize),
    /// Declared, and found nowhere.
    Missing,
    /// An alias that has not been evaluated yet.
    Pending,
}

pub(super) struct Symbols<'a> {
    module: &'a Module,
    table: HashMap<Name, (Place, Op<'a>)>,
    first_stub: usize,
    /// Where each function's stub is.
    pub(super) stub_offsets: Vec<usize>,
    pub(super) declared_layout: DeclaredLayout,
    /// Whether a pointer to a function may go to, or come from, code other than the module's and the C library's.
    pub(super) has_other_code: bool,
    /// Whether the heap allocas that a `longjmp` passes over are to be freed.
    pub(super) unwinds_allocas: bool,
    pub(super) functions: Vec<FuncOp<'a>>,
    /// The globals that the module defines, each with its offset in the data.
    pub(super) globals: Vec<(GlobalOp<'a>, usize)>,
    /// The constants that are read where the IR has them.
    pub(super) borrowed: Vec<SharedBytes>,
    pub(super) aliases: Vec<Op<'a>>,
    /// The block of memory that holds the thread-locals' first values.
    pub(super) thread_locals: Option<ThreadLocals>,
}

impl<'a> Symbols<'a> {
    /// Gives every symbol its address. Also returns the memory for the functions' stubs, and for the globals.
    pub(super) fn place(
        module: &'a Module,
        declared_layout: DeclaredLayout,
        has_libraries: bool,
        layouts: &mut Layouts,
        find: impl Fn(&str) -> Option<usize>,
    ) -> Result<(Self, MmapMut, MmapMut)> {
        let mut symbols = Self {
            module,
            table: HashMap::new(),
            first_stub: 0,
            stub_offsets: Vec::new(),
            declared_layout,
            has_other_code: false,
            unwinds_allocas: false,
            functions: Vec::new(),
            globals: Vec::new(),
            borrowed: Vec::new(),
            aliases: Vec::new(),
            thread_locals: None,
        };
        let import = |name: Name, linkage: Linkage| match find(name.as_str()) {
            Some(address) => Place::Address(address),
            None if linkage == Linkage::ExternWeak => Place::Address(0),
            None => Place::Missing,
        };
        let mut variables = Vec::new();
        for op in module.body().ops() {
            let (name, place) = if let Some(function) = op.downcast::<FuncOp>() {
                if op.region(0).is_empty() {
                    (function.sym_name(), import(function.sym_name(), function.linkage()))
                } else {
                    symbols.functions.push(function);
                    (function.sym_name(), Place::Function(symbols.functions.len() as u32 - 1))
                }
            } else if let Some(global) = op.downcast::<GlobalOp>() {
                let linkage = global.linkage();
                check_is_ordinary(global)?;
                let is_empty = global.value_attr().is_none() && op.region(0).is_empty();
                let is_declaration = is_empty && matches!(linkage, Linkage::External | Linkage::ExternWeak);
                // Such a definition only repeats the real one.
                let is_copy = linkage == Linkage::AvailableExternally && find(global.sym_name().as_str()).is_some();
                if !is_copy && let Some(bytes) = constants::borrowable(global, layouts) {
                    let place = Place::Address(bytes.as_ptr().expose_provenance());
                    symbols.table.insert(global.sym_name(), (place, op));
                    symbols.borrowed.push(bytes);
                    continue;
                } else if !is_declaration && !is_copy {
                    variables.push(global);
                    continue;
                } else if global.thread_local() {
                    return Err(op.error("declares a thread-local of another library, which cannot be compiled"));
                }
                (global.sym_name(), import(global.sym_name(), linkage))
            } else if let Some(alias) = op.downcast::<llvm::AliasOp>() {
                symbols.aliases.push(op);
                (alias.sym_name(), Place::Pending)
            } else if op.is::<llvm::ComdatOp>()
                || op.is::<llvm::ModuleFlagsOp>()
                || op.is::<llvm::LinkerOptionsOp>()
                || op.is::<llvm::GlobalCtorsOp>()
                || op.is::<llvm::GlobalDtorsOp>()
                // What is left of a schedule that has been erased.
                || op.is::<mlirs_ir::builtin::ModuleOp>() && op.region(0).ops().next().is_none()
            {
                continue;
            } else {
                return Err(op.error(super::translate::UNSUPPORTED));
            };
            symbols.table.insert(name, (place, op));
        }
        symbols.has_other_code = has_libraries || symbols.imports_any(&["dlsym", "dlvsym"]);
        // With several stacks on a thread, a newer alloca need not be in a frame that has ended.
        symbols.unwinds_allocas = symbols.imports_any(&["setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp"])
            && !symbols.imports_any(&["makecontext"]);
        let stubs = symbols.place_stubs()?;
        symbols.first_stub = stubs.as_ptr().expose_provenance();
        variables.sort_by_key(|global| global.thread_local());
        let data = symbols.place_variables(&variables, layouts)?;
        Ok((symbols, stubs, data))
    }

    fn place_stubs(&mut self) -> Result<MmapMut> {
        let mut end = 0usize;
        for function in &self.functions {
            let alignment = function.alignment().unwrap_or(1).max(1) as usize;
            if !alignment.is_power_of_two() || alignment > MAX_FUNCTION_ALIGNMENT {
                let limit = MAX_FUNCTION_ALIGNMENT;
                return Err(function
                    .error(format!("has alignment {alignment}, which is not a power of two of at most {limit}")));
            }
            let offset = end.next_multiple_of(alignment);
            self.stub_offsets.push(offset);
            end = offset + link::STUB_SIZE;
        }
        link::allocate(end)
    }

    /// The thread-locals come last.
    fn place_variables(&mut self, variables: &[GlobalOp<'a>], layouts: &mut Layouts) -> Result<MmapMut> {
        let mut extents = Vec::with_capacity(variables.len());
        for global in variables {
            let layout = layouts.of(global.global_type()).map_err(|why| global.error(why))?;
            let alignment = layout::alignment(global.alignment(), &layout).map_err(|why| global.error(why))?;
            // Distinct globals have distinct addresses, even empty ones.
            extents.push((layout.size.max(1) as usize, alignment as usize));
        }
        let total = extents.iter().fold(0usize, |total, (size, alignment)| total.saturating_add(size + 2 * alignment));
        let mut data = link::allocate(total).map_err(|error| {
            let largest = variables.iter().zip(&extents).max_by_key(|(_, extent)| extent.0);
            error.at(largest.and_then(|(global, _)| global.location().position()))
        })?;
        let start = data.as_mut_ptr().expose_provenance();
        let mut end = start;
        let local_extents = variables.iter().zip(&extents).filter(|(global, _)| global.thread_local());
        let block_alignment = local_extents.map(|(_, extent)| extent.1).fold(1, usize::max);
        let mut block = None;
        for (&global, (size, alignment)) in variables.iter().zip(extents) {
            if global.thread_local() && block.is_none() {
                end = end.next_multiple_of(block_alignment);
                block = Some(end);
            }
            let address = end.next_multiple_of(alignment);
            end = address + size;
            let place = block.map_or(Place::Address(address), |block| Place::ThreadLocal(address - block));
            self.table.insert(global.sym_name(), (place, *global));
            self.globals.push((global, address - start));
        }
        self.thread_locals = block.map(|block| ThreadLocals::new(block, end - block, block_alignment));
        Ok(data)
    }

    /// Whether the module declares, and does not define, one of these functions.
    pub(super) fn imports_any(&self, names: &[&str]) -> bool {
        names.iter().any(|&name| self.is_imported_function(name.into()))
    }

    pub(super) fn is_imported_function(&self, name: Name) -> bool {
        matches!(self.table.get(&name), Some((Place::Address(_), op)) if op.is::<FuncOp>())
    }

    /// The address of a symbol, for an op that makes a pointer of it.
    pub(super) fn pointer(&self, name: Name, layouts: &mut Layouts) -> Attempt<usize> {
        if self.has_other_code || self.is_imported_function(name) {
            self.check_convention(name, layouts)?;
        }
        self.address(name)
    }

    /// Fails for a function that other code cannot call, or define.
    fn check_convention(&self, name: Name, layouts: &mut Layouts) -> Attempt {
        let Some(function) = self.get(name)?.1.downcast::<FuncOp>() else { return Ok(()) };
        // A library's function may have types that this code could not pass at all.
        Convention::of_function(function, layouts).map_or(Ok(()), |convention| convention.check_is_standard())
    }

    /// Where a symbol is, and the op that defines or declares it.
    pub(super) fn get(&self, name: Name) -> Attempt<(Place, Op<'a>)> {
        self.table.get(&name).copied().ok_or_else(|| format!("uses '{name}', which is not a function or global"))
    }

    pub(super) fn set_address(&mut self, name: Name, address: usize) {
        self.table.entry(name).and_modify(|entry| entry.0 = Place::Address(address));
    }

    /// The address of a symbol that has just one.
    pub(super) fn address(&self, name: Name) -> Attempt<usize> {
        match self.get(name)?.0 {
            Place::Function(index) => Ok(self.first_stub + self.stub_offsets[index as usize]),
            Place::Address(address) => Ok(address),
            Place::ThreadLocal(_) => Err(format!("needs a constant address, but '{name}' is thread-local")),
            Place::Missing => Err(format!("uses symbol '{name}', which neither the module nor a library defines")),
            Place::Pending => Err(format!("uses '{name}', which is an alias of itself")),
        }
    }

    /// Of the globals, and of the functions that follow the C convention.
    pub(super) fn addresses(&self, layouts: &mut Layouts) -> HashMap<&'static str, usize> {
        let names = self.table.keys().filter(|&&name| self.check_convention(name, layouts).is_ok());
        names.filter_map(|&name| Some((name.as_str(), self.address(name).ok()?))).collect()
    }

    /// In the order in which they run.
    pub(super) fn constructors(&self) -> Result<Vec<usize>> {
        self.by_priority(llvm::GlobalCtorsOp::op_name(), "ctors")
    }

    /// They run from last to first.
    pub(super) fn destructors(&self) -> Result<Vec<usize>> {
        self.by_priority(llvm::GlobalDtorsOp::op_name(), "dtors")
    }

    fn by_priority(&self, op_name: OpName, list: &str) -> Result<Vec<usize>> {
        let mut found = Vec::new();
        for op in self.module.body().ops().filter(|op| op.name() == op_name) {
            let items = |name| op.attribute(name).and_then(Attribute::as_array).unwrap_or_default();
            for (function, priority) in items(list).iter().zip(items("priorities")) {
                let address = function.as_flat_symbol_ref().map(|name| self.address(name)).transpose();
                let address = address.map_err(|why| op.error(why))?.filter(|&address| address != 0);
                found.extend(address.map(|address| (priority.as_i64(), address)));
            }
        }
        found.sort_by_key(|entry| entry.0);
        Ok(found.into_iter().map(|entry| entry.1).collect())
    }
}

/// Refuses a global that makes a linker or loader run code.
fn check_is_ordinary(global: GlobalOp<'_>) -> Result {
    let section = global.section().map_or("", |section| section.as_str());
    if [".init_array", ".preinit_array", ".fini_array", ".ctors", ".dtors"].iter().any(|name| section.starts_with(name))
    {
        let error = global.error(format!("is in section '{section}', which cannot be compiled"));
        return Err(error.with_help("use 'llvm.mlir.global_ctors' or 'llvm.mlir.global_dtors'"));
    }
    if matches!(global.sym_name().as_str(), "llvm.global_ctors" | "llvm.global_dtors") {
        let error = global.error("lists constructors or destructors in a form that cannot be compiled");
        return Err(error.with_help("use 'llvm.mlir.global_ctors' or 'llvm.mlir.global_dtors'"));
    }
    Ok(())
}
