//! The `wmma` ops, and the loads and stores of small matrices.

use mlirs::{Op, Result, Type, Value, Verify};

use super::super::syntax::half_pair;
use super::super::*;
use super::{is_struct_of, memory_space, require};

/// How many registers of which type a thread holds of one matrix of an `m × n × k` product, if the device has such a one.
fn fragment(sizes: [i64; 3], matrix: MMAFrag, elements: MMATypes) -> Option<(usize, Type)> {
    use MMAFrag::{A, B, C};
    use MMATypes::{F16, F32, F64, S8, S32, Tf32, U8};
    let is_usual = matches!(sizes, [16, 16, 16] | [32, 8, 16] | [8, 32, 16]);
    Some(match (matrix, elements) {
        (A | B, F16) if is_usual => (8, half_pair()),
        (C, F16) if is_usual => (4, half_pair()),
        (A, S8 | U8) if is_usual => (sizes[0] as usize / 8, Type::I32),
        (B, S8 | U8) if is_usual => (sizes[1] as usize / 8, Type::I32),
        (C, S32) if is_usual => (8, Type::I32),
        (C, F32) if is_usual || sizes == [16, 16, 8] => (8, Type::F32),
        (A | B, Tf32) if sizes == [16, 16, 8] => (4, Type::I32),
        (A | B, F64) if sizes == [8, 8, 4] => (1, Type::F64),
        (C, F64) if sizes == [8, 8, 4] => (2, Type::F64),
        _ => return None,
    })
}

const NO_SUCH_FRAGMENT: &str = "invalid attribute combination";

fn is_reachable(pointer: Value<'_>) -> bool {
    matches!(memory_space(pointer), Some(NVVMMemorySpace::Generic | NVVMMemorySpace::Global | NVVMMemorySpace::Shared))
}

fn check_result(op: Op<'_>, (count, register): (usize, Type)) -> Result {
    let fits = is_struct_of(op.result(0).ty(), count, register);
    require!(op, fits, "expected destination type is a structure of {count} elements of type '{register}'");
    Ok(())
}

impl Verify for WMMALoadOp<'_> {
    fn verify(self) -> Result {
        require!(self, is_reachable(self.ptr()), "expected source pointer in memory space 0, 1, 3");
        let registers = fragment([self.m(), self.n(), self.k()], self.frag(), self.eltype());
        let registers = registers.ok_or_else(|| self.error(NO_SUCH_FRAGMENT))?;
        if registers == (1, Type::F64) {
            require!(self, self.res().ty() == Type::F64, "expected destination type to be f64");
            return Ok(());
        }
        check_result(*self, registers)
    }
}

impl Verify for WMMAStoreOp<'_> {
    fn verify(self) -> Result {
        require!(self, is_reachable(self.ptr()), "expected operands to be a source pointer in memory space 0, 1, 3");
        let registers = fragment([self.m(), self.n(), self.k()], MMAFrag::C, self.eltype());
        let (count, register) = registers.ok_or_else(|| self.error(NO_SUCH_FRAGMENT))?;
        require!(self, self.args().len() == count, "expected {count} data operands");
        require!(self, self.args().types().all(|ty| ty == register), "expected data operands of type '{register}'");
        Ok(())
    }
}

impl Verify for WMMAMmaOp<'_> {
    fn verify(self) -> Result {
        use MMATypes::{F16, F32, F64, S8, S32, Tf32, U8};
        let (sizes, factor, sum) = ([self.m(), self.n(), self.k()], self.eltype_a(), self.eltype_b());
        let can_sum = matches!((factor, sum), (F16, F16 | F32) | (Tf32, F32) | (S8 | U8, S32) | (F64, F64));
        let matrices = [(MMAFrag::A, factor), (MMAFrag::B, factor), (MMAFrag::C, sum)];
        let ([Some(a), Some(b), Some(c)], true) = (matrices.map(|(matrix, ty)| fragment(sizes, matrix, ty)), can_sum)
        else {
            return Err(self.error(NO_SUCH_FRAGMENT));
        };
        let expected = [a, b, c].map(|(count, register)| vec![register; count]).concat();
        require!(self, self.args().len() == expected.len(), "expected {} arguments", expected.len());
        for (index, (given, expected)) in self.args().types().zip(expected).enumerate() {
            require!(self, given == expected, "expected argument {index} to be of type '{expected}'");
        }
        check_result(*self, c)
    }
}

impl Verify for LdMatrixOp<'_> {
    fn verify(self) -> Result {
        use LdStMatrixEltType::{B8, B16};
        let (count, elements, layout) = (self.num(), self.elt_type(), self.layout());
        let packed = "b8x16.b4x16_p64 or b8x16.b6x16_p32";
        let registers = match (self.shape().m(), self.shape().n()) {
            (8, 8) => {
                require!(self, matches!(count, 1 | 2 | 4), "expected num attribute to be 1, 2 or 4 for 8x8 matrix");
                require!(self, elements == B16, "expected element type to be b16 for 8x8 matrix");
                count
            }
            (8, 16) => {
                require!(self, matches!(count, 1 | 2 | 4), "expected num attribute to be 1, 2 or 4 for 8x16 matrix");
                require!(self, layout == MMALayout::Row, "expected layout to be row for 8x16 matrix");
                require!(self, !matches!(elements, B8 | B16), "expected element type to be {packed} for 8x16 matrix");
                count
            }
            (16, 16) => {
                require!(self, matches!(count, 1 | 2), "expected num attribute to be 1 or 2 for 16x16 matrix");
                require!(self, layout == MMALayout::Col, "expected layout to be col for 16x16 matrix");
                require!(self, elements != B16, "expected element type to be b8, {packed} for 16x16 matrix");
                2 * count
            }
            _ => return Err(self.error("expected shape to be 8x8, 8x16 or 16x16")),
        };
        if registers == 1 {
            require!(self, self.res().ty() == Type::I32, "expected destination type is i32");
            return Ok(());
        }
        let fits = is_struct_of(self.res().ty(), registers as usize, Type::I32);
        require!(self, fits, "expected destination type is a structure of {registers} elements of type i32");
        Ok(())
    }
}

impl Verify for StMatrixOp<'_> {
    fn verify(self) -> Result {
        require!(self, matches!(self.sources().len(), 1 | 2 | 4), "expected num attribute to be 1, 2 or 4");
        let elements = self.elt_type();
        match (self.shape().m(), self.shape().n()) {
            (8, 8) => {
                require!(self, elements == LdStMatrixEltType::B16, "expected element type to be B16 for 8x8 matrix")
            }
            (16, 8) => {
                require!(self, elements == LdStMatrixEltType::B8, "expected element type to be B8 for 16x8 matrix");
                require!(self, self.layout() == MMALayout::Col, "expected layout to be col for 16x8 matrix");
            }
            _ => return Err(self.error("expected shape to be 8x8 or 16x8")),
        }
        Ok(())
    }
}
