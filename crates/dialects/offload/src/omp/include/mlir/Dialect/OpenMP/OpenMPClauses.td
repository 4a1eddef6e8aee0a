// Each clause of OpenMP, said once: its operands, its attributes and its syntax.

#ifndef MLIRS_OPENMP_OPENMPCLAUSES_TD
#define MLIRS_OPENMP_OPENMPCLAUSES_TD

include "mlir/Dialect/OpenMP/OpenMPOpBase.td"

//--- The shapes that recur.

// `keyword`
class OpenMP_Flag<string keyword, string name = keyword>
    : OpenMP_Clause<!dag(ins, [UnitAttr], [name]), "`" # keyword # "` $" # name>;

// `keyword(value)`, for an attribute or an operand of a fixed type.
class OpenMP_Value<string keyword, Constraint kind, string name = keyword>
    : OpenMP_Clause<!dag(ins, [kind], [name]), "`" # keyword # "` `(` $" # name # " `)`">;

// `keyword(%a, %b : i32, i64)`
class OpenMP_Typed<string keyword, Constraint kind, string name = keyword>
    : OpenMP_Clause<!dag(ins, [kind], [name]), "`" # keyword # "` `(` $" # name # " `:` type($" # name # ") `)`">;

// `keyword(…)`, with a directive between the brackets.
class OpenMP_Custom<string keyword, dag parts, string directive>
    : OpenMP_Clause<parts, "`" # keyword # "` `(` custom" # directive # " `)`">;

// `keyword(%outer -> %inner : type)`, just before the region.
class OpenMP_Bound<string keyword, string name, dag parts, string roles = ""> : OpenMP_Clause<parts> {
  let binding = "\"" # keyword # "\", $" # name # "_vars, type($" # name # "_vars)" # roles;
}

