//! The encodings of builtin types and attributes.

use mlirs_ir::{Attribute, Dictionary, Float, Location, LocationKind, Name, NamedAttribute, Result, Type, WideInt};

use super::EntryReader;
use crate::format::{attribute as code, has_no_bits, ty};

impl EntryReader<'_, '_> {
    pub(super) fn builtin_type(&mut self) -> Result<Type> {
        let shape = |reader: &mut Self| reader.list(Self::signed);
        match self.at.number("a type's code")? {
            ty::INTEGER => {
                let bits = self.number()?;
                let signedness =
                    ty::SIGNEDNESS[self.at.checked_index(bits & 3, ty::SIGNEDNESS.len(), "a signedness")?];
                Type::integer_with((bits >> 2).try_into().unwrap_or(u32::MAX), signedness)
            }
            ty::INDEX => Ok(Type::INDEX),
            ty::NONE => Ok(Type::NONE),
            ty::FUNCTION => Ok(Type::function(&self.list(Self::ty)?, &self.list(Self::ty)?)),
            code @ ty::FIRST_FLOAT..ty::COMPLEX => Ok(Type::float(ty::FLOATS[(code - ty::FIRST_FLOAT) as usize])),
            ty::COMPLEX => Type::complex(self.ty()?),
            ty::TUPLE => Ok(Type::tuple(&self.list(Self::ty)?)),
            code @ (ty::MEMREF | ty::MEMREF_IN_SPACE) => {
                let space = (code == ty::MEMREF_IN_SPACE).then(|| self.attribute()).transpose()?;
                Type::memref(&shape(self)?, self.ty()?, Some(self.attribute()?), space)
            }
            code @ (ty::UNRANKED_MEMREF | ty::UNRANKED_MEMREF_IN_SPACE) => {
                let space = (code == ty::UNRANKED_MEMREF_IN_SPACE).then(|| self.attribute()).transpose()?;
                Type::unranked_memref(self.ty()?, space)
            }
            code @ (ty::TENSOR | ty::ENCODED_TENSOR) => {
                let encoding = (code == ty::ENCODED_TENSOR).then(|| self.attribute()).transpose()?;
                Type::tensor(&shape(self)?, self.ty()?, encoding)
            }
            ty::UNRANKED_TENSOR => Type::unranked_tensor(self.ty()?),
            ty::VECTOR => Type::vector(&shape(self)?, self.ty()?),
            ty::SCALABLE_VECTOR => {
                let scalable = self.list(Self::flag)?;
                Type::scalable_vector(&shape(self)?, &scalable, self.ty()?)
            }
            code => match ty::LATER_FLOATS.get((code - ty::FIRST_LATER_FLOAT).try_into().unwrap_or(usize::MAX)) {
                Some(&format) => Ok(Type::float(format)),
                None => Err(self.error(format_args!("expected the code of a builtin type, but found {code}"))),
            },
        }
    }

    pub(super) fn builtin_attribute(&mut self, entry: usize) -> Result<Attribute> {
        let name = |reader: &mut Self| reader.attribute_as::<Name>("a string attribute");
        Ok(match self.at.number("an attribute's code")? {
            code::ARRAY => Attribute::array(&self.list(Self::attribute)?),
            code::DICTIONARY => {
                let entries =
                    self.list(|reader| Ok(NamedAttribute { name: name(reader)?, value: reader.attribute()? }))?;
                let dictionary = Dictionary::new(&entries);
                if dictionary.entries().len() != entries.len() || entries.iter().any(|entry| entry.name == "") {
                    return Err(self.error("expected a dictionary whose names differ and are not empty"));
                }
                dictionary.into()
            }
            code::STRING => Attribute::string(self.string()?),
            code::TYPED_STRING => Attribute::typed_string(self.string()?, self.ty()?),
            code::FLAT_SYMBOL_REF => Attribute::symbol_ref(name(self)?),
            code::SYMBOL_REF => {
                let nested = |reader: &mut Self| {
                    reader
                        .attribute()?
                        .as_flat_symbol_ref()
                        .ok_or_else(|| reader.error("expected a flat symbol reference"))
                };
                Attribute::nested_symbol_ref(name(self)?, &self.list(nested)?)
            }
            code::TYPE => self.ty()?.into(),
            code::UNIT => Attribute::UNIT,
            code::INTEGER => self.integer_attribute()?,
            code::FLOAT => self.float_attribute()?,
            code::DENSE_RESOURCE => {
                let (ty, resources) = (self.ty()?, &self.entries.tables.resources);
                Attribute::dense_resource(ty, resources[self.at.index(resources.len(), "a resource index")?].1)?
            }
            code::DENSE_ARRAY => {
                let (element, count) = (self.ty()?, self.number()?);
                let bytes = self.blob()?;
                let array = if bytes.is_empty() && has_no_bits(element) {
                    self.entries.expand_bytes(self.at, count.try_into().unwrap_or(u32::MAX))?;
                    Attribute::dense_array(element, &vec![0; count.min(u32::MAX.into()) as usize])?
                } else {
                    Attribute::dense_array(element, bytes)?
                };
                let is_whole = array.as_dense_array().is_some_and(|array| array.len() as u64 == count);
                is_whole.then_some(array).ok_or_else(|| self.error(format_args!("expected {count} array elements")))?
            }
            code::DENSE => self.dense_attribute()?,
            code::DENSE_STRINGS => {
                let (ty, is_splat) = (self.ty()?, self.number()? != 0);
                let count = self.at.checked_count(
                    if is_splat { 1 } else { ty.element_count().unwrap_or(0) as u64 },
                    "a string count",
                )?;
                Attribute::dense_strings(
                    ty,
                    &(0..count).map(|_| self.string().map(Name::new)).collect::<Result<Vec<_>>>()?,
                )?
            }
            code::SPARSE => Attribute::sparse(self.ty()?, self.attribute()?, self.attribute()?)?,
            code::DISTINCT => {
                let referenced = self.attribute()?;
                self.entries.fragments().distinct(entry as u64, referenced)
            }
            code => self.builtin_location(code)?.into(),
        })
    }

