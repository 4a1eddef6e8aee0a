// Multiclasses, loops, conditions, sets and the preprocessor.

class Item<int n> { int number = n; string note = ""; }
class Marked { bit isMarked = true; }

multiclass Pair<int base = 0> {
  def _low : Item<base>;
  def high_#NAME : Item<!add(base, 1)> { Item low = !cast<Item>(NAME # "_low"); }
}
multiclass Family<int count> : Pair<count> {
  foreach i = !range(count) in
    if !eq(i, 0) then def _first : Item<i>;
    else defm _#i : Pair<!mul(i, 10)>;
}

defset list<Item> items = {
  let note = "outer" in defm f : Family<2>, Marked;
  foreach i = {1, 4-3} in {
    defvar square = !mul(i, i);
    def square#square : Item<i>;
  }
  foreach i = 0...1 in def : Item<i>;
}
defm : Pair;
def set { list<Item> all = items; }

#define ON
#ifdef ON
  #ifndef ON /* nested /* comment */ */
    not even tokens: " @
  #else
    def 2enabled;
  #endif
#else
  def disabled;
#endif // ON
