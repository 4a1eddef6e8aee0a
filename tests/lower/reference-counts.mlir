// RUN: --async-runtime-ref-counting
// RUN: --async-runtime-ref-counting --async-runtime-ref-counting-opt
func.func private @take(!async.token)

func.func @passed_twice(%t: !async.token, %unused: !async.token) {
  call @take(%t) : (!async.token) -> ()
  call @take(%t) : (!async.token) -> ()
  return
}

func.func @returned_twice(%t: !async.token) -> (!async.token, !async.token) {
  return %t, %t : !async.token, !async.token
}

func.func @dies_on_one_edge(%t: !async.token, %c: i1) {
  cf.cond_br %c, ^use, ^end
^use:
  async.runtime.await %t : !async.token
  cf.br ^end
^end:
  return
}

func.func @forwarded_and_kept(%t: !async.token) -> !async.token {
  cf.br ^next(%t : !async.token)
^next(%same: !async.token):
  async.runtime.await %same : !async.token
  return %t : !async.token
}

func.func @yielded(%t: !async.token, %u: !async.token, %c: i1) -> !async.token {
  %r = scf.if %c -> !async.token {
    scf.yield %t : !async.token
  } else {
    scf.yield %u : !async.token
  }
  return %r : !async.token
}
