// Recipes, routines, and what runs as a program starts and ends.

#ifndef MLIRS_OPENACC_OPS_DECLARATIONS_TD
#define MLIRS_OPENACC_OPS_DECLARATIONS_TD

include "mlir/Dialect/OpenACC/Ops/DataClauses.td"

// `syntax` is for what comes between the attributes and `destroy`.
class OpenACC_Recipe<string kind, string doc, dag middle, string syntax, dag more = (ins)>
    : OpenACC_Op<kind # ".recipe", doc, [IsolatedFromAbove, Symbol, AutomaticAllocationScope]> {
  let arguments = !con((ins SymbolNameAttr:$sym_name, TypeAttr:$type), more);
  let regions = !con((region AnyRegion:$initRegion), middle, (region AnyRegion:$destroyRegion));
  let assemblyFormat = "$sym_name `:` $type attr-dict-with-keyword " # syntax # " (`destroy` $destroyRegion^)?";
  let hasRegionVerifier = 1;
}

def OpenACC_PrivateRecipeOp : OpenACC_Recipe<"private", "Says how to make and free a private variable", (region),
    "`init` $initRegion"> {
  let example = OpenACC_PrivateExample;
}

def OpenACC_FirstprivateRecipeOp : OpenACC_Recipe<"firstprivate", "Says how to make, fill and free a private copy",
    (region AnyRegion:$copyRegion), "`init` $initRegion `copy` $copyRegion"> {
  let example = OpenACC_FirstprivateExample;
}

def OpenACC_ReductionRecipeOp : OpenACC_Recipe<"reduction", "Says how to start and combine the values of a reduction",
    (region AnyRegion:$combinerRegion),
    "`reduction_operator` $reductionOperator `init` $initRegion `combiner` $combinerRegion",
    (ins OpenACC_ReductionOperatorAttr:$reductionOperator)> {
  let example = OpenACC_ReductionExample;
}

class OpenACC_Global<string mnemonic, string doc> : OpenACC_Op<mnemonic, doc, [IsolatedFromAbove, Symbol]> {
  let example = "\n    acc." # mnemonic # [{ @tables {
      acc.terminator
    }
  }];
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region AnyRegion:$region);
  let assemblyFormat = "$sym_name $region attr-dict-with-keyword";
}

def OpenACC_GlobalConstructorOp : OpenACC_Global<"global_ctor", "Puts declared globals on the device as the program starts">;
def OpenACC_GlobalDestructorOp : OpenACC_Global<"global_dtor", "Takes declared globals off the device as the program ends">;

// `keyword`, or `keyword([device, …])`.
class OpenACC_Level<string keyword>
    : OpenACC_Clause<keyword, !dag(ins, [OpenACC_Devices], [keyword]), "custom<Devices>($" # keyword # ")">;

def OpenACC_BindNames : OpenACC_Clause<"bind",
    (ins OptionalAttr<SymbolRefArrayAttr>:$bindIdName, OptionalAttr<StrArrayAttr>:$bindStrName,
         OpenACC_Devices:$bindIdNameDeviceType, OpenACC_Devices:$bindStrNameDeviceType),
    "`(` custom<BindNames>($bindIdName, $bindIdNameDeviceType, $bindStrName, $bindStrNameDeviceType) `)`">;

def OpenACC_GangLevel : OpenACC_Clause<"gang",
    (ins OpenACC_Devices:$gang, OptionalAttr<I64ArrayAttr>:$gangDim, OpenACC_Devices:$gangDimDeviceType),
    "`` custom<GangLevel>($gang, $gangDim, $gangDimDeviceType)">;

def OpenACC_RoutineOp : OpenACC_Op<"routine", "Makes a function callable on the device, at some level of parallelism",
    [IsolatedFromAbove],
    [OpenACC_BindNames, OpenACC_GangLevel, OpenACC_Level<"worker">, OpenACC_Level<"vector">, OpenACC_Level<"seq">,
     OpenACC_Flag<"nohost">, OpenACC_Flag<"implicit">]> {
  let example = [{
    acc.routine @on_device func(@f) seq
    func.func private @f() attributes {acc.routine_info = #acc.routine_info<[@on_device]>}
  }];
  let arguments = !con((ins SymbolNameAttr:$sym_name, SymbolRefAttr:$func_name), clauseArguments);
  let assemblyFormat = "$sym_name `func` `(` $func_name `)`" # clauseSyntax # "attr-dict-with-keyword";
  let hasVerifier = 1;
}

#endif // MLIRS_OPENACC_OPS_DECLARATIONS_TD
