//! Turning `llvm.alloca` into values, also where it is accessed as other types.

use mlirs::pass::{DialectPromoter, MemorySlot, Rewriter, SlotUse, constant_value};
use mlirs::{Attribute, Build, DataLayout, Op, OpId, OpName, Type, Value, ValueId, WideInt};

use super::super::{
    self as llvm, AllocaOp, AndOp, BitcastOp, ConstantOp, DbgDeclareOp, DbgValueOp, GEPOp, IntToPtrOp, LShrOp, LoadOp,
    OrOp, PointerType, PtrToIntOp, ShlOp, StoreOp, TruncOp, UndefOp, ZExtOp,
};
use super::argument_attribute;
use super::packing::{has_sure_size, is_dense, sure_alignment};

pub(super) struct Promoter;

/// The width of a type whose bits can be taken as an integer.
fn width(at: Op<'_>, ty: Type) -> Option<u32> {
    let is_number = |ty: Type| ty.is_signless_integer() || ty.is_float();
    let is_plain_vector =
        ty.shape().is_some_and(|shape| shape.len() == 1) && ty.is_vector() && !ty.is_scalable_vector();
    match ty.element_type().filter(|_| is_plain_vector) {
        Some(lane) if is_number(lane) => lane.bit_width()?.checked_mul(ty.element_count()?.try_into().ok()?),
        None if is_number(ty) => ty.bit_width(),
        None if ty.is::<PointerType>() => DataLayout::at(at).of(ty).ok()?.bits.try_into().ok(),
        _ => None,
    }
    .filter(|&bits| (1..=mlirs::MAX_INTEGER_WIDTH).contains(&bits))
}

/// Whether an access of type `part` lies within a slot of type `whole`, and can be converted to and from it.
fn fits(at: Op<'_>, part: Type, whole: Type) -> bool {
    let are_pointers = part.is::<PointerType>() && whole.is::<PointerType>();
    part == whole
        || width(at, part)
            .zip(width(at, whole))
            .is_some_and(|(part, whole)| part == whole || part < whole && !are_pointers)
}

/// Whether a `memcpy`, `memmove` or `memset` covers exactly the slot, and a value of the slot's type holds all its bytes.
fn covers(op: Op<'_>, slot: MemorySlot) -> bool {
    let length = op.attribute("len").or_else(|| constant_value(op.operands().get(2)?)).and_then(Attribute::as_u64);
    let ty = slot.element_type;
    let mut layout = DataLayout::at(op);
    op.attribute("isVolatile").and_then(Attribute::as_bool) == Some(false)
        && layout.of(ty).is_ok_and(|it| !it.is_scalable && length == Some(it.size()))
        && is_dense(&mut layout, ty)
        && (ty.is_signless_integer() || ty.is_float() || has_sure_size(op, &mut layout, ty))
}

/// The alignment that an access of `ty` must state in place of one side of a `memcpy`, which takes any address.
fn copy_alignment(op: Op<'_>, side: usize, ty: Type) -> Option<i64> {
    let mut layout = DataLayout::at(op);
    let claimed = sure_alignment(&mut layout, ty) as i64;
    let stated = argument_attribute(op, side, "llvm.align").and_then(Attribute::as_i64);
    let allocated = op.operand(side).defining_op().and_then(Op::downcast::<AllocaOp>).and_then(|alloca| {
        let by_default = || layout.of(alloca.elem_type()).ok().map(|it| it.alignment as i64);
        alloca.alignment().or((alloca.elem_type() == ty).then_some(claimed)).or_else(by_default)
    });
    let known = stated.max(allocated).unwrap_or(1).max(1);
    (known < claimed).then_some(known)
}

impl DialectPromoter for Promoter {
    fn slot_type(&self, op: Op<'_>) -> Option<Type> {
        op.downcast::<AllocaOp>().filter(|_| op.block().is_some_and(|block| block.is_entry())).map(AllocaOp::elem_type)
    }

    fn default_value(&self, rewriter: &mut Rewriter<'_>, slot: MemorySlot) -> ValueId {
        let undefined = UndefOp::build(rewriter, slot.element_type);
        rewriter.result(undefined)
    }

