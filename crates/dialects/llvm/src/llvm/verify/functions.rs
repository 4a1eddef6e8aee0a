//! Functions, and the ops that name one. An op that is looked up may be unchecked yet, so its properties may be absent.

use hashbrown::HashSet;
use mlirs::{Attribute, Block, Op, Result, SymbolTableCollection, SymbolUserOpInterface, Type, Verify, VerifyRegions};

use super::super::{
    AddressOfOp, AliasOp, BlockAddressOp, BlockTagAttr, BlockTagOp, DSOLocalEquivalentOp, FuncOp, FunctionType,
    GlobalCtorsOp, GlobalDtorsOp, GlobalOp, IFuncOp, LandingpadOp, Linkage, LinkageAttr, PointerType, ResumeOp,
    ZeroAttr, is_compatible_type,
};
use super::globals::verify_comdat;
use super::{require, require_at};

fn linkage(symbol: Op<'_>) -> Option<Linkage> {
    symbol.attribute("linkage")?.downcast().map(LinkageAttr::linkage)
}

fn is_declaration(function: Op<'_>) -> bool {
    function.regions().all(|body| body.is_empty())
}

impl Verify for FuncOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        require(op, self.linkage() != Linkage::Common, "functions cannot have 'common' linkage")?;
        if is_declaration(op) {
            let is_external = matches!(self.linkage(), Linkage::External | Linkage::ExternWeak);
            return require(op, is_external, "external functions must have 'external' or 'extern_weak' linkage");
        }
        let message = "no_inline and always_inline attributes are incompatible";
        require_at(op, !(self.no_inline() && self.always_inline()), message)?;
        require(op, self.no_inline() || !self.optimize_none(), "with optimize_none must also be no_inline")?;
        verify_exceptions_and_tags(op)
    }
}

/// All exceptions in a function have one type, and no two blocks have the same tag.
fn verify_exceptions_and_tags(function: Op<'_>) -> Result {
    let (landingpad, resume, block_tag) = (LandingpadOp::op_name(), ResumeOp::op_name(), BlockTagOp::op_name());
    let is_unconcerned = |entry: Block<'_>| {
        let mut names = entry.arena().shells().map(|shell| shell.name());
        !entry.arena().has_inner_arenas() && names.all(|name| name != landingpad && name != resume && name != block_tag)
    };
    if function.region(0).entry_block().is_some_and(is_unconcerned) {
        return Ok(());
    }
    let (mut exception, mut tags) = (None, HashSet::new());
    let mut agrees = |ty: Option<Type>| ty.is_none_or(|ty| *exception.get_or_insert(ty) == ty);
    for op in function.walk() {
        if op.name() == landingpad {
            let message = "'llvm.landingpad' should have a consistent result type inside a function";
            require_at(function, agrees(op.results().types().next()), message)?;
        } else if op.name() == resume {
            let message = "'llvm.resume' should have a consistent input type inside a function";
            require_at(function, agrees(op.operands().types().next()), message)?;
        } else if op.name() == block_tag
            && let Some(tag) = op.attribute("tag").and_then(Attribute::downcast::<BlockTagAttr>)
            && !tags.insert(tag)
        {
            return Err(op.location().error(format!("duplicate block tag '{}' in the same function: ", tag.id())));
        }
    }
    Ok(())
}

impl VerifyRegions for FuncOp<'_> {
    fn verify_regions(self) -> Result {
        match self.body().arguments().types().position(|ty| !is_compatible_type(ty)) {
            Some(index) => Err(self.error(format!("entry block argument #{index} is not of LLVM type"))),
            None => Ok(()),
        }
    }
}

impl<'a> SymbolUserOpInterface<'a> for FuncOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        verify_comdat(**self, self.comdat(), symbols)
    }
}

impl Verify for IFuncOp<'_> {
    fn verify(self) -> Result {
        match self.linkage() {
            Linkage::AvailableExternally | Linkage::Appending | Linkage::ExternWeak | Linkage::Common => Err(self
                .error(format!(
                    "'{}' linkage not supported in ifuncs, available options: private, internal, linkonce, weak, \
                     linkonce_odr, weak_odr, or external linkage",
                    self.linkage()
                ))),
            _ => Ok(()),
        }
    }
}

