// The `linalg` dialect's name and its attributes.

#ifndef LINALG_BASE
#define LINALG_BASE

include "mlir/Dialect/Linalg/IR/LinalgEnums.td"
include "mlir/Dialect/Utils/StructuredOpsUtils.td"

def Linalg_Dialect : Dialect {
  let name = "linalg";
  let cppNamespace = "::mlir::linalg";
  let summary = "Loop nests over tensors and buffers, as single ops";
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
}

let assemblyFormat = "`<` $value `>`" in {
  def IteratorTypeEnum : EnumAttr<Linalg_Dialect, IteratorType, "iterator_type">;
  def UnaryFnAttr : EnumAttr<Linalg_Dialect, UnaryFn, "unary_fn">;
  def BinaryFnAttr : EnumAttr<Linalg_Dialect, BinaryFn, "binary_fn">;
  def TernaryFnAttr : EnumAttr<Linalg_Dialect, TernaryFn, "ternary_fn">;
  def TypeFnAttr : EnumAttr<Linalg_Dialect, TypeFn, "type_fn">;
  def ElementwiseKindAttr : EnumAttr<Linalg_Dialect, ElementwiseKind, "elementwise_kind">;
}

def IteratorTypeArrayAttr : TypedArrayAttrBase<IteratorTypeEnum, "Iterator type should be an enum.">;

#endif // LINALG_BASE
