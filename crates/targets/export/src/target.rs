//! The top of a module: its data layout, target triple and assembly.

use mlirs_ir::{Attribute, Op, Type};

use crate::Outcome;
use crate::record::{Properties, Record, items, number};
use crate::text::{Quoted, joined, put, when};
use crate::types::{address_space, mnemonic};

pub(crate) fn header(root: Op<'_>) -> Outcome<Vec<u8>> {
    let mut out = joined!("source_filename = \"LLVMDialectModule\"\n");
    let layout = match root.text("llvm.data_layout") {
        Some(text) => text.to_vec(),
        None => root.attribute("dlti.dl_spec").map_or(Ok(Vec::new()), data_layout)?,
    };
    if !layout.is_empty() {
        put!(out, "target datalayout = ", Quoted(&layout), "\n");
    }
    if let Some(triple) = root.text("llvm.target_triple") {
        put!(out, "target triple = ", Quoted(triple), "\n");
    }
    if let Some(lines) = root.attribute("llvm.module_asm") {
        let malformed = "'llvm.module_asm' must be an array of strings";
        lines.as_array().ok_or(malformed)?;
        for line in items(Some(lines)) {
            put!(out, "module asm ", Quoted(line.as_bytes().ok_or(malformed)?), "\n");
        }
    }
    Ok(out)
}

fn data_layout(spec: Attribute) -> Outcome<Vec<u8>> {
    let (mut named, mut typed) = (Vec::new(), Vec::new());
    for entry in Record(spec).items("entries").into_iter().map(Record) {
        let (Some(key), Some(value)) = (entry.attribute("key"), entry.attribute("value")) else { continue };
        match key.as_type() {
            Some(ty) => typed.extend(type_entry(ty, value)?),
            None => named.extend(named_entry(key, value)?),
        }
    }
    named.append(&mut typed);
    Ok(named.join(&b'-'))
}

fn named_entry(key: Attribute, value: Attribute) -> Outcome<Option<Vec<u8>>> {
    let unless_zero = |letter: &str| (number(value) != 0).then(|| joined!(letter, number(value)));
    Ok(match key.as_name().map_or("", |name| name.as_str()) {
        "dlti.endianness" => Some(if value.as_bytes() == Some(b"big") { "E" } else { "e" }.into()),
        "dlti.mangling_mode" => value.as_bytes().map(|mode| joined!("m:", mode)),
        "dlti.program_memory_space" => unless_zero("P"),
        "dlti.global_memory_space" => unless_zero("G"),
        "dlti.alloca_memory_space" => unless_zero("A"),
        "dlti.stack_alignment" => unless_zero("S"),
        "dlti.default_memory_space" => None,
        "dlti.function_pointer_alignment" => {
            let kind = if Record(value).number("function_dependent") != 0 { "Fn" } else { "Fi" };
            unless_zero(kind)
        }
        "dlti.legal_int_widths" => value
            .as_dense_array()
            .filter(|widths| !widths.is_empty())
            .map(|widths| joined!("n", &widths.integers().map(|width| joined!(width)).collect::<Vec<_>>().join(&b':'))),
        _ => return Err(format!("LLVM's data layout has no entry for {key}")),
    })
}

fn type_entry(ty: Type, value: Attribute) -> Outcome<Option<Vec<u8>>> {
    let numbers: Vec<u64> = value.as_dense().iter().flat_map(|dense| dense.values().take(4)).map(number).collect();
    Ok(Some(match (numbers.as_slice(), ty.bit_width()) {
        _ if ty == Type::INDEX => return Ok(None),
        (&[size, required, preferred, ref index @ ..], _) if mnemonic(ty) == "ptr" => {
            let index = *index.first().unwrap_or(&size);
            joined!("p", address_space(ty), ":", size, ":", required, ":", preferred, ":", index)
        }
        (&[required, ref rest @ ..], Some(width)) if ty.is_signless_integer() || ty.is_float() => {
            let mut out = joined!(when(ty.is_float(), "f"), when(!ty.is_float(), "i"), width, ":", required);
            rest.iter().filter(|&&preferred| preferred != required).for_each(|&preferred| put!(out, ":", preferred));
            out
        }
        _ => return Err(format!("LLVM's data layout has no entry for the type '{ty}'")),
    }))
}
