// Integers, bits, and the conversions between them.

def literals {
  list<int> all = [+5, -7, 0x10, 0xFFFFFFFFFFFFFFFF, true, false];
  bits<3> binary = 0b101;
  bits<2> negative = -2;
  bits<66> wide = -1;
}

def arithmetic {
  list<int> basic = [!add(1, 2, 3), !sub(1, 2), !mul(2, 3, 4), !div(-7, 2), !logtwo(1025)];
  list<int> logic = [!and(6, 3), !or(6, 3), !xor(6, 3), !not(6), !not(0)];
  list<int> shifts = [!shl(1, 63), !sra(-8, 1), !srl(-8, 60)];
  list<bit> comparisons = [!eq(0b11, 3), !ne(1, 1), !lt(1, 2), !le(2, 2), !gt("a", "b"), !ge("b", "a")];
  int wraps = !add(9223372036854775807, 1);
}

def choices {
  int zero = 0;
  int untaken = !if(zero, !div(1, zero), 2);
  int shortCircuit = !and(zero, !div(1, zero));
  string first = !cond(!lt(zero, 0): "negative", !eq(zero, 0): "zero", true: "positive");
}

class Encoding<bits<4> opcode> {
  field bits<8> word;
  bits<3> register;
  let word{7...4} = opcode;
  let word{3-1} = register;
  bits<4> reversed = opcode{0-3};
  bits<6> padded = {1, opcode, 0};
  int number = opcode;
}

def open : Encoding<0xC>;
let register = 5, word<0> = 1 in def closed : Encoding<3>;
