// The ops of `fir`.

#ifndef MLIRS_FIROPS_TD
#define MLIRS_FIROPS_TD

include "flang/Optimizer/Dialect/FIROps/Arrays.td"
include "flang/Optimizer/Dialect/FIROps/Boxes.td"
include "flang/Optimizer/Dialect/FIROps/Control.td"
include "flang/Optimizer/Dialect/FIROps/Memory.td"
include "flang/Optimizer/Dialect/FIROps/Symbols.td"
include "flang/Optimizer/Dialect/FIROps/Values.td"

#endif // MLIRS_FIROPS_TD
