//! The layout of the stack memory that the pieces of one call share.

use hashbrown::{HashMap, HashSet};
use mlirs_dialects_llvm::llvm::{InsertElementOp, InsertValueOp};
use mlirs_ir::{Block, Op, Result, Value};

use super::{Outline, Placer, Span, Start, is_constant};
use crate::native::Attempt;
use crate::native::abi::REGISTER_AREA_SIZE;
use crate::native::layout::Layouts;

const MAX_AREA_SIZE: u64 = 1 << 27;

pub(in crate::native) struct Area<'a> {
    pub(in crate::native) size: u64,
    pub(in crate::native) alignment: u64,
    /// Where a branch leaves the arguments that do not travel in registers, and a piece the function's result.
    pub(in crate::native) transfer: u64,
    /// Where the address for the result is kept, or the `sret` argument.
    pub(in crate::native) result_address: u64,
    /// Where the list of heap allocas starts, outside a coroutine.
    pub(in crate::native) alloca_list: u64,
    /// Where a variadic function keeps its argument registers, followed by the address of its stack arguments.
    pub(in crate::native) registers: u64,
    /// Where each fixed alloca of a divided function is, unless that is a coroutine.
    pub(in crate::native) allocas: HashMap<Value<'a>, u64>,
    /// Of the values that cross regions, and of the large ones, which are never in registers.
    pub(in crate::native) homes: HashMap<Value<'a>, u64>,
    /// The values that are copied from a coroutine's frame to their homes whenever it resumes.
    pub(in crate::native) restored: HashSet<Value<'a>>,
}

