// Each macro picks one fault.
include "mlirs/Overlay.td"

#ifdef NAMES
def : Syntax<"hand.mox", "attr-dict">;
def : Syntax<"arith.addi", "attr-dict">;
def : ClassSyntax<"HandOps", "attr-dict">;
def : IgnoreSpaces<"hand.mix">;
def : Syntax<"hand.drop", TypesToTypesForm>;
def : Syntax<"hand.drop", FunctionalTypeForm>;
#endif

#ifdef FORMATS
def : Syntax<"hand.join", "$part attr-dict">;
def : Syntax<"hand.drop"> { let assemblyFormat = "$a attr-dict custom<one-type>(type($a))"; }
def : Syntax<"hand.literal", [{ $value attr-dict custom<derived-from>(type($result), ref($value), "${a} => ${b}") }]>;
def : Syntax<"hand.pack", "$items attr-dict custom<one-typ>(type($items))">;
#endif

#ifdef ENDLESS
def : Directive<"Range", ["low", "high"], "custom<Range>($high, $low)">;
#endif
