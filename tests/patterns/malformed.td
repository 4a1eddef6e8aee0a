include "Net.td"

def Unbound : Pat<(Not $wire), (Not $wires)>;
def Arity : Pat<(Nand $x), (Not $x)>;
def Results : Pat<(HalfAdd $a, $b), (Nand $a, $b)>;
def Kinds : Pat<(Delay $x, $ticks, $_), (Not $ticks)>;
