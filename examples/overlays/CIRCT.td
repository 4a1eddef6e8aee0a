// Most of the syntax that CIRCT's `hw`, `comb` and `seq` dialects leave to C++. Load it beside `HW.td`, `Comb.td` and
// `Seq.td`. It lacks module parameters, the ops on structs, unions and enums, and a register's `preset`.
include "mlirs/Overlay.td"

foreach type = ["array", "uarray", "inout", "struct", "union", "enum", "typealias"] in
  def : IgnoreSpaces<"!hw." # type>;

//--- Modules.

def : Directive<"ModuleHeader", ["name", "parameters", "type", "attributes"], [{
  custom<visibility-keyword>("sym_visibility") $name custom<derived-from>($parameters, "[]")
  custom<port-list>($type, $attributes, "!hw.modty",
                    "in", "input", "${type}", "inout", "inout", "!hw.inout<${type}>", "out", "output", "")
  attr-dict-with-keyword
}]>;
defvar Header = "custom<ModuleHeader>($sym_name, $parameters, $module_type, $per_port_attrs)";
def : Syntax<"hw.module", Header # " $body">;
def : Syntax<"hw.module.extern", Header # " ($body^)?">;

def : Syntax<"hw.instance", [{
  $instanceName (`sym` $inner_sym^)? $moduleName custom<derived-from>($parameters, "[]")
  `(` custom<zipped-list>(", ", $argNames, ": ", $inputs, ": ", type($inputs)) `)` `->`
  `(` custom<zipped-list>(", ", $resultNames, ": ", type($results)) `)` attr-dict
}]>;

//--- Integers and arrays.

def : Syntax<"hw.constant", "$value attr-dict custom<derived-from>(type($result), ref($value))">;

def : Syntax<"comb.concat", [{
  $inputs attr-dict `:` type($inputs) custom<derived-from>(type($result), ref(type($inputs)),
    "i${width} => i${sum width}", "!hw.typealias<${name}, i${width}> => i${sum width}")
}]>;

// The element type of an array, the type of an index into it, and the type of several arrays joined.
class ArrayRule<string name, string template> : Directive<name, ["target", "array"],
  "custom<derived-from>($target, ref($array), \"!hw.array<${size}x${element}> => " # template # "\", " #
  "\"!hw.typealias<${name}, !hw.array<${size}x${element}>> => " # template # "\")">;
def : ArrayRule<"ElementType", "${element}">;
def : ArrayRule<"IndexType", "i${log2 size}">;
def : ArrayRule<"JoinedType", "!hw.array<${sum size}x${element}>">;

def : Directive<"ArrayConcatTypes", ["inputs", "result"], "$inputs custom<JoinedType>($result, $inputs)">;
def : Directive<"SliceTypes", ["input", "index"], "qualified($input) custom<IndexType>($index, $input)">;

def : Syntax<"hw.array_create", [{
  $inputs attr-dict `:` custom<one-type>(type($inputs))
  custom<derived-from>(type($result), ref(type($inputs)), "${element} => !hw.array<${count element}x${element}>")
}]>;
def : Syntax<"hw.array_get", [{
  $input `[` $index `]` attr-dict `:` type($input) `,` type($index) custom<ElementType>(type($result), type($input))
}]>;
def : Syntax<"hw.array_inject", [{
  $input `[` $index `]` `,` $element attr-dict `:` type($input) `,` type($index)
  custom<ElementType>(type($element), type($input))
}]>;

//--- Registers and memories.

def : Directive<"OptionalTypeMatch", ["data", "value", "type"], "custom<derived-from>($type, $data)">;
def : Directive<"OptionalImmutableTypeMatch", ["data", "value", "type"], [{
  custom<derived-from>($type, $data, "${type} => !seq.immutable<${type}>")
}]>;

def : Syntax<"seq.firreg", [{
  $next `clock` $clk (`sym` $inner_sym^)? (`reset` (`async` $isAsync^) : (`sync`)? $reset^ `,` $resetValue)?
  custom<ImplicitSSAName>(attr-dict) `:` type($data) custom<derived-from>(type($resetValue), ref(type($data)))
}]>;

class Threshold<string name, string keyword> : Directive<name, ["threshold", "flag"],
  "(`" # keyword # "` $threshold^)? custom<derived-from>($flag, ref($threshold), \"i1\")">;
def : Threshold<"FIFOAFThreshold", "almost_full">;
def : Threshold<"FIFOAEThreshold", "almost_empty">;

// For memories of one dimension.
def : Directive<"MemoryTypes", ["memory", "addresses", "data"], [{
  qualified($memory) custom<derived-from>($addresses, ref($memory), "!seq.hlmem<${size}x${element}> => i${log2 size}")
  custom<derived-from>($data, ref($memory), "!seq.hlmem<${size}x${element}> => ${element}")
}]>;
def : Syntax<"seq.read", [{
  $memory `[` $addresses `]` (`rden` $rdEn^)? attr-dict `:`
  custom<MemoryTypes>(type($memory), type($addresses), type($readData))
}]>;
def : Syntax<"seq.write", [{
  $memory `[` $addresses `]` $inData `wren` $wrEn attr-dict `:`
  custom<MemoryTypes>(type($memory), type($addresses), type($inData))
}]>;
