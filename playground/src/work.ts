// The four files that the page edits together, and the examples of them.

import { PANES, type Files } from "./protocol.ts";

export interface Work {
  title: string;
  files: Files;
}

/** Of a file that is opened, and of what a link unpacks to. */
export const MAX_BYTES = 32 << 20;

export const BLANK: Files = {
  dialect: { name: "Dialect.td", text: "" },
  patterns: { name: "Patterns.td", text: "" },
  program: { name: "program.mlir", text: "" },
  pipeline: { name: "pipeline.txt", text: "" },
};

export function areSame(a: Files, b: Files): boolean {
  return PANES.every((pane) => a[pane].name === b[pane].name && a[pane].text === b[pane].text);
}

const texts = import.meta.glob<string>("../examples/*/*", { query: "?raw", import: "default", eager: true });

function example(folder: string, title: string, names: { dialect?: string; patterns?: string } = {}): [string, Work] {
  const files = { ...BLANK };
  for (const pane of PANES) {
    const name = { program: BLANK.program.name, pipeline: BLANK.pipeline.name, ...names }[pane];
    if (name) files[pane] = { name, text: texts[`../examples/${folder}/${name}`] ?? "" };
  }
  return [folder, { title, files }];
}

export const FIRST_EXAMPLE = "poly";

export const EXAMPLES = new Map([
  example("poly", "A dialect with patterns", { dialect: "Poly.td", patterns: "PolyToArith.td" }),
  example("tensor", "From tensors to loops"),
  example("loops", "From loops to LLVM"),
  example("pdll", "Rewrites in PDLL", { patterns: "Rules.pdll" }),
  example("stablehlo", "From StableHLO to linalg"),
  ["blank", { title: "Empty panes", files: BLANK }],
]);
