// RUN: --canonicalize

func.func @either_width(%x: index) -> (index, index, index, i64, i1, i1, index, i1) {
  %zero = index.constant 0
  %two = index.constant 2
  %seven = index.constant -7
  %large = index.constant 8589934592
  %0 = index.floordivs %seven, %two
  %1 = index.add %large, %two
  // These two would differ with 32 bits.
  %2 = index.maxs %large, %two
  %3 = index.casts %large : index to i64
  %limited = index.mins %x, %zero
  %4 = index.cmp slt(%limited, %two)
  %5 = index.cmp ult(%limited, %two)
  %doubled = index.mul %x, %two
  %6 = index.mul %doubled, %seven
  %difference = index.sub %x, %doubled
  %7 = index.cmp eq(%difference, %zero)
  return %0, %1, %2, %3, %4, %5, %6, %7 : index, index, index, i64, i1, i1, index, i1
}
