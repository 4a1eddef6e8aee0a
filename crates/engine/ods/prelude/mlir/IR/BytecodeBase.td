// Descriptions of a dialect's bytecode. They load, but mlirs makes no reader from them. Not for use with `OpBase.td`.

#ifndef BYTECODE_BASE
#define BYTECODE_BASE

// The C++ that reads, builds, writes and fetches one field, and the field's type.
class Bytecode<string parse = "", string build = "", string print = "", string get = "", string t = ""> {
  string cType = t;
  string cParser = parse;
  string cBuilder = build;
  string cGetter = get;
  string cPrinter = print;
  string printerPredicate = "";
}

// `t`, with one of these replaced.
class _Like<Bytecode t> : Bytecode<t.cParser, t.cBuilder, t.cPrinter, t.cGetter, t.cType>;
class WithType<string ty = "", Bytecode t = Bytecode<>> : _Like<t> { let cType = ty; }
class WithParser<string p = "", Bytecode t = Bytecode<>> : _Like<t> { let cParser = p; }
class WithBuilder<string b = "", Bytecode t = Bytecode<>> : _Like<t> { let cBuilder = b; }
class WithGetter<string g = "", Bytecode t = Bytecode<>> : _Like<t> { let cGetter = g; }
class WithPrinter<string p = "", Bytecode t = Bytecode<>> : _Like<t> { let cPrinter = p; }
class CompositeBytecode<string t = ""> : WithType<t>;

//--- Fields.

class _Field<string read, string write, string type>
    : Bytecode<"succeeded(" # read # ")", "$_args", "$_writer.write" # write # "($_getter)", "", type>;
class _Primitive<string name, string type = "", string owned = "">
    : _Field<"$_reader.read" # name # "($_var)", owned # name, type>;

class AttributeKind : _Primitive<"Attribute">;
class TypeKind : _Primitive<"Type">;
def Attribute : AttributeKind;
def Type : TypeKind;
def VarInt : _Primitive<"VarInt", "uint64_t">;
def SignedVarInt : _Primitive<"SignedVarInt", "int64_t">;
def Bool : _Primitive<"Bool", "bool", "Owned">;
def Blob : _Primitive<"Blob", "ArrayRef<char>", "Owned">;

class _Sized<string name, string size, string type>
    : _Field<"read" # name # "($_reader, " # size # ", $_var)", name, "FailureOr<" # type # ">">;
class KnownWidthAPInt<string s> : _Sized<"APIntWithKnownWidth", s, "APInt">;
class KnownSemanticsAPFloat<string s> : _Sized<"APFloatWithKnownSemantics", s, "APFloat">;
class ResourceHandle<string s>
    : _Field<"readResourceHandle<" # s # ">($_reader, $_var)", "ResourceHandle", "FailureOr<" # s # ">">;

// A value that is computed while reading, and takes no bytes.
class LocalVar<string t, string d> : Bytecode<"(($_var = " # d # "), true)", "$_args", "", "", t>;

class Array<Bytecode t> {
  Bytecode elemT = t;
  string cBuilder = "$_args";
}
class List<Bytecode t> : WithGetter<"$_member", t>;
def BoolList : List<Bool>;
def SignedVarIntList : List<SignedVarInt>;

//--- Whole attributes and types. The position of each in `elems` is its code.

def attr;
def type;
def none;

class DialectAttrOrType<dag d> {
  dag members = d;
  string cType = "";
  code postProcess = "";
}
// Keeps a code from being used again.
def ReservedOrDead : DialectAttrOrType<(none)>;

let cBuilder = "get<$_resultType>(context, $_args)" in {
  class DialectAttribute<dag d> : DialectAttrOrType<d>, AttributeKind {
    let cParser = "succeeded($_reader.readAttribute<$_resultType>($_var))";
  }
  class DialectType<dag d> : DialectAttrOrType<d>, TypeKind {
    let cParser = "succeeded($_reader.readType<$_resultType>($_var))";
  }
}

class _CodeTable<string d> {
  string dialect = d;
  list<DialectAttrOrType> elems;
}
class DialectAttributes<string d> : _CodeTable<d>;
class DialectTypes<string d> : _CodeTable<d>;

#endif // BYTECODE_BASE
