include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Calc_Dialect : Dialect {
  let name = "calc";
  let summary = "Functions of integers";
}

def Calc_Int : TypeDef<Calc_Dialect, "Int"> {
  let summary = "A signed integer of 2 to 64 bits, which wraps on overflow";
  let mnemonic = "int";
  let parameters = (ins "unsigned":$width);
  let assemblyFormat = "`<` $width `>`";
  let genVerifyDecl = 1;
}

def Calc_Operator : I32EnumAttr<"Operator", "What a binary op computes", [
  I32EnumAttrCase<"Add", 0, "add">,
  I32EnumAttrCase<"Subtract", 1, "sub">,
  I32EnumAttrCase<"Multiply", 2, "mul">
]>;

class Calc_Op<string mnemonic, list<Trait> traits> : Op<Calc_Dialect, mnemonic, traits>;

def Calc_ConstantOp : Calc_Op<"constant", [Pure]> {
  let summary = "A number";
  let arguments = (ins I64Attr:$value);
  let results = (outs Calc_Int:$result);
  let assemblyFormat = "$value attr-dict `:` qualified(type($result))";
}

def Calc_BinaryOp : Calc_Op<"binary", [Pure, SameOperandsAndResultType]> {
  let summary = "Arithmetic on two numbers";
  let arguments = (ins Calc_Operator:$kind, Calc_Int:$lhs, Calc_Int:$rhs);
  let results = (outs Calc_Int:$result);
  let assemblyFormat = "$kind $lhs `,` $rhs attr-dict `:` qualified(type($result))";
}

def Calc_FuncOp : Calc_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let summary = "A named function";
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

def Calc_CallOp : Calc_Op<"call", [CallOpInterface, SymbolUserOpInterface]> {
  let summary = "Calls a function by name";
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<Calc_Int>:$arguments);
  let results = (outs Calc_Int:$result);
  let assemblyFormat = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $result)";
}

def Calc_ReturnOp : Calc_Op<"return", [Pure, HasParent<"FuncOp">, ReturnLike, Terminator]> {
  let summary = "Gives the function's result";
  let arguments = (ins Calc_Int:$value);
  let assemblyFormat = "$value attr-dict `:` qualified(type($value))";
  let hasVerifier = 1;
}