impl<'a> SymbolUserOpInterface<'a> for IFuncOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        let op = **self;
        let resolver = self.resolver_attr().and_then(|resolver| symbols.lookup(op, resolver));
        if resolver.is_some_and(Op::is::<AliasOp>) {
            return Ok(());
        }
        let resolver =
            resolver.and_then(Op::downcast::<FuncOp>).ok_or_else(|| op.error("must have a function resolver"))?;
        let is_defined = !is_declaration(*resolver) && linkage(*resolver) != Some(Linkage::AvailableExternally);
        require(op, is_defined, "resolver must be a definition")?;
        let signature =
            resolver.function_type_attr().and_then(Attribute::as_type).and_then(Type::downcast::<FunctionType>);
        require(
            op,
            signature.is_some_and(|ty| ty.return_type().is::<PointerType>()),
            "resolver must return a pointer",
        )?;
        let space = self.resolver_type().downcast().map(PointerType::address_space);
        require(op, space.map(i64::from) == Some(self.address_space()), "resolver has incorrect type")
    }
}

impl<'a> SymbolUserOpInterface<'a> for DSOLocalEquivalentOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        let op = **self;
        let target = self.function_name_attr().and_then(|name| symbols.lookup(op, name));
        let target = target.filter(|target| target.is::<FuncOp>() || target.is::<AliasOp>());
        let target =
            target.ok_or_else(|| op.error("must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'"))?;
        if target.is::<AliasOp>() {
            let mut addressed = target.walk().of::<AddressOfOp>().filter_map(AddressOfOp::global_name_attr);
            let is_data = addressed.any(|name| symbols.lookup(op, name).is_some_and(Op::is::<GlobalOp>));
            require(op, !is_data, "must reference an alias to a function")?;
        }
        require(
            op,
            linkage(target) != Some(Linkage::ExternWeak),
            "target function with 'extern_weak' linkage not allowed",
        )
    }
}

/// The tags of a function's blocks.
struct Tags(HashSet<Attribute>);

impl<'a> SymbolUserOpInterface<'a> for BlockAddressOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        let address = self.block_addr();
        let function = symbols.lookup(**self, address.function()).filter(|function| function.is::<FuncOp>());
        let is_tagged = function.is_some_and(|function| {
            let tags = || Tags(function.walk().of::<BlockTagOp>().filter_map(BlockTagOp::tag_attr).collect());
            symbols.summary(function, tags).0.contains(&Attribute::from(address.tag()))
        });
        require(**self, is_tagged, "expects an existing block label target in the referenced function")
    }
}

fn verify_structor_lists(op: Op<'_>, name: &str, lists: [&[Attribute]; 3]) -> Result {
    let [functions, priorities, data] = lists;
    let is_data = |item: &Attribute| item.as_flat_symbol_ref().is_some() || item.is::<ZeroAttr>();
    require_at(op, data.iter().all(is_data), "data element must be symbol or #llvm.zero")?;
    let lengths_match = functions.len() == priorities.len() && functions.len() == data.len();
    require_at(op, lengths_match, &format!("{name}, priorities, and data must have the same number of elements"))
}

fn verify_structors(op: Op<'_>, functions: &[Attribute], symbols: &mut SymbolTableCollection) -> Result {
    for &reference in functions {
        let problem = match symbols.lookup(op, reference).filter(|function| function.is::<FuncOp>()) {
            None => "does not reference a valid LLVM function",
            Some(function) if is_declaration(function) => "does not have a definition",
            Some(_) => continue,
        };
        return Err(op.error(format!("'{}' {problem}", reference.as_flat_symbol_ref().unwrap_or("".into()))));
    }
    Ok(())
}

macro_rules! structors {
    ($($op:ident: $functions:ident),*) => {$(
        impl Verify for $op<'_> {
            fn verify(self) -> Result {
                verify_structor_lists(*self, stringify!($functions), [self.$functions(), self.priorities(), self.data()])
            }
        }

        impl<'a> SymbolUserOpInterface<'a> for $op<'a> {
            fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
                verify_structors(**self, self.$functions(), symbols)
            }
        }
    )*};
}

structors!(GlobalCtorsOp: ctors, GlobalDtorsOp: dtors);
