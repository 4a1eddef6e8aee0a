//! Tensors as the descriptors of lowered code, and back.

use mlirs_ir::{Diagnostic, Result, Type};

use super::signature::{is_buffer, row_major};
use super::tensor::{Tensor, byte_count, reserve};
use super::wrapper::Slot;

/// What bufferization gives its own buffers.
const ALIGNMENT: usize = 64;

/// No element needs more.
const ELEMENT_ALIGNMENT: usize = 16;

/// The slots that pass the inputs, and copies of those that the code may write to. It borrows the others.
#[derive(Default)]
pub(super) struct Arguments {
    pub(super) slots: Vec<Slot>,
    /// For each input, its storage and where in that the elements start.
    copies: Vec<(Vec<u8>, usize)>,
    unranked: Vec<Vec<usize>>,
}

impl Arguments {
    pub(super) fn push(&mut self, ty: Type, input: &Tensor<'_>) -> Result {
        if !is_buffer(ty) {
            self.slots.push(input.bytes().iter().rev().fold(0, |bits, &byte| bits << 8 | Slot::from(byte)));
            self.copies.push((Vec::new(), 0));
            return Ok(());
        }
        let address = self.lend_or_copy(ty, input.bytes())?;

        let mut descriptor = [&[address, address, 0], input.shape(), &row_major(input.shape())].concat();
        if ty.shape().is_some() {
            self.slots.extend(descriptor.iter().map(|&word| word as Slot));
        } else {
            self.slots
                .extend([input.shape().len(), descriptor.as_mut_ptr().expose_provenance()].map(|word| word as Slot));
            self.unranked.push(descriptor);
        }
        Ok(())
    }

    /// Gives the address of the elements. The entry point has been bufferized to leave its tensors as they are.
    fn lend_or_copy(&mut self, ty: Type, bytes: &[u8]) -> Result<usize> {
        if ty.is_tensor() && !bytes.is_empty() && bytes.as_ptr().addr().is_multiple_of(ELEMENT_ALIGNMENT) {
            self.copies.push((Vec::new(), 0));
            return Ok(bytes.as_ptr().expose_provenance());
        }
        let mut storage = reserve(bytes.len() + ALIGNMENT)?;
        let start = storage.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        storage.resize(start, 0);
        storage.extend_from_slice(bytes);
        let address = storage.as_mut_ptr().expose_provenance() + start;
        self.copies.push((storage, start));
        Ok(address)
    }

    /// What is now in the copy of an input.
    pub(super) fn bytes(&self, index: usize) -> &[u8] {
        let (storage, start) = &self.copies[index];
        &storage[*start..]
    }
}

/// Copies a result if it is wanted, and adds the memory that it held to `held`.
///
/// # Safety
/// `slots` are those of a valid result of type `ty`.
pub(super) unsafe fn read_result(
    ty: Type,
    slots: &[Slot],
    held: &mut Vec<usize>,
    is_wanted: bool,
) -> Result<Option<Tensor<'static>>> {
    let element = ty.element_type_or_self();
    if !is_buffer(ty) {
        let part = ty.packed_size().unwrap_or(1) / slots.len();
        let bytes = slots.iter().flat_map(|slot| slot.to_le_bytes().into_iter().take(part));
        return tensor(ty, &[], bytes.collect()).map(Some);
    }
    let mut words: Vec<usize> = slots.iter().map(|&slot| slot as usize).collect();
    if ty.shape().is_none() {
        held.push(words[1]);
        // SAFETY: an unranked memref is a rank, and a pointer to a descriptor of that rank.
        words = unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(words[1]), 3 + 2 * words[0]) }
            .to_vec();
    }
    held.push(words[0]);
    if !is_wanted {
        return Ok(None);
    }
    let (shape, strides) = words[3..].split_at((words.len() - 3) / 2);
    let size = element.packed_size().unwrap_or(1);
    let total = byte_count(shape, size).ok_or_else(|| {
        let sizes: Vec<isize> = shape.iter().map(|size| size.cast_signed()).collect();
        Diagnostic::error(format!("a result of type '{ty}' has the sizes {sizes:?}, which no buffer can have"))
    })?;
    let mut bytes = reserve(total)?;
    let run = if strides == row_major(shape) { total } else { size };
    while bytes.len() < total {
        let mut rest = bytes.len() / size;
        let mut position = words[2];
        for (&length, &stride) in shape.iter().zip(strides).rev() {
            position = position.wrapping_add((rest % length).wrapping_mul(stride));
            rest /= length;
        }
        let start = std::ptr::with_exposed_provenance(words[1].wrapping_add(position.wrapping_mul(size)));
        // SAFETY: these are elements of the memref.
        bytes.extend_from_slice(unsafe { std::slice::from_raw_parts(start, run) });
    }
    tensor(element, shape, bytes).map(Some)
}

fn tensor(element: Type, shape: &[usize], mut bytes: Vec<u8>) -> Result<Tensor<'static>> {
    // Only the low bit of a stored `i1` is defined.
    if element.integer_width() == Some(1) {
        bytes.iter_mut().for_each(|byte| *byte &= 1);
    }
    Tensor::from_bytes(element, shape, bytes)
}
