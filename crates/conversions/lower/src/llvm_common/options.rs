//! What a lowering needs to know of its target.

use mlirs::dialects::llvm;
use mlirs::{Attribute, DataLayout, Module, Op, OpId, Region, Result, Type};

pub(crate) const MAX_INDEX_WIDTH: u32 = 128;

/// The target's widths, and the choices of a lowering to the `llvm` dialect. The default is a 64-bit target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LlvmOptions {
    /// The bits of an `index`.
    pub index_width: u32,
    /// The bits of a pointer into address space 0, and of C's `size_t`.
    pub pointer_width: u32,
    /// Whether every function takes and returns a memref as one pointer, as one with `llvm.bareptr` does.
    pub uses_bare_pointers: bool,
    /// Whether a buffer that needs more alignment than `malloc` gives comes from `aligned_alloc`.
    pub uses_aligned_alloc: bool,
}

impl Default for LlvmOptions {
    fn default() -> Self {
        Self { index_width: 64, pointer_width: 64, uses_bare_pointers: false, uses_aligned_alloc: false }
    }
}

impl LlvmOptions {
    /// The widths that the data layout gives at `op`. It is an error if one is 0 or over 128.
    pub fn at(op: Op<'_>) -> Result<Self> {
        let checked = |what: &str, width: u64| match u32::try_from(width) {
            Ok(width @ 1..=MAX_INDEX_WIDTH) => Ok(width),
            _ => Err(op.error(format!(
                "cannot be lowered: its data layout gives {what} {width} bits, and not 1 to {MAX_INDEX_WIDTH}"
            ))),
        };
        Ok(Self {
            index_width: checked("an index", DataLayout::at(op).index_width())?,
            pointer_width: checked("a pointer", pointer_width_at(op, 0))?,
            ..Self::default()
        })
    }

    /// What `index` becomes.
    pub fn index_type(&self) -> Type {
        Type::integer(self.index_width).expect("an index is not that wide")
    }

    /// C's `size_t`.
    pub fn size_type(&self) -> Type {
        Type::integer(self.pointer_width).expect("a pointer is not that wide")
    }
}

/// By the `dlti` entries for pointers if there are any, and else by the string in `llvm.data_layout`.
pub(super) fn pointer_width_at(op: Op<'_>, address_space: u32) -> u64 {
    let mut layout = DataLayout::at(op);
    if layout.type_entries().any(|(ty, _)| ty.is::<llvm::PointerType>())
        && let Ok(pointer) = layout.of(llvm::PointerType::opaque(address_space))
    {
        return pointer.bits;
    }
    let mut scopes = std::iter::once(op).chain(op.ancestors());
    let text = scopes.find_map(|scope| scope.discardable_attributes().get("llvm.data_layout"));
    let text = text.and_then(Attribute::as_name).map_or("", |text| text.as_str());
    let width_in = |wanted: u32| {
        text.rsplit('-').find_map(|entry| {
            let mut fields = entry.strip_prefix('p')?.split(':');
            let space = fields.next()?;
            let space = if space.is_empty() { 0 } else { space.parse().ok()? };
            if space == wanted { fields.next()?.parse().ok() } else { None }
        })
    };
    width_in(address_space).or_else(|| width_in(0)).unwrap_or(64)
}

/// Runs `lower` on each module inside `root` whose widths differ from those around it, innermost first, then on `root`.
pub(crate) fn for_each_layout(
    module: &mut Module,
    root: OpId,
    mut lower: impl FnMut(&mut Module, OpId, LlvmOptions) -> Result,
) -> Result {
    let outermost = LlvmOptions::at(module.op(root))?;
    let mut scopes = vec![(root, outermost)];
    let mut pending = Vec::new();
    if module.op(root).is_symbol_table() {
        pending.push((module.op(root), outermost));
    }
    while let Some((outer, around)) = pending.pop() {
        for inner in outer.regions().flat_map(Region::ops).filter(|op| op.is_symbol_table()) {
            let options = if inner.discardable_attributes().is_empty() { around } else { LlvmOptions::at(inner)? };
            if options != around {
                scopes.push((inner.id(), options));
            }
            pending.push((inner, options));
        }
    }
    scopes.into_iter().rev().try_for_each(|(scope, options)| lower(module, scope, options))
}
