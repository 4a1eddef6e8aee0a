// The ops of `hlfir`.

#ifndef MLIRS_HLFIROPS_TD
#define MLIRS_HLFIROPS_TD

include "flang/Optimizer/HLFIR/HLFIROps/Assignments.td"
include "flang/Optimizer/HLFIR/HLFIROps/Entities.td"
include "flang/Optimizer/HLFIR/HLFIROps/Intrinsics.td"

#endif // MLIRS_HLFIROPS_TD
