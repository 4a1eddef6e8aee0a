//! The sizes and alignments of LLVM's types.

use mlirs::{Attribute, DataLayout, DataLayoutTypeInterface, Definition, Diagnostic, Result, Type, TypeLayout};

use super::{ArrayType, PPCFP128Type, PointerType, StructType, VectorType};

/// A pointer's size, required alignment and preferred alignment in bits, where the layout gives none.
const DEFAULT_POINTER: [u64; 3] = [64, 64, 64];

pub(super) fn attach() {
    let attach = |definition: Definition, model: fn(Type) -> Box<dyn DataLayoutTypeInterface>| {
        definition.attach_to_type(model);
    };
    attach(ArrayType::definition(), |ty| Box::new(ArrayType(ty)));
    attach(PPCFP128Type::definition(), |ty| Box::new(PPCFP128Type(ty)));
    attach(PointerType::definition(), |ty| Box::new(PointerType(ty)));
    attach(StructType::definition(), |ty| Box::new(StructType(ty)));
    attach(VectorType::definition(), |ty| Box::new(VectorType(ty)));
}

fn number(entry: Attribute, index: u64) -> Option<u64> {
    entry.as_dense()?.get(index)?.as_u64().filter(|&bits| bits <= u32::MAX.into())
}

/// Whether what is aligned to `outer` bits is also aligned to `inner` bits.
fn divides(inner: Option<u64>, outer: Option<u64>) -> bool {
    inner.zip(outer).is_none_or(|(inner, outer)| outer >= inner && outer.is_multiple_of(inner))
}

/// Checks an entry of `counts` numbers, in which the required and preferred alignments start at `alignments`.
fn verify_numbers(ty: Type, entry: Attribute, counts: [u64; 2], alignments: u64, [shape, width]: [&str; 2]) -> Result {
    let values =
        entry.as_dense().filter(|values| values.element_type().is_int_or_index() && counts.contains(&values.len()));
    Err(Diagnostic::error(match values {
        None => {
            format!("expected layout attribute for '{ty}' to be a dense integer elements attribute {shape} elements")
        }
        Some(values) if values.element_type().integer_width() != Some(64) => format!("expected i64 {width} for '{ty}'"),
        Some(_)
            if number(entry, alignments + 1).is_some_and(|preferred| Some(preferred) < number(entry, alignments)) =>
        {
            "preferred alignment is expected to be at least as large as ABI alignment".into()
        }
        Some(_) => return Ok(()),
    }))
}

fn too_large(ty: Type) -> Diagnostic {
    Diagnostic::error(format!("the size of '{ty}' does not fit in 64 bits"))
}

impl PointerType {
    /// An address space with no entry follows the usual one.
    fn entry(self, layout: &DataLayout) -> Option<Attribute> {
        let of_space = |space| {
            let is_wanted = |ty: Type| ty.downcast::<Self>().is_some_and(|key| key.address_space() == space);
            layout.type_entries().find(|entry| is_wanted(entry.0)).map(|entry| entry.1)
        };
        of_space(self.address_space()).or_else(|| of_space(0))
    }

    fn numbers(self, layout: &DataLayout) -> [u64; 3] {
        let entry = self.entry(layout);
        [0, 1, 2].map(|index| entry.and_then(|entry| number(entry, index)).unwrap_or(DEFAULT_POINTER[index as usize]))
    }

    /// The width in bits of the offsets that `llvm.getelementptr` adds to it.
    pub fn index_width(self, layout: &DataLayout) -> u64 {
        self.entry(layout).and_then(|entry| number(entry, 3)).unwrap_or(self.numbers(layout)[0])
    }
}

impl DataLayoutTypeInterface for PointerType {
    fn layout(&self, layout: &mut DataLayout) -> Result<TypeLayout> {
        let [bits, required, preferred] = self.numbers(layout);
        Ok(TypeLayout::new(bits, required / 8, preferred / 8))
    }

