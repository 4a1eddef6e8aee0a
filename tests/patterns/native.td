include "Net.td"

def IsQuiet : Constraint<CPred<"analysis::isQuiet($0)">>;
def Quiet : Pat<(Not $x), (replaceWithValue $x), [(IsQuiet $x)]>;
def Untyped : Pat<(Not $x), (Resize (Resize $x))>;
