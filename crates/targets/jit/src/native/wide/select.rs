//! The pass over a function, and where each instruction that it selects goes.

use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::entity::SecondaryMap;
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::{self, DataFlowGraph, InstructionData, Opcode as Ir, types};
use cranelift_codegen::loop_analysis::LoopAnalysis;
use hashbrown::HashMap;
use regalloc2::{Operand, OperandKind, RegClass, VReg};

use super::instruction::*;

/// The most that `regalloc2` can number, less what one Cranelift instruction may need.
const MAX_REGISTERS: usize = VReg::MAX - (1 << 16);

/// The code of one block.
#[derive(Default)]
pub(super) struct Selected {
    pub(super) instructions: Vec<Instruction>,
    pub(super) terminator: Option<Instruction>,
    /// Each successor, and its arguments.
    pub(super) edges: Vec<(ir::Block, Vec<VReg>)>,
}

pub(super) struct Selector<'f> {
    pub(super) function: &'f ir::Function,
    pub(super) dfg: &'f DataFlowGraph,
    pub(super) has_avx512: bool,
    /// The bytes that calls need for their arguments on the stack.
    pub(super) outgoing_bytes: u32,
    dominators: DominatorTree,
    loops: LoopAnalysis,
    current: ir::Block,
    blocks: Vec<Selected>,
    registers: SecondaryMap<ir::Value, Option<VReg>>,
    /// The integers that are known, with their signs extended.
    numbers: SecondaryMap<ir::Value, Option<i64>>,
    /// The size of the widest vector that is filled with each scalar.
    pub(super) splat_sizes: SecondaryMap<ir::Value, u32>,
    /// Those vectors, where the scalar is loaded.
    pub(super) splats: HashMap<ir::Value, VReg>,
    /// The block that defines each register.
    homes: Vec<ir::Block>,
    /// The last register to be computed in each way, by the steps and the register that they overwrite.
    computed: HashMap<(Steps, Option<VReg>), VReg>,
    constants: HashMap<Vec<u8>, u32>,
}

pub(super) fn select(function: &ir::Function, has_avx512: bool) -> Option<Program> {
    let dfg = &function.dfg;
    let graph = ControlFlowGraph::with_function(function);
    let dominators = DominatorTree::with_function(function, &graph);
    let mut loops = LoopAnalysis::new();
    loops.compute(function, &graph, &dominators);
    let order: Vec<ir::Block> = dominators.cfg_rpo().copied().collect();
    let mut selector = Selector {
        function,
        dfg,
        has_avx512,
        outgoing_bytes: 0,
        dominators,
        loops,
        current: order[0],
        blocks: (0..dfg.num_blocks()).map(|_| Selected::default()).collect(),
        registers: SecondaryMap::with_capacity(dfg.num_values()),
        numbers: SecondaryMap::with_capacity(dfg.num_values()),
        splat_sizes: SecondaryMap::new(),
        splats: HashMap::new(),
        homes: Vec::new(),
        computed: HashMap::new(),
        constants: HashMap::new(),
    };
    let mut width = 16;
    for value in dfg.values() {
        let ty = dfg.value_type(value);
        if ty == types::I128 {
            return None;
        }
        width = width.max(ty.bytes());
        if let Some(&InstructionData::Unary { opcode: Ir::Splat, arg }) = selector.source(value) {
            selector.splat_sizes[arg] = selector.splat_sizes[arg].max(ty.bytes());
        }
    }
    for &block in &order {
        selector.current = block;
        for &parameter in dfg.block_params(block) {
            selector.registers[parameter] = Some(selector.new_register(class(dfg.value_type(parameter))));
        }
        if block == order[0] {
            selector.receive_arguments(block)?;
        }
        for instruction in function.layout.block_insts(block) {
            selector.instruction(instruction)?;
            if selector.homes.len() > MAX_REGISTERS {
                return None;
            }
        }
    }
    selector.remove_unused(&order);
    selector.finish(width)
}

pub(super) fn class(ty: ir::Type) -> RegClass {
    if ty.is_int() { RegClass::Int } else { RegClass::Float }
}

