// Memory slots, which can be promoted to values or split into their fields.

#ifndef MLIR_INTERFACES_MEMORYSLOTINTERFACES
#define MLIR_INTERFACES_MEMORYSLOTINTERFACES

include "mlir/IR/OpBase.td"
include "mlirs/Methods.td"

// Arguments that many of the methods share.
def _SlotArgs {
  dag slot = (ins "const ::mlir::MemorySlot &":$slot);
  dag aggregate = (ins "const ::mlir::DestructurableMemorySlot &":$slot);
  dag builder = (ins "::mlir::OpBuilder &":$builder);
  dag layout = (ins "const ::mlir::DataLayout &":$dataLayout);
  dag blocking = (ins "const ::llvm::SmallPtrSetImpl<::mlir::OpOperand *> &":$blockingUses);
  dag newBlocking = (ins "::llvm::SmallVectorImpl<::mlir::OpOperand *> &":$newBlockingUses);
  dag toCheck = (ins "::mlir::SmallVectorImpl<::mlir::MemorySlot> &":$mustBeSafelyUsed);
}

//--- Promotion. A blocking use is one that must go before the slot can.

def PromotableAllocationOpInterface : _OpInterface<"PromotableAllocationOpInterface", "An op that makes slots."> {
  defvar a = _SlotArgs;
  let methods = [
    _Required<"getPromotableSlots", "::llvm::SmallVector<::mlir::MemorySlot>", "The slots worth trying.">,
    _Required<"getDefaultValue", "::mlir::Value", "What a load sees before any store.", !con(a.slot, a.builder)>,
    _Required<"handleBlockArgument", "void", "Told of each block argument that now carries the slot.",
              !con(a.slot, (ins "::mlir::BlockArgument":$argument), a.builder)>,
    _Required<"handlePromotionComplete", "::std::optional<::mlir::PromotableAllocationOpInterface>",
              "Clears the slot away, and gives what is left of the op.",
              !con(a.slot, (ins "::mlir::Value":$defaultValue), a.builder)>,
  ];
}

def PromotableMemOpInterface : _OpInterface<"PromotableMemOpInterface", "An op that loads or stores a slot."> {
  defvar a = _SlotArgs;
  let methods = [
    _Required<"loadsFrom", "bool", "Whether it reads the slot.", a.slot>,
    _Required<"storesTo", "bool", "Whether it writes the slot.", a.slot>,
    _Required<"getStored", "::mlir::Value", "What the slot holds afterwards.",
              !con(a.slot, a.builder, (ins "::mlir::Value":$reachingDef), a.layout)>,
    _Required<"canUsesBeRemoved", "bool", "Whether it can do without these uses, and which others then block.",
              !con(a.slot, a.blocking, a.newBlocking, a.layout)>,
    _Required<"removeBlockingUses", "::mlir::DeletionKind", "Drops these uses, and says whether to erase it.",
              !con(a.slot, a.blocking, a.builder, (ins "::mlir::Value":$reachingDefinition), a.layout)>,
  ];
}

def PromotableOpInterface : _OpInterface<"PromotableOpInterface", "An op that uses a slot's address but can let go."> {
  defvar a = _SlotArgs;
  let methods = [
    _Required<"canUsesBeRemoved", "bool", "Whether it can do without these uses, and which others then block.",
              !con(a.blocking, a.newBlocking, a.layout)>,
    _Required<"removeBlockingUses", "::mlir::DeletionKind", "Drops these uses, and says whether to erase it.",
              !con(a.blocking, a.builder)>,
    _Defaulted<"requiresReplacedValues", "bool", "Whether it wants to see what was stored.">,
    _Defaulted<"visitReplacedValues", "void", "Shown each store and its value.",
               !con((ins "::llvm::ArrayRef<std::pair<::mlir::Operation*, ::mlir::Value>>":$mutatedDefs), a.builder)>,
  ];
}

//--- Splitting.

def DestructurableAllocationOpInterface
    : _OpInterface<"DestructurableAllocationOpInterface", "An op that makes slots with fields."> {
  defvar a = _SlotArgs;
  let methods = [
    _Required<"getDestructurableSlots", "::llvm::SmallVector<::mlir::DestructurableMemorySlot>",
              "The slots worth trying.">,
    _Required<"destructure", "::llvm::DenseMap<::mlir::Attribute, ::mlir::MemorySlot>",
              "Makes a slot for each used field.",
              !con(a.aggregate, (ins "const ::llvm::SmallPtrSetImpl<::mlir::Attribute> &":$usedIndices), a.builder,
                   (ins "::mlir::SmallVectorImpl<::mlir::DestructurableAllocationOpInterface> &":$newAllocators))>,
    _Required<"handleDestructuringComplete", "::std::optional<::mlir::DestructurableAllocationOpInterface>",
              "Clears the old slot away, and gives what is left of the op.", !con(a.aggregate, a.builder)>,
  ];
}

def SafeMemorySlotAccessOpInterface
    : _OpInterface<"SafeMemorySlotAccessOpInterface", "An op that can show that it stays inside a slot."> {
  defvar a = _SlotArgs;
  let methods = [
    _Required<"ensureOnlySafeAccesses", "::llvm::LogicalResult",
              "Shows it, provided that the slots it lists are safe too.",
              !con(a.slot, a.toCheck, a.layout)>,
  ];
}

def DestructurableAccessorOpInterface
    : _OpInterface<"DestructurableAccessorOpInterface", "An op that reaches fields of a slot."> {
  defvar a = _SlotArgs;
  let methods = [
    _Required<"canRewire", "bool", "Whether it could use separate slots, and for which fields.",
              !con(a.aggregate, (ins "::llvm::SmallPtrSetImpl<::mlir::Attribute> &":$usedIndices), a.toCheck,
                   a.layout)>,
    _Required<"rewire", "::mlir::DeletionKind", "Moves to the separate slots, and says whether to erase it.",
              !con(a.aggregate, (ins "::llvm::DenseMap<::mlir::Attribute, ::mlir::MemorySlot> &":$subslots), a.builder,
                   a.layout)>,
  ];
}

def DestructurableTypeInterface : _TypeInterface<"DestructurableTypeInterface", "A type with fields."> {
  let methods = [
    _Required<"getSubelementIndexMap", "::std::optional<::llvm::DenseMap<::mlir::Attribute, ::mlir::Type>>",
              "Every field's type, by index.">,
    _Required<"getTypeAtIndex", "::mlir::Type", "One field's type.", (ins "::mlir::Attribute":$index)>,
  ];
}

#endif // MLIR_INTERFACES_MEMORYSLOTINTERFACES
