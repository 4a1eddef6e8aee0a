//! The text of types, rendered once each.

use std::ops::Range;

use hashbrown::HashMap;
use mlirs_dialects_llvm::llvm::{self, ArrayType, FunctionType, PointerType, StructType};
use mlirs_ir::{FloatFormat, Name, Type, TypeKind};

use crate::Outcome;
use crate::text::{Quoted, comma, joined, put, when};

/// LLVM's widest integer.
const MAX_INTEGER_WIDTH: u32 = 1 << 23;

#[derive(Default)]
pub(crate) struct Types {
    text: Vec<u8>,
    known: HashMap<Type, Range<usize>>,
    /// The identified structs whose fields are being rendered.
    open: Vec<Type>,
    /// The definitions of the identified structs met since this was last emptied.
    pub definitions: Vec<Vec<u8>>,
}

/// The element type of a vector, its number of lanes, and whether it is scalable.
pub(crate) fn as_vector(ty: Type) -> Option<(Type, u64, bool)> {
    match *ty.kind() {
        TypeKind::Vector { shape: &[lanes], element, .. } => Some((element, lanes as u64, ty.is_scalable_vector())),
        _ => {
            ty.downcast::<llvm::VectorType>().map(|old| (old.element_type(), old.num_elements().into(), old.scalable()))
        }
    }
}

pub(crate) fn address_space(ty: Type) -> u32 {
    ty.downcast::<PointerType>().map_or(0, PointerType::address_space)
}

pub(crate) fn mnemonic(ty: Type) -> &'static str {
    let name = ty.instance().map_or("", |instance| instance.definition().name());
    name.strip_prefix("llvm.").unwrap_or("")
}

/// Whether an instruction that gives `ty` may have fast-math flags.
pub(crate) fn is_float_like(ty: Type) -> bool {
    let is_plain = |ty| {
        let scalar = as_vector(ty).map_or(ty, |vector| vector.0);
        scalar.is_float() || mnemonic(scalar) == "ppc_fp128"
    };
    if let Some(record) = ty.downcast::<StructType>() {
        let fields = record.fields();
        return !record.is_identified() && !fields.is_empty() && fields.iter().all(|&f| f == fields[0] && is_plain(f));
    }
    let innermost = std::iter::successors(Some(ty), |ty| Some(ty.downcast::<ArrayType>()?.element_type())).last();
    innermost.is_some_and(is_plain)
}

fn struct_name(ty: Type) -> Option<Name> {
    let name = ty.instance()?.parameter("identifier")?;
    name.as_string().or_else(|| name.as_attribute()?.as_name())
}

/// A float type's keyword, and its name within an intrinsic's.
fn float_names(format: FloatFormat) -> Option<(&'static str, &'static str)> {
    Some(match format {
        FloatFormat::F16 => ("half", "f16"),
        FloatFormat::BF16 => ("bfloat", "bf16"),
        FloatFormat::F32 => ("float", "f32"),
        FloatFormat::F64 => ("double", "f64"),
        FloatFormat::F80 => ("x86_fp80", "f80"),
        FloatFormat::F128 => ("fp128", "f128"),
        _ => return None,
    })
}

impl Types {
    #[inline]
    pub fn get(&mut self, ty: Type) -> Outcome<&[u8]> {
        let range = match self.known.get(&ty) {
            Some(range) => range.clone(),
            None => self.add(ty)?,
        };
        Ok(&self.text[range])
    }

    #[cold]
    fn add(&mut self, ty: Type) -> Outcome<Range<usize>> {
        let text = self.render(ty)?;
        let range = self.text.len()..self.text.len() + text.len();
        self.text.extend(text);
        self.known.insert(ty, range.clone());
        Ok(range)
    }

    fn list(&mut self, types: &[Type]) -> Outcome<Vec<u8>> {
        let mut out = Vec::new();
        for (index, &ty) in types.iter().enumerate() {
            put!(out, comma(index), self.get(ty)?);
        }
        Ok(out)
    }