impl<'f> Selector<'f> {
    fn instruction(&mut self, instruction: ir::Inst) -> Option<()> {
        let data = &self.dfg.insts[instruction];
        let arguments = self.dfg.inst_args(instruction);
        match data.opcode() {
            opcode if opcode.is_terminator() => return self.terminator(instruction),
            Ir::Call | Ir::CallIndirect => return self.call(instruction),
            Ir::Store => return self.store(arguments[0], arguments[1], data.load_store_offset()?),
            Ir::F32const | Ir::F64const | Ir::Vconst => return Some(()),
            _ => {}
        }
        let &[result] = self.dfg.inst_results(instruction) else { return None };
        let ty = self.ty(result);
        if let Some(number) = self.fold(data, arguments).filter(|_| ty.is_int()) {
            self.numbers[result] = Some(number << (64 - ty.bits()) >> (64 - ty.bits()));
            return Some(());
        }
        let register = match data.opcode() {
            Ir::Bitcast if self.constant_bytes(result).is_some() => return Some(()),
            Ir::Load => self.load(result, arguments[0], data.load_store_offset()?),
            _ if ty.is_int() => self.integer(data, arguments, ty)?,
            _ => self.vector(data, arguments, ty)?,
        };
        self.define(result, register);
        Some(())
    }

    fn fold(&self, data: &InstructionData, arguments: &[ir::Value]) -> Option<i64> {
        if let &InstructionData::UnaryImm { imm, .. } = data {
            return Some(imm.bits());
        }
        let first = self.number(*arguments.first()?)?;
        let second = || self.number(arguments[1]);
        Some(match data.opcode() {
            Ir::Iadd => first.wrapping_add(second()?),
            Ir::Isub => first.wrapping_sub(second()?),
            Ir::Imul => first.wrapping_mul(second()?),
            Ir::Band => first & second()?,
            Ir::Ishl => first.checked_shl(second()?.try_into().ok()?)?,
            Ir::Ireduce | Ir::Sextend => first,
            Ir::Uextend => first & ((1 << self.ty(arguments[0]).bits()) - 1),
            _ => return None,
        })
    }

    pub(super) fn ty(&self, value: ir::Value) -> ir::Type {
        self.dfg.value_type(value)
    }

