//! Calling the runtime, and adding the functions and strings that such calls need.

use hashbrown::HashSet;
use mlirs::dialects::{arith, func, gpu, llvm};
use mlirs::lower::{BuildLlvm, BuildOps, LlvmOptions, llvm_type_converter};
use mlirs::pass::{Rewriter, TypeConverter};
use mlirs::{
    Attribute, Build, DataLayout, InsertionPoint, Location, Name, OpId, Result, SymbolTable, Type,
    UnrealizedConversionCastOp, ValueId,
};

pub(super) fn pointer() -> Type {
    llvm::PointerType::opaque(0).into()
}

/// The same value in the type that it has, or had, in the `llvm` dialect. The conversion to that removes the cast.
pub(super) fn cast(rewriter: &mut Rewriter<'_>, value: ValueId, ty: Type) -> ValueId {
    if rewriter.type_of(value) == ty {
        value
    } else {
        rewriter.make_named(UnrealizedConversionCastOp::op_name(), &[value], ty, &[])
    }
}

/// `file:line:column: error:`
pub(super) fn error_start(location: Location) -> String {
    location.position().map_or("error:".into(), |position| format!("{position}: error:"))
}

pub(super) fn word(rewriter: &mut Rewriter<'_>, number: i64) -> ValueId {
    rewriter.arith_integer(Type::I64, number)
}

/// An index or a signed integer as an `i64`.
pub(super) fn widen(rewriter: &mut Rewriter<'_>, value: ValueId) -> ValueId {
    match rewriter.type_of(value) {
        Type::I64 => value,
        Type::INDEX => rewriter.make::<arith::IndexCastOp>(&[value], Type::I64),
        _ => rewriter.make::<arith::ExtSIOp>(&[value], Type::I64),
    }
}

