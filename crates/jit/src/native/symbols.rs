//! The module's symbols, and their addresses.

use hashbrown::HashMap;
use memmap2::MmapMut;
use mlirs_dialects::llvm::{FuncOp, GlobalOp, Linkage};
use mlirs_ir::{Attribute, Module, Name, Op, Result};

use super::layout::{self, Layouts};
use super::runtime::ThreadLocal;
use super::{Attempt, link};

#[derive(Clone, Copy)]
pub(super) enum Place {
    /// The function with this index among those that the module defines.
    Function(u32),
    Address(usize),
    /// Each thread has its own copy of what is described.
    ThreadLocal(ThreadLocal),
    /// Declared, and found nowhere.
    Missing,
    /// An alias that has not been evaluated yet.
    Pending,
}

pub(super) struct Symbols<'a> {
    module: &'a Module,
    table: HashMap<Name, (Place, Op<'a>)>,
    first_stub: usize,
    pub(super) functions: Vec<FuncOp<'a>>,
    /// The globals that the module defines, each with its offset in the data.
    pub(super) globals: Vec<(GlobalOp<'a>, usize)>,
    pub(super) aliases: Vec<Op<'a>>,
}

impl<'a> Symbols<'a> {
    /// Gives every symbol its address. Also returns the memory for the functions' stubs, and for the globals.
    pub(super) fn place(
        module: &'a Module,
        layouts: &mut Layouts,
        find: impl Fn(&str) -> Option<usize>,
    ) -> Result<(Self, MmapMut, MmapMut)> {
        let (table, functions, globals, aliases) = Default::default();
        let mut symbols = Self { module, table, first_stub: 0, functions, globals, aliases };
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
                let is_empty = global.value_attr().is_none() && op.region(0).is_empty();
                if !is_empty || !matches!(linkage, Linkage::External | Linkage::ExternWeak) {
                    variables.push(global);
                    continue;
                } else if global.thread_local() {
                    return Err(op.error("declares a thread-local of another library, which cannot be compiled"));
                }
                (global.sym_name(), import(global.sym_name(), linkage))
            } else {
                match (op.name().as_str(), op.symbol_name()) {
                    ("llvm.mlir.alias", Some(name)) => {
                        symbols.aliases.push(op);
                        (name, Place::Pending)
                    }
                    ("llvm.comdat" | "llvm.module_flags" | "llvm.linker_options", _) => continue,
                    ("llvm.mlir.global_ctors" | "llvm.mlir.global_dtors", _) => continue,
                    _ => return Err(op.error(super::translate::UNSUPPORTED)),
                }
            };
            symbols.table.insert(name, (place, op));
        }
        let stubs = link::allocate(symbols.functions.len() * link::STUB_SIZE)?;
        symbols.first_stub = stubs.as_ptr().expose_provenance();
        let data = symbols.place_variables(&variables, layouts)?;
        Ok((symbols, stubs, data))
    }

    fn place_variables(&mut self, variables: &[GlobalOp<'a>], layouts: &mut Layouts) -> Result<MmapMut> {
        let mut extents = Vec::with_capacity(variables.len());
        for global in variables {
            let layout = layouts.of(global.global_type()).map_err(|why| global.error(why))?;
            let alignment = layout::alignment(global.alignment(), &layout).map_err(|why| global.error(why))?;
            // Distinct globals have distinct addresses, even empty ones.
            extents.push((layout.size.max(1) as usize, alignment as usize));
        }
        let total = extents.iter().fold(0usize, |total, (size, alignment)| total.saturating_add(size + alignment));
        let mut data = link::allocate(total).map_err(|error| {
            let largest = variables.iter().zip(&extents).max_by_key(|(_, extent)| extent.0);
            error.at(largest.and_then(|(global, _)| global.location().position()))
        })?;
        let start = data.as_mut_ptr().expose_provenance();
        let mut end = start;
        for (&global, (size, alignment)) in variables.iter().zip(extents) {
            let address = end.next_multiple_of(alignment);
            end = address + size;
            let place = match global.thread_local() {
                true => Place::ThreadLocal(ThreadLocal::new(address, size, alignment)),
                false => Place::Address(address),
            };
            self.table.insert(global.sym_name(), (place, *global));
            self.globals.push((global, address - start));
        }
        Ok(data)
    }

    pub(super) fn has(&self, name: Name) -> bool {
        self.table.contains_key(&name)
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
            Place::Function(index) => Ok(self.first_stub + index as usize * link::STUB_SIZE),
            Place::Address(address) => Ok(address),
            Place::ThreadLocal(_) => Err(format!("needs a constant address, but '{name}' is thread-local")),
            Place::Missing => Err(format!("uses symbol '{name}', which neither the module nor a library defines")),
            Place::Pending => Err(format!("uses '{name}', which is an alias of itself")),
        }
    }

    pub(super) fn addresses(&self) -> impl Iterator<Item = (&'static str, usize)> {
        self.table.keys().filter_map(|&name| Some((name.as_str(), self.address(name).ok()?)))
    }

    /// In the order in which they run.
    pub(super) fn constructors(&self) -> Result<Vec<usize>> {
        self.by_priority("llvm.mlir.global_ctors", "ctors")
    }

    /// In the order in which they run.
    pub(super) fn destructors(&self) -> Result<Vec<usize>> {
        Ok(self.by_priority("llvm.mlir.global_dtors", "dtors")?.into_iter().rev().collect())
    }

    fn by_priority(&self, op_name: &str, list: &str) -> Result<Vec<usize>> {
        let mut found = Vec::new();
        for op in self.module.body().ops().filter(|op| op.name().as_str() == op_name) {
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
