// Options shared by passes that apply rewrite rules.

#ifndef MLIR_REWRITE_PASSUTIL_TD_
#define MLIR_REWRITE_PASSUTIL_TD_

include "mlir/Pass/PassBase.td"

def RewritePassUtils {
  list<Option> options = [
    ListOption<"disabledPatterns", "disable-patterns", "std::string", "Skip the rules with these labels">,
    ListOption<"enabledPatterns", "enable-patterns", "std::string", "Apply only the rules with these labels">,
  ];
}

#endif // MLIR_REWRITE_PASSUTIL_TD_
