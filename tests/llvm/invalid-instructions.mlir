// RUN: --split-input-file --verify-diagnostics

llvm.func @f(%i: i32) {
  // expected-error @below {{'lt' is an incorrect value of the 'predicate' attribute}}
  llvm.icmp "lt" %i, %i : i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{expected integer alignment}}
  llvm.alloca %i x i8 {alignment = "a"} : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{expected trailing function type with one argument and one result}}
  llvm.alloca %i x i8 : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{requires attribute 'elem_type'}}
  llvm.alloca %i x i8 : (i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{this target extension type cannot be used in alloca}}
  llvm.alloca %i x !llvm.target<"t"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{expected index 1 indexing a struct to be constant}}
  llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{index 1 indexing a struct is out of bounds}}
  llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{type 'i8' cannot be indexed (index #1)}}
  llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{'inbounds_flag' cannot be used directly.}}
  llvm.getelementptr inbounds_flag %p[0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{expected as many dynamic indices as specified in 'rawConstantIndices'}}
  "llvm.getelementptr"(%p, %i) <{elem_type = i8, rawConstantIndices = array<i32: 0>}> : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{result #0 must be LLVM type with size, but got 'tensor<i8>'}}
  llvm.load %p : !llvm.ptr -> tensor<i8>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{result #0 must be LLVM type with size, but got '!llvm.struct<"o", opaque>'}}
  llvm.load %p : !llvm.ptr -> !llvm.struct<"o", opaque>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{unsupported type 'f80' for atomic access}}
  llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> f80
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{unsupported ordering 'release'}}
  llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected alignment for atomic access}}
  llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected syncscope to be null for non-atomic access}}
  llvm.load %p {syncscope = "a"} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected op to return a single LLVM pointer type}}
  llvm.load %p dereferenceable<bytes = 1> : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{attribute 'tbaa' failed to satisfy constraint: LLVM dialect TBAA tag metadata array}}
  llvm.load %p {tbaa = [1]} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{attribute 'access_groups' failed to satisfy constraint: LLVM dialect access group metadata array}}
  llvm.load %p {access_groups = [1]} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{attribute 'alias_scopes' failed to satisfy constraint: LLVM dialect alias scope array}}
  llvm.load %p {alias_scopes = [1]} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{invalid properties {ordering = 3 : i64} for op llvm.load: Invalid attribute `ordering` in property conversion: 3 : i64}}
  "llvm.load"(%p) <{ordering = 3}> : (!llvm.ptr) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{unsupported ordering 'acq_rel'}}
  llvm.store %i, %p atomic acq_rel {alignment = 4} : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{expected LLVM IR floating point type}}
  llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %v: vector<2xi32>) {
  // expected-error @below {{expected LLVM IR floating point type for vector element}}
  llvm.atomicrmw fadd %p, %v monotonic : !llvm.ptr, vector<2xi32>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %w: vector<[2]xf32>) {
  // expected-error @below {{'val' must be floating point LLVM type or LLVM pointer type or signless integer or LLVM dialect-compatible fixed-length vector type, but got 'vector<[2]xf32>'}}
  llvm.atomicrmw fadd %p, %w monotonic : !llvm.ptr, vector<[2]xf32>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %v: vector<2xi32>) {
  // expected-error @below {{unexpected LLVM IR type for 'xchg' bin_op}}
  llvm.atomicrmw xchg %p, %v monotonic : !llvm.ptr, vector<2xi32>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %c: i1) {
  // expected-error @below {{expected LLVM IR integer type}}
  llvm.atomicrmw add %p, %c monotonic : !llvm.ptr, i1
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{expected at least 'monotonic' ordering}}
  llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %c: i1) {
  // expected-error @below {{unexpected LLVM IR type}}
  llvm.cmpxchg %p, %c, %c monotonic monotonic : !llvm.ptr, i1
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{ordering must be at least 'monotonic'}}
  llvm.cmpxchg %p, %i, %i unordered monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{failure ordering cannot be 'release' or 'acq_rel'}}
  llvm.cmpxchg %p, %i, %i seq_cst release : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %p: !llvm.ptr) {
  // expected-error @below {{failed to verify that result #0 has an LLVM struct type consisting of the type of operand #2 and a bool}}
  "llvm.cmpxchg"(%p, %i, %i) <{success_ordering = 2, failure_ordering = 2}> : (!llvm.ptr, i32, i32) -> !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%v: vector<2xi32>) {
  // expected-error @below {{failed to verify that result type has i1 element type and same shape as operands}}
  "llvm.icmp"(%v, %v) <{predicate = 0}> : (vector<2xi32>, vector<2xi32>) -> i1
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{can be given only acquire, release, acq_rel, and seq_cst orderings}}
  llvm.fence monotonic
  llvm.return
}

// -----

llvm.func @f(%v: vector<2xi32>) {
  // expected-error @below {{input type is a vector but output type is an integer}}
  llvm.sext %v : vector<2xi32> to i64
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{input type is an integer but output type is a vector}}
  llvm.zext %i : i32 to vector<2xi64>
  llvm.return
}

// -----

