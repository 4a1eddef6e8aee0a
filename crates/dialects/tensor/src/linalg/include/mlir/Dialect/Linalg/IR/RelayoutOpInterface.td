// What `linalg.pack` and `linalg.unpack` have in common.

#ifndef LINALG_IR_RELAYOUTOPINTERFACE
#define LINALG_IR_RELAYOUTOPINTERFACE

include "mlir/Dialect/Linalg/IR/LinalgInterfaces.td"

def LinalgRelayoutOpInterface
    : _LinalgInterface<"RelayoutOpInterface", "An op that moves elements between a plain and a tiled layout.">;

#endif // LINALG_IR_RELAYOUTOPINTERFACE
