// Declarations of passes. They load, but mlirs makes no pass from them.

#ifndef MLIR_PASS_PASSBASE
#define MLIR_PASS_PASSBASE

// `argument` is the name on the command line.
class Option<string varName, string arg, string valueType, string default, string desc, string additionalFlags = ""> {
  string argument = arg;
  string description = desc;
  string type = valueType;
  string defaultValue = default;
  string cppName = varName;
  string additionalOptFlags = additionalFlags;
}
class ListOption<string varName, string arg, string valueType, string desc, string additionalFlags = "">
    : Option<varName, arg, valueType, "", desc, additionalFlags>;

// A counter that the pass reports.
class Statistic<string varName, string statName, string desc> {
  string name = statName;
  string description = desc;
  string cppName = varName;
}

class PassBase<string passArg, string base> {
  string argument = passArg;
  string summary = "";
  string description = "";
  list<Option> options = [];
  list<Statistic> statistics = [];
  list<string> dependentDialects = [];
  string baseClass = base;
  code constructor = "";
}

// Runs on one class of op, or on any if `operation` is empty.
class Pass<string passArg, string operation = ""> : PassBase<passArg, "::mlir::OperationPass<" # operation # ">">;
// Runs on the ops that implement an interface.
class InterfacePass<string passArg, string interface> : PassBase<passArg, "::mlir::InterfacePass<" # interface # ">">;

#endif // MLIR_PASS_PASSBASE
