//! Laying machine code out in memory, and making it executable.

use std::borrow::Cow;

use hashbrown::HashMap;
use memmap2::{Mmap, MmapMut};
use mlirs_ir::{Diagnostic, Result};

use super::backend::{Code, Target};
use super::plan::Role;

pub(super) const STUB_SIZE: usize = 16;
const CODE_ALIGNMENT: usize = 64;

/// Zeroed, writable memory.
pub(super) fn allocate(size: usize) -> Result<MmapMut> {
    MmapMut::map_anon(size.max(1))
        .map_err(|error| Diagnostic::error(format!("cannot allocate {size} bytes for the module: {error}")))
}

/// Returns the code, and the stubs, which now jump to it. `stub_offsets` has an entry for each function.
pub(super) fn link(compiled: &[Code], mut stubs: MmapMut, stub_offsets: &[usize]) -> Result<(Mmap, Mmap)> {
    let mut pieces: Vec<(Target, Cow<'_, [u8]>)> =
        compiled.iter().map(|code| (code.name, (&code.bytes).into())).collect();
    let targets = compiled.iter().flat_map(|code| &code.references).map(|reference| reference.1);
    let mut depths: Vec<u32> =
        targets.filter_map(|target| if let Target::Variadic(depth) = target { Some(depth) } else { None }).collect();
    depths.sort_unstable();
    depths.dedup();
    pieces.extend(depths.into_iter().map(|depth| (Target::Variadic(depth), variadic_trampoline(depth).into())));

    let (mut offsets, mut size) = (HashMap::with_capacity(pieces.len()), 0);
    for (name, bytes) in &pieces {
        offsets.insert(*name, size);
        size += bytes.len().next_multiple_of(CODE_ALIGNMENT);
    }
    if i32::try_from(size).is_err() {
        return Err(Diagnostic::error("the module's machine code is larger than the limit of 2 GiB"));
    }
    let mut memory = allocate(size)?;
    for (name, bytes) in &pieces {
        memory[offsets[name]..][..bytes.len()].copy_from_slice(bytes);
    }
    for code in compiled {
        let start = offsets[&code.name];
        for &(at, target, addend) in &code.references {
            let distance = offsets[&target] as i64 + addend - (start + at) as i64;
            memory[start + at..][..4].copy_from_slice(&(distance as i32).to_le_bytes());
        }
        if let Target::Piece { function, role: Role::Entry, piece: 0 } = code.name {
            let stub = jump_to(memory.as_ptr().addr() + start);
            stubs[stub_offsets[function as usize]..][..stub.len()].copy_from_slice(&stub);
        }
    }
    Ok((seal(memory)?, seal(stubs)?))
}

pub(super) fn seal(memory: MmapMut) -> Result<Mmap> {
    memory.make_exec().map_err(|error| Diagnostic::error(format!("cannot make memory executable: {error}")))
}

/// `mov r11, address; jmp r11`. No argument is passed in `r11`.
pub(super) fn jump_to(address: usize) -> Vec<u8> {
    [&[0x49, 0xbb][..], &address.to_le_bytes(), &[0x41, 0xff, 0xe3]].concat()
}

/// `mov eax, 8; jmp [rsp + 8 + depth]`.
///
/// A variadic callee wants an upper bound on the vector registers used in `al`, which Cranelift cannot set. So the
/// caller passes the callee's address as one more stack argument, to this.
fn variadic_trampoline(depth: u32) -> Vec<u8> {
    [&[0xb8, 8, 0, 0, 0, 0xff, 0xa4, 0x24][..], &(8 + depth).to_le_bytes()].concat()
}
