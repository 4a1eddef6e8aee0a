// Every op of async, in both forms.
// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

async.func private @declared(%x: f32 {acme.a}) -> !async.token

async.func @twice(%x: f32) -> (!async.token, !async.value<f32>) attributes {acme.a} {
  %done = call @declared(%x) : (f32) -> !async.token
  return %x : f32
}

func.func @tasks(%token: !async.token, %value: !async.value<f32>, %size: index) {
  %0 = async.execute { async.yield }
  %1, %2:2 = async.execute [%token, %0] (%value as %x: !async.value<f32>) -> (!async.value<f32>, !async.value<index>)
      attributes {acme.a} {
    async.yield %x, %size : f32, index
  }
  async.await %1 : !async.token
  %3 = async.await %2#0 : !async.value<f32>
  %group = async.create_group %size : !async.group
  %rank = async.add_to_group %value, %group : !async.value<f32>
  async.await_all %group
  return
}

func.func @lowered(%size: index, %x: f32) {
  %id = async.coro.id
  %handle = async.coro.begin %id
  %state = async.coro.save %handle
  %token = async.runtime.create : !async.token
  %value = async.runtime.create : !async.value<f32>
  %group = async.runtime.create_group %size : !async.group
  async.runtime.store %x, %value : !async.value<f32>
  %loaded = async.runtime.load %value : !async.value<f32>
  async.runtime.set_available %value : !async.value<f32>
  async.runtime.set_error %token : !async.token
  %failed = async.runtime.is_error %group : !async.group
  %rank = async.runtime.add_to_group %token, %group : !async.token
  async.runtime.await %group : !async.group
  async.runtime.resume %handle
  async.runtime.await_and_resume %token, %handle : !async.token
  async.runtime.add_ref %token {count = 2} : !async.token
  async.runtime.drop_ref %token {count = 1} : !async.token
  %threads = async.runtime.num_worker_threads : index
  async.coro.suspend %state, ^end, ^free, ^free
^free:
  async.coro.free %id, %handle
  cf.br ^end
^end:
  async.coro.end %handle
  return
}
