//! The first values of globals, and the addresses of aliases, computed without running any code.

use hashbrown::HashMap;
use mlirs_dialects_llvm::llvm::{self, BlockAddressOp, GEPIndex, GEPOp};
use mlirs_ir::{Attribute, Op, OpName, Result, Value, WideInt};

use super::layout::{Layouts, Shape, Step};
use super::symbols::{Place, Symbols};
use super::{Attempt, constants};

/// The largest value that a region builds piece by piece.
const MAX_BYTES: u64 = 1 << 31;

type Binary = fn(&WideInt, &WideInt) -> WideInt;

pub(super) fn resolve_aliases(symbols: &mut Symbols<'_>, layouts: &mut Layouts) -> Result {
    // An alias waits on the stack until the aliases that it names are known.
    let mut stack: Vec<_> = symbols.aliases.iter().map(|&alias| (alias, false)).collect();
    let mut entered = hashbrown::HashSet::new();
    while let Some((alias, is_ready)) = stack.pop() {
        if is_ready {
            let mut address = evaluate(alias, symbols, layouts)?;
            address.resize(8, 0);
            let address = constants::get(&address, Default::default(), 64) as usize;
            alias.symbol_name().into_iter().for_each(|name| symbols.set_address(name, address));
        } else if entered.insert(alias) {
            stack.push((alias, true));
            let named = alias.region(0).ops().filter_map(|op| Some(op.downcast::<llvm::AddressOfOp>()?.global_name()));
            let named = named.filter_map(|name| symbols.get(name).ok());
            stack.extend(named.filter(|(place, _)| matches!(place, Place::Pending)).map(|(_, op)| (op, false)));
        }
    }
    Ok(())
}

pub(super) fn fill_globals(symbols: &Symbols<'_>, layouts: &mut Layouts, data: &mut [u8]) -> Result {
    for &(global, offset) in &symbols.globals {
        let layout = layouts.of(global.global_type()).map_err(|why| global.error(why))?;
        let out = &mut data[offset..][..layout.size as usize];
        if let Some(value) = global.value_attr() {
            constants::write(value, &layout, symbols, out).map_err(|why| global.error(why))?;
        } else {
            out.iter_mut().zip(evaluate(*global, symbols, layouts)?).for_each(|(out, byte)| *out = byte);
        }
    }
    Ok(())
}

/// The bytes that the op's region returns. Here and below, zeros at the end may be left out.
fn evaluate<'a>(owner: Op<'a>, symbols: &Symbols<'a>, layouts: &mut Layouts) -> Result<Vec<u8>> {
    let mut evaluator = Evaluator { symbols, layouts, values: HashMap::new() };
    for op in owner.region(0).ops() {
        if op.is::<llvm::ReturnOp>() {
            return Ok(op.operands().first().map(|value| evaluator.take(value)).unwrap_or_default());
        }
        let bytes = evaluator.evaluate(op).map_err(|why| op.error(why))?;
        evaluator.values.insert(op.result(0), bytes);
    }
    Ok(Vec::new())
}

/// The address that an op without operands stands for, if it is such an op.
pub(super) fn constant_address(op: Op<'_>, symbols: &Symbols<'_>, layouts: &mut Layouts) -> Option<Attempt<usize>> {
    if let Some(address) = op.downcast::<BlockAddressOp>() {
        return Some(Ok(block_address(address.block_addr().tag().id())));
    }
    let name = match op.downcast::<llvm::AddressOfOp>() {
        Some(address) => address.global_name(),
        None => op.downcast::<llvm::DSOLocalEquivalentOp>()?.function_name(),
    };
    Some(symbols.pointer(name, layouts))
}

/// A block's address is only ever compared or branched to, so a number that is not null serves.
pub(super) fn block_address(tag: u32) -> usize {
    tag as usize + 1
}

struct Evaluator<'a, 'b> {
    symbols: &'b Symbols<'a>,
    layouts: &'b mut Layouts,
    values: HashMap<Value<'a>, Vec<u8>>,
}

