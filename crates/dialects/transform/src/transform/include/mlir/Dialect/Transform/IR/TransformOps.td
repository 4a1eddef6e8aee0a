// The steps of a schedule that suit any payload.

#ifndef MLIR_DIALECT_TRANSFORM_IR_TRANSFORMOPS_TD
#define MLIR_DIALECT_TRANSFORM_IR_TRANSFORMOPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlirs/Traits.td"
include "mlirs/Dialect/Transform/Steps.td"

//--- Control flow.

def SequenceOp
    : Transform_Step<"sequence", "Runs steps in order",
        [AttrSizedOperandSegments, OpAsmOpInterface, SingleBlockImplicitTerminator<"YieldOp">]> {
  let description = [{
    Runs its steps one after another, with its operands as the arguments of its block. With no operand, the argument is
    the root of the payload. A silenceable failure ends it if failures are propagated, and is dropped if they are
    suppressed.

    ```mlir
    // Given %h: !transform.any_op
    transform.sequence %h : !transform.any_op failures(suppress) {
    ^bb0(%op: !transform.any_op):
      transform.print %op : !transform.any_op
    }
    ```
  }];
  let arguments = (ins FailurePropagationMode:$failure_propagation_mode, Optional<Transform_Ops>:$root,
                       Variadic<Transform_Anything>:$extra_bindings);
  let results = (outs Variadic<Transform_Ops>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "custom<SequenceOpOperands>($root, type($root), $extra_bindings, type($extra_bindings))"
      # " (`->` type($results)^)? `failures` `(` $failure_propagation_mode `)` attr-dict-with-keyword regions";
  string defaultDialect = "transform";
  let hasRegionVerifier = 1;
}

def NamedSequenceOp
    : Transform_Step<"named_sequence", "A sequence that can be called",
        [FunctionOpInterface, IsolatedFromAbove]> {
  let description = [{
    Defines steps under a name. The interpreter starts at `@__transform_main`. An argument of one that is called is
    marked `transform.readonly` or `transform.consumed`. One with no body is defined by a library.

    ```mlir
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%h: !transform.any_op {transform.readonly}) {
        transform.yield
      }
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       TypeAttrBase<"::mlir::FunctionType", "function type attribute">:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region MaxSizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def YieldOp : Transform_Step<"yield", "Ends a block of steps", [Terminator]> {
  let description = [{
    Gives its operands to the op around it, as results.

    ```mlir
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @same(%h: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.yield %h : !transform.any_op
      }
    }
    ```
  }];
  let arguments = (ins Variadic<Transform_Anything>:$operands);
  let assemblyFormat = "operands attr-dict (`:` type($operands)^)?";
}

def IncludeOp
    : Transform_Step<"include", "Calls a named sequence",
        [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let description = [{
    Runs a named sequence on its operands, and consumes those that the sequence marks as consumed. Sequences may not
    call themselves.

    ```mlir
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @helper(%h: !transform.any_op {transform.readonly}) {
        transform.yield
      }
      transform.named_sequence @main(%h: !transform.any_op {transform.readonly}) {
        transform.include @helper failures(propagate) (%h) : (!transform.any_op) -> ()
        transform.yield
      }
    }
    ```
  }];
  let arguments = (ins SymbolRefAttr:$target, FailurePropagationMode:$failure_propagation_mode,
                       Variadic<Transform_Anything>:$operands, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<Transform_Anything>:$results);
  let assemblyFormat = "$target `failures` `(` $failure_propagation_mode `)` `(` $operands `)`"
      # " attr-dict `:` functional-type($operands, $results)";
}

def ForeachOp
    : Transform_Step<"foreach", "Runs steps for each entry of a handle", [SingleBlockImplicitTerminator<"YieldOp">]> {
  let description = [{
    Runs its body once for each position in its operands, which have one length unless `with_zip_shortest` cuts them to
    the shortest. Each result gathers what the rounds yield.

    ```mlir
    // Given %h: !transform.any_op
    transform.foreach %h : !transform.any_op {
    ^bb0(%one: !transform.any_op):
      transform.print %one : !transform.any_op
    }
    ```
  }];
  let arguments = (ins Variadic<Transform_Anything>:$targets, UnitAttr:$with_zip_shortest);
  let results = (outs Variadic<Transform_Anything>:$results);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$targets oilist(`with_zip_shortest` $with_zip_shortest) `:` type($targets)"
      # " (`->` type($results)^)? $body attr-dict";
  let hasRegionVerifier = 1;
}

def ForeachMatchOp
    : Transform_Step<"foreach_match", "Runs an action on each op that its matcher accepts",
        [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>,
         DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let description = [{
    Walks the ops inside the root, inner ones first. The first matcher that succeeds on an op passes what it yields to
    its action. With `restrict_root`, the root is offered too. It consumes the root, and gives a new handle to it.

    ```mlir
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @is_fill(%h: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.operation_name %h ["linalg.fill"] : !transform.any_op
        transform.yield %h : !transform.any_op
      }
      transform.named_sequence @show(%h: !transform.any_op {transform.readonly}) {
        transform.print %h : !transform.any_op
        transform.yield
      }
      transform.named_sequence @main(%h: !transform.any_op {transform.consumed}) {
        %new = transform.foreach_match in %h @is_fill -> @show : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    }
    ```
  }];
  let arguments = (ins Transform_Ops:$root, Variadic<Transform_Anything>:$forwarded_inputs, UnitAttr:$restrict_root,
                       UnitAttr:$flatten_results, SymbolRefArrayAttr:$matchers, SymbolRefArrayAttr:$actions);
  let results = (outs Transform_Ops:$updated, Variadic<Transform_Anything>:$forwarded_outputs);
  let assemblyFormat = "oilist(`restrict_root` $restrict_root | `flatten_results` $flatten_results)"
      # " `in` $root (`,` $forwarded_inputs^)? custom<ForeachMatchSymbols>($matchers, $actions)"
      # " attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def CollectMatchingOp
    : Transform_Step<"collect_matching", "Gathers what a matcher yields",
        [DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let description = [{
    Offers a matcher the root and each op inside it, and gathers what it yields wherever it succeeds.

    ```mlir
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @is_fill(%h: !transform.any_op {transform.readonly}) -> !transform.any_op {
        transform.match.operation_name %h ["linalg.fill"] : !transform.any_op
        transform.yield %h : !transform.any_op
      }
      transform.named_sequence @main(%h: !transform.any_op {transform.readonly}) {
        %fills = transform.collect_matching @is_fill in %h : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    }
    ```
  }];
  let arguments = (ins Transform_Ops:$root, SymbolRefAttr:$matcher);
  let results = (outs Variadic<Transform_Anything>:$results);
  let assemblyFormat = "$matcher `in` $root attr-dict `:` functional-type($root, $results)";
}

def AlternativesOp
    : Transform_Step<"alternatives", "Keeps the first of several attempts that succeeds",
        [IsolatedFromAbove, SingleBlockImplicitTerminator<"YieldOp">]> {
  let description = [{
    Tries each region on the scope, which is isolated from above, and undoes one that ends in a silenceable failure. It
    fails if all do.

    ```mlir
    // Given %h: !transform.any_op
    transform.alternatives %h : !transform.any_op {
    ^bb0(%scope: !transform.any_op):
      transform.match.operation_empty %scope : !transform.any_op
    }, {
    ^bb0(%scope: !transform.any_op):
      transform.apply_cse to %scope : !transform.any_op
    }
    ```
  }];
  let arguments = (ins Optional<Transform_Ops>:$scope);
  let results = (outs Variadic<Transform_Ops>:$results);
  let regions = (region VariadicRegion<SizedRegion<1>>:$alternatives);
  let assemblyFormat = "($scope^ `:` type($scope))? (`->` type($results)^)? attr-dict-with-keyword regions";
  let hasRegionVerifier = 1;
}

//--- Handles.

def CastOp : Transform_Step<"cast", "Gives a handle another type"> {
  let description = [{
    Gives the same ops under another type, which they must suit.

    ```mlir
    // Given %h: !transform.any_op
    %loops = transform.cast %h : !transform.any_op to !transform.op<"scf.for">
    ```
  }];
  let arguments = (ins Transform_Ops:$input);
  let results = (outs Transform_Ops:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def GetParentOp : Transform_Step<"get_parent_op", "Finds an op around each op"> {
  let description = [{
    Gives the nearest op around each target that has the name and the isolation asked for, or the `nth_parent` such op.

    ```mlir
    // Given %h: !transform.any_op
    %f = transform.get_parent_op %h {isolated_from_above} : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, UnitAttr:$isolated_from_above, UnitAttr:$allow_empty_results,
                       OptionalAttr<StrAttr>:$op_name, UnitAttr:$deduplicate,
                       DefaultValuedAttr<ConfinedAttr<I64Attr, [IntPositive]>, "1">:$nth_parent);
  let results = (outs Transform_Ops:$parent);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def GetProducerOfOperand : Transform_Step<"get_producer_of_operand", "Finds the op that makes an operand"> {
  let description = [{
    Gives, for each target, the op that defines one of its operands. It fails on a block argument.

    ```mlir
    // Given %h: !transform.any_op
    %p = transform.get_producer_of_operand %h[0] : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, I64Attr:$operand_number);
  let results = (outs Transform_Ops:$producer);
  let assemblyFormat = "$target `[` $operand_number `]` attr-dict `:` functional-type(operands, results)";
}

def GetConsumersOfResult : Transform_Step<"get_consumers_of_result", "Finds the users of a result"> {
  let description = [{
    Gives the ops that use one result of the target, which is at most one op.

    ```mlir
    // Given %h: !transform.any_op
    %users = transform.get_consumers_of_result %h[0] : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, I64Attr:$result_number);
  let results = (outs Transform_Ops:$consumers);
  let assemblyFormat = "$target `[` $result_number `]` attr-dict `:` functional-type(operands, results)";
}

def GetDefiningOp : Transform_Step<"get_defining_op", "Finds the op that makes each value"> {
  let description = [{
    Gives the op that defines each value. It fails on a block argument.

    ```mlir
    // Given %v: !transform.any_value
    %op = transform.get_defining_op %v : (!transform.any_value) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Values:$target);
  let results = (outs Transform_Ops:$result);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

def GetOperandOp : Transform_Step<"get_operand", "Gives operands of each op"> {
  let description = [{
    Gives the operands at some positions, at `all`, or at all `except` some. A negative position counts from the end.

    ```mlir
    // Given %h: !transform.any_op
    %v = transform.get_operand %h[0, -1] : (!transform.any_op) -> !transform.any_value
    ```
  }];
  let arguments = (ins Transform_Ops:$target, DenseI64ArrayAttr:$raw_position_list, UnitAttr:$is_inverted,
                       UnitAttr:$is_all);
  let results = (outs Transform_Values:$result);
  let assemblyFormat = "$target `[` custom<TransformMatchDims>($raw_position_list, $is_inverted, $is_all) `]`"
      # " attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def GetResultOp : Transform_Step<"get_result", "Gives results of each op"> {
  let description = [{
    Gives the results at some positions, at `all`, or at all `except` some. A negative position counts from the end.

    ```mlir
    // Given %h: !transform.any_op
    %v = transform.get_result %h[0, -1] : (!transform.any_op) -> !transform.any_value
    ```
  }];
  let arguments = (ins Transform_Ops:$target, DenseI64ArrayAttr:$raw_position_list, UnitAttr:$is_inverted,
                       UnitAttr:$is_all);
  let results = (outs Transform_Values:$result);
  let assemblyFormat = "$target `[` custom<TransformMatchDims>($raw_position_list, $is_inverted, $is_all) `]`"
      # " attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def GetTypeOp : Transform_Step<"get_type", "Gives the type of each value"> {
  let description = [{
    Gives the type of each value as a parameter. With `elemental`, a shaped type gives that of its elements.

    ```mlir
    // Given %v: !transform.any_value
    %t = transform.get_type elemental %v : (!transform.any_value) -> !transform.type
    ```
  }];
  let arguments = (ins Transform_Values:$value, UnitAttr:$elemental);
  let results = (outs Transform_Params:$type_param);
  let assemblyFormat = "(`elemental` $elemental^)? $value attr-dict `:` functional-type(operands, results)";
}

def MergeHandlesOp : Transform_Step<"merge_handles", "Joins handles", [SameOperandsAndResultType]> {
  let description = [{
    Gives the entries of all its operands, in order. With `deduplicate`, it gives each only once.

    ```mlir
    // Given %h: !transform.any_op
    %both = transform.merge_handles deduplicate %h, %h : !transform.any_op
    ```
  }];
  let arguments = (ins Variadic<Transform_Anything>:$handles, UnitAttr:$deduplicate);
  let results = (outs Transform_Anything:$result);
  let assemblyFormat = "(`deduplicate` $deduplicate^)? $handles attr-dict `:` type($result)";
  let hasFolder = 1;
}

def SplitHandleOp : Transform_Step<"split_handle", "Gives a handle for each entry"> {
  let description = [{
    Gives each entry in a result of its own. It fails unless they are equally many, but an empty handle passes, and the
    attributes allow too few entries or name the result that takes the rest.

    ```mlir
    // Given %h: !transform.any_op
    %first, %second = transform.split_handle %h : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    ```
  }];
  let arguments = (ins Transform_Anything:$handle, DefaultValuedAttr<BoolAttr, "true">:$pass_through_empty_handle,
                       DefaultValuedAttr<BoolAttr, "true">:$fail_on_payload_too_small,
                       OptionalAttr<I64Attr>:$overflow_result);
  let results = (outs Variadic<Transform_Anything>:$results);
  let assemblyFormat = "$handle attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def NumAssociationsOp : Transform_Step<"num_associations", "Counts the entries of a handle"> {
  let description = [{
    Gives the number of entries as an `i64`.

    ```mlir
    // Given %h: !transform.any_op
    %n = transform.num_associations %h : (!transform.any_op) -> !transform.param<i64>
    ```
  }];
  let arguments = (ins Transform_Anything:$handle);
  let results = (outs Transform_Params:$num);
  let assemblyFormat = "$handle attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

def ReplicateOp : Transform_Step<"replicate", "Repeats handles", [AllTypesMatch<["handles", "replicated"]>]> {
  let description = [{
    Repeats the entries of each handle as often as the pattern has ops.

    ```mlir
    // Given %h: !transform.any_op
    %many = transform.replicate num(%h) %h : !transform.any_op, !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$pattern, Variadic<Transform_Anything>:$handles);
  let results = (outs Variadic<Transform_Anything>:$replicated);
  let assemblyFormat = "`num` `(` $pattern `)` $handles attr-dict `:` type($pattern) `,` type($handles)";
}

def SelectOp : Transform_Step<"select", "Keeps the ops that have a name"> {
  let description = [{
    Gives those of the targets that have a name.

    ```mlir
    // Given %h: !transform.any_op
    %fills = transform.select "linalg.fill" in %h : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, StrAttr:$op_name);
  let results = (outs Transform_Ops:$result);
  let assemblyFormat = "$op_name `in` $target attr-dict `:` functional-type(operands, results)";
}

def ParamConstantOp : Transform_Step<"param.constant", "A parameter with one attribute"> {
  let description = [{
    Gives a parameter that holds one attribute.

    ```mlir
    // Given %h: !transform.any_op
    %four = transform.param.constant 4 : i64 -> !transform.param<i64>
    ```
  }];
  let arguments = (ins AnyAttr:$value);
  let results = (outs Transform_Params:$param);
  let assemblyFormat = "$value attr-dict `->` type($param)";
}

//--- Matchers.

def MatchOperationNameOp : Transform_Step<"match.operation_name", "Tests the name of an op"> {
  let description = [{
    Fails, silenceably, unless its one op has one of the names.

    ```mlir
    // Given %h: !transform.any_op
    transform.match.operation_name %h ["linalg.matmul", "linalg.generic"] : !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$operand_handle, StrArrayAttr:$op_names);
  let assemblyFormat = "$operand_handle $op_names attr-dict `:` type($operand_handle)";
}

def MatchOperationEmptyOp : Transform_Step<"match.operation_empty", "Tests that a handle is empty"> {
  let description = [{
    Fails, silenceably, if the handle has an op.

    ```mlir
    // Given %h: !transform.any_op
    transform.match.operation_empty %h : !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$operand_handle);
  let assemblyFormat = "$operand_handle attr-dict `:` type($operand_handle)";
}

def MatchParamCmpIOp : Transform_Step<"match.param.cmpi", "Compares integer parameters", [SameTypeOperands]> {
  let description = [{
    Fails, silenceably, unless each integer compares as asked with the one at its position in the reference.

    ```mlir
    // Given %a: !transform.param<i64>, %b: !transform.param<i64>
    transform.match.param.cmpi le %a, %b : !transform.param<i64>
    ```
  }];
  let arguments = (ins Transform_Params:$param, Transform_Params:$reference, MatchCmpIPredicateAttr:$predicate);
  let assemblyFormat = "$predicate $param `,` $reference attr-dict `:` type($param)";
}

//--- Changes that suit any payload.

def AnnotateOp : Transform_Step<"annotate", "Puts an attribute on ops"> {
  let description = [{
    Sets an attribute of each target: to a unit, to the one entry of the parameter, or to the entry at the same
    position.

    ```mlir
    // Given %h: !transform.any_op
    transform.annotate %h "hot" : !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, StrAttr:$name, Optional<Transform_Params>:$param);
  let assemblyFormat = "$target $name attr-dict (`=` $param^)? `:` type($target) (`,` type($param)^)?";
}

def ApplyPatternsOp
    : Transform_Step<"apply_patterns", "Applies sets of patterns greedily",
        [NoTerminator, SingleBlock, RegionKindInterface, HasOnlyGraphRegion]> {
  let description = [{
    Folds the ops inside each target and applies the sets that its region names, until none applies. With `apply_cse`,
    it takes turns with merging repeated computations.

    ```mlir
    // Given %h: !transform.any_op
    transform.apply_patterns to %h {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, UnitAttr:$apply_cse, DefaultValuedAttr<I64Attr, "-1">:$max_iterations,
                       DefaultValuedAttr<I64Attr, "-1">:$max_num_rewrites);
  let regions = (region MaxSizedRegion<1>:$patterns);
  let assemblyFormat = "`to` $target $patterns attr-dict `:` type($target)";
  let hasVerifier = 1;
}

def ApplyCommonSubexpressionEliminationOp : Transform_Action<"apply_cse", "Merges repeated computations", "`to` "> {
  let description = [{
    Does what `--cse` does, inside each target.

    ```mlir
    // Given %h: !transform.any_op
    transform.apply_cse to %h : !transform.any_op
    ```
  }];
}

def ApplyDeadCodeEliminationOp : Transform_Action<"apply_dce", "Erases unused ops", "`to` "> {
  let description = [{
    Erases the ops inside each target whose results are unused and that have no effect.

    ```mlir
    // Given %h: !transform.any_op
    transform.apply_dce to %h : !transform.any_op
    ```
  }];
}

def ApplyLoopInvariantCodeMotionOp : Transform_Action<"apply_licm", "Moves invariant ops out of loops", "`to` "> {
  let description = [{
    Moves the pure ops that a loop does not affect to just before it. Each target is a loop.

    ```mlir
    // Given %h: !transform.any_op
    transform.apply_licm to %h : !transform.any_op
    ```
  }];
}

def ApplyRegisteredPassOp : Transform_Step<"apply_registered_pass", "Runs a pass"> {
  let description = [{
    Runs a pass, by its name, on each target. An option is an attribute, a parameter or a list of those. It consumes the
    handle, and gives a new one to the same ops.

    ```mlir
    // Given %h: !transform.any_op
    %new = transform.apply_registered_pass "canonicalize" with options = {"top-down" = false} to %h
        : (!transform.any_op) -> !transform.any_op
    ```
  }];
  let arguments = (ins Transform_Ops:$target, StrAttr:$pass_name, DefaultValuedAttr<DictionaryAttr, "{}">:$options,
                       Variadic<Transform_Params>:$dynamic_options);
  let results = (outs Transform_Ops:$result);
  let assemblyFormat = "$pass_name"
      # " (`with` `options` `=` custom<ApplyRegisteredPassOptions>($options, $dynamic_options)^)?"
      # " `to` $target attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}

//--- Debugging.

def PrintOp : Transform_Step<"print", "Prints payload ops"> {
  let description = [{
    Prints each target, or with none the whole payload, under a heading.

    ```mlir
    // Given %h: !transform.any_op
    transform.print %h {name = "after tiling"} : !transform.any_op
    ```
  }];
  let arguments = (ins Optional<Transform_Ops>:$target, OptionalAttr<StrAttr>:$name,
                       OptionalAttr<UnitAttr>:$assume_verified, OptionalAttr<UnitAttr>:$use_local_scope,
                       OptionalAttr<UnitAttr>:$skip_regions);
  let assemblyFormat = "$target attr-dict (`:` type($target)^)?";
}

def VerifyOp : Transform_Action<"verify", "Verifies payload ops"> {
  let description = [{
    Fails for good unless each target is valid.

    ```mlir
    // Given %h: !transform.any_op
    transform.verify %h : !transform.any_op
    ```
  }];
}

def EmitRemarkAtOp : Transform_Step<"debug.emit_remark_at", "Emits a remark at ops or values"> {
  let description = [{
    Emits a remark at the location of each op or value.

    ```mlir
    // Given %h: !transform.any_op
    transform.debug.emit_remark_at %h, "matched" : !transform.any_op
    ```
  }];
  let arguments = (ins Transform_AnyHandleType:$at, StrAttr:$message);
  let assemblyFormat = "$at `,` $message attr-dict `:` type($at)";
}

def EmitParamAsRemarkOp : Transform_Step<"debug.emit_param_as_remark", "Shows a parameter in a remark"> {
  let description = [{
    Emits the entries of a parameter as a remark, at each op of the anchor or else at itself.

    ```mlir
    // Given %n: !transform.param<i64>
    transform.debug.emit_param_as_remark %n, "count" : !transform.param<i64>
    ```
  }];
  let arguments = (ins Transform_Params:$param, Optional<Transform_Ops>:$anchor, OptionalAttr<StrAttr>:$message);
  let assemblyFormat = "$param (`,` $message^)? (`at` $anchor^)? attr-dict `:` type($param) (`,` type($anchor)^)?";
}

#endif // MLIR_DIALECT_TRANSFORM_IR_TRANSFORMOPS_TD
