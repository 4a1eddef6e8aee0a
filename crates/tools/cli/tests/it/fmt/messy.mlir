   // Comments go with the line below them.
#map=affine_map<( d0,d1 )->(d0 + d1)>
#set = affine_set<(d0) : (d0 >= 0,d0 <= 9)>
!kept = !other.type< a,b   ( c ) >
module{
func.func   @blocks( %n:index,%c : i1 )->(i32,i32){
      %pair:2="other.pair"(  ){kept=#other.attr<1,2>}:()->(i32,i32)    // An aligned comment.


cf.cond_br %c,^left(%pair#0:i32),^right
  // A label stands with its function.
      ^left(%v:i32):
   scf.if %c{
scf.for %i=%n to %n step %n {
// Nothing yet.
}
}else{
func.call @continued( %n,
                      %n ) : (index,index)->()
}
cf.br ^right
^right :
            return %pair#0,%pair#1:i32,i32 loc("f":1:2)
}
func.func private @continued(
index,index
) attributes{ref=@a::@b}
"other.generic"()({
"other.inner"():()->()
},{
^bb0:
"other.inner"():()->()
}):()->()
}

// -----

// A chunk that tests an error is left alone if its brackets do not match.
// expected-error @+1 {{expected non-function type}}
func.func   @unclosed(


