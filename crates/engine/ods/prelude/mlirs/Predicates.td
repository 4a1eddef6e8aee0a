// Shorthand for the prelude's own predicates. Names that start with `_` are private to the prelude.

#ifndef MLIRS_PREDICATES_TD
#define MLIRS_PREDICATES_TD

include "mlir/IR/Constraints.td"

// The subject is of the builtin class `name`.
class _Is<string name> : CPred<"::llvm::isa<::mlir::" # name # ">($_self)">;

// C++ for the subject seen as the builtin class `name`.
class _As<string name> : StrFunc<"::llvm::cast<::mlir::" # name # ">($_self)">;

// `test` holds of the subject seen as the builtin class `name`.
class _Where<string name, string test> : CPred<_As<name>.result # "." # test>;

// `getter` gives one of `values`.
class _OneOf<string name, string getter, list<int> values>
    : Or<!foreach(value, values, _Where<name, getter # "() == " # value>)>;

// `pred` holds of the C++ expression `subject`.
class _Of<string subject, Pred pred> : SubstLeaves<"$_self", subject, pred>;

// The summaries of `parts` joined by `word`, unless `given` replaces them.
class _Summary<string given, list<Constraint> parts, string word>
    : StrFunc<!if(!empty(given), !interleave(!foreach(part, parts, part.summary), word), given)>;

class _Qualified<string namespace, string name> : StrFunc<!if(!empty(namespace), name, namespace # "::" # name)>;

// Stands where MLIR has C++ that mlirs never reads: all that counts is that the field is not empty.
defvar _native = "/* native */";

#endif // MLIRS_PREDICATES_TD
