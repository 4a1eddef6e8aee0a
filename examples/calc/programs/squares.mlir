module {
  calc.func private @square(%arg0: !calc.int<64>) -> !calc.int<64> {
    %0 = calc.binary mul %arg0, %arg0 : !calc.int<64>
    calc.return %0 : !calc.int<64>
  }
  calc.func @main() -> !calc.int<64> {
    %0 = calc.constant 3 : !calc.int<64>
    %1 = calc.call @square(%0) : (!calc.int<64>) -> !calc.int<64>
    %2 = calc.constant 4 : !calc.int<64>
    %3 = calc.call @square(%2) : (!calc.int<64>) -> !calc.int<64>
    %4 = calc.binary add %1, %3 : !calc.int<64>
    %5 = calc.constant 5 : !calc.int<64>
    %6 = calc.call @square(%5) : (!calc.int<64>) -> !calc.int<64>
    %7 = calc.binary sub %4, %6 : !calc.int<64>
    calc.return %7 : !calc.int<64>
  }
}
