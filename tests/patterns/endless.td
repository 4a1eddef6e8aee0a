include "Net.td"

def Expand : Pat<(Not $x), (Nand $x, $x)>;
def Contract : Pat<(Nand $x, $x), (Not $x)>;
