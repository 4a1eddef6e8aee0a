// Running on a device, and moving data to and from it.

#ifndef MLIRS_OPENMP_OPS_DEVICES_TD
#define MLIRS_OPENMP_OPS_DEVICES_TD

include "mlir/Dialect/OpenMP/OpenMPClauses.td"

def MapBoundsOp : OpenMP_Op<"map.bounds", "The part of one dimension of an array that is mapped",
    [AttrSizedOperandSegments, NoMemoryEffect],
    !foreach(name, ["lower_bound", "upper_bound", "extent", "stride", "start_idx"],
             OpenMP_Typed<name, Optional<IntLikeType>>)> {
  let details = "The bounds count from zero, and the upper one is included.";
  let example = [{
    // Given %first: index, %last: index
    %bounds = omp.map.bounds lower_bound(%first : index) upper_bound(%last : index)
  }];
  let arguments = !con(clauseArguments, (ins DefaultValuedAttr<BoolAttr, "false">:$stride_in_bytes));
  let results = (outs OpenMP_MapBoundsType:$result);
  let hasVerifier = 1;
}

// An example that maps `%x` in the direction `way`, and then does `use`.
class OpenMP_MapExample<string way, string use> {
  string text = [{
    // Given %x: !llvm.ptr
    %map = omp.map.info var_ptr(%x : !llvm.ptr, f32) map_clauses(}] # way # [{) capture(ByRef) -> !llvm.ptr
    }] # use # "\n  ";
}

def MapInfoOp : OpenMP_Op<"map.info", "Says how a variable moves between the host and a device",
    [AttrSizedOperandSegments, OpenMP_UsesSymbols]> {
  let details = "`members` are the maps of its fields, each with the path to that field.";
  let example = OpenMP_MapExample<"always, to", "omp.target_enter_data map_entries(%map : !llvm.ptr)">.text;
  let arguments = (ins OpenMP_PointerLikeType:$var_ptr, TypeAttr:$var_type, ClauseMapFlagsAttr:$map_type,
                       VariableCaptureKindAttr:$map_capture_type, Optional<OpenMP_PointerLikeType>:$var_ptr_ptr,
                       OpenMP_Addresses:$members, OptionalAttr<IndexListArrayAttr>:$members_index,
                       Variadic<OpenMP_MapBoundsType>:$bounds, OptionalAttr<FlatSymbolRefAttr>:$mapper_id,
                       OptionalAttr<StrAttr>:$name, DefaultValuedAttr<BoolAttr, "false">:$partial_map);
  let results = (outs OpenMP_PointerLikeType:$omp_ptr);
  let assemblyFormat = [{
    `var_ptr` `(` $var_ptr `:` type($var_ptr) `,` $var_type `)` `map_clauses` `(` custom<MapFlags>($map_type) `)`
    `capture` `(` custom<Capture>($map_capture_type) `)`
    oilist(`var_ptr_ptr` `(` $var_ptr_ptr `:` type($var_ptr_ptr) `)` | `mapper` `(` $mapper_id `)`
         | `members` `(` $members `:` custom<MemberPaths>($members_index) `:` type($members) `)`
         | `bounds` `(` $bounds `)`)
    `->` type($omp_ptr) attr-dict
  }];
  let hasVerifier = 1;
}

