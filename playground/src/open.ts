// Reading the files that a user drops or chooses, each into its pane.

import { messageOf } from "./dom.ts";
import type { Engine } from "./engine.ts";
import type { Files, Pane } from "./protocol.ts";
import { MAX_BYTES, type Work } from "./work.ts";

function paneFor(name: string, text: string): Pane {
  if (name.endsWith(".pdll")) return "patterns";
  if (!name.endsWith(".td")) return "program";
  return /:\s*Pat(tern)?\s*</.test(text) && !/:\s*Dialect\s*[{;]/.test(text) ? "patterns" : "dialect";
}

/** `present` with `chosen` in their panes, and what to tell the user. It throws unless all of them open. */
export async function openFiles(
  engine: Engine,
  present: Files,
  chosen: File[],
  arePatterns: boolean,
): Promise<{ work: Work; panes: Pane[]; warning: string }> {
  const files = { ...present };
  const panes: Pane[] = [];
  let warning = "";
  // Bytecode may need the dialect that comes with it.
  const rank = (file: File): number => (file.name.endsWith(".td") ? 0 : 1);
  for (const file of chosen.toSorted((a, b) => rank(a) - rank(b))) {
    try {
      if (file.size > MAX_BYTES) throw new Error(`it is larger than the limit of ${MAX_BYTES >> 20} MiB`);
      const text = await engine.call("open", [files, file.name, new Uint8Array(await file.arrayBuffer())]);
      const pane = arePatterns && chosen.length === 1 ? "patterns" : paneFor(file.name, text);
      if (panes.includes(pane))
        throw new Error(`the ${pane} pane holds one file, and ${files[pane].name} goes there too`);
      if (text.includes("\ufffd")) warning = `${file.name} has bytes that are not UTF-8. Each is now \ufffd.`;
      files[pane] = { name: file.name.replace(/\.mlirbc$/, ".mlir"), text };
      panes.push(pane);
    } catch (cause) {
      throw new Error(`Cannot open ${file.name}: ${messageOf(cause)}`, { cause });
    }
  }
  return { work: { title: chosen.map(({ name }) => name).join(", "), files }, panes, warning };
}