impl<'a> Evaluator<'a, '_> {
    /// Moves a value that has one use, so that a chain of insertions takes linear time.
    fn take(&mut self, value: Value<'a>) -> Vec<u8> {
        if value.has_one_use() { self.values.remove(&value) } else { self.values.get(&value).cloned() }
            .unwrap_or_default()
    }

    fn size(&mut self, value: Value<'a>) -> Attempt<usize> {
        match self.layouts.of(value.ty())?.size {
            size @ ..=MAX_BYTES => Ok(size as usize),
            _ => Err(format!("builds a value that is larger than the limit of {MAX_BYTES} bytes")),
        }
    }

    fn whole(&mut self, value: Value<'a>) -> Attempt<Vec<u8>> {
        let mut bytes = self.take(value);
        bytes.resize(self.size(value)?, 0);
        Ok(bytes)
    }

    fn width(&mut self, value: Value<'a>) -> Attempt<u32> {
        match self.layouts.of(value.ty())?.shape {
            Shape::Number { bits, .. } => Ok(bits),
            _ => Err(format!("cannot be evaluated on type '{}' in an initializer", value.ty())),
        }
    }

    fn integer(&mut self, value: Value<'a>) -> Attempt<WideInt> {
        let width = self.width(value)?;
        Ok(WideInt::from_le_bytes(width, &self.whole(value)?[..width.div_ceil(8) as usize]))
    }

    fn evaluate(&mut self, op: Op<'a>) -> Attempt<Vec<u8>> {
        let path =
            || op.attribute("position").and_then(Attribute::as_dense_array).into_iter().flat_map(|p| p.integers());
        Ok(match op {
            _ if op.is::<llvm::ZeroOp>() || op.is::<llvm::UndefOp>() || op.is::<llvm::PoisonOp>() => Vec::new(),
            _ if let Some(constant) = op.downcast::<llvm::ConstantOp>() => {
                let mut bytes = vec![0; self.size(op.result(0))?];
                constants::write(constant.value(), &*self.layouts.of(op.result(0).ty())?, self.symbols, &mut bytes)?;
                bytes
            }
            _ if let Some(address) = constant_address(op, self.symbols, self.layouts) => address?.to_le_bytes().into(),
            _ if op.is::<llvm::BitcastOp>() || op.is::<llvm::AddrSpaceCastOp>() || op.is::<llvm::FreezeOp>() => {
                self.take(op.operand(0))
            }
            _ if op.is::<llvm::InsertValueOp>() => {
                let start = self.layouts.of(op.operand(0).ty())?.nested_field(path())?.offset.bytes as usize;
                let (mut bytes, field) = (self.whole(op.operand(0))?, self.whole(op.operand(1))?);
                bytes[start..][..field.len()].copy_from_slice(&field);
                bytes
            }
            _ if op.is::<llvm::ExtractValueOp>() => {
                let field = self.layouts.of(op.operand(0).ty())?.nested_field(path())?;
                let bytes = self.values.get(&op.operand(0)).and_then(|all| all.get(field.offset.bytes as usize..));
                bytes.unwrap_or_default().iter().copied().take(field.layout.size as usize).collect()
            }
            _ if op.is::<llvm::InsertElementOp>() => {
                let index = self.integer(op.operand(2))?.to_u64().unwrap_or(u64::MAX);
                let lane = self.layouts.of(op.operand(0).ty())?.field(index)?;
                let mut bytes = self.whole(op.operand(0))?;
                constants::put(&self.whole(op.operand(1))?, lane.offset, self.width(op.operand(1))?, &mut bytes);
                bytes
            }
            _ => {
                let mut bytes = Vec::new();
                self.arithmetic(op)?.write_le_bytes(&mut bytes);
                bytes
            }
        })
    }

    fn arithmetic(&mut self, op: Op<'a>) -> Attempt<WideInt> {
        if let Some(gep) = op.downcast::<GEPOp>() {
            return self.address(gep);
        }
        let is_signed = op.is::<llvm::SExtOp>();
        let is_pointer_cast = op.is::<llvm::PtrToIntOp>() || op.is::<llvm::IntToPtrOp>();
        if is_signed || is_pointer_cast || op.is::<llvm::TruncOp>() || op.is::<llvm::ZExtOp>() {
            let (value, width) = (self.integer(op.operand(0))?, self.width(op.result(0))?);
            return Ok(resize(&value, width, is_signed));
        }
        let binary: [(OpName, Binary); _] = [
            (llvm::AddOp::op_name(), WideInt::wrapping_add),
            (llvm::SubOp::op_name(), WideInt::wrapping_sub),
            (llvm::MulOp::op_name(), WideInt::wrapping_mul),
            (llvm::AndOp::op_name(), |a, b| a & b),
            (llvm::OrOp::op_name(), |a, b| a | b),
            (llvm::XOrOp::op_name(), |a, b| a ^ b),
            (llvm::ShlOp::op_name(), |a, b| a.shift_left(shift_amount(b))),
            (llvm::LShrOp::op_name(), |a, b| a.logical_shift_right(shift_amount(b))),
            (llvm::AShrOp::op_name(), |a, b| a.arithmetic_shift_right(shift_amount(b))),
        ];
        let found = binary.into_iter().find(|entry| entry.0 == op.name());
        let (_, binary) = found.ok_or("cannot be evaluated in an initializer")?;
        Ok(binary(&self.integer(op.operand(0))?, &self.integer(op.operand(1))?))
    }

    fn address(&mut self, gep: GEPOp<'a>) -> Attempt<WideInt> {
        let mut address = self.integer(gep.base())?.words()[0];
        let mut layout = self.layouts.of(gep.elem_type())?;
        for (position, index) in gep.indices().enumerate() {
            let index = match index {
                GEPIndex::Constant(index) => index.into(),
                GEPIndex::Value(value) => resize(&self.integer(value)?, 64, true).words()[0] as i64,
            };
            let step;
            (layout, step) =
                if position == 0 { (layout.clone(), Step::Stride(layout.size)) } else { layout.step(Some(index))? };
            address = address.wrapping_add(match step {
                Step::Fixed(offset) => offset,
                Step::Stride(stride) => stride.wrapping_mul(index as u64),
            });
        }
        Ok(WideInt::from_u64(64, address))
    }
}

fn resize(value: &WideInt, width: u32, is_signed: bool) -> WideInt {
    match is_signed {
        _ if width <= value.width() => value.truncate(width),
        true => value.sign_extend(width),
        false => value.zero_extend(width),
    }
}

fn shift_amount(amount: &WideInt) -> u32 {
    amount.to_u64().unwrap_or(u64::MAX).min(u64::from(amount.width() - 1)) as u32
}
