//! Branches, and calls by the System V convention.

use cranelift_codegen::ir::{self, AbiParam, ArgumentExtension, ArgumentPurpose, InstructionData, Opcode as Ir};
use cranelift_codegen::isa::CallConv;
use regalloc2::{Operand, PReg, RegClass, VReg};

use super::Callee;
use super::allocate::caller_saved;
use super::instruction::*;
use super::select::{Selector, class};

const ARGUMENT_REGISTERS: [u8; 6] = [7, 6, 2, 1, 8, 9];
const FLOAT_ARGUMENTS: u8 = 8;
const CALLEE: u8 = 10;
/// A switch is a row of comparisons.
const MAX_CASES: usize = 32;

/// The register of each parameter or result, for those that have one.
fn assign(values: &[AbiParam], integers: &[u8], float_count: u8) -> Option<Vec<Option<PReg>>> {
    let mut integers = integers.iter().copied().map(general);
    let mut floats = (0..float_count).map(vector);
    let assign = |value: &AbiParam| {
        let is_plain = value.purpose == ArgumentPurpose::Normal && value.extension == ArgumentExtension::None;
        is_plain.then(|| if value.value_type.is_int() { integers.next() } else { floats.next() })
    };
    values.iter().map(assign).collect()
}

fn result_registers(signature: &ir::Signature) -> Option<Vec<PReg>> {
    let registers = assign(&signature.returns, &[RAX, RDX], 2).filter(|_| signature.call_conv == CallConv::SystemV);
    registers?.into_iter().collect()
}

impl Selector<'_> {
    pub(super) fn receive_arguments(&mut self, entry: ir::Block) -> Option<()> {
        let places = assign(&self.function.signature.params, &ARGUMENT_REGISTERS, FLOAT_ARGUMENTS)?;
        let arguments = self.dfg.block_params(entry).iter().zip(places);
        let operands = arguments.map(|(&value, place)| Some(Operand::reg_fixed_def(self.register(value), place?)));
        let operands: Vec<Operand> = operands.collect::<Option<_>>()?;
        self.push(Instruction::new(&[], &operands));
        Some(())
    }

    /// A number is made on the spot. Shared, it would hold a register through the loop that it starts.
    fn block_argument(&mut self, value: ir::Value) -> VReg {
        match self.number(value) {
            Some(number) => self.read(RegClass::Int, &[move_number(Reg::Result, number)]),
            None => self.register(value),
        }
    }

    pub(super) fn terminator(&mut self, instruction: ir::Inst) -> Option<()> {
        let data = &self.dfg.insts[instruction];
        let arguments = self.dfg.inst_args(instruction);
        let targets = data.branch_destination(&self.dfg.jump_tables, &self.dfg.exception_tables);
        for target in targets {
            let values =
                target.args(&self.dfg.value_lists).map(|argument| Some(self.block_argument(argument.as_value()?)));
            let values = values.collect::<Option<_>>()?;
            let edge = (target.block(&self.dfg.value_lists), values);
            self.block().edges.push(edge);
        }
        let (then, terminator) = match data.opcode() {
            Ir::Jump => (Then::Jump, Instruction::default()),
            Ir::Trap => (Then::Trap, Instruction::default()),
            Ir::Brif => {
                let (test, condition) = self.test(arguments[0]);
                (Then::Branch(condition), Instruction::new(&[test], &[]))
            }
            Ir::BrTable if (2..=MAX_CASES).contains(&targets.len()) => {
                let number = MOVE.step(4, Reg::Fixed(SCRATCH), self.register(arguments[0]));
                (Then::Switch, Instruction::new(&[number], &[]))
            }
            Ir::Return => {
                let results = arguments.iter().zip(result_registers(&self.function.signature)?);
                let operands = results.map(|(&value, place)| Operand::reg_fixed_use(self.register(value), place));
                (Then::Return, Instruction::new(&[], &operands.collect::<Vec<_>>()))
            }
            _ => return None,
        };
        self.block().terminator = Some(Instruction { then, ..terminator });
        Some(())
    }

    pub(super) fn call(&mut self, instruction: ir::Inst) -> Option<()> {
        let mut arguments = self.dfg.inst_args(instruction);
        let results = self.dfg.inst_results(instruction);
        let mut call = Instruction::new(&[zero_upper()], &[]);
        if let InstructionData::Call { func_ref, .. } = self.dfg.insts[instruction] {
            match Callee::of(self.function, func_ref)? {
                Callee::Intrinsic(intrinsic) => return self.intrinsic(intrinsic, arguments, results.first().copied()),
                Callee::Function(target) => call.then = Then::Call(target),
            }
        } else {
            let callee = self.register(*arguments.split_off_first()?);
            call.operands.push(Operand::reg_fixed_use(callee, general(CALLEE)));
            call.steps.push(Opcode::legacy(0xff).step(4, Reg::Fixed(2), Reg::Fixed(CALLEE)));
        }
        let signature = &self.dfg.signatures[self.dfg.call_signature(instruction)?];
        let mut stack_bytes = 0;
        for (&value, place) in arguments.iter().zip(assign(&signature.params, &ARGUMENT_REGISTERS, FLOAT_ARGUMENTS)?) {
            let register = self.register(value);
            match place {
                Some(place) => call.operands.push(Operand::reg_fixed_use(register, place)),
                None if self.ty(value).is_int() => {
                    self.push(Instruction::new(
                        &[STORE.step(8, register, Place::at(Reg::Fixed(RSP), stack_bytes))],
                        &[],
                    ));
                    stack_bytes += 8;
                }
                None => return None,
            }
        }
        self.outgoing_bytes = self.outgoing_bytes.max(stack_bytes as u32);
        caller_saved().into_iter().for_each(|registers| call.clobbers.union_from(registers));
        for (&value, place) in results.iter().zip(result_registers(signature)?) {
            let register = self.new_register(class(self.ty(value)));
            self.define(value, register);
            call.operands.push(Operand::reg_fixed_def(register, place));
            call.clobbers.remove(place);
        }
        self.push(call);
        Some(())
    }
}