def TargetOp : OpenMP_Construct<"target", "Runs its region on a device", [AttrSizedOperandSegments, IsolatedFromAbove],
    [OpenMP_Allocate, OpenMP_Bare, OpenMP_Depend, OpenMP_Device, OpenMP_HasDeviceAddr, OpenMP_HostEval, OpenMP_If,
     OpenMP_InReduction, OpenMP_IsDevicePtr, OpenMP_BoundMap, OpenMP_Nowait, OpenMP_MappedPrivate, OpenMP_ThreadLimit]> {
  let details = "It sees only what its clauses pass in. `host_eval` values may only size the launch.";
  let example = OpenMP_MapExample<"tofrom", "omp.target map_entries(%map -> %there : !llvm.ptr) { omp.terminator }">.text;
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def TargetDataOp : OpenMP_Construct<"target_data", "Keeps variables on a device while the host runs its region",
    [AttrSizedOperandSegments], [OpenMP_Device, OpenMP_If, OpenMP_Map, OpenMP_UseDeviceAddr, OpenMP_UseDevicePtr]> {
  let example = OpenMP_MapExample<"tofrom", "omp.target_data map_entries(%map : !llvm.ptr) { omp.terminator }">.text;
  let hasVerifier = 1;
}

class OpenMP_Transfer<string mnemonic, string doc, string way>
    : OpenMP_Op<mnemonic, doc, [AttrSizedOperandSegments],
                [OpenMP_Depend, OpenMP_Device, OpenMP_If, OpenMP_Map, OpenMP_Nowait]> {
  let example = OpenMP_MapExample<way, "omp." # mnemonic # " map_entries(%map : !llvm.ptr)">.text;
  let hasVerifier = 1;
}

def TargetEnterDataOp : OpenMP_Transfer<"target_enter_data", "Puts variables on a device", "to">;
def TargetExitDataOp : OpenMP_Transfer<"target_exit_data", "Takes variables off a device", "from">;
def TargetUpdateOp : OpenMP_Transfer<"target_update", "Copies mapped variables to or from a device", "to">;

defvar OpenMP_MapperExample = [{
    omp.declare_mapper @whole : f32 {
    ^bb0(%x: !llvm.ptr):
      %map = omp.map.info var_ptr(%x : !llvm.ptr, f32) map_clauses(tofrom) capture(ByRef) -> !llvm.ptr
      omp.declare_mapper.info map_entries(%map : !llvm.ptr)
    }
  }];

def DeclareMapperOp : OpenMP_Op<"declare_mapper", "Names a way to map variables of a type",
    [IsolatedFromAbove, SingleBlock, Symbol]> {
  let example = OpenMP_MapperExample;
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$type);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$sym_name `:` $type $body attr-dict";
  let hasRegionVerifier = 1;
}

def DeclareMapperInfoOp : OpenMP_Op<"declare_mapper.info", "Ends a mapper with the maps that it stands for",
    [HasParent<"DeclareMapperOp">, Terminator], [OpenMP_Map]> {
  let example = OpenMP_MapperExample;
  let hasVerifier = 1;
}

defvar OpenMP_MemoryExample = [{
    // Given %device: i32, %count: index
    %address = omp.target_allocmem %device : i32, f32, %count
    omp.target_freemem %device, %address : i32, i64
  }];

def TargetAllocMemOp : OpenMP_Op<"target_allocmem", "Allocates memory on a device, and gives its address as a number",
    [MemoryEffects<[MemAlloc<DefaultResource>]>, AttrSizedOperandSegments]> {
  let details = "The type's length parameters go in brackets after it, and extents after those.";
  let example = OpenMP_MemoryExample;
  let arguments = (ins AnyInteger:$device, TypeAttr:$in_type, OptionalAttr<StrAttr>:$uniq_name,
                       OptionalAttr<StrAttr>:$bindc_name, Variadic<IntLikeType>:$typeparams, Variadic<IntLikeType>:$shape);
  let results = (outs I64);
  let assemblyFormat = ?;
  let hasCustomAssemblyFormat = 1;
}

def TargetFreeMemOp : OpenMP_Op<"target_freemem", "Frees what `omp.target_allocmem` gave", [MemoryEffects<[MemFree]>]> {
  let example = OpenMP_MemoryExample;
  let arguments = (ins Arg<AnyInteger, "", [MemFree]>:$device, Arg<I64, "", [MemFree]>:$heapref);
  let assemblyFormat = "$device `,` $heapref attr-dict `:` type($device) `,` qualified(type($heapref))";
}

#endif // MLIRS_OPENMP_OPS_DEVICES_TD
