include "flang/Optimizer/HLFIR/HLFIROps.td"
