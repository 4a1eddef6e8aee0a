// Builtin attributes and types as fields of another dialect's bytecode. Their own encodings are not described here.

#ifndef BUILTIN_BYTECODE
#define BUILTIN_BYTECODE

include "mlir/IR/BytecodeBase.td"

def String : WithGetter<"$_attrType", _Primitive<"String", "StringRef", "Owned">>;
def Location : CompositeBytecode;
def NamedAttribute : CompositeBytecode;

def LocationAttr : AttributeKind;
def MemRefLayout : WithType<"MemRefLayoutAttrInterface", Attribute>;
foreach name = ["ArrayAttr", "CallSiteLoc", "DenseArrayAttr", "DenseElementsAttr", "DenseIntElementsAttr",
                "DenseIntOrFPElementsAttr", "DenseResourceElementsAttr", "DenseStringElementsAttr", "DictionaryAttr",
                "DistinctAttr", "FileLineColLoc", "FileLineColRange", "FlatSymbolRefAttr", "FloatAttr", "FusedLoc",
                "IntegerAttr", "NameLoc", "SparseElementsAttr", "StringAttr", "SymbolRefAttr", "TypeAttr", "UnitAttr",
                "UnknownLoc"] in
  def name : WithType<name, Attribute>;

defvar FloatType = Type;
foreach kind = ["BFloat16", "Complex", "Float16", "Float32", "Float64", "Float80", "Float128", "Function", "Index",
                "Integer", "MemRef", "None", "RankedTensor", "Shaped", "Tuple", "UnrankedMemRef", "UnrankedTensor",
                "Vector"] in
  def kind # "Type" : WithType<kind # "Type", Type>;

#endif // BUILTIN_BYTECODE
