//! NumPy's `.npy` files as tensors.

use std::io::Write;
use std::path::Path;

use mlirs::jit::Tensor;
use mlirs::{Diagnostic, Result, Signedness, Type, TypeKind};
use mlirs_driver::output::Output;
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, TypeStr, WriteOptions, WriterBuilder};

/// As in NumPy.
const MAX_HEADER_BYTES: usize = 10_000;
/// A plain array's header has two. The time to parse one doubles with each level of them.
const MAX_HEADER_BRACKETS: usize = 8;

pub fn read(path: &Path) -> Result<Tensor<'static>> {
    let name = path.display();
    let file = std::fs::read(path).map_err(|error| Diagnostic::error(format!("cannot open '{name}': {error}")))?;
    decode(file).map_err(|error| error.prefixed(&format!("cannot read '{name}': ")))
}

/// `npyz` allocates and parses whatever a file claims to have.
fn check_header_limits(file: &[u8]) -> Result {
    let (length, rest) = match file.strip_prefix(b"\x93NUMPY") {
        Some([1, _, a, b, rest @ ..]) => (u16::from_le_bytes([*a, *b]).into(), rest),
        Some([_, _, a, b, c, d, rest @ ..]) => (u32::from_le_bytes([*a, *b, *c, *d]) as usize, rest),
        _ => return Ok(()),
    };
    if length > MAX_HEADER_BYTES {
        return Err(Diagnostic::error(format!(
            "expected a header of at most {MAX_HEADER_BYTES} bytes, but found {length}"
        )));
    }
    let brackets = rest.iter().take(length).filter(|byte| b"([{".contains(byte)).count();
    if brackets > MAX_HEADER_BRACKETS {
        return Err(Diagnostic::error(format!(
            "expected an array of numbers, whose header has at most {MAX_HEADER_BRACKETS} pairs of brackets, but found {brackets}"
        )));
    }
    Ok(())
}

fn decode(mut whole: Vec<u8>) -> Result<Tensor<'static>> {
    check_header_limits(&whole)?;
    let mut file = &whole[..];
    let header = NpyHeader::from_reader(&mut file).map_err(|error| {
        let found = error.to_string().lines().next().unwrap_or_default().to_owned();
        Diagnostic::error(format!("expected the header of a .npy file, but it is damaged or missing ({found})"))
    })?;
    let unsupported = || {
        let found = header.dtype().descr();
        Diagnostic::error(format!(
            "expected booleans, integers, floats or complex numbers, but found the dtype {found}"
        ))
    };
    let DType::Plain(stored) = header.dtype() else { return Err(unsupported()) };
    let element = element_type(&stored).ok_or_else(unsupported)?;
    let shape: Vec<usize> = header.shape().iter().map(|&size| size as usize).collect();
    Tensor::from_bytes(element, &shape, file)?;

    let size = stored.size_field() as usize;
    let mut bytes = match header.order() {
        Order::C => {
            whole.drain(..whole.len() - file.len());
            whole
        }
        Order::Fortran => row_major(file, &shape, header.strides(), size),
    };
    if stored.endianness() == Endianness::Big {
        let number = if stored.type_char() == TypeChar::Complex { size / 2 } else { size };
        bytes.chunks_exact_mut(number).for_each(<[u8]>::reverse);
    }
    Tensor::from_bytes(element, &shape, bytes)
}

fn row_major(stored: &[u8], shape: &[usize], strides: &[u64], size: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(stored.len());
    for mut rest in 0..stored.len() / size {
        let mut position = 0;
        for (&length, &stride) in shape.iter().zip(strides).rev() {
            position += rest % length * stride as usize;
            rest /= length;
        }
        bytes.extend_from_slice(&stored[position * size..][..size]);
    }
    bytes
}

fn element_type(stored: &TypeStr) -> Option<Type> {
    match (stored.type_char(), stored.size_field()) {
        (TypeChar::Bool, 1) => Some(Type::I1),
        (TypeChar::Int, size @ (1 | 2 | 4 | 8)) => Type::integer(8 * size as u32).ok(),
        (TypeChar::Uint, size @ (1 | 2 | 4 | 8)) => Type::integer_with(8 * size as u32, Signedness::Unsigned).ok(),
        (TypeChar::Float, 2) => Some(Type::F16),
        (TypeChar::RawData, 2) => Some(Type::BF16),
        (TypeChar::Float, 4) => Some(Type::F32),
        (TypeChar::Float, 8) => Some(Type::F64),
        (TypeChar::Complex, 8) => Type::complex(Type::F32).ok(),
        (TypeChar::Complex, 16) => Type::complex(Type::F64).ok(),
        _ => None,
    }
}

/// NumPy's name for an element type.
pub fn type_string(element: Type) -> Result<TypeStr> {
    let kind = match element {
        // NumPy saves the `bfloat16` of `ml_dtypes` as two raw bytes.
        Type::BF16 => 'V',
        _ if element.is_float() => 'f',
        _ if matches!(element.kind(), TypeKind::Complex(_)) => 'c',
        _ if element.integer_width() == Some(1) => 'b',
        _ if element.signedness() == Some(Signedness::Unsigned) => 'u',
        _ => 'i',
    };
    let size = element.packed_size().unwrap_or(0);
    let name = format!("{}{kind}{size}", if size == 1 { '|' } else { '<' });
    name.parse().map_err(|_| Diagnostic::error(format!("a .npy file cannot hold '{element}'")))
}

pub fn write(path: &Path, tensor: &Tensor<'_>) -> Result {
    let shape: Vec<u64> = tensor.shape().iter().map(|&size| size as u64).collect();
    let options =
        WriteOptions::new_header_only().dtype(DType::Plain(type_string(tensor.element_type())?)).shape(&shape);
    Output::create(path)?.write_with(|output| options.writer(output).write_header_only()?.write_all(tensor.bytes()))
}
