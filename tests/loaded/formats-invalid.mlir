// RUN: --load-dialect=Formats.td --split-input-file --verify-diagnostics
// expected-error @+2 {{integer value too large}}
// expected-error @+1 {{failed to parse Box parameter 'align'}}
func.func private @f(!fmt.box<f32, align 4294967296>)

// -----
// expected-error @+2 {{invalid kind of type specified}}
// expected-error @+1 {{failed to parse Box parameter 'element'}}
func.func private @f(!fmt.box<i32>)

// -----
// expected-error @+1 {{struct is missing required parameter: y}}
fmt.attributes <read> #fmt.point<x = 1>

// -----
// expected-error @+1 {{clause can appear at most once}}
fmt.clauses strict strict

// -----
// expected-error @+1 {{expected keyword "var" or "let"}}
fmt.global public const : i32
