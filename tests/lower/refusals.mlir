// RUN: --convert-to-llvm --split-input-file --verify-diagnostics

// expected-error @+3 {{cannot pass 'memref<?xf32>' as a bare pointer ('llvm.bareptr')}}
// expected-note @+2 {{must all be static}}
// expected-note @+1 {{the pass 'convert-to-llvm' failed}}
func.func private @dynamic(memref<?xf32>) attributes {llvm.bareptr}

// -----

func.func private @bare(memref<4xf32>) attributes {llvm.bareptr}
func.func @address() {
  // expected-error @+2 {{an indirect call would not know that its callee has 'llvm.bareptr'}}
  // expected-note @+1 {{the pass 'convert-to-llvm' failed}}
  %f = constant @bare : (memref<4xf32>) -> ()
  return
}

// -----

// expected-error @+2 {{'llvm.inreg' has no meaning for the descriptor of 'memref<f32>'}}
// expected-note @+1 {{the pass 'convert-to-llvm' failed}}
func.func private @in_register(memref<f32> {llvm.inreg})

// -----

// expected-error @+2 {{its data layout gives an index 0 bits}}
// expected-note @+1 {{the pass 'convert-to-llvm' failed}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 0 : i64>} {}
