// The page's side of the worker: one call at a time, each with a time limit.

import wasmUrl from "../wasm/mlirs_bg.wasm?url";
import type { Calls, Reply } from "./protocol.ts";
// Inline, so that a stopped worker is replaced with no network.
import MlirsWorker from "./worker.ts?worker&inline";

const TIME_LIMIT_SECONDS = 10;
/** A call whose answer is no longer wanted may run this long, which is cheaper than a new worker. */
const GRACE_MILLISECONDS = 400;

async function compile(): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(wasmUrl);
    if (!response.ok) throw new Error(`status ${response.status}`);
    // Streaming would need the server to know the type of `.wasm`.
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`mlirs could not be loaded (${String(cause)}); reload the page`, { cause });
  }
}

export class Engine {
  readonly #module = compile();
  #worker: Worker | undefined;
  #last: Promise<unknown> = Promise.resolve();

  /** Rejects with a message for the user; or, once `signal` is aborted, with one to ignore. */
  call<Name extends keyof Calls>(
    name: Name,
    args: Parameters<Calls[Name]>,
    signal = new AbortController().signal,
  ): Promise<ReturnType<Calls[Name]>> {
    const answer = this.#last.then(async () => {
      const module = await this.#module;
      signal.throwIfAborted();
      const reply = await this.#send(module, { name, args }, signal);
      if (reply.spent) {
        this.#worker?.terminate();
        this.#worker = undefined;
      }
      signal.throwIfAborted();
      if ("error" in reply) throw new Error(reply.error);
      return reply.value as ReturnType<Calls[Name]>;
    });
    this.#last = answer.catch(() => undefined);
    return answer;
  }

  async #send(module: WebAssembly.Module, request: object, signal: AbortSignal): Promise<Reply> {
    if (!this.#worker) {
      this.#worker = new MlirsWorker();
      this.#worker.postMessage(module);
    }
    const worker = this.#worker;
    let timer = 0;
    const reply = await new Promise<Reply>((resolve) => {
      const stop = (error: string): void => {
        resolve({ error, spent: true });
      };
      const tooLong = `stopped after ${TIME_LIMIT_SECONDS} seconds; the mlirs command has no such limit`;
      timer = window.setTimeout(stop, TIME_LIMIT_SECONDS * 1000, tooLong);
      signal.addEventListener("abort", () => window.setTimeout(stop, GRACE_MILLISECONDS, "not wanted"));
      worker.onerror = () => {
        stop("the worker that runs mlirs failed");
      };
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        resolve(data);
      };
      worker.postMessage(request);
    });
    clearTimeout(timer);
    return reply;
  }
}
