// RUN: --canonicalize --allow-unregistered-dialect
// RUN: ! --lower-affine --allow-unregistered-dialect
// In a graph region, an index may depend on itself.
%0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%1)
%1 = affine.apply affine_map<(d0) -> (d0 * 2)>(%0)
%2 = affine.min affine_map<(d0) -> (d0, 3)>(%2)
%3 = affine.apply affine_map<(d0) -> (d0)>(%3)
%4:2 = affine.delinearize_index %5 into (2, 3) : index, index
%5 = affine.linearize_index disjoint [%4#0, %4#1] by (2, 3) : index
"test.use"(%0, %2, %3, %5) : (index, index, index, index) -> ()
