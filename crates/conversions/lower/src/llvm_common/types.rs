//! What each type becomes in the `llvm` dialect.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::llvm;
use mlirs::dialects::memref::StridedLayout;
use mlirs::pass::TypeConverter;
use mlirs::{Context, DYNAMIC, Diagnostic, Name, Result, Type, TypeKind};

use super::LlvmOptions;

/// A vector of another rank than 1 becomes a flat one, of at most so many lanes.
const MAX_FLAT_LANES: i64 = 1 << 16;

pub(crate) fn pointer() -> Type {
    llvm::PointerType::opaque(0).into()
}

/// The address space of a memref, if its memory space is a number.
pub(crate) fn address_space(memref: Type) -> Option<u32> {
    let space = memref.memory_space().map_or(Some(0), |space| u32::try_from(space.as_i64()?).ok())?;
    (space < 1 << 24).then_some(space)
}

/// A pointer to the elements of a memref that can be lowered.
pub(crate) fn pointer_into(memref: Type) -> Type {
    llvm::PointerType::opaque(address_space(memref).expect("the memref can be lowered")).into()
}

pub(crate) fn array(element: Type, length: u64) -> Option<Type> {
    llvm::ArrayType::get(element, length).ok().map(Type::from)
}

pub(crate) fn structure(cx: &Context, fields: &[Type]) -> Option<Type> {
    llvm::StructType::literal(cx, fields, false).ok().map(Type::from)
}

pub(crate) fn function(inputs: &[Type], result: Option<Type>, is_variadic: bool) -> Result<Type> {
    let result = result.unwrap_or_else(|| llvm::VoidType::get().into());
    llvm::FunctionType::get(result, inputs, is_variadic).map(Type::from)
}

/// The types of the `llvm` dialect for the builtin ones. It refuses any other type, unless a later rule takes it; such
/// a rule also serves the elements of memrefs and the fields of structs.
pub fn llvm_type_converter(cx: &Context, options: &LlvmOptions) -> TypeConverter {
    let (cx, options) = (cx.clone(), *options);
    let mut converter = TypeConverter::new();
    converter.set_options(options).add_expansion(move |converter, ty| {
        let converted = Rule { cx: &cx, options, converter }.convert(ty);
        let refusal = || Diagnostic::error(format!("the llvm dialect has no type for '{ty}'"));
        Some(converted.map(|converted| vec![converted]).ok_or_else(refusal))
    });
    converter
}

struct Rule<'a> {
    cx: &'a Context,
    options: LlvmOptions,
    converter: &'a TypeConverter,
}

impl Rule<'_> {
    fn inner(&self, ty: Type) -> Option<Type> {
        self.converter.try_convert(ty).ok()
    }

    fn convert(&self, ty: Type) -> Option<Type> {
        let index = self.options.index_type();
        match *ty.kind() {
            TypeKind::Index => Some(index),
            TypeKind::Integer { width: 0, .. } => None,
            TypeKind::Integer { width, .. } => Type::integer(width).ok(),
            TypeKind::Function { .. } => Some(pointer()),
            TypeKind::Complex(part) => structure(self.cx, &[self.inner(part)?; 2]),
            TypeKind::Vector { shape: [_], element, .. } => ty.with_element_type(self.inner(element)?).ok(),
            TypeKind::Vector { shape, element, .. } if !ty.is_scalable_vector() => {
                let lanes = mlirs::element_count(shape).filter(|&lanes| lanes <= MAX_FLAT_LANES)?;
                Type::vector(&[lanes], self.inner(element)?).ok()
            }
            TypeKind::MemRef { shape, element, .. } => {
                self.inner(element)?;
                address_space(ty)?;
                let layout = StridedLayout::of(ty)?;
                if !shape.iter().chain(&layout.strides).chain([&layout.offset]).all(|&number| self.fits_index(number)) {
                    return None;
                }
                let extents = array(index, shape.len() as u64)?;
                let fields = [pointer_into(ty), pointer_into(ty), index, extents, extents];
                structure(self.cx, if shape.is_empty() { &fields[..3] } else { &fields })
            }
            TypeKind::UnrankedMemRef { element, .. } => {
                self.inner(element)?;
                address_space(ty)?;
                structure(self.cx, &[index, pointer()])
            }
            _ if llvm::is_compatible_type(ty) => Some(ty),
            _ if parts_of(ty).is_some() => self.aggregate(ty),
            _ => None,
        }
    }

    fn fits_index(&self, number: i64) -> bool {
        number == DYNAMIC || matches!(number >> (self.options.index_width.min(64) - 1), 0 | -1)
    }

    /// A named struct may hold itself, so all that `ty` reaches get their names before any gets its fields.
    fn aggregate(&self, ty: Type) -> Option<Type> {
        let mut converted = HashMap::new();
        let mut named = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = vec![ty];
        while let Some(part) = pending.pop() {
            if !seen.insert(part) {
                continue;
            }
            let Some(parts) = parts_of(part).filter(|_| !llvm::is_compatible_type(part)) else {
                converted.insert(part, self.inner(part)?);
                continue;
            };
            pending.extend(parts);
            if let Some(old) = part.downcast::<llvm::StructType>()
                && let Some(name) = old.identifier()
            {
                let new = llvm::StructType::identified(self.cx, self.converted_name(name));
                converted.insert(part, new.into());
                named.push((old, new));
            }
        }
        for (old, new) in named {
            new.set_body(&self.rebuild_all(old.fields(), &mut converted)?, old.is_packed()).ok()?;
        }
        self.rebuild(ty, &mut converted)
    }

    /// Modules of different widths may share a context.
    fn converted_name(&self, name: Name) -> Name {
        let prefix = match self.options.index_width {
            64 => "_Converted.".to_owned(),
            width => format!("_Converted{width}."),
        };
        Name::new([prefix.as_bytes(), name.as_bytes()].concat())
    }

    fn rebuild_all(&self, types: &[Type], converted: &mut HashMap<Type, Type>) -> Option<Vec<Type>> {
        types.iter().map(|&ty| self.rebuild(ty, converted)).collect()
    }

    /// `converted` has all that `ty` reaches but for arrays, literal structs and function types.
    fn rebuild(&self, ty: Type, converted: &mut HashMap<Type, Type>) -> Option<Type> {
        if let Some(&known) = converted.get(&ty) {
            return Some(known);
        }
        let parts = self.rebuild_all(&parts_of(ty)?, converted)?;
        let new = if let Some(old) = ty.downcast::<llvm::ArrayType>() {
            array(parts[0], old.num_elements())?
        } else if let Some(old) = ty.downcast::<llvm::StructType>() {
            llvm::StructType::literal(self.cx, &parts, old.is_packed()).ok()?.into()
        } else {
            function(&parts[1..], Some(parts[0]), ty.downcast::<llvm::FunctionType>()?.var_arg()).ok()?
        };
        converted.insert(ty, new);
        Some(new)
    }
}

/// What an array, a struct or a function type of the `llvm` dialect holds.
fn parts_of(ty: Type) -> Option<Vec<Type>> {
    if let Some(array) = ty.downcast::<llvm::ArrayType>() {
        return Some(vec![array.element_type()]);
    }
    if let Some(function) = ty.downcast::<llvm::FunctionType>() {
        return Some([&[function.return_type()], function.params()].concat());
    }
    Some(ty.downcast::<llvm::StructType>()?.fields().to_vec())
}