    fn builtin_location(&mut self, code: u64) -> Result<Location> {
        Ok(match code {
            code::UNKNOWN_LOCATION => Location::UNKNOWN,
            code::FILE_POINT => self.file_point()?,
            code::CALL_SITE => Location::call_site(self.location()?, self.location()?),
            code::NAME_LOCATION => {
                Location::new(LocationKind::Name { name: self.attribute_as("a name")?, child: self.location()? })
            }
            code::FUSED | code::FUSED_WITH_METADATA => {
                let locations = self.list(Self::location)?;
                let metadata = (code == code::FUSED_WITH_METADATA).then(|| self.attribute()).transpose()?;
                Location::new(LocationKind::Fused { locations: &locations, metadata })
            }
            code::FILE_RANGE => {
                let file = self.attribute_as("a file name")?;
                let (line, column, end_line, end_column) = match self.list(|reader| Ok(reader.number()? as u32))?[..] {
                    [] => (0, 0, 0, 0),
                    [line] => (line, 0, line, 0),
                    [line, column] => (line, column, line, column),
                    [line, column, end_column] => (line, column, line, end_column),
                    [line, column, end_line, end_column] => (line, column, end_line, end_column),
                    _ => return Err(self.error("expected at most four numbers in a file range")),
                };
                Location::new(LocationKind::File { file, line, column, end_line, end_column })
            }
            _ => return Err(self.error(format_args!("expected the code of a builtin attribute, but found {code}"))),
        })
    }

    /// An integer whose width is known: a byte, one number, or a list of them.
    fn bits(&mut self, width: u32) -> Result<WideInt> {
        self.charge(width as usize / 8);
        self.entries.expand_bytes(self.at, width / 8)?;
        Ok(match width {
            0..=8 => WideInt::from_u64(width, self.at.byte("an integer")?.into()),
            9..=64 => WideInt::from_u64(width, self.signed()? as u64),
            _ => WideInt::from_words(width, &self.list(|reader| Ok(reader.signed()? as u64))?),
        })
    }

    /// Reads a type and an integer of it, as builtin stores them.
    pub fn integer_attribute(&mut self) -> Result<Attribute> {
        let ty = self.ty()?;
        let width = ty
            .constant_width()
            .filter(|_| ty.is_int_or_index())
            .ok_or_else(|| self.error("expected an integer type"))?;
        Ok(Attribute::wide_integer(ty, &self.bits(width)?))
    }

    /// Reads a type and a float of it, as builtin stores them.
    pub fn float_attribute(&mut self) -> Result<Attribute> {
        let format = self.ty()?.float_format().ok_or_else(|| self.error("expected a float type"))?;
        let bits = self.bits(format.width())?.words().iter().rfold(0, |bits, &word| bits << 64 | u128::from(word));
        Ok(Attribute::float(Float::from_bits(format, bits)))
    }

    /// Reads a shaped type and its elements, as builtin stores them. Large data is borrowed from the file. Only `i1`,
    /// which the file packs eight to a byte, is copied.
    pub fn dense_attribute(&mut self) -> Result<Attribute> {
        let (ty, bytes) = (self.ty()?, self.blob()?);
        if let Some(element) = ty.element_type().filter(|&element| bytes.is_empty() && has_no_bits(element)) {
            let size = if ty.element_count() == Some(0) { 0 } else { element.packed_size().unwrap_or(0) };
            return Attribute::dense_from_bytes(self.context(), ty, vec![0; size]);
        }
        if ty.element_type().and_then(Type::integer_width) != Some(1) {
            let shared = self.entries.tables.file.bytes().slice(self.at.offset - bytes.len()..self.at.offset);
            return Attribute::dense_from_bytes(self.context(), ty, shared);
        }
        let count = ty.element_count().unwrap_or(0) as u64;
        let unpacked = match bytes {
            [all @ (0 | 0xFF)] => vec![all & 1],
            _ if bytes.len() as u64 == count.div_ceil(8) => {
                (0..count as usize).map(|index| bytes[index / 8] >> (index % 8) & 1).collect()
            }
            _ => return Err(self.error(format_args!("expected {count} bits"))),
        };
        Attribute::dense_from_bytes(self.context(), ty, unpacked)
    }
}
