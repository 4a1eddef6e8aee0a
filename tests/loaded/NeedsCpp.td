// A dialect that leans on C++ in each way that ODS allows.
include "mlir/IR/OpBase.td"

def Cpp : Dialect { let name = "cpp"; let cppNamespace = "::cpp"; }

def Handle : DialectType<Cpp, CPred<"::llvm::isa<::cpp::HandleType>($_self)">, "handle", "::cpp::HandleType">;
def Ring : TypeDef<Cpp, "Ring"> {
  let mnemonic = "ring";
  let summary = "ring";
  let parameters = (ins "::cpp::Modulus":$modulus);
  let hasCustomAssemblyFormat = 1;
}
def Literal : AttrDef<Cpp, "Literal"> {
  let mnemonic = "literal";
  let parameters = (ins "::cpp::Polynomial":$value);
  let assemblyFormat = "`<` $value `>`";
}

def ByHandOp : Op<Cpp, "by_hand"> {
  let arguments = (ins Ring:$ring, OptionalAttr<Literal>:$literal);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}
def DirectiveOp : Op<Cpp, "directive"> {
  let arguments = (ins Handle:$handle, StrAttr:$shape);
  // The name is a known one, but the argument is not what that takes.
  let assemblyFormat = "$handle custom<DimensionList>($shape) attr-dict `:` type($handle)";
}
def ShipOp : Op<Cpp, "ship"> {
  let arguments = (ins OptionalAttr<StrAttr>:$to, OptionalAttr<StrAttr>:$via, I64Prop:$weight);
  let assemblyFormat = "($to^ (`via` $via^)?)? attr-dict";
}
def SellOp : Op<Cpp, "sell"> {
  let arguments = (ins OptionalAttr<StrAttr>:$coupon);
  let assemblyFormat = "`with` $coupon attr-dict";
}