llvm.func @f(%v: vector<2xi32>) {
  // expected-error @below {{input and output vectors are of incompatible shape}}
  llvm.zext %v : vector<2xi32> to vector<[2]xi64>
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{integer width of the output type is smaller or equal to the integer width of the input type}}
  llvm.sext %i : i32 to i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{can only cast pointers from and to pointers}}
  llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot cast pointer to vector of pointers}}
  llvm.bitcast %p : !llvm.ptr to vector<1x!llvm.ptr>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead}}
  llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32)>) {
  llvm.extractvalue %s[1] : !llvm.struct<(i32)>
  // expected-error @below {{position out of bounds: 1}}
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32)>) {
  llvm.extractvalue %s[0, 0] : !llvm.struct<(i32)>
  // expected-error @below {{expected LLVM IR structure/array type, got: 'i32'}}
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32)>) {
  llvm.extractvalue %s[0] : tensor<i8>
  // expected-error @below {{expected LLVM IR Dialect type, got 'tensor<i8>'}}
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32)>) {
  // expected-error @below {{Type mismatch: extracting from '!llvm.struct<(i32)>' should produce 'i32' but this op returns 'i8'}}
  "llvm.extractvalue"(%s) <{position = array<i64: 0>}> : (!llvm.struct<(i32)>) -> i8
  llvm.return
}

// -----

llvm.func @f(%c: i1, %s: !llvm.struct<(i32)>) {
  // expected-error @below {{Type mismatch: cannot insert 'i1' into '!llvm.struct<(i32)>'}}
  "llvm.insertvalue"(%s, %c) <{position = array<i64: 0>}> : (!llvm.struct<(i32)>, i1) -> !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{invalid kind of type specified: expected builtin.vector, but found 'i32'}}
  llvm.shufflevector %i, %i [0] : i32
  llvm.return
}

// -----

llvm.func @f(%w: vector<[2]xf32>) {
  // expected-error @below {{expected a splat operation for scalable vectors}}
  llvm.shufflevector %w, %w [0, 1] : vector<[2]xf32>
  llvm.return
}

// -----

llvm.func @f(%w: vector<[2]xf32>) {
  // expected-error @below {{expected result type to be an homogeneous struct with two elements matching the operand type, but got '!llvm.struct<(f32, f32)>'}}
  llvm.intr.sincos(%w) : (vector<[2]xf32>) -> !llvm.struct<(f32, f32)>
  llvm.return
}

// -----

llvm.func @f(%v: vector<2xi32>, %w: vector<[2]xf32>) {
  // expected-error @below {{failed to verify that it is not inserting scalable into fixed-length vectors.}}
  llvm.intr.vector.insert %w, %v[0] : vector<[2]xf32> into vector<2xi32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<2xi32>) {
  // expected-error @below {{failed to verify that it is not extracting scalable from fixed-length vectors.}}
  llvm.intr.vector.extract %v[0] : vector<[2]xi32> from vector<2xi32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<2xi32>) {
  // expected-error @below {{failed to verify that vectors are not bigger than 2^17 bits.}}
  llvm.intr.vector.extract %v[0] : vector<8192xi32> from vector<2xi32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<2xi32>) {
  // expected-error @below {{failed to verify that result has twice as many elements as 'vec1'}}
  "llvm.intr.vector.interleave2"(%v, %v) : (vector<2xi32>, vector<2xi32>) -> vector<[4]xi32>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{target extension type does not support zero-initializer}}
  llvm.mlir.zero : !llvm.target<"t">
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected array type of 2 i8 elements for the string constant}}
  llvm.mlir.constant("ab") : !llvm.array<3 x i8>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected integer type}}
  llvm.mlir.constant(1) : f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{attribute and type have different float semantics}}
  llvm.mlir.constant(1.0) : f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected integer type of width 64}}
  llvm.mlir.constant(1.0) : i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected array attribute for struct type}}
  llvm.mlir.constant(1) : !llvm.struct<(i64)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected array attribute of size 1}}
  llvm.mlir.constant([1, 2]) : !llvm.struct<(i64)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected struct element types to be floating point type or integer type}}
  llvm.mlir.constant([1]) : !llvm.struct<(ptr)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected element of array attribute to be floating point or integer}}
  llvm.mlir.constant(["a"]) : !llvm.struct<(i64)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{struct element at index 0 is of wrong type}}
  llvm.mlir.constant([1]) : !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{does not support target extension type.}}
  llvm.mlir.constant(1) : !llvm.target<"t">
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{scalable vector type requires a splat attribute}}
  llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<[2]xi8>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected vector or array type}}
  llvm.mlir.constant(dense<1> : vector<2xi8>) : i16
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{type and attribute have a different number of elements: 4 vs. 2}}
  llvm.mlir.constant(dense<1> : vector<2xi8>) : !llvm.array<2 x vector<2xi8>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected integer element type for integer elements attribute}}
  llvm.mlir.constant(dense<1> : vector<2xi8>) : vector<2xf32>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{attribute and type have different float semantics}}
  llvm.mlir.constant(dense<1.0> : vector<2xf32>) : vector<2xf64>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expected array or struct type for array attribute}}
  llvm.mlir.constant([1]) : i64
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{for array with an array attribute must have a struct element type}}
  llvm.mlir.constant([1]) : !llvm.array<1 x i64>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{array attribute size does not match array type size in dimension 0: 0 vs. 1}}
  llvm.mlir.constant([]) : !llvm.array<1 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{nested attribute for struct element at index 0 must be a zero, or undef, or array attribute}}
  llvm.mlir.constant([1]) : !llvm.array<1 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{nested array attribute size for struct element at index 0 must match struct size: 0 vs. 1}}
  llvm.mlir.constant([[]]) : !llvm.array<1 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{nested attribute for sub-array in dimension 0 at index 0 must be a zero, or undef, or array attribute}}
  llvm.mlir.constant([1]) : !llvm.array<1 x array<1 x struct<(i64)>>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{only supports integer, float, string or elements attributes}}
  llvm.mlir.constant(@f) : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{only supports integer, float, string or elements attributes}}
  llvm.mlir.constant(array<i8: 1>) : vector<1xi8>
  llvm.return
}