    /// The instruction that computes a value.
    pub(super) fn source(&self, value: ir::Value) -> Option<&'f InstructionData> {
        Some(&self.dfg.insts[self.dfg.value_def(value).inst()?])
    }

    /// A float or vector, before any casts that leave it in its register.
    pub(super) fn without_casts(&self, mut value: ir::Value) -> ir::Value {
        while let Some(&InstructionData::LoadNoOffset { opcode: Ir::Bitcast, arg, .. }) = self.source(value)
            && !self.ty(arg).is_int()
            && !self.ty(value).is_int()
        {
            value = arg;
        }
        value
    }

    pub(super) fn number(&self, value: ir::Value) -> Option<i64> {
        self.numbers[value]
    }

    /// A known integer that fits in an instruction.
    pub(super) fn small_number(&self, value: ir::Value) -> Option<i32> {
        self.number(value)?.try_into().ok()
    }

    /// A known vector, or a known float repeated to fill the narrowest one.
    pub(super) fn constant_bytes(&self, value: ir::Value) -> Option<Vec<u8>> {
        Some(match *self.source(self.without_casts(value))? {
            InstructionData::UnaryIeee32 { imm, .. } => imm.bits().to_le_bytes().repeat(4),
            InstructionData::UnaryIeee64 { imm, .. } => imm.bits().to_le_bytes().repeat(2),
            InstructionData::UnaryConst { constant_handle, .. } => {
                self.dfg.constants.get(constant_handle).as_slice().to_vec()
            }
            _ => return None,
        })
    }

    /// A constant in memory. Its length is a power of two.
    pub(super) fn pooled(&mut self, bytes: Vec<u8>) -> Place {
        let next = self.constants.len() as u32;
        Place::Constant(*self.constants.entry(bytes).or_insert(next))
    }

    pub(super) fn vector_constant(&mut self, bytes: Vec<u8>) -> VReg {
        if bytes.iter().all(|&byte| byte == 0) {
            return self.pure(
                RegClass::Float,
                &[Opcode::packed(0x0fef).step(16, Reg::Result, Reg::Result).second(Reg::Result)],
            );
        }
        let size = bytes.len() as u32;
        let place = self.pooled(bytes);
        self.pure(RegClass::Float, &[VECTOR_LOAD.step(size, Reg::Result, place)])
    }

    pub(super) fn integer_constant(&mut self, number: i64) -> VReg {
        self.pure(RegClass::Int, &[move_number(Reg::Result, number)])
    }

    pub(super) fn register(&mut self, value: ir::Value) -> VReg {
        match (self.registers[value], self.number(value)) {
            (Some(register), _) => register,
            (_, Some(number)) => self.integer_constant(number),
            _ => self.vector_constant(self.constant_bytes(value).expect("a value is defined before it is used")),
        }
    }

    /// A float or vector as the operand that may be in memory. A constant there takes no register.
    pub(super) fn place(&mut self, value: ir::Value) -> Place {
        match self.registers[value] {
            None if let Some(bytes) = self.constant_bytes(value) => self.pooled(bytes),
            _ => self.register(value).into(),
        }
    }

    pub(super) fn is_constant(&self, value: ir::Value) -> bool {
        self.registers[value].is_none()
    }

    pub(super) fn define(&mut self, value: ir::Value, register: VReg) {
        self.registers[value] = Some(register);
    }

    pub(super) fn new_register(&mut self, class: RegClass) -> VReg {
        self.homes.push(self.current);
        VReg::new(self.homes.len() - 1, class)
    }

    /// In how many loops a register is defined.
    pub(super) fn depth(&self, register: VReg) -> usize {
        self.loops.loop_level(self.homes[register.vreg()]).level()
    }

    pub(super) fn block(&mut self) -> &mut Selected {
        &mut self.blocks[self.current.as_u32() as usize]
    }

    pub(super) fn push(&mut self, instruction: Instruction) {
        self.block().instructions.push(instruction);
    }

    /// The result of steps that stay where they are, as those that read memory must.
    pub(super) fn read(&mut self, class: RegClass, steps: &[Step]) -> VReg {
        let result = self.new_register(class);
        self.push(Instruction { is_removable: true, ..Instruction::new(steps, &[Operand::reg_def(result)]) });
        result
    }

    /// The result of steps that depend only on their registers. They must read those before they write the result.
    pub(super) fn pure(&mut self, class: RegClass, steps: &[Step]) -> VReg {
        self.compute(class, steps, None)
    }

    /// As [`pure`](Self::pure), for steps that find `first` in the register of their result.
    pub(super) fn overwrite(&mut self, first: VReg, steps: &[Step]) -> VReg {
        self.compute(first.class(), steps, Some(first))
    }

    fn compute(&mut self, class: RegClass, steps: &[Step], first: Option<VReg>) -> VReg {
        let inputs = || steps.iter().flat_map(Step::inputs).chain(first);
        let mut home = self.current;
        while let Some(around) = self.loops.innermost_loop(home)
            && let Some(before) = self.dominators.idom(self.loops.loop_header(around))
            && !inputs().any(|input| self.loops.is_in_loop(self.homes[input.vreg()], around))
        {
            home = before;
        }
        let key = (Steps::from_slice(steps), first);
        if let Some(&known) = self.computed.get(&key) {
            let own = self.homes[known.vreg()];
            // A constant is cheaper to make again than to keep.
            if own == home || inputs().next().is_some() && self.dominators.block_dominates(own, self.current) {
                return known;
            }
        }
        self.homes.push(home);
        let result = VReg::new(self.homes.len() - 1, class);
        let instruction = match first {
            Some(first) => Instruction::new(steps, &[Operand::reg_reuse_def(result, 1), Operand::reg_use(first)]),
            None => Instruction::new(steps, &[Operand::reg_def(result)]),
        };
        self.blocks[home.as_u32() as usize].instructions.push(Instruction { is_removable: true, ..instruction });
        self.computed.insert(key, result);
        result
    }

    /// `order` has each block after those that dominate it.
    fn remove_unused(&mut self, order: &[ir::Block]) {
        let mut is_used = vec![false; self.homes.len()];
        for block in order.iter().rev() {
            let block = &mut self.blocks[block.as_u32() as usize];
            let operands = block.terminator.iter().flat_map(|last| &last.operands).map(|operand| operand.vreg());
            for register in block.edges.iter().flat_map(|edge| &edge.1).copied().chain(operands) {
                is_used[register.vreg()] = true;
            }
            block.instructions.reverse();
            block.instructions.retain(|instruction| {
                if instruction.is_removable && !is_used[instruction.operands[0].vreg().vreg()] {
                    return false;
                }
                let uses = instruction.operands.iter().filter(|operand| operand.kind() == OperandKind::Use);
                uses.for_each(|operand| is_used[operand.vreg().vreg()] = true);
                true
            });
            block.instructions.reverse();
        }
    }

    /// Puts the blocks in the function's own order. Each way out of a branch gets a block, just before its target.
    fn finish(mut self, width: u32) -> Option<Program> {
        let reachable = self.function.layout.blocks().filter(|&block| self.dominators.is_reachable(block));
        let reachable: Vec<usize> = reachable.map(|block| block.as_u32() as usize).collect();
        let mut incoming = vec![Vec::new(); self.blocks.len()];
        for &block in reachable.iter().filter(|&&block| self.blocks[block].edges.len() > 1) {
            for (at, edge) in self.blocks[block].edges.iter().enumerate() {
                incoming[edge.0.as_u32() as usize].push((block, Some(at)));
            }
        }
        let order: Vec<(usize, Option<usize>)> =
            reachable.iter().flat_map(|&block| incoming[block].iter().copied().chain([(block, None)])).collect();
        let numbers: HashMap<_, _> = order.iter().copied().zip((0..).map(regalloc2::Block::new)).collect();

        let mut blocks = Vec::new();
        let mut instructions = Vec::new();
        for &(index, edge) in &order {
            let selected = &mut self.blocks[index];
            let start = instructions.len();
            let mut parameters = Vec::new();
            if edge.is_some() {
                instructions.push(Instruction { then: Then::Jump, ..Instruction::default() });
            } else {
                instructions.extend(selected.instructions.drain(..).chain(selected.terminator.take()));
                // The first block's are the function's arguments, which its first instruction defines.
                let own = self.dfg.block_params(ir::Block::from_u32(index as u32)).iter().filter(|_| start > 0);
                parameters.extend(own.filter_map(|&parameter| self.registers[parameter]));
            }
            let (successors, arguments) = match edge.or((selected.edges.len() == 1).then_some(0)) {
                Some(at) => {
                    let (target, arguments) = &selected.edges[at];
                    ([numbers[&(target.as_u32() as usize, None)]][..].into(), arguments.clone())
                }
                None => ((0..selected.edges.len()).map(|at| numbers[&(index, Some(at))]).collect(), Vec::new()),
            };
            blocks.push(Block {
                instructions: start..instructions.len(),
                parameters,
                arguments,
                successors,
                predecessors: Default::default(),
                is_edge: edge.is_some(),
            });
        }
        for index in 0..blocks.len() {
            for successor in blocks[index].successors.clone() {
                blocks[successor.index()].predecessors.push(regalloc2::Block::new(index));
            }
        }

        let mut frame_size = self.outgoing_bytes;
        let mut slot_offsets = Vec::new();
        for slot in self.function.sized_stack_slots.values() {
            let alignment = if slot.size >= width { width } else { 16 };
            let offset = frame_size.checked_next_multiple_of(alignment)?;
            slot_offsets.push(offset);
            frame_size = offset.checked_add(slot.size).filter(|&end| end < 1 << 30)?;
        }
        let mut constants = vec![Vec::new(); self.constants.len()];
        self.constants.into_iter().for_each(|(bytes, index)| constants[index as usize] = bytes);
        Some(Program {
            blocks,
            instructions,
            register_count: self.homes.len(),
            constants,
            width,
            slot_offsets,
            frame_size,
        })
    }
}
