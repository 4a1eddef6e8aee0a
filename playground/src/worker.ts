// Runs mlirs off the page's thread. Its first message is the compiled module; each later one is a request.

import * as mlirs from "../wasm/mlirs.js";
import { layOut } from "./layout.ts";
import type { Calls, Graph, PassSummary, Reply, Report, Request } from "./protocol.ts";

/** Types and attributes are never freed, and WebAssembly's memory never shrinks. */
const MAX_MEMORY_BYTES = 256 << 20;

/** An error in the input, after which the module is still sound. */
class Refusal extends Error {}

function unwrap(json: string): unknown {
  const result = JSON.parse(json) as { Ok: unknown } | { Err: string };
  if ("Err" in result) throw new Refusal(result.Err.replace(/^error: /, ""));
  return result.Ok;
}

/** Half of a surrogate pair would be an escape that Rust refuses. Its replacement is as long. */
function encode(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => (typeof part === "string" ? part.toWellFormed() : part));
}

const calls: Calls = {
  run: (files) => unwrap(mlirs.run(encode(files))) as Report,
  picture: (files, ir, index) => layOut(unwrap(mlirs.graph(encode(files), ir, index)) as Graph),
  open: (files, name, bytes) => unwrap(mlirs.open(encode(files), name, bytes)) as string,
  passes: () => unwrap(mlirs.passes()) as PassSummary[],
};

function explain(error: unknown): string {
  if (/call stack|too much recursion/i.test(String(error))) {
    return "the input nests too deeply for the browser's stack; the mlirs command has a larger one";
  }
  // A panic has its own message, so a bare trap is a failed allocation.
  if (error instanceof WebAssembly.RuntimeError) return `mlirs ran out of memory or stack (${error.message})`;
  return `mlirs stopped with an internal error: ${error instanceof Error ? error.message : String(error)}`;
}

let memory: Promise<WebAssembly.Memory> | undefined;

async function answer({ name, args }: Request): Promise<Reply> {
  try {
    const ready = await memory;
    const value = (calls[name] as (...given: typeof args) => unknown)(...args);
    return { value, spent: (ready?.buffer.byteLength ?? 0) > MAX_MEMORY_BYTES };
  } catch (error) {
    return error instanceof Refusal ? { error: error.message, spent: false } : { error: explain(error), spent: true };
  }
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>): void => {
  if (data instanceof WebAssembly.Module) {
    memory = mlirs.default({ module_or_path: data }).then((exports) => exports.memory);
  } else {
    void answer(data).then((reply) => {
      postMessage(reply);
    });
  }
};
