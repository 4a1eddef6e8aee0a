// The `shape` dialect's name and its types.

#ifndef SHAPE_BASE_TD
#define SHAPE_BASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def ShapeDialect : Dialect {
  let name = "shape";
  let cppNamespace = "::mlir::shape";
  let summary = "Shapes as values";
  let useDefaultTypePrinterParser = 1;
  let hasOperationAttrVerify = 1;
  let hasConstantMaterializer = 1;
}

class Shape_Type<string name, string typeMnemonic> : TypeDef<ShapeDialect, name> { let mnemonic = typeMnemonic; }

// Unlike an index or a tensor of them, these can also hold an error.
def Shape_SizeType : Shape_Type<"Size", "size">;
def Shape_ShapeType : Shape_Type<"Shape", "shape">;
// A value together with its shape.
def Shape_ValueShapeType : Shape_Type<"ValueShape", "value_shape">;
// Proof that a check has passed.
def Shape_WitnessType : Shape_Type<"Witness", "witness">;

def Shape_ExtentTensorType
    : 1DTensorOf<[Index]>,
      BuildableType<"::mlir::RankedTensorType::get({ShapedType::kDynamic}, $_builder.getIndexType())">;

def Shape_SizeOrIndexType : AnyTypeOf<[Shape_SizeType, Index], "size or index">;
def Shape_ShapeOrExtentTensorType : AnyTypeOf<[Shape_ShapeType, Shape_ExtentTensorType], "shape or extent tensor">;
def Shape_ShapeOrSizeType : AnyTypeOf<[Shape_SizeType, Shape_ShapeType], "shape or size">;
def Shape_AnyShapeOrSizeType : AnyTypeOf<[Shape_SizeOrIndexType, Shape_ShapeOrExtentTensorType], "any shape or size">;

#endif // SHAPE_BASE_TD
