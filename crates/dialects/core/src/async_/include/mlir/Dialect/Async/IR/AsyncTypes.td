// The types of the async dialect.

#ifndef MLIR_DIALECT_ASYNC_IR_ASYNCTYPES
#define MLIR_DIALECT_ASYNC_IR_ASYNCTYPES

include "mlir/Dialect/Async/IR/AsyncDialect.td"
include "mlir/IR/AttrTypeBase.td"

// `phrase` is what messages call the type.
class Async_Type<string name, string keyword, string phrase, string doc> : TypeDef<AsyncDialect, name> {
  let mnemonic = keyword;
  let summary = phrase;
  let description = doc;
}

def Async_TokenType : Async_Type<"Token", "token", "async token type", "Becomes ready when a task ends.">;
def Async_GroupType : Async_Type<"Group", "group", "async group type", "Tokens and values to wait for together.">;
def Async_ValueType : Async_Type<"Value", "value", "async value type", "A value that a task will produce."> {
  let parameters = (ins "Type":$valueType);
  let assemblyFormat = "`<` $valueType `>`";
}

def Async_CoroIdType
    : Async_Type<"CoroId", "coro.id", "switched-resume coroutine identifier", "Tells one coroutine from others.">;
def Async_CoroHandleType
    : Async_Type<"CoroHandle", "coro.handle", "coroutine handle", "Points to a coroutine's frame.">;
def Async_CoroStateType
    : Async_Type<"CoroState", "coro.state", "saved coroutine state", "The point from which a coroutine will resume.">;

def Async_AnyValueOrTokenType : AnyTypeOf<[Async_ValueType, Async_TokenType]>;
def Async_AnyAsyncType : AnyTypeOf<[Async_ValueType, Async_TokenType, Async_GroupType]>;

#endif // MLIR_DIALECT_ASYNC_IR_ASYNCTYPES
