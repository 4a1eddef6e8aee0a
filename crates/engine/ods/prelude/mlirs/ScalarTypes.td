// Integer, float and complex types. Part of `mlir/IR/CommonTypeConstraints.td`.

#ifndef MLIRS_SCALAR_TYPES_TD
#define MLIRS_SCALAR_TYPES_TD

//--- Integers of any width.

def AnyInteger : _AnyOfClass<"IntegerType", "integer">;
def AnySignlessInteger : Type<CPred<"$_self.isSignlessInteger()">, "signless integer", "::mlir::IntegerType">;
def AnySignedInteger : Type<CPred<"$_self.isSignedInteger()">, "signed integer">;
def AnyUnsignedInteger : Type<CPred<"$_self.isUnsignedInteger()">, "unsigned integer">;
def Index : _AnyOfClass<"IndexType", "index">, BuildableType<"$_builder.getIndexType()">;
def AnySignlessIntegerOrIndex : Type<CPred<"$_self.isSignlessIntOrIndex()">, "signless integer or index">;

//--- Integers of one width.

class _Integer<int width, string sign, string signArgument>
    : Type<CPred<"$_self.is" # sign # "Integer(" # width # ")">, width # "-bit " # !tolower(sign) # " integer",
           "::mlir::IntegerType">,
      BuildableType<"$_builder.getIntegerType(" # width # signArgument # ")"> {
  int bitwidth = width;
}
class I<int width> : _Integer<width, "Signless", "">;
class SI<int width> : _Integer<width, "Signed", ", /*isSigned=*/true">;
class UI<int width> : _Integer<width, "Unsigned", ", /*isSigned=*/false">;
class AnyI<int width> : Type<CPred<"$_self.isInteger(" # width # ")">, width # "-bit integer"> {
  int bitwidth = width;
}

// I32, SI32, UI32, AnyI32 and their like.
foreach width = [1, 8, 16, 32, 64] in {
  def "I" # width : I<width>;
  def "SI" # width : SI<width>;
  def "UI" # width : UI<width>;
  def "AnyI" # width : AnyI<width>;
}
def I128 : I<128>;

//--- Floats.

def AnyFloat : _AnyOfClass<"FloatType", "floating-point">;

class F<int width>
    : Type<CPred<"$_self.isF" # width # "()">, width # "-bit float", "::mlir::FloatType">,
      BuildableType<"$_builder.getF" # width # "Type()"> {
  int bitwidth = width;
}
// F16 to F128.
foreach width = [16, 32, 64, 80, 128] in
  def "F" # width : F<width>;

class _FloatFormat<string name, string keyword>
    : Type<_Is<name # "Type">, keyword # " type">, BuildableType<"$_builder.getType<" # name # "Type>()">;
def BF16 : _FloatFormat<"BFloat16", "bfloat16">;
def TF32 : _FloatFormat<"FloatTF32", "tf32">;
// F8E5M2 and the other formats of at most eight bits.
foreach format = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3FN", "8E4M3FNUZ", "8E4M3B11FNUZ",
                  "8E5M2", "8E5M2FNUZ", "8E8M0FNU"] in
  def "F" # format : _FloatFormat<"Float" # format, "f" # format>;

//--- One of several widths.

class _Widths<list<int> widths, string kind> : StrFunc<!interleave(widths, "/") # "-bit " # kind>;
class AnyIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(width, widths, AnyI<width>), _Widths<widths, "integer">.result, "::mlir::IntegerType">;
class SignlessIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(width, widths, I<width>), _Widths<widths, "signless integer">.result>;
class SignedIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(width, widths, SI<width>), _Widths<widths, "signed integer">.result>;
class UnsignedIntOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(width, widths, UI<width>), _Widths<widths, "unsigned integer">.result>;
class FloatOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(width, widths, F<width>), _Widths<widths, "float">.result>;

//--- Complex numbers.

def AnyComplex : _AnyOfClass<"ComplexType", "complex-type">;
class Complex<Type elType>
    : ConfinedType<AnyComplex, [_Of<_As<"ComplexType">.result # ".getElementType()", elType.predicate>],
                   "complex type with " # elType.summary # " elements">,
      SameBuildabilityAs<elType, "::mlir::ComplexType::get(" # elType.builderCall # ")"> {
  Type elementType = elType;
}

#endif // MLIRS_SCALAR_TYPES_TD
