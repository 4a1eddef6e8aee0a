include "shardy/dialect/sdy/ir/ops.td"
