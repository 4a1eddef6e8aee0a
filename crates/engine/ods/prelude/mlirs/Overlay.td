// Syntax for the ops, types and attributes of other `.td` files, where those leave it to C++.

#ifndef MLIRS_OVERLAY_TD
#define MLIRS_OVERLAY_TD

class MlirsOverlay<string subject> {
  string target = subject;
}

// The format of "dialect.op", "!dialect.type" or "#dialect.attribute", in place of any that it has.
class Syntax<string name, string format = ""> : MlirsOverlay<name> {
  string assemblyFormat = format;
}

// The format of each def of a class that has `hasCustomAssemblyFormat` and no `Syntax`. The nearest class wins.
class ClassSyntax<string className, string format = ""> : MlirsOverlay<className> {
  string assemblyFormat = format;
  // If set, only this dialect's defs.
  string dialect = "";
}

// What `custom<name>(…)` with this many arguments stands for. In the format, `$parameter` is the argument.
class Directive<string name, list<string> names, string format = ""> : MlirsOverlay<name> {
  list<string> parameters = names;
  string assemblyFormat = format;
  // If set, only in this dialect's formats.
  string dialect = "";
}

// Spaces do not tell apart two texts of this type or attribute, whose text is kept.
class IgnoreSpaces<string name> : MlirsOverlay<name>;

// `%a, %b {…} : i32, i32 -> i32`, with no arrow unless there are both operands and results.
defvar TypesToTypesForm = "operands attr-dict `:` custom<types-to-types>(type(operands), type(results))";

// `%a, %b {…} : (i32, i32) -> i32`
defvar FunctionalTypeForm = "operands attr-dict `:` functional-type(operands, results)";

// `private @name(%a: i32 {…}) -> i32 attributes {…} { … }`, as `func.func` has it.
class FunctionSyntax<string name, string body = "body", string type = "function_type"> : Syntax<name,
  [{custom<visibility-keyword>("sym_visibility") custom<symbol-name>($sym_name) custom<function-signature>($}] # type #
  ") attr-dict-with-keyword ($" # body # "^)?">;

#endif