    fn slot_use(&self, op: Op<'_>, slot: MemorySlot, pointer: Value<'_>) -> Option<SlotUse> {
        let is_pointer = |index: usize| op.operand(index).id() == pointer.id();
        if let Some(load) = op.downcast::<LoadOp>() {
            return (!load.volatile() && fits(op, load.res().ty(), slot.element_type)).then_some(SlotUse::Load);
        }
        if let Some(store) = op.downcast::<StoreOp>() {
            return (!store.volatile() && !is_pointer(0) && fits(op, store.value().ty(), slot.element_type))
                .then_some(SlotUse::Store);
        }
        let is_any = |names: &[OpName]| names.contains(&op.name());
        if let Some(address) = op.downcast::<GEPOp>() {
            return address.raw_constant_indices().integers().all(|index| index == 0).then_some(SlotUse::Alias);
        }
        if is_any(&[
            llvm::BitcastOp::op_name(),
            llvm::AddrSpaceCastOp::op_name(),
            llvm::LaunderInvariantGroupOp::op_name(),
            llvm::StripInvariantGroupOp::op_name(),
            llvm::InvariantStartOp::op_name(),
        ]) {
            return Some(SlotUse::Alias);
        }
        if is_any(&[
            llvm::LifetimeStartOp::op_name(),
            llvm::LifetimeEndOp::op_name(),
            llvm::InvariantEndOp::op_name(),
            llvm::DbgValueOp::op_name(),
        ]) {
            return Some(SlotUse::Marker);
        }
        if op.is::<llvm::DbgDeclareOp>() {
            return Some(SlotUse::Description);
        }
        if is_any(&[llvm::MemcpyOp::op_name(), llvm::MemcpyInlineOp::op_name(), llvm::MemmoveOp::op_name()])
            && is_pointer(0) != is_pointer(1)
            && covers(op, slot)
        {
            return Some(if is_pointer(0) { SlotUse::Store } else { SlotUse::Load });
        }
        if is_any(&[llvm::MemsetOp::op_name(), llvm::MemsetInlineOp::op_name()]) && covers(op, slot) {
            let is_number = slot.element_type.is_signless_integer() || slot.element_type.is_float();
            return width(op, slot.element_type).filter(|bits| is_number && bits % 8 == 0).map(|_| SlotUse::Store);
        }
        None
    }

    fn load(&self, rewriter: &mut Rewriter<'_>, id: OpId, slot: MemorySlot, current: ValueId) -> Option<ValueId> {
        let op = rewriter.op(id);
        let Some(ty) = op.downcast::<LoadOp>().map(|load| load.res().ty()) else {
            let destination = op.operand(0).id();
            let alignment = copy_alignment(op, 0, slot.element_type);
            let store = StoreOp::build(rewriter, current, destination);
            StoreOp::set_alignment(rewriter, store, alignment);
            return None;
        };
        Some(Bits { rewriter, at: id }.extract(current, ty))
    }

    fn overwrites(&self, op: Op<'_>, slot: MemorySlot) -> bool {
        let stored = op.downcast::<StoreOp>().map(|store| store.value().ty());
        stored.is_none_or(|ty| ty == slot.element_type || width(op, ty) == width(op, slot.element_type))
    }

    fn store(&self, rewriter: &mut Rewriter<'_>, id: OpId, slot: MemorySlot, current: ValueId) -> ValueId {
        let op = rewriter.op(id);
        let (first, second) = (op.operand(0).id(), op.operand(1).id());
        if op.is::<StoreOp>() {
            Bits { rewriter, at: id }.insert(current, first)
        } else if op.operand(1).ty().is_integer() {
            Bits { rewriter, at: id }.repeat(second, slot.element_type)
        } else {
            let alignment = copy_alignment(op, 1, slot.element_type);
            let load = LoadOp::build(rewriter, slot.element_type, second);
            LoadOp::set_alignment(rewriter, load, alignment);
            rewriter.result(load)
        }
    }

    fn describe(&self, rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) {
        let declaration = DbgDeclareOp(rewriter.op(op));
        let (variable, expression) = (declaration.var_info(), declaration.location_expr());
        let description = DbgValueOp::build(rewriter, value, variable);
        DbgValueOp::set_location_expr(rewriter, description, expression);
    }

    fn remove_marker(&self, rewriter: &mut Rewriter<'_>, op: OpId) {
        // Erasing it would leave the variable with its earlier value.
        match rewriter.view::<DbgValueOp>(op).map(|description| description.value().ty()) {
            Some(ty) => {
                let undefined = UndefOp::build(rewriter, ty);
                rewriter.set_operand(op, 0, rewriter.result(undefined));
            }
            None => rewriter.erase_op(op),
        }
    }
}

/// Builds the ops that reinterpret a value, for types that [`fits`] accepts.
struct Bits<'r, 'm> {
    rewriter: &'r mut Rewriter<'m>,
    at: OpId,
}

impl Bits<'_, '_> {
    fn type_of(&self, value: ValueId) -> Type {
        self.rewriter.value(value).ty()
    }

    fn width(&self, ty: Type) -> u32 {
        width(self.rewriter.op(self.at), ty).expect("the slot's users have been checked")
    }

    fn integer_like(&self, ty: Type) -> Type {
        Type::integer(self.width(ty)).expect("a width is one that an integer can have")
    }

