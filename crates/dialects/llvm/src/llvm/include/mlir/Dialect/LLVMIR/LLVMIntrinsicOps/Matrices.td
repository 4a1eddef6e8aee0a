// Matrices, held in vectors. Part of `LLVMIntrinsicOps.td`.

defvar LLVM_shapeArgs = (ins I32Attr:$rows, I32Attr:$columns);
defvar LLVM_columnArgs = !con((ins LLVM_Ptr:$data, LLVM_Int:$stride, I1Attr:$isVolatile), LLVM_shapeArgs);
defvar LLVM_columns = "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` ";
defvar LLVM_columnTypes = " qualified(type($data)) `stride` type($stride)";
def LLVM_MatrixColumnMajorLoadOp : LLVM_Intrinsic<"matrix.column.major.load", [], LLVM_columnArgs, LLVM_vectorResult,
    !strconcat(LLVM_columns, "type($res) `from`", LLVM_columnTypes)> {
  let description = [{
    Reads a matrix into a vector, column by column. In memory the columns start `stride` elements apart.

    ```mlir
    // Given %p: !llvm.ptr, %long: i64
    %matrix = llvm.intr.matrix.column.major.load %p, <stride = %long>
        {isVolatile = false, rows = 2 : i32, columns = 4 : i32} : vector<8xf32> from !llvm.ptr stride i64
    ```
  }];
}

def LLVM_MatrixColumnMajorStoreOp : LLVM_VoidIntrinsic<"matrix.column.major.store",
    !con((ins LLVM_AnyVector:$matrix), LLVM_columnArgs),
    !strconcat("$matrix `,` ", LLVM_columns, "type($matrix) `to`", LLVM_columnTypes)> {
  let description = [{
    Writes a matrix from a vector, column by column. In memory the columns start `stride` elements apart.

    ```mlir
    // Given %eight: vector<8xf32>, %p: !llvm.ptr, %long: i64
    llvm.intr.matrix.column.major.store %eight, %p, <stride = %long>
        {isVolatile = false, rows = 2 : i32, columns = 4 : i32} : vector<8xf32> to !llvm.ptr stride i64
    ```
  }];
}

def LLVM_MatrixMultiplyOp : LLVM_Intrinsic<"matrix.multiply", [],
    (ins LLVM_AnyVector:$lhs, LLVM_AnyVector:$rhs, I32Attr:$lhs_rows, I32Attr:$lhs_columns, I32Attr:$rhs_columns),
    LLVM_vectorResult, "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)"> {
  let description = [{
    The product of two matrices, each held column by column. The second has `lhs_columns` rows.

    ```mlir
    // Given %xs: vector<4xf32>, %ys: vector<4xf32>
    %product = llvm.intr.matrix.multiply %xs, %ys {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32}
        : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    ```
  }];
}

def LLVM_MatrixTransposeOp : LLVM_Intrinsic<"matrix.transpose", [], !con((ins LLVM_AnyVector:$matrix), LLVM_shapeArgs),
    LLVM_vectorResult, "$matrix attr-dict `:` type($matrix) `into` type($res)"> {
  let description = [{
    Swaps the rows and columns of a matrix that is held column by column. The attributes give the operand's shape.

    ```mlir
    // Given %eight: vector<8xf32>
    %flipped = llvm.intr.matrix.transpose %eight {rows = 2 : i32, columns = 4 : i32}
        : vector<8xf32> into vector<8xf32>
    ```
  }];
}