    fn render(&mut self, ty: Type) -> Outcome<Vec<u8>> {
        if let Some(width) =
            ty.integer_width().filter(|width| ty.is_integer() && (1..=MAX_INTEGER_WIDTH).contains(width))
        {
            return Ok(joined!("i", width));
        }
        if let Some((keyword, _)) = ty.float_format().and_then(float_names) {
            return Ok(keyword.into());
        }
        if let Some((element, lanes, is_scalable)) = as_vector(ty) {
            return Ok(joined!("<", when(is_scalable, "vscale x "), lanes, " x ", self.get(element)?, ">"));
        }
        if let Some(array) = ty.downcast::<ArrayType>() {
            return Ok(joined!("[", array.num_elements(), " x ", self.get(array.element_type())?, "]"));
        }
        if let Some(record) = ty.downcast::<StructType>() {
            return self.render_struct(record);
        }
        if let Some(function) = ty.downcast::<FunctionType>() {
            let (params, dots) = (function.params(), function.var_arg());
            let (list, separator) = (self.list(params)?, when(dots, comma(params.len())));
            return Ok(joined!(self.get(function.return_type())?, " (", &list, separator, when(dots, "..."), ")"));
        }
        Ok(match mnemonic(ty) {
            "ptr" if address_space(ty) == 0 => "ptr".into(),
            "ptr" => joined!("ptr addrspace(", address_space(ty), ")"),
            word @ ("void" | "token" | "label" | "metadata" | "x86_amx" | "ppc_fp128") => word.into(),
            "target" => {
                let (name, types, numbers) = target_parts(ty);
                let mut out = joined!("target(", Quoted(name), comma(types.len()), &self.list(types)?);
                numbers.iter().for_each(|&number| put!(out, ", ", number));
                joined!(&out, ")")
            }
            _ => return Err(format!("LLVM IR has no type '{ty}'")),
        })
    }

    fn render_struct(&mut self, record: StructType) -> Outcome<Vec<u8>> {
        if self.open.contains(&*record) {
            return Err(format!("the type '{record}' contains itself"));
        }
        self.open.push(*record);
        let fields = self.list(record.fields());
        self.open.pop();
        let (fields, is_packed) = (fields?, record.is_packed());
        let space = when(!fields.is_empty(), " ");
        let body = joined!(when(is_packed, "<"), "{", space, &fields, space, "}", when(is_packed, ">"));
        // LLVM has no struct whose name is empty, and the layout of a literal one is the same.
        let Some(name) = struct_name(*record).filter(|name| !name.as_bytes().is_empty()) else { return Ok(body) };
        if name.as_bytes().contains(&0) {
            return Err(format!("the name of '{record}' has a zero byte"));
        }
        let body = if record.is_opaque() { b"opaque".as_slice() } else { &body };
        self.definitions.push(joined!("%", name, " = type ", body, "\n"));
        Ok(joined!("%", name))
    }
}

/// Whether `ty` is a target extension type that MLIR gives a zero and LLVM does not.
pub(crate) fn lacks_zero(ty: Type) -> bool {
    if mnemonic(ty) != "target" {
        return false;
    }
    let name = target_parts(ty).0.strip_prefix(b"spirv.").unwrap_or_default();
    matches!(name, b"Image" | b"SignedImage" | b"IntegralConstant" | b"Literal" | b"Padding" | b"Type")
}

fn target_parts(ty: Type) -> (&'static [u8], &'static [Type], &'static [i64]) {
    match ty.instance().map(|instance| instance.parameters()) {
        Some([name, types, numbers]) => {
            (name.as_string().map_or(&[], Name::as_bytes), types.as_types(), numbers.as_ints())
        }
        _ => (&[], &[], &[]),
    }
}

/// Appends what stands for `ty` in the name of an overloaded intrinsic. [`Types::get`] has accepted `ty`.
pub(crate) fn mangle(out: &mut Vec<u8>, ty: Type) {
    if let Some((element, lanes, is_scalable)) = as_vector(ty) {
        put!(*out, when(is_scalable, "nx"), "v", lanes);
        mangle(out, element);
    } else if let Some((_, name)) = ty.float_format().and_then(float_names) {
        put!(*out, name);
    } else if let Some(width) = ty.integer_width() {
        put!(*out, "i", width);
    } else if let Some(array) = ty.downcast::<ArrayType>() {
        put!(*out, "a", array.num_elements());
        mangle(out, array.element_type());
    } else if let Some(record) = ty.downcast::<StructType>() {
        if let Some(name) = struct_name(ty) {
            put!(*out, "s_", name.as_bytes());
        } else {
            put!(*out, "sl_");
            record.fields().iter().for_each(|&field| mangle(out, field));
        }
        put!(*out, "s");
    } else {
        match mnemonic(ty) {
            "ptr" => put!(*out, "p", address_space(ty)),
            "target" => {
                let (name, types, numbers) = target_parts(ty);
                put!(*out, "t", name);
                for &ty in types {
                    put!(*out, "_");
                    mangle(out, ty);
                }
                numbers.iter().for_each(|&number| put!(*out, "_", number));
                put!(*out, "t");
            }
            word => out.extend(word.bytes().filter(|&byte| byte != b'_')),
        }
    }
}
