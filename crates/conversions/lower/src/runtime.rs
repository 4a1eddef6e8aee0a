//! Declaring and calling the functions that lowered code needs, such as `malloc`.

use crate::dialects::{func, llvm};
use mlirs_ir::{Attribute, Build, InsertionPoint, Name, OpId, Result, SymbolTable, Type, ValueId};

use crate::emitter::Emitter;
use crate::types;

pub(crate) fn function_type(inputs: &[Type], result: Option<Type>, is_variadic: bool) -> Result<Type> {
    let result = result.unwrap_or_else(|| llvm::VoidType::get().into());
    llvm::FunctionType::get(result, inputs, is_variadic).map(Type::from)
}

impl Emitter<'_> {
    /// The op with the symbol table that is nearest to the insertion point.
    fn table_op(&self) -> Result<OpId> {
        let parent = self.module.block(self.module.block_at(self.point)).parent();
        let table = std::iter::successors(parent, |op| op.parent()).find(|op| op.is_symbol_table());
        table.map(OpId::from).ok_or_else(|| self.location.error("lowering this op needs a module around it"))
    }

    pub(crate) fn lookup(&mut self, name: Name) -> Result<Option<OpId>> {
        let op = self.table_op()?;
        Ok(self.tables.entry(op).or_insert_with(|| SymbolTable::new(self.module.op(op))).get(name))
    }

    /// Adds the symbol that `build` makes to the end of the nearest module, and renames it if its name is taken.
    pub(crate) fn add_symbol(&mut self, build: impl FnOnce(&mut Self) -> OpId) -> Result<(OpId, Name)> {
        let (op, point) = (self.table_op()?, self.point);
        let mut table = self.tables.remove(&op).unwrap_or_else(|| SymbolTable::new(self.module.op(op)));
        let body = self.op(op).region(0).entry_block().expect("the insertion point is inside it");
        self.point = body.terminator().map_or(InsertionPoint::End(body.id()), |end| InsertionPoint::Before(end.id()));
        let symbol = build(self);
        let name = table.insert(self.module, symbol);
        self.tables.insert(op, table);
        self.point = point;
        Ok((symbol, name))
    }

    /// An `llvm.call` of a symbol, or else of the first operand.
    pub(crate) fn llvm_call(&mut self, callee: Option<Name>, operands: &[ValueId], result: Option<Type>) -> OpId {
        let call = llvm::CallOp::build(self, result, operands, &[]);
        self.module.set_attribute(call, "callee", callee.map(Attribute::symbol_ref));
        call
    }

    pub(crate) fn address_of(&mut self, name: Name, ty: Type) -> ValueId {
        let op = llvm::AddressOfOp::build(self, ty, name);
        self.result(op)
    }

    /// Calls an external function, which is declared if the module has not done so.
    pub(crate) fn call(&mut self, name: &str, arguments: &[ValueId], result: Option<Type>) -> Result<OpId> {
        let name = Name::new(name);
        let inputs: Vec<Type> = arguments.iter().map(|&it| types::without_async(self.ty(it))).collect();
        let ty = function_type(&inputs, result, false)?;
        let callee = match self.lookup(name)? {
            Some(callee) => callee,
            None => self.add_symbol(|e| llvm::FuncOp::build(e, name, ty))?.0,
        };
        let callee = self.op(callee);
        let declared = callee.attribute("function_type").and_then(Attribute::as_type);
        if declared == Some(ty) {
            return Ok(self.llvm_call(Some(name), arguments, result));
        }
        if callee.is::<llvm::FuncOp>() {
            // C lets a module declare the function in its own way.
            let address = self.address_of(name, types::pointer());
            return Ok(self.llvm_call(None, &[&[address], arguments].concat(), result));
        }
        let lowers_to = |own: &[Type], wanted: &[Type]| {
            own.iter().map(|&ty| self.try_convert(ty)).eq(wanted.iter().copied().map(Some))
        };
        let signature = declared.and_then(Type::as_function).filter(|&(own_inputs, own_results)| {
            callee.is::<func::FuncOp>()
                && lowers_to(own_inputs, &inputs)
                && (result.is_none() || lowers_to(own_results, result.as_slice()))
        });
        let Some((own_inputs, own_results)) = signature else {
            let error = callee.error(format!("redefinition of function '{}' of different type", name.as_str()));
            return Err(error.with_note(None, format!("lowered code calls it as '{ty}'")));
        };
        let arguments: Vec<_> = arguments.iter().zip(own_inputs).map(|(&value, &ty)| self.cast(value, ty)).collect();
        let call = func::CallOp::build(self, own_results, name, &arguments);
        // The callee is not lowered yet, so its call must not be.
        self.made.pop();
        Ok(call)
    }

    pub(crate) fn call_value(&mut self, name: &str, arguments: &[ValueId], ty: Type) -> Result<ValueId> {
        let call = self.call(name, arguments, Some(ty))?;
        Ok(self.cast(self.result(call), ty))
    }
}
