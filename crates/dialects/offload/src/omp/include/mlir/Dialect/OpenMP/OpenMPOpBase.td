// The types of `omp`, and how an op is put together from clauses.

#ifndef MLIRS_OPENMP_OPENMPOPBASE_TD
#define MLIRS_OPENMP_OPENMPOPBASE_TD

include "mlir/Dialect/OpenMP/OpenMPAttrDefs.td"
include "mlir/Dialect/OpenMP/OpenMPTypeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def OpenMP_MapBoundsType : TypeDef<OpenMP_Dialect, "MapBounds"> {
  let mnemonic = "map_bounds_ty";
  let summary = "Type for representing omp map clause bounds information";
}
def CanonicalLoopInfoType : TypeDef<OpenMP_Dialect, "CanonicalLoopInfo"> {
  let mnemonic = "cli";
  let summary = "Type for representing a reference to a canonical loop";
}

def IntLikeType : AnyTypeOf<[AnyInteger, Index]>;
def OpenMP_PointerLikeType : TypeAlias<OpenMP_PointerLikeTypeInterface, "OpenMP-compatible variable type">;

def LoopWrapperInterface : OpInterface<"LoopWrapperInterface"> {
  let cppNamespace = "::mlir::omp";
  let description = "An op that says how a loop runs. It holds one op: an `omp.loop_nest`, or another wrapper.";
}

// What a clause adds to each op that has it.
class OpenMP_Clause<dag parts, string spelling = ""> {
  dag arguments = parts;
  // Its entry among those that may come in any order.
  string syntax = spelling;
  // If it gives the region an argument for each variable: its part of `custom<ClauseRegion>`, which is a keyword, the
  // variables and their types, and then each attribute after the name of its role.
  string binding = "";
}

// `example` and the optional `details` make up the description.
class OpenMP_Op<string mnemonic, string doc, list<Trait> traits = [], list<OpenMP_Clause> clauses = []>
    : Op<OpenMP_Dialect, mnemonic, traits> {
  string details = "";
  string example = ?;
  let summary = doc;
  let description = "\n    " # doc # "." # !if(!empty(details), "", " " # details) # "\n\n    ```mlir" # example # "  ```";

  dag clauseArguments = !foldl((ins), clauses, all, clause, !con(all, clause.arguments));
  defvar entries = !filter(entry, !foreach(clause, clauses, clause.syntax), !not(!empty(entry)));
  string clauseSyntax = !if(!empty(entries), "", " oilist(" # !interleave(entries, " | ") # ") ");
  let arguments = clauseArguments;
  let assemblyFormat = clauseSyntax # "attr-dict";
}

// An op with one region.
class OpenMP_Construct<string mnemonic, string doc, list<Trait> traits = [], list<OpenMP_Clause> clauses = []>
    : OpenMP_Op<mnemonic, doc, traits, clauses> {
  defvar bindings = !filter(binding, !foreach(clause, clauses, clause.binding), !not(!empty(binding)));
  let regions = (region AnyRegion:$region);
  let assemblyFormat = clauseSyntax
      # !if(!empty(bindings), "$region", "custom<ClauseRegion>($region, " # !interleave(bindings, ", ") # ")")
      # " attr-dict";
}

defvar OpenMP_UsesSymbols = DeclareOpInterfaceMethods<SymbolUserOpInterface>;

#endif // MLIRS_OPENMP_OPENMPOPBASE_TD
