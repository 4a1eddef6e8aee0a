// RUN: ! --load-dialect=Handmade.td --split-input-file
// Each error shows the overlay to write.
%0, %1 = hand.make : i1, i2

// -----
hand.routine @f()

// -----
hand.slice from 2 to 5

// -----
// The usual syntax of a property is not read where C++ has a parser of its own.
hand.align 8

// -----
hand.align_all [8]
