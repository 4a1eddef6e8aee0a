// Inheritance, template arguments, anonymous defs, and late resolution.

class Base;
class Sized<int width, int height = width> : Base {
  int area = !mul(width, height);
  int scale = 1;
  defvar doubled = !mul(scale, 2);
  int scaled = !mul(area, doubled);
  assert !gt(width, 0), "the width must be positive";
}
class Tagged : Base { string tag = NAME; }

def square : Sized<3>, Tagged { let scale = 10; }
def named : Sized<height = 2, width = 5>;
def : Tagged;

class Factorial<int n> { int value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.value)); }
def instances {
  int factorial = Factorial<4>.value;
  bit areShared = !eq(Sized<7>, Sized<7>);
}

class Later;
class Link<string target> { Later next = !cast<Later>(target); bit hasOther = !exists<Later>("other"); }
class Later { int id = 0; }
class ToLast : Link<"last10">;
def last10 : Later, ToLast;
def last9 : Later { Later itself = last9; }

deftype Flags = list<bit>;
def queries {
  Flags kinds = [!isa<Base>(square), !isa<Tagged>(named), !initialized(?), !initialized(1)];
  list<Later> all = !instances<Later>();
  list<Later> matching = !instances<Later>("9$");
}
