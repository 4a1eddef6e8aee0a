//! Vectors, as one scalar per lane. A scalar is the case of one lane.

use cranelift_codegen::ir::{self, BlockArg, InstBuilder};
use mlirs_ir::{Attribute, Op};
use smallvec::{SmallVec, smallvec};

use super::homes::Held;
use super::operations::ScalarOp;
use super::{Lane, Parts, Translator, UNSUPPORTED};
use crate::native::Attempt;
use crate::native::layout::{Offset, Part, Scalar};

const OUTSIDE: &str = "reaches outside its vector";

/// The first lane that `vector.extract` or `vector.insert` touches.
pub(super) fn position(op: Op<'_>) -> usize {
    op.attribute("pos").and_then(Attribute::as_u64).unwrap_or(0) as usize
}

impl<'a> Translator<'a, '_> {
    /// An op that does the same to each lane. A scalar operand serves all lanes.
    pub(super) fn lane_by_lane(&mut self, kind: ScalarOp, op: Op<'a>) -> Attempt<Parts> {
        let operands = op.operands().map(|operand| self.lanes(operand)).collect::<Attempt<SmallVec<[_; 3]>>>()?;
        let layout = self.layouts.of(op.result(0).ty())?;
        let results = layout.parts()?;
        if operands.is_empty() || operands.iter().any(|lanes| lanes.len() != 1 && lanes.len() != results.len()) {
            return Err(UNSUPPORTED.into());
        }
        let compute = |(index, result): (usize, &Part)| {
            let lanes: SmallVec<[Lane; 3]> = operands.iter().map(|lanes| lanes[index % lanes.len()]).collect();
            self.scalar_op(kind, op, &lanes, result.scalar)
        };
        results.iter().enumerate().map(compute).collect()
    }

    /// Computes one lane from one of each operand. `op` has the attributes.
    pub(super) fn scalar_op(
        &mut self,
        kind: ScalarOp,
        op: Op<'a>,
        lanes: &[Lane],
        result: Scalar,
    ) -> Attempt<ir::Value> {
        match (kind, result) {
            (ScalarOp::Float(kind), _) => self.float_op(kind, op, lanes, result),
            (ScalarOp::Integer(kind), Scalar::Int(width))
                if lanes.iter().all(|lane| matches!(lane.scalar, Scalar::Int(_))) =>
            {
                self.integer_op(kind, op, lanes, width)
            }
            _ => Err(format!("{UNSUPPORTED} with these types")),
        }
    }

    pub(super) fn shuffle(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let mask = op.attribute("mask").and_then(Attribute::as_dense_array).ok_or(UNSUPPORTED)?;
        let layout = self.layouts.of(op.operand(0).ty())?;
        // Only the lanes that are picked are read, or taking a vector apart would be quadratic.
        if layout.is_large()
            && let (Held::At(first), Held::At(second)) = (self.held(op.operand(0))?, self.held(op.operand(1))?)
        {
            let parts = layout.parts()?;
            let load = |index: i64| {
                let index = index.max(0) as usize;
                self.load_part(parts[index % parts.len()], if index < parts.len() { first } else { second })
            };
            return Ok(mask.integers().map(load).collect());
        }
        let lanes = [self.parts(op.operand(0))?, self.parts(op.operand(1))?].concat();
        Ok(mask.integers().map(|index| lanes.get(index as usize).copied().unwrap_or(lanes[0])).collect())
    }

    pub(super) fn extract_vector(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let (lanes, count) = (self.parts(op.operand(0))?, self.layouts.of(op.result(0).ty())?.part_count);
        Ok(lanes.get(position(op)..).and_then(|rest| rest.get(..count as usize)).ok_or(OUTSIDE)?.into())
    }

    pub(super) fn insert_vector(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let (mut lanes, new) = (self.parts(op.operand(0))?, self.parts(op.operand(1))?);
        lanes.get_mut(position(op)..).and_then(|rest| rest.get_mut(..new.len())).ok_or(OUTSIDE)?.copy_from_slice(&new);
        Ok(lanes)
    }

    pub(super) fn interleave(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let pairs = self.parts(op.operand(0))?.into_iter().zip(self.parts(op.operand(1))?);
        Ok(pairs.flat_map(<[_; 2]>::from).collect())
    }

    pub(super) fn deinterleave(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let lanes = self.parts(op.operand(0))?;
        Ok(lanes.iter().step_by(2).chain(lanes.iter().skip(1).step_by(2)).copied().collect())
    }

    pub(super) fn step_vector(&mut self, op: Op<'a>) -> Attempt<Parts> {
        let layout = self.layouts.of(op.result(0).ty())?;
        Ok(layout.parts()?.iter().zip(0..).map(|(part, index)| self.constant(part.scalar, index)).collect())
    }

    pub(super) fn reduce(&mut self, kind: ScalarOp, op: Op<'a>) -> Attempt<Parts> {
        let lanes = op.operands().map(|operand| self.lanes(operand)).collect::<Attempt<Vec<_>>>()?.concat();
        let mut total = lanes[0];
        for &lane in &lanes[1..] {
            total.value = self.scalar_op(kind, op, &[total, lane], total.scalar)?;
        }
        Ok(smallvec![total.value])
    }

    /// A load or store of the lanes that a mask picks. The others' memory is not touched.
    pub(super) fn masked_op(&mut self, is_packed: bool, op: Op<'a>) -> Attempt {
        let lanes = self.masked_lanes(is_packed, op)?;
        op.results().first().map_or(Ok(()), |result| self.define(result, lanes))
    }

    /// Gives the lanes that are loaded, or stored.
    pub(super) fn masked_lanes(&mut self, is_packed: bool, op: Op<'a>) -> Attempt<Parts> {
        let is_load = op.results().len() == 1;
        let data = if is_load { op.result(0) } else { op.operand(0) };
        let operands = op.operands().after(usize::from(!is_load));
        let (Some(pointers), Some(mask)) = (operands.get(0), operands.get(1)) else { return Err(UNSUPPORTED.into()) };
        let (layout, pointers, mask) = (self.layouts.of(data.ty())?, self.parts(pointers)?, self.parts(mask)?);
        let mut lanes = match operands.get(2) {
            _ if !is_load => self.parts(data)?,
            Some(fallback) if fallback.ty() == data.ty() => self.parts(fallback)?,
            Some(_) => return Err(format!("{UNSUPPORTED} with these types")),
            None => self.zeros(data)?,
        };
        let scalar = layout.parts()?.first().map(|part| part.scalar).filter(|scalar| scalar.bits() >= 8);
        let fits = data.ty().is_vector() && mask.len() == lanes.len() && [1, lanes.len()].contains(&pointers.len());
        let (Some(scalar), true) = (scalar, fits) else { return Err(format!("{UNSUPPORTED} with these types")) };
        let (part, size) = (Part { offset: Offset::default(), scalar }, u64::from(scalar.bits() / 8));
        let mut next = pointers[0];
        for (index, (lane, is_on)) in lanes.iter_mut().zip(mask).enumerate() {
            let address = if pointers.len() > 1 { pointers[index] } else { next };
            let (access, after) = (self.b.create_block(), self.b.create_block());
            let merged = self.b.append_block_param(after, scalar.machine_type());
            self.b.ins().brif(is_on, access, &[], after, &[BlockArg::Value(*lane)]);
            self.b.switch_to_block(access);
            match is_load {
                true => *lane = self.load_part(part, address),
                false => self.store_part(part, *lane, address),
            }
            self.b.ins().jump(after, &[BlockArg::Value(*lane)]);
            self.b.switch_to_block(after);
            *lane = merged;
            next = self.offset(address, size);
            if is_packed {
                next = self.b.ins().select(is_on, next, address);
            }
        }
        Ok(lanes)
    }
}
