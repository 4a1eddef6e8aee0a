// Dags.

class Node;
def add : Node;
def sub : Node;
def leaf : Node;

defvar tree = (add:$root leaf:$a, (add 1, leaf), $b);

def dags {
  dag joined = !con(tree, (add "s":$c), (? 2));
  dag built = !dag(sub, [1, 2], ["x", ?]);
  dag onlyNames = !dag(sub, ?, ["x"]);
  dag mapped = !foreach(node, (add leaf:$a, (add add)), !subst(add, sub, node));
  Node operator = !getdagop<Node>(tree);
  list<string> names = [!getdagopname(tree), !getdagname(tree, 0), !getdagname(tree, 1)];
  Node byName = !getdagarg<Node>(tree, "a");
  int ofOtherType = !getdagarg<int>(tree, 0);
  list<dag> edited = [!setdagop(tree, sub), !setdagopname(tree, "top"), !setdagarg(tree, "b", 3), !setdagname(tree, 1, "m")];
  int count = !size(tree);
}
