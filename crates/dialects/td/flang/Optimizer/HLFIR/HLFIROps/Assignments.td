// Ops of `hlfir` for assignment, FORALL and WHERE.

#ifndef MLIRS_HLFIROPS_ASSIGNMENTS_TD
#define MLIRS_HLFIROPS_ASSIGNMENTS_TD

include "flang/Optimizer/HLFIR/HLFIROps/Base.td"

def hlfir_AssignOp : hlfir_Op<"assign", "Intrinsic assignment. The two sides may overlap.", [fir_TypedEffects]> {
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
  let regions = (region SizedRegion<1>:$rhs_region, SizedRegion<1>:$lhs_region, MaxSizedRegion<1>:$user_defined_assignment);
  let hasCustomAssemblyFormat = 1;
}
def hlfir_ForallOp : hlfir_TreeOp<"forall", "One index of a FORALL. The first three regions each yield an integer."> {
  let regions = (region AnyRegion:$lb_region, AnyRegion:$ub_region, AnyRegion:$step_region, SizedRegion<1>:$body);
  let assemblyFormat = "attr-dict `lb` $lb_region `ub` $ub_region (`step` $step_region^)? custom<ForallOpBody>($body)";
}
def hlfir_ForallIndexOp : hlfir_TreeOp<"forall_index", "A FORALL index as a named variable.",
                                       [fir_FortranVariableOpInterface, Pure]>, fir_Signed<"$name $index"> {
  let arguments = (ins AnyIntegerType:$index, StrAttr:$name);
  let results = (outs AnyFortranVariable);
  let hasVerifier = 0;
}

class hlfir_MaskOp<string mnemonic, string doc, string head = "$mask_region", Region mask = SizedRegion<1>,
                   list<Trait> traits = []> : hlfir_TreeOp<mnemonic, doc, traits> {
  let regions = (region mask:$mask_region, SizedRegion<1>:$body);
  let assemblyFormat = head # " attr-dict `do` custom<AssignmentMaskOpBody>($body)";
}
def hlfir_ForallMaskOp : hlfir_MaskOp<"forall_mask", "The condition of a FORALL.">;
def hlfir_WhereOp : hlfir_MaskOp<"where", "WHERE.">;
def hlfir_ElseWhereOp : hlfir_MaskOp<"elsewhere", "ELSEWHERE.", "(`mask` $mask_region^)?", MaxSizedRegion<1>,
                                     [Terminator, ParentOneOf<["WhereOp", "ElseWhereOp"]>]>;

//--- Their leaves.

def hlfir_YieldOp : hlfir_Op<"yield", "Gives a region's entity, and what to run once it has been used.",
    [Terminator,
     ParentOneOf<["RegionAssignOp", "ElementalAddrOp", "ForallOp", "ForallMaskOp", "WhereOp", "ElseWhereOp",
                  "ExactlyOnceOp"]>,
     SingleBlockImplicitTerminator<"fir::FirEndOp">, RecursivelySpeculatable, RecursiveMemoryEffects]> {
  let arguments = (ins AnyFortranEntity:$entity);
  let regions = (region MaxSizedRegion<1>:$cleanup);
  let assemblyFormat = "$entity attr-dict `:` type($entity) custom<YieldOpCleanup>($cleanup)";
}
def hlfir_ElementalAddrOp : hlfir_Op<"elemental_addr", "A left side with a vector subscript, one address at a time.",
    [Terminator, HasParent<"RegionAssignOp">, RecursiveMemoryEffects, RecursivelySpeculatable, hlfir_ElementalOpInterface,
     AttrSizedOperandSegments]> {
  let arguments = !con((ins fir_ShapeType:$shape), hlfir_elemental);
  let regions = (region SizedRegion<1>:$body, MaxSizedRegion<1>:$cleanup);
  let assemblyFormat = hlfir_elementalFormat # "type(operands) $body custom<YieldOpCleanup>($cleanup)";
  let hasVerifier = 1;
}
def hlfir_ExactlyOnceOp : hlfir_Op<"exactly_once", "Code inside a WHERE that the mask does not control.",
                                   [RecursiveMemoryEffects]> {
  let regions = (region SizedRegion<1>:$body);
  let results = (outs AnyFortranEntity:$result);
  let assemblyFormat = "attr-dict `:` type($result) $body";
}

#endif // MLIRS_HLFIROPS_ASSIGNMENTS_TD