    fn is_big_endian(&self) -> bool {
        DataLayout::at(self.rewriter.op(self.at)).entry("dlti.endianness").and_then(Attribute::as_bytes) == Some(b"big")
    }

    fn constant(&mut self, ty: Type, value: &WideInt) -> ValueId {
        let op = ConstantOp::build(self.rewriter, ty, Attribute::wide_integer(ty, value));
        self.rewriter.result(op)
    }

    fn amount(&mut self, ty: Type, bits: u32) -> ValueId {
        self.constant(ty, &WideInt::from_u64(self.width(ty), bits.into()))
    }

    /// `value` as a `ty` of the same width.
    fn cast(&mut self, value: ValueId, ty: Type) -> ValueId {
        let from = self.type_of(value);
        let op = match (from.is::<PointerType>(), ty.is::<PointerType>()) {
            _ if from == ty => return value,
            (false, false) => BitcastOp::build(self.rewriter, ty, value),
            (true, false) if ty.is_integer() => PtrToIntOp::build(self.rewriter, ty, value),
            (false, true) if from.is_integer() => IntToPtrOp::build(self.rewriter, ty, value),
            // Also from one address space to another: an `addrspacecast` may change the bits.
            _ => {
                let integer = self.cast(value, self.integer_like(from));
                return self.cast(integer, ty);
            }
        };
        self.rewriter.fold_new(op)
    }

    /// The `ty` that lies at the address of `whole`.
    fn extract(&mut self, whole: ValueId, ty: Type) -> ValueId {
        let whole_type = self.type_of(whole);
        if whole_type == ty || self.width(whole_type) == self.width(ty) {
            return self.cast(whole, ty);
        }
        let (wide, narrow) = (self.integer_like(whole_type), self.integer_like(ty));
        let mut bits = self.cast(whole, wide);
        if self.is_big_endian() {
            let amount = self.amount(wide, self.width(wide) - self.width(narrow));
            let shifted = LShrOp::build(self.rewriter, bits, amount);
            bits = self.rewriter.result(shifted);
        }
        let low = TruncOp::build(self.rewriter, narrow, bits);
        self.cast(self.rewriter.result(low), ty)
    }

    /// `whole`, with `part` stored at its address.
    fn insert(&mut self, whole: ValueId, part: ValueId) -> ValueId {
        let (ty, part_type) = (self.type_of(whole), self.type_of(part));
        if ty == part_type || self.width(ty) == self.width(part_type) {
            return self.cast(part, ty);
        }
        let (wide, whole_bits, part_bits) = (self.integer_like(ty), self.width(ty), self.width(part_type));
        let old = self.cast(whole, wide);
        let part = self.cast(part, self.integer_like(part_type));
        let extended = ZExtOp::build(self.rewriter, wide, part);
        let mut new = self.rewriter.fold_new(extended);
        let mut kept = WideInt::all_ones(whole_bits).shift_left(part_bits);
        if self.is_big_endian() {
            let amount = self.amount(wide, whole_bits - part_bits);
            let shifted = ShlOp::build(self.rewriter, new, amount);
            new = self.rewriter.fold_new(shifted);
            kept = WideInt::all_ones(whole_bits).logical_shift_right(part_bits);
        }
        let mask = self.constant(wide, &kept);
        let masked = AndOp::build(self.rewriter, old, mask);
        let masked = self.rewriter.fold_new(masked);
        let joined = OrOp::build(self.rewriter, masked, new);
        let joined = self.rewriter.fold_new(joined);
        self.cast(joined, ty)
    }

    /// A `ty` with `byte` in each of its bytes.
    fn repeat(&mut self, byte: ValueId, ty: Type) -> ValueId {
        let (wide, bits) = (self.integer_like(ty), self.width(ty));
        let known = constant_value(self.rewriter.value(byte)).and_then(Attribute::as_i64);
        let repeated = match known {
            Some(byte) => self.constant(wide, &WideInt::from_le_bytes(bits, &vec![byte as u8; bits as usize / 8])),
            None if bits == 8 => byte,
            None => {
                let mut op = ZExtOp::build(self.rewriter, wide, byte);
                for filled in
                    std::iter::successors(Some(8), |filled| Some(filled * 2)).take_while(|&filled| filled < bits)
                {
                    let (value, amount) = (self.rewriter.result(op), self.amount(wide, filled));
                    let shifted = ShlOp::build(self.rewriter, value, amount);
                    let shifted = self.rewriter.result(shifted);
                    op = OrOp::build(self.rewriter, value, shifted);
                }
                self.rewriter.result(op)
            }
        };
        if ty == wide {
            return repeated;
        }
        let float = BitcastOp::build(self.rewriter, ty, repeated);
        self.rewriter.result(float)
    }
}
