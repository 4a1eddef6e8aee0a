// Predicated vector operations: only lanes that are in `mask` and below `evl` take part. Part of `LLVMIntrinsicOps.td`.

defvar LLVM_predicateArgs = (ins LLVM_Mask:$mask, I32:$evl);
class LLVM_Predicated<string name, dag inputs>
    : LLVM_Intrinsic<"vp." # name, [Pure], !con(inputs, LLVM_predicateArgs)>;

def LLVM_VPAddOp : LLVM_Predicated<"add", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    Adds integers lane by lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.add"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPAndOp : LLVM_Predicated<"and", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    Bitwise and, lane by lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.and"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPMulOp : LLVM_Predicated<"mul", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    Multiplies integers lane by lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.mul"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPOrOp : LLVM_Predicated<"or", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    Bitwise or, lane by lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.or"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPSMaxOp : LLVM_Predicated<"smax", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    The greater signed integer in each lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.smax"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPSMinOp : LLVM_Predicated<"smin", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    The lesser signed integer in each lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.smin"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPUMaxOp : LLVM_Predicated<"umax", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    The greater unsigned integer in each lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.umax"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPUMinOp : LLVM_Predicated<"umin", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    The lesser unsigned integer in each lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.umin"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPXorOp : LLVM_Predicated<"xor", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    Bitwise exclusive or, lane by lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.xor"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPAShrOp : LLVM_Predicated<"ashr", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    Shifts each lane right, filling with its sign. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.ashr"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPLShrOp : LLVM_Predicated<"lshr", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    Shifts each lane right, filling with zeros. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.lshr"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPSDivOp : LLVM_Predicated<"sdiv", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    Divides signed integers lane by lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.sdiv"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPShlOp : LLVM_Predicated<"shl", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    Shifts each lane left. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.shl"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPSRemOp : LLVM_Predicated<"srem", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    The signed remainder in each lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.srem"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPSubOp : LLVM_Predicated<"sub", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    Subtracts integers lane by lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.sub"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPUDivOp : LLVM_Predicated<"udiv", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    Divides unsigned integers lane by lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.udiv"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPURemOp : LLVM_Predicated<"urem", (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)> {
  let description = [{
    The unsigned remainder in each lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %w: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.urem"(%v, %w, %mask, %count)
        : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPFAddOp : LLVM_Predicated<"fadd", (ins LLVM_FloatVector:$lhs, LLVM_FloatVector:$rhs)> {
  let description = [{
    Adds floats lane by lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %xs: vector<4xf32>, %ys: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.fadd"(%xs, %ys, %mask, %count)
        : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPFDivOp : LLVM_Predicated<"fdiv", (ins LLVM_FloatVector:$lhs, LLVM_FloatVector:$rhs)> {
  let description = [{
    Divides floats lane by lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %xs: vector<4xf32>, %ys: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.fdiv"(%xs, %ys, %mask, %count)
        : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPFMulOp : LLVM_Predicated<"fmul", (ins LLVM_FloatVector:$lhs, LLVM_FloatVector:$rhs)> {
  let description = [{
    Multiplies floats lane by lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %xs: vector<4xf32>, %ys: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.fmul"(%xs, %ys, %mask, %count)
        : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPFRemOp : LLVM_Predicated<"frem", (ins LLVM_FloatVector:$lhs, LLVM_FloatVector:$rhs)> {
  let description = [{
    The float remainder in each lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %xs: vector<4xf32>, %ys: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.frem"(%xs, %ys, %mask, %count)
        : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPFSubOp : LLVM_Predicated<"fsub", (ins LLVM_FloatVector:$lhs, LLVM_FloatVector:$rhs)> {
  let description = [{
    Subtracts floats lane by lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %xs: vector<4xf32>, %ys: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.fsub"(%xs, %ys, %mask, %count)
        : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPFmaOp : LLVM_Predicated<"fma", (ins LLVM_FloatVector:$a, LLVM_FloatVector:$b, LLVM_FloatVector:$c)> {
  let description = [{
    Computes a * b + c in each lane, rounding once. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %xs: vector<4xf32>, %ys: vector<4xf32>, %zs: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.fma"(%xs, %ys, %zs, %mask, %count)
        : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPFMulAddOp : LLVM_Predicated<"fmuladd", (ins LLVM_FloatVector:$a, LLVM_FloatVector:$b, LLVM_FloatVector:$c)> {
  let description = [{
    Computes a * b + c in each lane, rounding once or twice as the target prefers. Lanes outside `mask`, or from `evl`
    on, are poison.

    ```mlir
    // Given %xs: vector<4xf32>, %ys: vector<4xf32>, %zs: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.fmuladd"(%xs, %ys, %zs, %mask, %count)
        : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPIntToPtrOp : LLVM_Predicated<"inttoptr", (ins LLVM_IntVector:$src)> {
  let description = [{
    Converts each lane from an integer to a pointer. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.inttoptr"(%v, %mask, %count)
        : (vector<4xi32>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
    ```
  }];
}

def LLVM_VPSExtOp : LLVM_Predicated<"sext", (ins LLVM_IntVector:$src)> {
  let description = [{
    Widens each lane with its sign. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.sext"(%v, %mask, %count)
        : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    ```
  }];
}

def LLVM_VPSIToFPOp : LLVM_Predicated<"sitofp", (ins LLVM_IntVector:$src)> {
  let description = [{
    Converts each lane from a signed integer to a float. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.sitofp"(%v, %mask, %count)
        : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPTruncOp : LLVM_Predicated<"trunc", (ins LLVM_IntVector:$src)> {
  let description = [{
    Drops the high bits of each lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.trunc"(%v, %mask, %count)
        : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi8>
    ```
  }];
}

def LLVM_VPUIToFPOp : LLVM_Predicated<"uitofp", (ins LLVM_IntVector:$src)> {
  let description = [{
    Converts each lane from an unsigned integer to a float. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.uitofp"(%v, %mask, %count)
        : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPZExtOp : LLVM_Predicated<"zext", (ins LLVM_IntVector:$src)> {
  let description = [{
    Widens each lane with zeros. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.zext"(%v, %mask, %count)
        : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    ```
  }];
}

def LLVM_VPFNegOp : LLVM_Predicated<"fneg", (ins LLVM_FloatVector:$src)> {
  let description = [{
    Flips the sign of each lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %xs: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.fneg"(%xs, %mask, %count)
        : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPFPExtOp : LLVM_Predicated<"fpext", (ins LLVM_FloatVector:$src)> {
  let description = [{
    Widens the float in each lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %xs: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.fpext"(%xs, %mask, %count)
        : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
    ```
  }];
}

def LLVM_VPFPToSIOp : LLVM_Predicated<"fptosi", (ins LLVM_FloatVector:$src)> {
  let description = [{
    Rounds each lane toward zero, to a signed integer. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %xs: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.fptosi"(%xs, %mask, %count)
        : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPFPToUIOp : LLVM_Predicated<"fptoui", (ins LLVM_FloatVector:$src)> {
  let description = [{
    Rounds each lane toward zero, to an unsigned integer. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %xs: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.fptoui"(%xs, %mask, %count)
        : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    ```
  }];
}

def LLVM_VPFPTruncOp : LLVM_Predicated<"fptrunc", (ins LLVM_FloatVector:$src)> {
  let description = [{
    Narrows the float in each lane. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %xs: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.fptrunc"(%xs, %mask, %count)
        : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf16>
    ```
  }];
}

def LLVM_VPPtrToIntOp : LLVM_Predicated<"ptrtoint", (ins LLVM_PtrVector:$src)> {
  let description = [{
    Converts each lane from a pointer to an integer. Lanes outside `mask`, or from `evl` on, are poison.

    ```mlir
    // Given %pointers: vector<4x!llvm.ptr>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.ptrtoint"(%pointers, %mask, %count)
        : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>
    ```
  }];
}

def LLVM_VPReduceAddOp : LLVM_Predicated<"reduce.add", (ins LLVM_Int:$start_value, LLVM_IntVector:$val)> {
  let description = [{
    The sum of a start value and the lanes. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %a: i32, %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.add"(%a, %v, %mask, %count) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    ```
  }];
}

def LLVM_VPReduceAndOp : LLVM_Predicated<"reduce.and", (ins LLVM_Int:$start_value, LLVM_IntVector:$val)> {
  let description = [{
    The bitwise and of a start value and the lanes. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %a: i32, %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.and"(%a, %v, %mask, %count) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    ```
  }];
}

def LLVM_VPReduceMulOp : LLVM_Predicated<"reduce.mul", (ins LLVM_Int:$start_value, LLVM_IntVector:$val)> {
  let description = [{
    The product of a start value and the lanes. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %a: i32, %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.mul"(%a, %v, %mask, %count) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    ```
  }];
}

def LLVM_VPReduceOrOp : LLVM_Predicated<"reduce.or", (ins LLVM_Int:$start_value, LLVM_IntVector:$val)> {
  let description = [{
    The bitwise or of a start value and the lanes. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %a: i32, %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.or"(%a, %v, %mask, %count) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    ```
  }];
}

def LLVM_VPReduceSMaxOp : LLVM_Predicated<"reduce.smax", (ins LLVM_Int:$start_value, LLVM_IntVector:$val)> {
  let description = [{
    The greatest of a start value and the lanes, read as signed. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %a: i32, %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.smax"(%a, %v, %mask, %count) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    ```
  }];
}

def LLVM_VPReduceSMinOp : LLVM_Predicated<"reduce.smin", (ins LLVM_Int:$start_value, LLVM_IntVector:$val)> {
  let description = [{
    The least of a start value and the lanes, read as signed. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %a: i32, %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.smin"(%a, %v, %mask, %count) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    ```
  }];
}

def LLVM_VPReduceUMaxOp : LLVM_Predicated<"reduce.umax", (ins LLVM_Int:$start_value, LLVM_IntVector:$val)> {
  let description = [{
    The greatest of a start value and the lanes, read as unsigned. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %a: i32, %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.umax"(%a, %v, %mask, %count) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    ```
  }];
}

def LLVM_VPReduceUMinOp : LLVM_Predicated<"reduce.umin", (ins LLVM_Int:$start_value, LLVM_IntVector:$val)> {
  let description = [{
    The least of a start value and the lanes, read as unsigned. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %a: i32, %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.umin"(%a, %v, %mask, %count) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    ```
  }];
}

def LLVM_VPReduceXorOp : LLVM_Predicated<"reduce.xor", (ins LLVM_Int:$start_value, LLVM_IntVector:$val)> {
  let description = [{
    The bitwise exclusive or of a start value and the lanes. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %a: i32, %v: vector<4xi32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.xor"(%a, %v, %mask, %count) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    ```
  }];
}

def LLVM_VPReduceFAddOp : LLVM_Predicated<"reduce.fadd", (ins AnyFloat:$start_value, LLVM_FloatVector:$val)> {
  let description = [{
    Adds the lanes to a start value, in order. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %x: f32, %xs: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.fadd"(%x, %xs, %mask, %count) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    ```
  }];
}

def LLVM_VPReduceFMaxOp : LLVM_Predicated<"reduce.fmax", (ins AnyFloat:$start_value, LLVM_FloatVector:$val)> {
  let description = [{
    The greatest of a start value and the lanes, passing over NaNs. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %x: f32, %xs: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.fmax"(%x, %xs, %mask, %count) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    ```
  }];
}

def LLVM_VPReduceFMinOp : LLVM_Predicated<"reduce.fmin", (ins AnyFloat:$start_value, LLVM_FloatVector:$val)> {
  let description = [{
    The least of a start value and the lanes, passing over NaNs. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %x: f32, %xs: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.fmin"(%x, %xs, %mask, %count) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    ```
  }];
}

def LLVM_VPReduceFMulOp : LLVM_Predicated<"reduce.fmul", (ins AnyFloat:$start_value, LLVM_FloatVector:$val)> {
  let description = [{
    Multiplies a start value by the lanes, in order. Only lanes in `mask` and below `evl` count.

    ```mlir
    // Given %x: f32, %xs: vector<4xf32>, %mask: vector<4xi1>, %count: i32
    %result = "llvm.intr.vp.reduce.fmul"(%x, %xs, %mask, %count) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    ```
  }];
}

def LLVM_VPMergeOp : LLVM_Intrinsic<"vp.merge", [Pure],
    (ins LLVM_Mask:$cond, LLVM_AnyVector:$true_val, LLVM_AnyVector:$false_val, I32:$evl)> {
  let description = [{
    Takes `true_val` in the lanes below `evl` where `cond` holds, and `false_val` in all others.

    ```mlir
    // Given %mask: vector<4xi1>, %xs: vector<4xf32>, %ys: vector<4xf32>, %count: i32
    %picked = "llvm.intr.vp.merge"(%mask, %xs, %ys, %count)
        : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPSelectOp : LLVM_Intrinsic<"vp.select", [Pure],
    (ins LLVM_Mask:$cond, LLVM_AnyVector:$true_val, LLVM_AnyVector:$false_val, I32:$evl)> {
  let description = [{
    Takes `true_val` in the lanes where `cond` holds, and `false_val` where it does not. Lanes from `evl` on are poison.

    ```mlir
    // Given %mask: vector<4xi1>, %xs: vector<4xf32>, %ys: vector<4xf32>, %count: i32
    %picked = "llvm.intr.vp.select"(%mask, %xs, %ys, %count)
        : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPLoadOp : LLVM_Intrinsic<"vp.load", [], !con((ins LLVM_Ptr:$ptr), LLVM_predicateArgs)> {
  let description = [{
    Reads the lanes in `mask` and below `evl` from consecutive elements. The others are poison, and touch no memory.

    ```mlir
    // Given %p: !llvm.ptr, %mask: vector<4xi1>, %count: i32
    %loaded = "llvm.intr.vp.load"(%p, %mask, %count) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPStoreOp
    : LLVM_VoidIntrinsic<"vp.store", !con((ins LLVM_AnyVector:$val, LLVM_Ptr:$ptr), LLVM_predicateArgs)> {
  let description = [{
    Writes the lanes in `mask` and below `evl`, each to its own place in a vector in memory.

    ```mlir
    // Given %xs: vector<4xf32>, %p: !llvm.ptr, %mask: vector<4xi1>, %count: i32
    "llvm.intr.vp.store"(%xs, %p, %mask, %count) : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()
    ```
  }];
}

def LLVM_VPStridedLoadOp : LLVM_Intrinsic<"experimental.vp.strided.load", [],
    !con((ins LLVM_Ptr:$ptr, LLVM_Int:$stride), LLVM_predicateArgs)> {
  let description = [{
    Reads the lanes in `mask` and below `evl` from addresses that are `stride` bytes apart. The others are poison.

    ```mlir
    // Given %p: !llvm.ptr, %long: i64, %mask: vector<4xi1>, %count: i32
    %column = "llvm.intr.experimental.vp.strided.load"(%p, %long, %mask, %count)
        : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xf32>
    ```
  }];
}

def LLVM_VPStridedStoreOp : LLVM_VoidIntrinsic<"experimental.vp.strided.store",
    !con((ins LLVM_AnyVector:$val, LLVM_Ptr:$ptr, LLVM_Int:$stride), LLVM_predicateArgs)> {
  let description = [{
    Writes the lanes in `mask` and below `evl` to addresses that are `stride` bytes apart.

    ```mlir
    // Given %xs: vector<4xf32>, %p: !llvm.ptr, %long: i64, %mask: vector<4xi1>, %count: i32
    "llvm.intr.experimental.vp.strided.store"(%xs, %p, %long, %mask, %count)
        : (vector<4xf32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()
    ```
  }];
}
