// RUN: --load-dialect=Kept.td --allow-unregistered-dialect --symbol-dce --verify-roundtrip
// Text that is kept holds on to its symbols, resources and distinct attributes, and has its aliases written out.
#map = affine_map<(d0) -> (d0 + 1)>
#blob = dense_resource<aliased> : tensor<1xi8>
#one = distinct[7]<>
!pair = tuple<i1, i8>

func.func private @in_attribute()
func.func private @"in type"()
func.func private @in_argument()
func.func private @in_unregistered()
func.func private @in_properties()
func.func private @only_in_a_string()
module @outer attributes {sym_visibility = "private"} {
  func.func nested @inner()
}

"kept.use"() <{a = distinct[3]<>}> : () -> ()
"kept.use"() <{a = #kept.any<@in_attribute, @outer::@inner, "@only_in_a_string">}> : () -> ()
"kept.use"() <{a = #kept.any<#map, !pair, #blob, #one, distinct[3]<>, bare>}> : () -> ()
%0 = "other.op"() <{a = @in_properties}> ({
^entry(%argument: !other.t<@in_argument, #map, distinct[7]<>>):
  "other.end"() {a = #other.a<@in_unregistered, dense_resource<"in text"> : tensor<1xi8>>} : () -> ()
}) : () -> !kept.any<@"in type", dense_resource<in_type> : tensor<1xi8>>
"kept.use"() <{a = #kept.units<2 x f32>}> : () -> ()

{-#
  dialect_resources: {
    builtin: {
      aliased: "0x0100000001",
      bare: "0x0100000002",
      "in text": "0x0100000003",
      in_type: "0x0100000004",
      unused: "0x0100000005"
    }
  }
#-}
