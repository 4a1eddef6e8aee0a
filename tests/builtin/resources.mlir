// RUN: --allow-unregistered-dialect

"t.op"() {a = dense_resource<second> : tensor<1xi8>, b = dense_resource<"the first"> : tensor<1xi16>} : () -> ()
"t.op"() {a = dense_resource<absent> : tensor<1xi8>} : () -> ()

{-#
  external_resources: {tool: {flag: true}, other: {}, "odd \13\FF": {n: false}, "": {n: true},
    tool: {text: "a\n", data: "0x01000000ff"}},
  dialect_resources: {builtin: {"the first": "0x020000000102", unused: "0x01000000", second: "0x0100000003"}}
#-}
