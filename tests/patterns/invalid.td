include "Net.td"

def ToFloat : Pat<(Not $x), (Resize (Resize $x, (returnType "$_builder.getF32Type()")))>;
