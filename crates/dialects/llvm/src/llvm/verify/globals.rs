//! Globals, aliases, comdats, and the ops that describe a module.

use mlirs::{
    AttrKind, Attribute, Block, Op, Result, SymbolTableCollection, SymbolUserOpInterface, Type, Verify, VerifyRegions,
};

use super::super::types::{is_compatible_outer, is_marker};
use super::super::{
    AddressOfOp, AliasOp, ArrayType, ComdatOp, ComdatSelectorOp, FuncOp, GlobalOp, IFuncOp, Linkage, LinkerOptionsOp,
    ModuleFlagAttr, ModuleFlagsOp, PointerType, TargetExtType,
};
use super::constants::is_string_type;
use super::{require, require_at, verify_module_level};

fn is_global_type(ty: Type) -> bool {
    if is_compatible_outer(ty) { !is_marker(ty) } else { ty.implements("PointerElementTypeInterface") }
}

fn is_zero(value: Attribute) -> bool {
    let (mut pending, mut seen) = (vec![value], hashbrown::HashSet::new());
    while let Some(value) = pending.pop() {
        match *value.kind() {
            _ if !seen.insert(value) => {}
            AttrKind::Integer { words, .. } if words.iter().all(|&word| word == 0) => {}
            AttrKind::Float(number) if number.is_zero() => {}
            AttrKind::Dense(elements) if elements.is_splat() => pending.extend(elements.splat_value()),
            AttrKind::Dense(elements) => pending.extend(elements.values()),
            AttrKind::Sparse { values, .. } => pending.push(values),
            AttrKind::Array(items) => pending.extend(items),
            _ => return false,
        }
    }
    true
}

pub(super) fn verify_comdat(op: Op<'_>, selector: Option<Attribute>, symbols: &mut SymbolTableCollection) -> Result {
    let is_selector = |selector| symbols.lookup(op, selector).is_some_and(Op::is::<ComdatSelectorOp>);
    require_at(op, selector.is_none_or(is_selector), "expected comdat symbol")
}

/// The type that an initializer returns.
fn returned_type(block: Block<'_>) -> Option<Type> {
    block.last_op()?.operands().types().next()
}

fn verify_no_effects(block: Block<'_>, message: &str) -> Result {
    let has_no_effect = |op| mlirs::pass::effects_of(op).is_some_and(|effects| effects.is_empty());
    block.ops().try_for_each(|op| require_at(op, has_no_effect(op), message))
}

impl Verify for GlobalOp<'_> {
    fn verify(self) -> Result {
        let (op, ty, value) = (*self, self.global_type(), self.value());
        require(op, is_global_type(ty), "expects type to be a valid element type for an LLVM global")?;
        verify_module_level(op)?;
        let message = "requires an i8 array type of the length equal to that of the string attribute";
        require(op, value.and_then(Attribute::as_bytes).is_none_or(|text| is_string_type(ty, text)), message)?;
        if let Some(target) = ty.downcast::<TargetExtType>() {
            require(op, target.is_plain_data(), "this target extension type cannot be used in a global")?;
            let message = "global with target extension type can only be initialized with zero-initializer";
            require(op, value.is_none(), message)?;
        }
        match self.linkage() {
            Linkage::Common => require(op, value.is_none_or(is_zero), "expected zero value for 'common' linkage")?,
            Linkage::Appending => require(op, ty.is::<ArrayType>(), "expected array type for 'appending' linkage")?,
            _ => {}
        }
        let is_aligned = self.alignment().is_none_or(|alignment| (alignment as u64).is_power_of_two());
        require_at(op, is_aligned, "alignment attribute is not a power of 2")
    }
}

impl VerifyRegions for GlobalOp<'_> {
    fn verify_regions(self) -> Result {
        let Some(block) = self.initializer().entry_block() else { return Ok(()) };
        let returned = returned_type(block).ok_or_else(|| self.error("initializer region cannot return void"))?;
        let ty = self.global_type();
        if returned != ty {
            return Err(self.error(format!("initializer region type '{returned}' does not match global type '{ty}'")));
        }
        verify_no_effects(block, "ops with side effects not allowed in global initializers")?;
        require(*self, self.value().is_none(), "cannot have both initializer value and region")
    }
}

impl<'a> SymbolUserOpInterface<'a> for GlobalOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        verify_comdat(**self, self.comdat(), symbols)
    }
}

impl Verify for AliasOp<'_> {
    fn verify(self) -> Result {
        let message = "expects type to be a valid element type for an LLVM global alias";
        require(*self, is_global_type(self.alias_type()), message)?;
        match self.linkage() {
            linkage @ (Linkage::Appending | Linkage::ExternWeak | Linkage::Common) => Err(self.error(format!(
                "'{linkage}' linkage not supported in aliases, available options: private, internal, linkonce, weak, \
                 linkonce_odr, weak_odr, external or available_externally"
            ))),
            _ => Ok(()),
        }
    }
}

impl VerifyRegions for AliasOp<'_> {
    fn verify_regions(self) -> Result {
        let Some(block) = self.initializer().entry_block() else { return Ok(()) };
        let is_pointer = returned_type(block).is_some_and(Type::is::<PointerType>);
        require(*self, is_pointer, "initializer region must always return a pointer")?;
        verify_no_effects(block, "ops with side effects are not allowed in alias initializers")
    }
}

impl<'a> SymbolUserOpInterface<'a> for AddressOfOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        let op = **self;
        let space_of = |ty: Type| ty.downcast::<PointerType>().map(|pointer| i64::from(pointer.address_space()));
        let space = match self.global_name_attr().and_then(|name| symbols.lookup(op, name)) {
            Some(target) if target.is::<FuncOp>() || target.is::<IFuncOp>() => return Ok(()),
            Some(target) if target.is::<GlobalOp>() => GlobalOp(target).addr_space_attr().and_then(Attribute::as_i64),
            Some(target) if target.is::<AliasOp>() => {
                target.regions().find_map(|region| space_of(returned_type(region.entry_block()?)?))
            }
            _ => {
                return Err(op.error(
                    "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or \
                     'llvm.mlir.ifunc'",
                ));
            }
        };
        let message = "pointer address space must match address space of the referenced global or alias";
        require(op, space.is_none() || space == space_of(self.res().ty()), message)
    }
}

impl VerifyRegions for ComdatOp<'_> {
    fn verify_regions(self) -> Result {
        let message = "only comdat selector symbols can appear in a comdat region";
        self.body().ops().try_for_each(|op| require_at(op, op.is::<ComdatSelectorOp>(), message))
    }
}

impl Verify for LinkerOptionsOp<'_> {
    fn verify(self) -> Result {
        verify_module_level(*self)
    }
}

impl Verify for ModuleFlagsOp<'_> {
    fn verify(self) -> Result {
        verify_module_level(*self)?;
        require(*self, self.flags().iter().all(|flag| flag.is::<ModuleFlagAttr>()), "expected a module flag attribute")
    }
}
