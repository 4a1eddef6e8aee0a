//! Calls that must not grow the stack.
//!
//! The callee's stack arguments overwrite the caller's own, and Cranelift is told only of the registers.

use cranelift_codegen::ir::{self, AbiParam, ArgumentPurpose, InstBuilder, types};
use mlirs_ir::Op;

use super::calls::Outgoing;
use super::{Parts, Translator};
use crate::native::Attempt;
use crate::native::abi::{Convention, INTEGER_RESULT_REGISTERS};
use crate::native::plan::is_returned_at_once;

impl<'a> Translator<'a, '_> {
    pub(super) fn check_tail_call(&self, op: Op<'a>, convention: &Convention, is_variadic: bool) -> Attempt {
        let why = if is_variadic || self.outline.function.signature().var_arg() {
            "to or from a variadic function"
        } else if !is_returned_at_once(op) {
            "that is not followed by a return of its result"
        } else if convention.stack_bytes > self.outline.convention.stack_bytes {
            "with more arguments on the stack than its function has"
        } else {
            return Ok(());
        };
        Err(format!("is a 'musttail' call {why}, which cannot be compiled"))
    }

    /// Ends the block.
    pub(super) fn tail_call(&mut self, callee: ir::Value, convention: &Convention, outgoing: Outgoing) -> Attempt {
        if outgoing.stack_bytes > 0 {
            // One may be read from where another goes, so they are gathered first.
            let gathered = self.temporary(outgoing.stack_bytes.into());
            let mut offset = 0;
            for (parameter, value) in outgoing.stack {
                let address = self.offset(gathered, offset);
                if let ArgumentPurpose::StructArgument(size) = parameter.purpose {
                    self.copy(address, value, size.into());
                    offset += u64::from(size);
                } else {
                    self.b.ins().store(super::memory::ACCESS, value, address, 0);
                    offset += 8;
                }
            }
            let own = self.stack_argument(0);
            self.copy(own, gathered, offset);
        }
        self.free_allocas(None)?;
        let values = [outgoing.integers, outgoing.floats].concat();
        let mut signature = convention.tail_signature();
        signature.params = values.iter().map(|&value| AbiParam::new(self.type_of(value))).collect();
        let signature = self.b.import_signature(signature);
        self.b.ins().return_call_indirect(signature, callee, &values);
        Ok(())
    }

    /// Arranges results for [`Convention::tail_signature`], so that each is in the register where C has it.
    pub(super) fn as_tail_results(&mut self, values: Parts) -> Parts {
        let (wide, mut results): (Parts, Parts) = values.into_iter().partition(|&value| self.type_of(value).is_int());
        let mut integers: Vec<_> = wide.into_iter().flat_map(|value| self.as_integers(value)).collect();
        integers.resize(INTEGER_RESULT_REGISTERS, self.b.ins().iconst(types::I64, 0));
        // C has rax, rdx, rcx, and Cranelift rax, rcx, rdx.
        integers.swap(1, 2);
        results.extend(integers);
        results
    }
}