    fn verify_entry(&self, value: Attribute) -> Result {
        verify_numbers(self.0, value, [3, 4], 1, ["with 3 or 4", "parameters"])
    }

    fn may_override(&self, value: Attribute, outer: &DataLayout) -> bool {
        let [bits, required, _] = self.numbers(outer);
        !outer.type_entries().any(|entry| entry.0.is::<Self>())
            || number(value, 0) == Some(bits) && divides(number(value, 1), Some(required))
    }
}

impl DataLayoutTypeInterface for ArrayType {
    fn layout(&self, layout: &mut DataLayout) -> Result<TypeLayout> {
        let mut whole = layout.of(self.element_type())?;
        let bytes = whole.stride().checked_mul(self.num_elements());
        whole.bits = bytes.and_then(|bytes| bytes.checked_mul(8)).ok_or_else(|| too_large(self.0))?;
        Ok(whole)
    }
}

impl DataLayoutTypeInterface for VectorType {
    fn layout(&self, layout: &mut DataLayout) -> Result<TypeLayout> {
        layout.of_vector(self.element_type(), self.num_elements().into(), self.scalable())
    }
}

impl DataLayoutTypeInterface for PPCFP128Type {
    fn layout(&self, _layout: &mut DataLayout) -> Result<TypeLayout> {
        Ok(TypeLayout::new(128, 16, 16))
    }
}

impl StructType {
    /// Where each field starts, in bytes. It is an error if the struct is opaque or contains itself.
    pub fn field_offsets(self, layout: &mut DataLayout) -> Result<Vec<u64>> {
        let mut offsets = Vec::with_capacity(self.fields().len());
        self.place_fields(layout, |offset| offsets.push(offset))?;
        Ok(offsets)
    }

    fn place_fields(self, layout: &mut DataLayout, mut place: impl FnMut(u64)) -> Result<TypeLayout> {
        if self.is_opaque() {
            return Err(Diagnostic::error(format!("'{self}' is opaque, so it has no size")));
        }
        let (mut end, mut alignment, mut is_scalable) = (0u64, 1, false);
        for &field in self.fields() {
            let field = layout.of(field)?;
            let field_alignment = if self.is_packed() { 1 } else { field.alignment };
            let start = end.checked_next_multiple_of(field_alignment).ok_or_else(|| too_large(self.0))?;
            place(start);
            end = start.checked_add(field.stride()).ok_or_else(|| too_large(self.0))?;
            alignment = alignment.max(field_alignment);
            is_scalable |= field.is_scalable;
        }
        let bits = end.checked_next_multiple_of(alignment).and_then(|bytes| bytes.checked_mul(8));
        let least = |index| Self::entry(layout).and_then(|entry| number(entry, index)).unwrap_or(0) / 8;
        let required = if self.is_packed() { 1 } else { alignment.max(least(0)) };
        let preferred = alignment.max(least(0)).max(least(1));
        let mut whole = TypeLayout::new(bits.ok_or_else(|| too_large(self.0))?, required, preferred);
        whole.is_scalable = is_scalable;
        Ok(whole)
    }

    /// One entry, for the empty struct, holds for all structs.
    fn entry(layout: &DataLayout) -> Option<Attribute> {
        layout.type_entries().find(|entry| entry.0.is::<Self>()).map(|entry| entry.1)
    }
}

impl DataLayoutTypeInterface for StructType {
    fn layout(&self, layout: &mut DataLayout) -> Result<TypeLayout> {
        self.place_fields(layout, |_| {})
    }

    fn verify_entry(&self, value: Attribute) -> Result {
        verify_numbers(self.0, value, [1, 2], 0, ["of 1 or 2", "entries"])?;
        if self.is_identified() || !self.fields().is_empty() {
            return Err(Diagnostic::error(format!("unexpected layout attribute for struct '{self}'")));
        }
        Ok(())
    }

    fn may_override(&self, value: Attribute, outer: &DataLayout) -> bool {
        divides(number(value, 0), Self::entry(outer).and_then(|entry| number(entry, 0)))
    }
}
