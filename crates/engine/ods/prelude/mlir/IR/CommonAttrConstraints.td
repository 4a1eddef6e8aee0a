// Constraints on attributes. Summaries are quoted in error messages, so their wording is fixed.

#ifndef COMMON_ATTR_CONSTRAINTS_TD
#define COMMON_ATTR_CONSTRAINTS_TD

include "mlir/IR/CommonTypeConstraints.td"
include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"
include "mlirs/Predicates.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  string description = "";
  string cppNamespace = "";

  // The attribute's class, which decides how a format reads it.
  code storageType = ?;
  // Its type, if that is always the same; formats then leave the type out.
  Type valueType = ?;
  // What its accessor gives, and how.
  code returnType = ?;
  code convertFromStorage = "$_self.getValue()";

  bit isOptional = 0;
  // The default is `constBuilderCall` with `defaultValue` in place of `$0`.
  string constBuilderCall = ?;
  string defaultValue = ?;

  // The constraint that this one wraps.
  Attr baseAttr = ?;
}
class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  Dialect dialect = d;
  let cppNamespace = d.cppNamespace;
}

// Stored as the builtin class `name`, which is also what the accessor gives.
class _Stored<string name, Pred condition, string summary> : Attr<condition, summary> {
  let storageType = "::mlir::" # name;
  let returnType = "::mlir::" # name;
  let convertFromStorage = "$_self";
}

// Any attribute of the builtin class `name`, whose accessor gives its value as a `value`.
class _Holding<string name, string value, string summary> : Attr<_Is<name>, summary> {
  let storageType = "::mlir::" # name;
  let returnType = value;
}

def AnyAttr : _Stored<"Attribute", CPred<"true">, "any attribute"> { let constBuilderCall = "$0"; }

class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "::mlir::Attribute",
                string fromStorage = "$_self">
    : Attr<Or<!foreach(each, allowedAttrs, each.predicate)>, _Summary<summary, allowedAttrs, " or ">.result> {
  list<Attr> allowedAttributes = allowedAttrs;
  let returnType = cppType;
  let convertFromStorage = fromStorage;
}

//--- Wrappers.

class _Wrapping<Attr attr> : Attr<attr.predicate, attr.summary> {
  let baseAttr = attr;
  let storageType = attr.storageType;
  let valueType = attr.valueType;
  let returnType = attr.returnType;
  let convertFromStorage = attr.convertFromStorage;
  let constBuilderCall = attr.constBuilderCall;
}

class OptionalAttr<Attr attr> : _Wrapping<attr> {
  let isOptional = 1;
  let constBuilderCall = ?;
  let returnType = "::std::optional<" # attr.returnType # ">";
  let convertFromStorage = "$_self ? " # returnType # "(" # attr.convertFromStorage # ") : (::std::nullopt)";
}

// When left out, the first is filled in; the second stays absent and only reads as its default.
class DefaultValuedAttr<Attr attr, string val> : _Wrapping<attr> { let defaultValue = val; }
class DefaultValuedOptionalAttr<Attr attr, string val> : _Wrapping<attr> {
  let defaultValue = val;
  let isOptional = 1;
}
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, "\"" # val # "\"">;
class DefaultValuedOptionalStrAttr<Attr attr, string val> : DefaultValuedOptionalAttr<attr, "\"" # val # "\"">;

// `attr`, narrowed by the constraints of `mlirs/AttrBounds.td` or by the user's own.
class ConfinedAttr<Attr attr, list<AttrConstraint> constraints> : _Wrapping<attr> {
  list<AttrConstraint> attrConstraints = constraints;
  let predicate = And<[attr.predicate] # !foreach(each, constraints, each.predicate)>;
  let summary = !interleave([attr.summary] # !foreach(each, constraints, each.summary), " ");
  let isOptional = attr.isOptional;
  let defaultValue = attr.defaultValue;
}

// Not stored: C++ computes it from the op.
class DerivedAttr<code ret, code b, code convert = ""> : Attr<CPred<"true">, "derived attribute"> {
  code body = b;
  let returnType = ret;
  let convertFromStorage = convert;
}
class DerivedTypeAttr<code body> : DerivedAttr<"::mlir::Type", body, "::mlir::TypeAttr::get($_self)">;

include "mlirs/ScalarAttrs.td"
include "mlirs/AggregateAttrs.td"
include "mlirs/AttrBounds.td"

#endif // COMMON_ATTR_CONSTRAINTS_TD
