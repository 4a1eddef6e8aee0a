//! Checking that a module was made for this host.

use mlirs_dialects_llvm::llvm::PointerType;
use mlirs_ir::{Attribute, DataLayout, Module, Op, Result, Type};

/// What a module says about the layout of its types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DeclaredLayout {
    /// The host's, or nothing.
    Host,
    /// What LLVM assumes when it is told nothing, and its importer then writes down: an `i64` is aligned to four
    /// bytes. Only a struct that this changes is refused.
    LlvmDefault,
}

pub(super) fn check(module: &Module) -> Result<DeclaredLayout> {
    let root = module.root();
    let text = |name| root.attribute(name).and_then(Attribute::as_bytes).map(String::from_utf8_lossy);
    let triple = text("llvm.target_triple").unwrap_or_default();
    if !triple.is_empty() && !is_host_triple(&triple) {
        return Err(root.error(format!("has target triple '{triple}', but the host is x86-64 Linux")));
    }
    let assembly = root.attribute("llvm.module_asm").and_then(Attribute::as_array).unwrap_or_default();
    if assembly.iter().any(|line| line.as_bytes().is_none_or(|line| !line.trim_ascii().is_empty())) {
        return Err(root.error("has assembly in 'llvm.module_asm', which cannot be compiled"));
    }
    if let Some(part) = text("llvm.data_layout").unwrap_or_default().split('-').find(|part| !is_host_part(part)) {
        return Err(foreign_layout(root, format!("'{part}'")));
    }
    check_specification(root, triple.is_empty())
}

fn foreign_layout(root: Op<'_>, entry: String) -> mlirs_ir::Diagnostic {
    root.error(format!("has a data layout that is not the host's: {entry}"))
}

fn is_host_triple(triple: &str) -> bool {
    let mut parts = triple.split('-');
    let is_x86_64 = matches!(parts.next(), Some("x86_64" | "amd64"));
    let is_unspecified = parts.clone().all(|part| matches!(part, "" | "unknown" | "pc" | "none" | "elf"));
    is_x86_64 && (is_unspecified || (parts.any(|part| part == "linux") && !triple.ends_with("x32")))
}

/// The alignment in bits of an integer or float.
fn number_alignment(bits: u64) -> u64 {
    bits.next_power_of_two().clamp(8, 128)
}

/// Whether a pointer's size, alignment, preferred alignment and index width, all in bits, are the host's.
fn is_host_pointer(space: u64, numbers: &[u64]) -> bool {
    let bits = if matches!(space, 270 | 271) { 32 } else { 64 };
    numbers.iter().enumerate().all(|(index, &number)| index == 2 || number == bits)
}

/// Whether one part of LLVM's data layout string agrees with the host.
fn is_host_part(part: &str) -> bool {
    let Some((kind, rest)) = part.split_at_checked(1) else { return true };
    let numbers: Vec<u64> = rest.split(':').map(|number| number.parse().unwrap_or(0)).collect();
    match (kind, &numbers[..]) {
        ("E", _) => false,
        ("p", [space, rest @ ..]) => is_host_pointer(*space, rest),
        ("i" | "f", &[bits, alignment, ..]) => alignment == number_alignment(bits),
        ("v", &[bits, alignment, ..]) => alignment == bits.next_power_of_two(),
        ("a", &[_, alignment, ..]) => alignment <= 8,
        ("S", &[alignment]) => alignment <= 128,
        _ => true,
    }
}

/// Checks the `dlti` attributes.
fn check_specification(root: Op<'_>, may_be_default: bool) -> Result<DeclaredLayout> {
    let layout = DataLayout::at(root);
    if layout.entry("dlti.endianness").and_then(Attribute::as_bytes) == Some(b"big") {
        return Err(foreign_layout(root, "it is big-endian".into()));
    }
    if let Some(bits @ 129..) = layout.entry("dlti.stack_alignment").and_then(Attribute::as_u64) {
        return Err(foreign_layout(root, format!("the stack is aligned to {bits} bits")));
    }
    let mut declared = DeclaredLayout::Host;
    for (ty, value) in layout.type_entries() {
        let elements = value.as_dense().into_iter().flat_map(|dense| dense.values().take(4));
        let numbers: Vec<u64> = elements.filter_map(Attribute::as_u64).collect();
        let agrees = if ty == Type::INDEX {
            value.as_u64() == Some(64)
        } else if let Some(pointer) = ty.downcast::<PointerType>() {
            is_host_pointer(pointer.address_space().into(), &numbers)
        } else if may_be_default && ty == Type::I64 && numbers == [32, 64] {
            declared = DeclaredLayout::LlvmDefault;
            true
        } else if let Some(bits) = ty.bit_width() {
            numbers.first().is_none_or(|&alignment| alignment == number_alignment(bits.into()))
        } else {
            // The least alignment of a struct.
            numbers.first().is_none_or(|&alignment| alignment <= 8)
        };
        if !agrees {
            return Err(foreign_layout(root, format!("{ty} = {value}")));
        }
    }
    Ok(declared)
}
