// Ops of `hlfir` for assignment, FORALL and WHERE.

#ifndef MLIRS_HLFIROPS_ASSIGNMENTS_TD
#define MLIRS_HLFIROPS_ASSIGNMENTS_TD

include "flang/Optimizer/HLFIR/HLFIROps/Base.td"

def hlfir_AssignOp : hlfir_Op<"assign", "Intrinsic assignment. The two sides may overlap.", [fir_TypedEffects]> {
  let description = [{
    Does Fortran's `lhs = rhs`, as if all of `rhs` were read first; a scalar fills an array. With `realloc`, an
    ALLOCATABLE left side is first given the right side's shape.

    ```mlir
    // Given %x: f32, %array: !fir.ref<!fir.array<8xf32>>
    hlfir.assign %x to %array : f32, !fir.ref<!fir.array<8xf32>>
    ```
  }];
  let arguments = (ins AnyFortranEntity:$rhs, AnyFortranVariable:$lhs, UnitAttr:$realloc,
                       UnitAttr:$keep_lhs_length_if_realloc, UnitAttr:$temporary_lhs);
  let assemblyFormat = [{
    $rhs `to` $lhs (`realloc` $realloc^)? (`keep_lhs_len` $keep_lhs_length_if_realloc^)?
    (`temporary_lhs` $temporary_lhs^)? attr-dict `:` type(operands)
  }];
  let hasVerifier = 1;
}

//--- Trees of assignments, in which each is finished for all indices before the next starts.

def hlfir_OrderedAssignmentTreeOpInterface : OpInterface<"OrderedAssignmentTreeOpInterface"> {
  let description = "A node of a FORALL or WHERE construct. Its region `body`, if it has one, holds only other nodes.";
  let cppNamespace = "::hlfir";
}

class hlfir_TreeOp<string mnemonic, string doc, list<Trait> traits = []>
    : hlfir_Op<mnemonic, doc, traits # [hlfir_OrderedAssignmentTreeOpInterface]> {
  let hasVerifier = 1;
}

