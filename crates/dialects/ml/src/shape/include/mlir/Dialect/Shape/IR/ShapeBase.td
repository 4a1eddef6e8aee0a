// The shape dialect and its types.

#ifndef SHAPE_BASE_TD
#define SHAPE_BASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def ShapeDialect : Dialect {
  let name = "shape";
  let cppNamespace = "::mlir::shape";
  let summary = "Computing with shapes, and demands on them";
  let dependentDialects = ["arith::ArithDialect", "tensor::TensorDialect"];
  let useDefaultTypePrinterParser = 1;
  let hasOperationAttrVerify = 1;
}

class Shape_Type<string name, string keyword, string doc> : TypeDef<ShapeDialect, name> {
  let mnemonic = keyword;
  let description = doc;
}

def Shape_ShapeType : Shape_Type<"Shape", "shape", "A list of sizes, which may be unknown or an error.">;
def Shape_SizeType : Shape_Type<"Size", "size", "A size, which may be unknown or an error.">;
def Shape_ValueShapeType : Shape_Type<"ValueShape", "value_shape", "A value together with a shape.">;
def Shape_WitnessType : Shape_Type<"Witness", "witness", "Evidence that a demand holds, on which code can depend.">;

def Shape_ExtentTensorType
    : 1DTensorOf<[Index]>,
      BuildableType<"::mlir::RankedTensorType::get({ShapedType::kDynamic}, $_builder.getIndexType())">;
def Shape_ShapeOrSizeType : AnyTypeOf<[Shape_SizeType, Shape_ShapeType], "shape or size">;
def Shape_ShapeOrExtentTensorType : AnyTypeOf<[Shape_ShapeType, Shape_ExtentTensorType], "shape or extent tensor">;
def Shape_SizeOrIndexType : AnyTypeOf<[Shape_SizeType, Index], "size or index">;
def Shape_AnyShapeOrSizeType : AnyTypeOf<[Shape_SizeOrIndexType, Shape_ShapeOrExtentTensorType], "any shape or size">;

#endif // SHAPE_BASE_TD
