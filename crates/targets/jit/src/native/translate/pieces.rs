//! Going from span to span, within a piece and between pieces.
//!
//! A piece returns the piece to run next and the entry to take there, or null when the function is to return. The first
//! piece calls the others in a loop.

use cranelift_codegen::ir::{self, AbiParam, BlockArg, InstBuilder, Signature, types};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::Switch;
use mlirs_ir::{Op, Value};

use super::homes::Held;
use super::{Parts, Translator};
use crate::native::Attempt;
use crate::native::backend::Target;
use crate::native::plan::{self, Edge, Role, Span, Start};

/// Takes the area, the coroutine's frame and an entry number.
fn piece_signature() -> Signature {
    let mut signature = Signature::new(CallConv::SystemV);
    signature.params = vec![AbiParam::new(types::I64); 3];
    signature.returns = vec![AbiParam::new(types::I64); 2];
    signature
}

impl<'a> Translator<'a, '_> {
    /// Starts a piece other than the first.
    pub(super) fn enter_piece(&mut self, start: ir::Block) -> Attempt {
        self.b.func.signature = piece_signature();
        let [area, frame, entry] = [(); 3].map(|()| self.b.append_block_param(start, types::I64));
        self.area = Some(area);
        self.frame = self.outline.begin.map(|_| frame);
        let entries = &self.body.pieces[self.piece].entries;
        let blocks = self.branch_by_number(entry, 0..entries.len() as u32);
        for (&index, block) in entries.iter().zip(blocks) {
            self.b.switch_to_block(block);
            let mut arguments = Vec::new();
            let span = &self.body.spans[index];
            if span.start == Start::Block {
                for (argument, offset) in span.block.arguments().zip(plan::transfer_offsets(span.block, self.layouts)?)
                {
                    if !self.travels_in_memory(argument, span)? {
                        let (layout, address) = (self.layouts.of(argument.ty())?, self.in_transfer(offset));
                        arguments.extend(self.load_block_arguments(&layout, address)?.into_iter().map(BlockArg::Value));
                    }
                }
            }
            let target = self.block(index)?;
            self.b.ins().jump(target, &arguments);
        }
        Ok(())
    }

    /// Ends the block with a branch to a new block for each number that the value can be.
    pub(super) fn branch_by_number(&mut self, value: ir::Value, numbers: impl Iterator<Item = u32>) -> Vec<ir::Block> {
        let cases: Vec<_> = numbers.map(|number| (number, self.b.create_block())).collect();
        let Some((last, others)) = cases.split_last() else {
            self.trap();
            return Vec::new();
        };
        let mut table = Switch::new();
        others.iter().for_each(|&(number, block)| table.set_entry(number.into(), block));
        table.emit(&mut self.b, value, last.1);
        cases.into_iter().map(|case| case.1).collect()
    }

    fn in_transfer(&mut self, offset: u64) -> ir::Value {
        self.in_area(self.body.area.transfer + offset)
    }

    /// Whether a block's argument is left in the transfer even by a branch of the same piece.
    fn travels_in_memory(&mut self, argument: Value<'a>, target: &Span<'a>) -> Attempt<bool> {
        Ok(target.is_heavy() || self.layouts.of(argument.ty())?.is_large())
    }

    /// The Cranelift block of a span of this piece.
    pub(super) fn block(&mut self, index: usize) -> Attempt<ir::Block> {
        let slot = index - self.body.pieces[self.piece].spans.start;
        if let Some(made) = self.blocks[slot] {
            return Ok(made);
        }
        let made = self.b.create_block();
        let span = &self.body.spans[index];
        for argument in span.block.arguments().filter(|_| span.start == Start::Block) {
            if !self.travels_in_memory(argument, span)? {
                let layout = self.layouts.of(argument.ty())?;
                for ty in self.parameter_types(&layout)? {
                    self.b.append_block_param(made, ty);
                }
            }
        }
        self.blocks[slot] = Some(made);
        Ok(made)
    }

    /// Defines the arguments of the block that the span starts.
    pub(super) fn receive_block_arguments(&mut self, span: &Span<'a>, made: ir::Block) -> Attempt {
        let mut parameters = Parts::from_slice(self.b.block_params(made)).into_iter();
        for (argument, offset) in span.block.arguments().zip(plan::transfer_offsets(span.block, self.layouts)?) {
            if self.travels_in_memory(argument, span)? {
                let address = self.in_transfer(offset);
                self.define_from(argument, address)?;
            } else {
                self.define_parameter(argument, &mut parameters)?;
            }
        }
        Ok(())
    }

    /// The block and arguments for a branch instruction, if the edge needs no more than that.
    pub(super) fn direct_edge(&mut self, (block, operands): Edge<'a>) -> Attempt<Option<(ir::Block, Vec<BlockArg>)>> {
        let index = self.body.first_spans[&block];
        let target = &self.body.spans[index];
        if target.piece != self.piece {
            return Ok(None);
        }
        for operand in operands {
            if self.travels_in_memory(operand, target)? {
                return Ok(None);
            }
        }
        let mut arguments = Vec::new();
        for operand in operands {
            arguments.extend(self.block_arguments(operand)?.into_iter().map(BlockArg::Value));
        }
        Ok(Some((self.block(index)?, arguments)))
    }

    pub(super) fn jump(&mut self, (block, operands): Edge<'a>) -> Attempt {
        let index = self.body.first_spans[&block];
        let target = &self.body.spans[index];
        let mut arguments = Vec::new();
        for (operand, offset) in operands.zip(plan::transfer_offsets(block, self.layouts)?) {
            if target.piece != self.piece || self.travels_in_memory(operand, target)? {
                let address = self.in_transfer(offset);
                self.write(operand, address)?;
            } else {
                arguments.extend(self.block_arguments(operand)?.into_iter().map(BlockArg::Value));
            }
        }
        self.go_to(index, &arguments)
    }

    /// Ends the block by going to a span. Only one of this piece takes arguments.
    pub(super) fn go_to(&mut self, index: usize, arguments: &[BlockArg]) -> Attempt {
        let target = &self.body.spans[index];
        let Some(entry) = target.entry.filter(|_| target.piece != self.piece) else {
            let block = self.block(index)?;
            self.b.ins().jump(block, arguments);
            return Ok(());
        };
        let name = Target::Piece { function: self.function, role: self.body.role, piece: target.piece as u32 };
        let piece = self.import(name, piece_signature());
        let next = [self.b.ins().func_addr(types::I64, piece), self.word(entry.into())];
        if self.piece == 0 {
            let driver = *self.driver.get_or_insert_with(|| self.b.create_block());
            self.b.ins().jump(driver, &next.map(BlockArg::Value));
        } else {
            self.b.ins().return_(&next);
        }
        Ok(())
    }

    /// Ends the block by returning from the function, with the operand of `op` if there is one.
    pub(super) fn leave(&mut self, op: Op<'a>) -> Attempt {
        let result = op.operands().first().filter(|_| self.body.role == Role::Entry);
        if self.piece == 0 {
            let result = result.map(|value| self.held(value)).transpose()?;
            return self.return_value(result);
        }
        if let Some(result) = result {
            let address = self.in_transfer(0);
            self.write(result, address)?;
        }
        let null = self.word(0);
        self.b.ins().return_(&[null, null]);
        Ok(())
    }

    /// Fills in the first piece's loop.
    pub(super) fn drive(&mut self, driver: ir::Block) -> Attempt {
        let [piece, entry] = [(); 2].map(|()| self.b.append_block_param(driver, types::I64));
        self.b.switch_to_block(driver);
        let area = self.in_area(0);
        let signature = self.b.import_signature(piece_signature());
        let call = self.b.ins().call_indirect(signature, piece, &[area, self.frame.unwrap_or(area), entry]);
        let next = [0, 1].map(|index| self.b.inst_results(call)[index]);
        let done = self.b.create_block();
        self.b.ins().brif(next[0], driver, &next.map(BlockArg::Value), done, &[]);
        self.b.switch_to_block(done);
        let has_result = self.body.role == Role::Entry && !self.outline.function.signature().results().is_empty();
        let result = has_result.then(|| Held::At(self.in_transfer(0)));
        self.return_value(result)
    }
}