class OpenMP_BoundVariables<string keyword, string name = keyword, Type type = OpenMP_PointerLikeType>
    : OpenMP_Bound<keyword, name, !dag(ins, [Variadic<type>], [name # "_vars"])>;

class OpenMP_Reduces<string name, dag modifier = (ins), string roles = "">
    : OpenMP_Bound<name, name,
                   !con(modifier, !dag(ins, [Variadic<OpenMP_PointerLikeType>, OptionalAttr<DenseBoolArrayAttr>,
                                             OptionalAttr<SymbolRefArrayAttr>]<Constraint>,
                                       [name # "_vars", name # "_byref", name # "_syms"])),
                   ", \"byref\", $" # name # "_byref, \"symbols\", $" # name # "_syms" # roles>;

defvar OpenMP_Addresses = Variadic<OpenMP_PointerLikeType>;
defvar OpenMP_Positive = ConfinedAttr<OptionalAttr<I64Attr>, [IntPositive]>;
defvar OpenMP_Count = ConfinedAttr<OptionalAttr<I64Attr>, [IntMinValue<0>]>;

//--- Flags.

def OpenMP_Bare : OpenMP_Flag<"ompx_bare", "bare">;
def OpenMP_DistScheduleStatic : OpenMP_Flag<"dist_schedule_static">;
def OpenMP_Mergeable : OpenMP_Flag<"mergeable">;
def OpenMP_Nogroup : OpenMP_Flag<"nogroup">;
def OpenMP_Nowait : OpenMP_Flag<"nowait">;
def OpenMP_ParLevelSimd : OpenMP_Flag<"par_level_simd">;
def OpenMP_Untied : OpenMP_Flag<"untied">;

//--- Values.

def OpenMP_Align : OpenMP_Value<"align", OpenMP_Positive>;
def OpenMP_Allocator : OpenMP_Value<"allocator", Optional<I64>>;
def OpenMP_Final : OpenMP_Value<"final", Optional<I1>>;
def OpenMP_If : OpenMP_Value<"if", Optional<I1>, "if_expr">;
def OpenMP_Ordered : OpenMP_Value<"ordered", OpenMP_Count>;
def OpenMP_Safelen : OpenMP_Value<"safelen", OpenMP_Positive>;
def OpenMP_Simdlen : OpenMP_Value<"simdlen", OpenMP_Positive>;

def OpenMP_Detach : OpenMP_Typed<"detach", Optional<OpenMP_PointerLikeType>, "event_handle">;
def OpenMP_Device : OpenMP_Typed<"device", Optional<AnyInteger>>;
def OpenMP_DistScheduleChunk : OpenMP_Typed<"dist_schedule_chunk_size", Optional<IntLikeType>>;
def OpenMP_Exclusive : OpenMP_Typed<"exclusive", Variadic<AnyType>, "exclusive_vars">;
def OpenMP_Filter : OpenMP_Typed<"filter", Optional<IntLikeType>, "filtered_thread_id">;
def OpenMP_Inclusive : OpenMP_Typed<"inclusive", Variadic<AnyType>, "inclusive_vars">;
def OpenMP_IsDevicePtr : OpenMP_Typed<"is_device_ptr", OpenMP_Addresses, "is_device_ptr_vars">;
def OpenMP_Map : OpenMP_Typed<"map_entries", OpenMP_Addresses, "map_vars">;
def OpenMP_Nontemporal : OpenMP_Typed<"nontemporal", OpenMP_Addresses, "nontemporal_vars">;
def OpenMP_NumThreads : OpenMP_Typed<"num_threads", Optional<IntLikeType>>;
def OpenMP_Priority : OpenMP_Typed<"priority", Optional<AnyInteger>>;
def OpenMP_Sizes : OpenMP_Typed<"sizes", Variadic<IntLikeType>>;
def OpenMP_ThreadLimit : OpenMP_Typed<"thread_limit", Optional<AnyInteger>>;

def OpenMP_NumTeams : OpenMP_Clause<(ins Optional<AnyInteger>:$num_teams_lower, Optional<AnyInteger>:$num_teams_upper),
    "`num_teams` `(` ($num_teams_lower^ `:` type($num_teams_lower))? `to` $num_teams_upper `:` type($num_teams_upper) `)`">;

//--- Clauses with a syntax of their own.

def OpenMP_Aligned : OpenMP_Custom<"aligned",
    (ins OpenMP_Addresses:$aligned_vars, OptionalAttr<I64ArrayAttr>:$alignments),
    "<Aligned>($aligned_vars, type($aligned_vars), $alignments)">;
def OpenMP_Allocate : OpenMP_Custom<"allocate", (ins Variadic<AnyType>:$allocate_vars, Variadic<AnyType>:$allocator_vars),
    "<Allocate>($allocator_vars, type($allocator_vars), $allocate_vars, type($allocate_vars))">;
def OpenMP_Bind : OpenMP_Custom<"bind", (ins OptionalAttr<BindKindAttr>:$bind_kind), "<Bind>($bind_kind)">;
def OpenMP_Copyprivate : OpenMP_Custom<"copyprivate",
    (ins OpenMP_Addresses:$copyprivate_vars, OptionalAttr<SymbolRefArrayAttr>:$copyprivate_syms),
    "<Copyprivate>($copyprivate_vars, type($copyprivate_vars), $copyprivate_syms)">;
def OpenMP_Depend : OpenMP_Custom<"depend",
    (ins OptionalAttr<TypedArrayAttrBase<ClauseTaskDependAttr, ClauseTaskDependAttr.summary # " array">>:$depend_kinds,
         OpenMP_Addresses:$depend_vars),
    "<Depend>($depend_vars, type($depend_vars), $depend_kinds)">;
def OpenMP_Grainsize : OpenMP_Custom<"grainsize",
    (ins OptionalAttr<GrainsizeTypeAttr>:$grainsize_mod, Optional<IntLikeType>:$grainsize),
    "<Grainsize>($grainsize, type($grainsize), $grainsize_mod)">;
def OpenMP_Hint : OpenMP_Custom<"hint", (ins DefaultValuedOptionalAttr<I64Attr, "0">:$hint), "<Hint>($hint)">;
def OpenMP_Linear : OpenMP_Custom<"linear",
    (ins Variadic<AnyType>:$linear_vars, Variadic<I32>:$linear_step_vars, OptionalAttr<ArrayAttr>:$linear_var_types),
    "<Linear>($linear_vars, type($linear_vars), $linear_step_vars)">;
def OpenMP_MemoryOrder : OpenMP_Custom<"memory_order", (ins OptionalAttr<MemoryOrderKindAttr>:$memory_order),
    "<MemoryOrder>($memory_order)">;
def OpenMP_NumTasks : OpenMP_Custom<"num_tasks",
    (ins OptionalAttr<NumTasksTypeAttr>:$num_tasks_mod, Optional<IntLikeType>:$num_tasks),
    "<NumTasks>($num_tasks, type($num_tasks), $num_tasks_mod)">;
def OpenMP_Order : OpenMP_Custom<"order",
    (ins OptionalAttr<OrderKindAttr>:$order, OptionalAttr<OrderModifierAttr>:$order_mod), "<Order>($order, $order_mod)">;
def OpenMP_ProcBind : OpenMP_Custom<"proc_bind", (ins OptionalAttr<ProcBindKindAttr>:$proc_bind_kind),
    "<ProcBind>($proc_bind_kind)">;
def OpenMP_Schedule : OpenMP_Custom<"schedule",
    (ins OptionalAttr<ScheduleKindAttr>:$schedule_kind, Optional<AnyType>:$schedule_chunk,
         OptionalAttr<ScheduleModifierAttr>:$schedule_mod, UnitAttr:$schedule_simd),
    "<Schedule>($schedule_chunk, type($schedule_chunk), $schedule_kind, $schedule_mod, $schedule_simd)">;

//--- Clauses whose variables have another name in the region. An op lists them in the order of their keywords.

def OpenMP_HasDeviceAddr : OpenMP_BoundVariables<"has_device_addr">;
def OpenMP_HostEval : OpenMP_BoundVariables<"host_eval", "host_eval", AnyType>;
def OpenMP_BoundMap : OpenMP_BoundVariables<"map_entries", "map">;
def OpenMP_UseDeviceAddr : OpenMP_BoundVariables<"use_device_addr">;
def OpenMP_UseDevicePtr : OpenMP_BoundVariables<"use_device_ptr">;

def OpenMP_InReduction : OpenMP_Reduces<"in_reduction">;
def OpenMP_TaskReduction : OpenMP_Reduces<"task_reduction">;
def OpenMP_Reduction : OpenMP_Reduces<"reduction", (ins OptionalAttr<ReductionModifierAttr>:$reduction_mod),
    ", \"modifier\", $reduction_mod">;

class OpenMP_Privatizes<dag more = (ins), string roles = "">
    : OpenMP_Bound<"private", "private",
                   !con((ins Variadic<AnyType>:$private_vars, OptionalAttr<SymbolRefArrayAttr>:$private_syms,
                             UnitAttr:$private_needs_barrier), more),
                   ", \"symbols\", $private_syms, \"barrier\", $private_needs_barrier" # roles>;
def OpenMP_Private : OpenMP_Privatizes;
def OpenMP_MappedPrivate : OpenMP_Privatizes<(ins OptionalAttr<DenseI64ArrayAttr>:$private_maps),
    ", \"maps\", $private_maps">;

#endif // MLIRS_OPENMP_OPENMPCLAUSES_TD