def hlfir_RegionAssignOp : hlfir_TreeOp<"region_assign", "An assignment whose two sides are regions."> {
  let description = [{
    The first region yields the right side and the second the left, so that FORALL and WHERE can decide when each is
    evaluated. A third region, if there is one, does a user-defined assignment.

    ```mlir
    // Given %x: f32, %cell: !fir.ref<f32>
    hlfir.region_assign {
      hlfir.yield %x : f32
    } to {
      hlfir.yield %cell : !fir.ref<f32>
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$rhs_region, SizedRegion<1>:$lhs_region, MaxSizedRegion<1>:$user_defined_assignment);
  let hasCustomAssemblyFormat = 1;
}

def hlfir_ForallOp : hlfir_TreeOp<"forall", "One index of a FORALL. The first three regions each yield an integer."> {
  let description = [{
    Runs the assignments in its body for each index from `lb` to `ub`, both included. An assignment reads for all
    indices before it writes for any. Nest it for more indices.

    ```mlir
    // Given %lo: index, %hi: index, %x: f32, %array: !fir.ref<!fir.array<8xf32>>
    hlfir.forall lb {
      hlfir.yield %lo : index
    } ub {
      hlfir.yield %hi : index
    } (%k: index) {
      hlfir.region_assign {
        hlfir.yield %x : f32
      } to {
        %element = hlfir.designate %array (%k) : (!fir.ref<!fir.array<8xf32>>, index) -> !fir.ref<f32>
        hlfir.yield %element : !fir.ref<f32>
      }
    }
    ```
  }];
  let regions = (region AnyRegion:$lb_region, AnyRegion:$ub_region, AnyRegion:$step_region, SizedRegion<1>:$body);
  let assemblyFormat = "attr-dict `lb` $lb_region `ub` $ub_region (`step` $step_region^)? custom<ForallOpBody>($body)";
}

def hlfir_ForallIndexOp : hlfir_TreeOp<"forall_index", "A FORALL index as a named variable.",
                                       [fir_FortranVariableOpInterface, Pure]>, fir_Signed<"$name $index"> {
  let description = [{
    Gives the index of an `hlfir.forall` an address and its source name, for code that needs a variable. It must not be
    written.

    ```mlir
    // Given %a: i32
    %variable = hlfir.forall_index "k" %a : (i32) -> !fir.ref<i32>
    ```
  }];
  let arguments = (ins AnyIntegerType:$index, StrAttr:$name);
  let results = (outs AnyFortranVariable);
  let hasVerifier = 0;
}

class hlfir_MaskOp<string mnemonic, string doc, string head = "$mask_region", Region mask = SizedRegion<1>,
                   list<Trait> traits = []> : hlfir_TreeOp<mnemonic, doc, traits> {
  let regions = (region mask:$mask_region, SizedRegion<1>:$body);
  let assemblyFormat = head # " attr-dict `do` custom<AssignmentMaskOpBody>($body)";
}

def hlfir_ForallMaskOp : hlfir_MaskOp<"forall_mask", "The condition of a FORALL."> {
  let description = [{
    Stands in an `hlfir.forall`, and runs its body only for the indices at which the first region yields a true `i1`.

    ```mlir
    // Given %lo: index, %hi: index, %n: index, %x: f32, %array: !fir.ref<!fir.array<8xf32>>
    hlfir.forall lb {
      hlfir.yield %lo : index
    } ub {
      hlfir.yield %hi : index
    } (%k: index) {
      hlfir.forall_mask {
        %wanted = arith.cmpi ne, %k, %n : index
        hlfir.yield %wanted : i1
      } do {
        hlfir.region_assign {
          hlfir.yield %x : f32
        } to {
          %element = hlfir.designate %array (%k) : (!fir.ref<!fir.array<8xf32>>, index) -> !fir.ref<f32>
          hlfir.yield %element : !fir.ref<f32>
        }
      }
    }
    ```
  }];
}

def hlfir_WhereOp : hlfir_MaskOp<"where", "WHERE."> {
  let description = [{
    The first region yields a LOGICAL array. The assignments in the body change only the elements at which that is true.

    ```mlir
    // Given %mask: !fir.ref<!fir.array<8x!fir.logical<4>>>, %x: f32, %array: !fir.ref<!fir.array<8xf32>>
    hlfir.where {
      hlfir.yield %mask : !fir.ref<!fir.array<8x!fir.logical<4>>>
    } do {
      hlfir.region_assign {
        hlfir.yield %x : f32
      } to {
        hlfir.yield %array : !fir.ref<!fir.array<8xf32>>
      }
    }
    ```
  }];
}

def hlfir_ElseWhereOp : hlfir_MaskOp<"elsewhere", "ELSEWHERE.", "(`mask` $mask_region^)?", MaxSizedRegion<1>,
                                     [Terminator, ParentOneOf<["WhereOp", "ElseWhereOp"]>]> {
  let description = [{
    Ends the body of `hlfir.where` or of another `hlfir.elsewhere`. Its assignments change the elements that no earlier
    mask took, narrowed by its own `mask` if it has one.

    ```mlir
    // Given %mask: !fir.ref<!fir.array<8x!fir.logical<4>>>, %x: f32, %array: !fir.ref<!fir.array<8xf32>>
    hlfir.where {
      hlfir.yield %mask : !fir.ref<!fir.array<8x!fir.logical<4>>>
    } do {
      hlfir.elsewhere do {
        hlfir.region_assign {
          hlfir.yield %x : f32
        } to {
          hlfir.yield %array : !fir.ref<!fir.array<8xf32>>
        }
      }
    }
    ```
  }];
}

//--- Their leaves.

def hlfir_YieldOp : hlfir_Op<"yield", "Gives a region's entity, and what to run once it has been used.",
    [Terminator,
     ParentOneOf<["RegionAssignOp", "ElementalAddrOp", "ForallOp", "ForallMaskOp", "WhereOp", "ElseWhereOp",
                  "ExactlyOnceOp"]>,
     SingleBlockImplicitTerminator<"fir::FirEndOp">, RecursivelySpeculatable, RecursiveMemoryEffects]> {
  let description = [{
    Ends a region of an assignment, FORALL or WHERE with a value or a variable. Its `cleanup` region frees what
    computing that needed.

    ```mlir
    // Given %expr: !hlfir.expr<8xf32>, %array: !fir.ref<!fir.array<8xf32>>
    hlfir.region_assign {
      hlfir.yield %expr : !hlfir.expr<8xf32> cleanup {
        hlfir.destroy %expr : !hlfir.expr<8xf32>
      }
    } to {
      hlfir.yield %array : !fir.ref<!fir.array<8xf32>>
    }
    ```
  }];
  let arguments = (ins AnyFortranEntity:$entity);
  let regions = (region MaxSizedRegion<1>:$cleanup);
  let assemblyFormat = "$entity attr-dict `:` type($entity) custom<YieldOpCleanup>($cleanup)";
}

def hlfir_ElementalAddrOp : hlfir_Op<"elemental_addr", "A left side with a vector subscript, one address at a time.",
    [Terminator, HasParent<"RegionAssignOp">, RecursiveMemoryEffects, RecursivelySpeculatable, hlfir_ElementalOpInterface,
     AttrSizedOperandSegments]> {
  let description = [{
    Ends the left side of `hlfir.region_assign` for a variable such as `a(v)`, which no descriptor can describe. Its
    body yields the address of the element at one-based indices.

    ```mlir
    // Given %x: f32, %shape: !fir.shape<1>, %indices: !hlfir.expr<8xindex>, %array: !fir.ref<!fir.array<8xf32>>
    hlfir.region_assign {
      hlfir.yield %x : f32
    } to {
      hlfir.elemental_addr %shape : !fir.shape<1> {
      ^bb0(%k: index):
        %at = hlfir.apply %indices, %k : (!hlfir.expr<8xindex>, index) -> index
        %element = hlfir.designate %array (%at) : (!fir.ref<!fir.array<8xf32>>, index) -> !fir.ref<f32>
        hlfir.yield %element : !fir.ref<f32>
      }
    }
    ```
  }];
  let arguments = !con((ins fir_ShapeType:$shape), hlfir_elemental);
  let regions = (region SizedRegion<1>:$body, MaxSizedRegion<1>:$cleanup);
  let assemblyFormat = hlfir_elementalFormat # "type(operands) $body custom<YieldOpCleanup>($cleanup)";
  let hasVerifier = 1;
}

def hlfir_ExactlyOnceOp : hlfir_Op<"exactly_once", "Code inside a WHERE that the mask does not control.",
                                   [RecursiveMemoryEffects]> {
  let description = [{
    Runs its region once and in full, not for each selected element, and gives what that yields. Calls of functions that
    are not elemental need this.

    ```mlir
    // Given %x: f32
    %root = hlfir.exactly_once : f32 {
      %value = math.sqrt %x : f32
      hlfir.yield %value : f32
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$body);
  let results = (outs AnyFortranEntity:$result);
  let assemblyFormat = "attr-dict `:` type($result) $body";
}

#endif // MLIRS_HLFIROPS_ASSIGNMENTS_TD
