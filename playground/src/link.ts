// A link holds the panes in its fragment, which a browser sends to no server. Gzip's checksum finds damage.

import { PANES, type Files, type PaneFile } from "./protocol.ts";
import { BLANK, MAX_BYTES, type Work } from "./work.ts";

const VERSION = "#1/";
/** Firefox opens no longer address. */
const MAX_LINK_LENGTH = 1_000_000;

export async function toFragment(work: Work): Promise<string> {
  const json = new Blob([JSON.stringify(work)]);
  const tooLarge = new Error("This is too large for a link. Share the files themselves.");
  if (json.size > MAX_BYTES) throw tooLarge;
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  if ((packed.byteLength * 4) / 3 > MAX_LINK_LENGTH) throw tooLarge;
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return VERSION + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(base64: string): Promise<unknown> {
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Error("too large");
      controller.enqueue(chunk);
    },
  });
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit)).json();
}

function string(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("not a string");
  return value;
}

export async function fromFragment(fragment: string): Promise<Work> {
  try {
    if (!fragment.startsWith(VERSION)) throw new Error("unknown version");
    // A field that is missing throws too.
    const read = (await unpack(fragment.slice(VERSION.length))) as Work;
    const files: Files = { ...BLANK };
    for (const pane of PANES) {
      const file: PaneFile = read.files[pane];
      files[pane] = { name: string(file.name), text: string(file.text) };
    }
    return { title: string(read.title).slice(0, 100), files };
  } catch (cause) {
    throw new Error("This link is damaged, perhaps cut short when it was copied. Your own work is as you left it.", {
      cause,
    });
  }
}
