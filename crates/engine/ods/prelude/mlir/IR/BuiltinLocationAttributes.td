// The builtin locations.

#ifndef BUILTIN_LOCATION_ATTRIBUTES_TD
#define BUILTIN_LOCATION_ATTRIBUTES_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinDialect.td"

class Builtin_LocationAttr<string name, list<Trait> traits = []> : LocationAttrDef<Builtin_Dialect, name, traits> {
  let cppClassName = name;
}

class _Location<string name, string id, string phrase, string doc, dag fields> : Builtin_LocationAttr<name> {
  let attrName = "builtin." # id;
  let summary = phrase;
  let description = doc;
  let parameters = fields;
}

def UnknownLoc : _Location<"UnknownLoc", "unknown_loc", "An unspecified source location", "`loc(unknown)`.", (ins)>;
def FileLineColRange : _Location<"FileLineColRange", "file_line_range", "A file:line:column source location range",
    [{`loc("a.c":3:1)`, or `loc("a.c":3:1 to 4:9)`.}],
    (ins "StringAttr":$filename, "unsigned":$start_line, "unsigned":$start_column, "unsigned":$end_line,
         "unsigned":$end_column)>;
def NameLoc : _Location<"NameLoc", "name_loc", "A named source location",
    [{`loc("x")`, or `loc("x"("a.c":3:1))`.}], (ins "StringAttr":$name, "Location":$childLoc)>;
def CallSiteLoc : _Location<"CallSiteLoc", "call_site_loc", "A callsite source location",
    [{`loc(callsite("f" at "main"))`, as inlining leaves it.}], (ins "Location":$callee, "Location":$caller)>;
def FusedLoc : _Location<"FusedLoc", "fused_loc", "A tuple of other source locations",
    [{`loc(fused<"why">["a", "b"])`, for an op made from several.}],
    (ins ArrayRefParameter<"Location">:$locations, "Attribute":$metadata)>;
def OpaqueLoc : _Location<"OpaqueLoc", "opaque_loc", "An opaque source location",
    "A pointer into a front end's data. It is printed as its fallback.",
    (ins "uintptr_t":$underlyingLocation, "TypeID":$underlyingTypeID, "Location":$fallbackLocation)>;

#endif // BUILTIN_LOCATION_ATTRIBUTES_TD
