// RUN: --allow-unregistered-dialect --mlir-print-local-scope

// Constants go last and merge; dimensions go before symbols.
"t.op"() {a = affine_map<(i, j)[n, m] -> (j + i, n + i, 2 + j + i + 3, m * n, 2 * i * n * 3, i * 2 + i, i - i)>} : () -> ()
"t.op"() {a = affine_map<(i, j)[n] -> (-i, j - i * 2, j - (i + n), -(i + j), -i floordiv 2, j - 1)>} : () -> ()

"t.op"() {a = affine_map<(i, j) -> ((i * 4 + j) floordiv 2, (i * 4) ceildiv 2, (i * 4 + j) mod 2, i mod 4 mod 2, i mod 1)>} : () -> ()
"t.op"() {a = affine_map<(i, j)[n] -> (i - (i floordiv 4) * 4, i - (i floordiv n) * n, i + j - (j floordiv 8) * 8)>} : () -> ()
"t.op"() {a = affine_map<() -> (-7 floordiv 2, -7 ceildiv 2, -7 mod 2, 7 mod -2, 7 floordiv 0, 9223372036854775807 + 1)>} : () -> ()

"t.op"() {a = affine_set<(i)[n] : (i <= n, i >= 5, i == n)>, b = affine_set<() : ()>} : () -> ()
