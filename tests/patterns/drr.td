include "Net.td"

def NotNot : Pat<(Not (Not $x)), (replaceWithValue $x)>;
// The constraint tells the two orders apart.
def OneUse : Constraint<CPred<"$0.hasOneUse()">>;
def Absorb : Pat<(XorGate (either (Not:$inverted $a), $b)), (Not (XorGate $a, $b)), [(OneUse $inverted)]>;

def Sum : NativeCodeCall<"$_builder.getI64IntegerAttr($0.getInt() + $1.getInt())">;
def Delays : Pat<(Delay (Delay $x, $first, $clock), $second, $clock), (Delay $x, (Sum $first, $second), $clock)>;
def NoDelay : Pat<(Delay $x, ConstantAttr<I64Attr, "0">, $_), (replaceWithValue $x)>;

def OnlyCarry : Pat<(Not (HalfAdd:$half__1 $a, $b)), (Nand $a, $b)>;
def Split : Pattern<(HalfAdd $a, $a), [(XorGate $a, $a), (replaceWithValue $a)]>;

def Widen : Pat<(Nand I1:$a, $a), (Resize (Not (Resize $a, (returnType "$_builder.getI8Type()"))))>;

def DriveOnce : Pat<(Drive (variadic $x, $x), $enable), (Drive (variadic $x), $enable)>;
def DriveNothing : Pattern<(Drive (variadic), $_), []>;
