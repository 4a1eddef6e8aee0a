// The casts of the quant dialect.

#ifndef QUANT_OPS
#define QUANT_OPS

include "mlir/Dialect/Quant/IR/QuantBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Quant_Cast<string mnemonic, Type from, Type to, list<Trait> traits = []>
    : Op<Quant_Dialect, mnemonic, [Pure, quant_SameScalarOrTensorShape] # traits> {
  let arguments = (ins from:$input);
  let results = (outs to:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def quant_DequantizeCastOp : Quant_Cast<"dcast", quant_QuantizedScalarOrTensor, quant_FloatScalarOrTensor> {
  let summary = "The real number that a quantized one stands for";
  let hasFolder = 0;
  let description = [{
    Subtracts the zero point, and multiplies by the scale.

    ```mlir
    // Given %q: !quant.uniform<i8:f32, 0.5:3>
    %x = quant.dcast %q : !quant.uniform<i8:f32, 0.5:3> to f32
    ```
  }];
}

def quant_QuantizeCastOp : Quant_Cast<"qcast", quant_FloatScalarOrTensor, quant_QuantizedScalarOrTensor> {
  let summary = "Quantizes a real number";
  let description = [{
    Divides by the scale, adds the zero point, and keeps the result within the storage range.

    ```mlir
    // Given %x: tensor<4xf32>
    %q = quant.qcast %x : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32, 0.5:3>>
    ```
  }];
}

def quant_StorageCastOp : Quant_Cast<"scast", quant_IntegerOrQuantizedScalarOrTensor,
    quant_IntegerOrQuantizedScalarOrTensor, [quant_IntegerAndQuantizedCombination]> {
  let summary = "Between a quantized number and the integer that stores it";
  let description = [{
    No bit changes.

    ```mlir
    // Given %bits: i8
    %q = quant.scast %bits : i8 to !quant.uniform<i8:f32, 0.5>
    ```
  }];
}

#endif // QUANT_OPS
