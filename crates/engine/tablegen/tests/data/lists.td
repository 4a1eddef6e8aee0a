// Lists, slices and iteration.

defvar primes = [2, 3, 5, 7];

def lists {
  int element = primes[1];
  list<list<int>> slices = [primes[1,], primes[3...1], primes[0-1, [3, 3], 2]];
  list<list<int>> ranges = [!range(3), !range(2, 4), !range(5, 0, -2), !range(primes), !range(3, 1)];
  list<int> joined = !listconcat([1], [], [2]) # [3];
  list<int> rest = !tail(primes) # [!head(primes), !size(primes), !empty(primes)];
  list<int> removed = !listremove(primes, [3, 7]);
  list<string> repeated = !listsplat("x", 2);
  list<int> flat = !listflatten([[1], []<int>, [2, 3]]);
  list<list<int>> table = !foreach(row, [1, 2], !foreach(column, primes, !mul(row, column)));
  list<int> odd = !filter(n, primes, !and(n, 1));
  list<int> reversed = !foldl([]<int>, primes, so_far, n, [n] # so_far);
  list<bit> converted = [1, 0];
}

// A bad index is no error in a branch that a later value rules out.
class First<list<int> items> {
  bit isEmpty = !empty(items);
  int indexed = !if(isEmpty, -1, items[0]);
  int head = !if(isEmpty, -1, !head(items));
}
def none : First<[]>;
def some : First<primes>;
