// The func dialect: functions and calls.

#ifndef MLIR_DIALECT_FUNC_IR_FUNCOPS_TD
#define MLIR_DIALECT_FUNC_IR_FUNCOPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlirs/Traits.td"

def Func_Dialect : Dialect {
  let name = "func";
  let cppNamespace = "::mlir::func";
  let summary = "Functions and calls";
}

class Func_Op<string mnemonic, string doc, list<Trait> traits> : Op<Func_Dialect, mnemonic, traits> {
  let summary = doc;
}

def FuncOp : Func_Op<"func", "A named function; with no body, a declaration of one",
    [AffineScope, AutomaticAllocationScope, FunctionOpInterface, IsolatedFromAbove, OpAsmOpInterface,
     DeclarationWhenEmpty]> {
  let description = [{
    Defines a symbol that can be called. The entry block's arguments are the parameters, and the body may use no value
    from outside. A declaration must not be public.

    ```mlir
    func.func private @log(i32)
    func.func @twice(%a: i32) -> i32 {
      %sum = arith.addi %a, %a : i32
      return %sum : i32
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs, UnitAttr:$no_inline);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  string defaultDialect = "func";
}

def ReturnOp : Func_Op<"return", "Leaves the function, handing its results to the caller",
    [Pure, HasParent<"FuncOp">, MemRefsNormalizable, ReturnLike, Terminator]> {
  let description = [{
    Ends the function. Its operands must have the function's result types.

    ```mlir
    func.func @swap(%a: i32, %x: f32) -> (f32, i32) {
      func.return %x, %a : f32, i32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def CallOp : Func_Op<"call", "Calls a function by name",
    [CallOpInterface, MemRefsNormalizable, SymbolUserOpInterface]> {
  let description = [{
    Runs a `func.func` of the nearest symbol table, and gives its results. The types must be those that the function
    declares.

    ```mlir
    func.func private @square(f32) -> f32
    func.func @area(%side: f32) -> f32 {
      %area = func.call @square(%side) : (f32) -> f32
      return %area : f32
    }
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs, UnitAttr:$no_inline);
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)";
}

def CallIndirectOp : Func_Op<"call_indirect", "Calls a function that is given as a value", [
    CallOpInterface,
    TypesMatchWith<"callee input types match argument types", "callee", "callee_operands",
                   "::llvm::cast<FunctionType>($_self).getInputs()">,
    TypesMatchWith<"callee result types match result types", "callee", "results",
                   "::llvm::cast<FunctionType>($_self).getResults()">]> {
  let description = [{
    Runs the function that its first operand holds. If that comes from `func.constant`, canonicalization makes the call
    direct.

    ```mlir
    // Given %f: (f32) -> f32, %x: f32
    %result = func.call_indirect %f(%x) : (f32) -> f32
    ```
  }];
  let arguments = (ins FunctionType:$callee, Variadic<AnyType>:$callee_operands,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)";
  let hasCanonicalizer = 1;
}

def ConstantOp : Func_Op<"constant", "A named function, as a value",
    [ConstantLike, Pure, SymbolUserOpInterface, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let description = [{
    Makes a value of a `func.func`, to pass around or to give to `func.call_indirect`. The type must be the function's.

    ```mlir
    func.func private @square(f32) -> f32
    %f = func.constant @square : (f32) -> f32
    ```
  }];
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType);
  let assemblyFormat = "attr-dict $value `:` type(results)";
}

#endif // MLIR_DIALECT_FUNC_IR_FUNCOPS_TD
