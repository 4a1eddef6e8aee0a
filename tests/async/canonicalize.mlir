// RUN: --canonicalize

func.func @groups(%n: index, %token: !async.token) {
  %empty = async.create_group %n : !async.group
  async.await_all %empty
  %used = async.create_group %n : !async.group
  async.add_to_group %token, %used : !async.token
  async.await_all %used
  return
}
