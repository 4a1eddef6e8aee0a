// RUN: --async-func-to-async-runtime --async-to-async-runtime --async-runtime-ref-counting --async-runtime-ref-counting-opt
// RUN: --async-func-to-async-runtime --async-to-async-runtime --convert-async-to-llvm
// RUN: ! --async-runtime-ref-counting
// RUN: ! --convert-async-to-llvm
async.func @forward(%v: !async.value<index>) -> !async.value<index> {
  %x = async.await %v : !async.value<index>
  async.return %x : index
}

func.func @start(%after: !async.token, %g: !async.group) {
  %t = async.execute [%after] {
    async.yield
  }
  %rank = async.add_to_group %t, %g : !async.token
  async.await_all %g
  return
}