impl<'a> Area<'a> {
    pub(super) fn new(
        outline: &Outline<'a>,
        spans: &[Span<'a>],
        is_divided: bool,
        homed: &[Value<'a>],
        layouts: &mut Layouts,
    ) -> Result<Self> {
        let function = outline.function;
        let mut placer = Placer { size: 0, alignment: 8 };
        let mut reserve_if = |is_needed: bool, size| placer.reserve(if is_needed { size } else { 0 }, 8);
        let result_address = reserve_if(outline.convention.result_register.is_some(), 8);
        let alloca_list = reserve_if(outline.has_heap_allocas, 8);
        // C code loads the vector registers from here with aligned instructions.
        let registers = if function.signature().var_arg() { placer.reserve(REGISTER_AREA_SIZE + 8, 16) } else { 0 };
        let transfer_size = transfer_size(outline, spans, is_divided, layouts).map_err(|why| function.error(why))?;
        let transfer = placer.reserve(transfer_size, 8);

        let mut homes = HashMap::new();
        if layouts.has_large() {
            LargeValues { outline, layouts, placer: &mut placer, homes: &mut homes, spare: HashMap::new() }.place()?;
        }
        for &value in homed {
            if !homes.contains_key(&value) {
                homes.insert(value, placer.reserve_value(value, function, layouts)?);
            }
        }
        let mut allocas = HashMap::new();
        if is_divided && outline.begin.is_none() {
            for alloca in &outline.fixed_allocas {
                allocas.insert(alloca.address, placer.reserve(alloca.size, alloca.alignment));
            }
        }
        let Placer { size, alignment } = placer;
        if size > MAX_AREA_SIZE {
            return Err(function.error(format!("needs more stack than the limit of {MAX_AREA_SIZE} bytes")));
        }
        let restored = HashSet::new();
        Ok(Self { size, alignment, transfer, result_address, alloca_list, registers, allocas, homes, restored })
    }
}

/// How far into the transfer each argument of a block is, and then where they end.
pub(in crate::native) fn transfer_offsets(block: Block<'_>, layouts: &mut Layouts) -> Attempt<Vec<u64>> {
    let mut placer = Placer { size: 0, alignment: 8 };
    let mut offsets = Vec::with_capacity(block.arguments().len() + 1);
    for argument in block.arguments() {
        offsets.push(placer.reserve(layouts.of(argument.ty())?.size, 8));
    }
    offsets.push(placer.size);
    Ok(offsets)
}

fn transfer_size(outline: &Outline<'_>, spans: &[Span<'_>], is_divided: bool, layouts: &mut Layouts) -> Attempt<u64> {
    let mut size = match outline.function.signature().results() {
        &[result] if is_divided => layouts.of(result)?.size,
        _ => 0,
    };
    for span in spans.iter().filter(|span| span.start == Start::Block) {
        if span.entry.is_some() || span.is_heavy() || span.parameters().any(|value| is_large(value, layouts)) {
            size = size.max(transfer_offsets(span.block, layouts)?.pop().unwrap_or(0));
        }
    }
    Ok(size)
}

fn is_large(value: Value<'_>, layouts: &mut Layouts) -> bool {
    layouts.of(value.ty()).is_ok_and(|layout| layout.is_large())
}

/// Gives the large values homes. Where it can, an insertion takes over its operand's, and so copies nothing.
struct LargeValues<'a, 'b> {
    outline: &'b Outline<'a>,
    layouts: &'b mut Layouts,
    placer: &'b mut Placer,
    homes: &'b mut HashMap<Value<'a>, u64>,
    /// By size, the homes that any block may use for a value that dies in it.
    spare: HashMap<u64, Vec<u64>>,
}

impl<'a> LargeValues<'a, '_> {
    fn place(mut self) -> Result {
        for (position, &block) in self.outline.blocks.iter().enumerate() {
            // How many uses are left of each value that has a spare home.
            let mut borrowers = HashMap::new();
            for argument in block.arguments() {
                self.define(argument, None, &mut borrowers)?;
            }
            for op in block.ops().filter(|&op| !is_constant(op)) {
                let is_insertion = op.is::<InsertValueOp>() || op.is::<InsertElementOp>();
                let mut operands = op.operands();
                let mut inherited = None;
                if is_insertion && let Some(container) = operands.next() {
                    if !borrowers.contains_key(&container) && self.may_take_over(container, position) {
                        inherited = self.homes.get(&container).copied();
                    }
                    self.count_use(container, &mut borrowers);
                }
                for result in op.results() {
                    self.define(result, inherited, &mut borrowers)?;
                }
                operands.for_each(|operand| self.count_use(operand, &mut borrowers));
            }
        }
        Ok(())
    }

    /// Whether a value is dead after its use in the block at this position.
    fn may_take_over(&self, value: Value<'a>, position: usize) -> bool {
        let outline = self.outline;
        value.has_one_use() && !outline.may_repeat[position] && !outline.is_reentered && outline.begin.is_none()
    }

    fn define(
        &mut self,
        value: Value<'a>,
        inherited: Option<u64>,
        borrowers: &mut HashMap<Value<'a>, (usize, u64)>,
    ) -> Result {
        let Some(layout) = self.layouts.of(value.ty()).ok().filter(|layout| layout.is_large()) else { return Ok(()) };
        let is_local = value.users().all(|user: Op<'a>| user.block() == value.block());
        let mut home = inherited;
        if home.is_none() && is_local && value.is_used() && !self.outline.is_reentered {
            home = self.spare.get_mut(&layout.size).and_then(Vec::pop);
            borrowers.insert(value, (value.uses().count(), layout.size));
        }
        let home = match home {
            Some(home) => home,
            None => self.placer.reserve_value(value, self.outline.function, self.layouts)?,
        };
        self.homes.insert(value, home);
        Ok(())
    }

    fn count_use(&mut self, value: Value<'a>, borrowers: &mut HashMap<Value<'a>, (usize, u64)>) {
        let Some((uses, size)) = borrowers.get_mut(&value) else { return };
        *uses -= 1;
        if *uses == 0 {
            self.spare.entry(*size).or_default().push(self.homes[&value]);
        }
    }
}
