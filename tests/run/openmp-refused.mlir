// RUN: ! run -e main

func.func @main() {
  omp.barrier
  return
}