/// Builds at `point` while `build` runs.
pub(super) fn at<R>(
    rewriter: &mut Rewriter<'_>,
    point: InsertionPoint,
    build: impl FnOnce(&mut Rewriter<'_>) -> R,
) -> R {
    let before = rewriter.insertion_point();
    rewriter.set_insertion_point(point);
    let built = build(rewriter);
    rewriter.set_insertion_point(before);
    built
}

/// Room for a value that `op` needs only while it runs. It is made once, however often a loop repeats `op`.
pub(super) fn scratch(rewriter: &mut Rewriter<'_>, op: OpId, ty: Type) -> ValueId {
    let function = rewriter.op(op).ancestors().find(|outer| outer.flags().is_function);
    let entry = function.and_then(|function| function.region(0).entry_block());
    let point = entry.map_or(InsertionPoint::Before(op), |entry| InsertionPoint::Start(entry.id()));
    at(rewriter, point, |rewriter| rewriter.stack_slot(ty))
}

pub(super) struct Runtime {
    pub(super) symbols: SymbolTable,
    /// Where new symbols go.
    pub(super) end: InsertionPoint,
    converter: TypeConverter,
    layout: DataLayout,
    declared: HashSet<Name>,
}

impl Runtime {
    pub(super) fn new(rewriter: &Rewriter<'_>, root: OpId) -> Result<Self> {
        let root = rewriter.op(root);
        Ok(Self {
            symbols: SymbolTable::new(root),
            end: rewriter.insertion_point(),
            converter: llvm_type_converter(root.context(), &LlvmOptions::at(root)?),
            layout: DataLayout::at(root),
            declared: HashSet::new(),
        })
    }

    /// The type that a value of type `ty`, which `op` uses, has in the `llvm` dialect.
    pub(super) fn stored_type(&self, rewriter: &Rewriter<'_>, op: OpId, ty: Type) -> Result<Type> {
        let stored = self.converter.try_convert(ty);
        stored.map_err(|_| rewriter.op(op).error(format!("uses a '{ty}', which a kernel on the CPU cannot")))
    }

    /// How far apart such values are in memory.
    pub(super) fn stride(&mut self, stored: Type) -> Result<i64> {
        Ok(self.layout.of(stored)?.stride() as i64)
    }

    /// Gives a new op of the module a name that is not taken.
    pub(super) fn register(&mut self, rewriter: &mut Rewriter<'_>, symbol: OpId) -> Name {
        self.symbols.insert(rewriter.module_mut(), symbol)
    }

    pub(super) fn string(&mut self, rewriter: &mut Rewriter<'_>, text: &[u8]) -> Result<ValueId> {
        let text = [text, b"\0"].concat();
        let ty = llvm::ArrayType::get(Type::I8, text.len() as u64)?.into();
        let global =
            at(rewriter, self.end, |rewriter| llvm::GlobalOp::build(rewriter, ty, "gpu_text", llvm::Linkage::Private));
        llvm::GlobalOp::set_value(rewriter, global, Some(Attribute::string(&text)));
        llvm::GlobalOp::set_constant(rewriter, global, true);
        let name = self.register(rewriter, global);
        Ok(rewriter.address_of(name, pointer()))
    }

    /// How the runtime starts an error about `op`.
    pub(super) fn site(&mut self, rewriter: &mut Rewriter<'_>, op: OpId) -> Result<ValueId> {
        let op = rewriter.op(op);
        // A launch has become a `gpu.launch_func` by now, and the user may have written either.
        let subject = match op.is::<gpu::LaunchFuncOp>() {
            true => "the launch".into(),
            false => format!("'{}' op", op.name().as_str()),
        };
        self.string(rewriter, format!("{} {subject}", error_start(op.location())).as_bytes())
    }

    /// Declares `mlirsGpuNAME`, the first time.
    pub(super) fn declare(&mut self, rewriter: &mut Rewriter<'_>, name: &str, ty: Type) -> Result<Name> {
        let name = Name::new(format!("mlirsGpu{name}"));
        if !self.declared.insert(name) {
            return Ok(name);
        }
        if let Some(other) = self.symbols.get(name) {
            return Err(rewriter.op(other).error("has a name that the runtime for kernels needs"));
        }
        let declaration = at(rewriter, self.end, |rewriter| llvm::FuncOp::build(rewriter, name, ty));
        Ok(self.register(rewriter, declaration))
    }

    pub(super) fn call(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        name: &str,
        operands: &[ValueId],
        result: Option<Type>,
    ) -> Result<OpId> {
        let inputs: Vec<Type> = operands.iter().map(|&operand| rewriter.type_of(operand)).collect();
        let ty = llvm::FunctionType::get(result.unwrap_or_else(|| llvm::VoidType::get().into()), &inputs, false)?;
        let name = self.declare(rewriter, name, ty.into())?;
        Ok(rewriter.call(Some(name), operands, result))
    }

    /// Adds a private function with no body yet.
    pub(super) fn function(&mut self, rewriter: &mut Rewriter<'_>, name: Name, ty: Type) -> (OpId, Name) {
        let function = at(rewriter, self.end, |rewriter| func::FuncOp::build(rewriter, name, ty));
        func::FuncOp::set_sym_visibility(rewriter, function, Some("private".into()));
        (function, self.register(rewriter, function))
    }

    /// Adds a function that returns nothing.
    pub(super) fn procedure(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        name: &str,
        inputs: &[Type],
        fill: impl FnOnce(&mut Self, &mut Rewriter<'_>, &[ValueId]) -> Result,
    ) -> Result<Name> {
        let (function, name) = self.function(rewriter, name.into(), Type::function(inputs, &[]));
        at(rewriter, self.end, |rewriter| {
            let entry = rewriter.enter_new_block(rewriter.op(function).region(0).id(), inputs);
            let arguments = rewriter.block(entry).arguments().ids();
            fill(self, rewriter, &arguments)?;
            func::ReturnOp::build(rewriter, &[]);
            Ok(name)
        })
    }

    /// Adds a function of `count` pointers for the runtime to call, and gives its address.
    pub(super) fn callback(
        &mut self,
        rewriter: &mut Rewriter<'_>,
        name: &str,
        count: usize,
        fill: impl FnOnce(&mut Self, &mut Rewriter<'_>, &[ValueId]) -> Result,
    ) -> Result<ValueId> {
        let inputs = vec![pointer(); count];
        let name = self.procedure(rewriter, name, &inputs, fill)?;
        let address = func::ConstantOp::build(rewriter, Type::function(&inputs, &[]), name);
        let address = rewriter.result(address);
        Ok(cast(rewriter, address, pointer()))
    }
}
