// RUN: --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{use of undeclared SSA value name}}
"t.use"(%missing) : (i1) -> ()

// -----
%a = "t.def"() : () -> i1 // expected-note {{previously defined here}}
%a = "t.def"() : () -> i1 // expected-error {{redefinition of SSA value '%a'}}

// -----
%a = "t.def"() : () -> i1 // expected-note {{prior use here}}
"t.use"(%a) : (i8) -> () // expected-error {{expects different type than prior uses: 'i8' vs 'i1'}}

// -----
"t.use"(%a) : (i8) -> () // expected-note {{previously used here with type 'i8'}}
%a = "t.def"() : () -> i1 // expected-error {{definition of SSA value '%a#0' has type 'i1'}}

// -----
%a:2 = "t.def"() : () -> i1 // expected-error {{operation defines 1 results but was provided 2 to bind}}

// -----
%a = "t.def"() : () -> i1
"t.use"(%a#1) : (i1) -> () // expected-error {{reference to invalid result number}}

// -----
%a = "t.def"() : () -> i1
module { // expected-note {{required by region isolation constraints}}
  "t.use"(%a) : (i1) -> () // expected-error {{using value defined outside the region}}
}

// -----
"t.region"() ({
  "t.br"()[^nowhere] : () -> () // expected-error {{reference to an undefined block}}
}) : () -> ()

// -----
"t.region"() ({ // expected-error {{entry block of region may not have predecessors}}
^top:
  "t.br"()[^top] : () -> ()
}) : () -> ()

// -----
"t.region"() ({
  "t.br"()[^left, ^join] : () -> ()
^left:
  %v = "t.def"() : () -> i1 // expected-note {{operand defined here (op in the same region)}}
  "t.br"()[^join] : () -> ()
^join:
  "t.use"(%v) : (i1) -> () // expected-error {{operand #0 does not dominate this use}}
}) : () -> ()

// -----
module @twin {} // expected-note {{see existing symbol definition here}}
module @twin {} // expected-error {{redefinition of symbol named 'twin'}}

// -----
// expected-error @below {{can only contain attributes with dialect-prefixed names, found: 'plain'}}
module attributes {plain} {}
