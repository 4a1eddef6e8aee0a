// What crosses between the page and its worker. `crates/tools/playground` has the same types in Rust.

export const PANES = ["dialect", "patterns", "program", "pipeline"] as const;
export type Pane = (typeof PANES)[number];

export interface PaneFile {
  name: string;
  text: string;
}
export type Files = Record<Pane, PaneFile>;

export interface Problem {
  severity: "error" | "warning" | "info";
  message: string;
  place: { pane: Pane; from: number; to: number };
}

export interface Step {
  name: string;
  /** Null if the pass changed nothing. */
  ir: string | null;
  ops: Record<string, number>;
  printed: string;
}

export interface Report {
  problems: Problem[];
  steps: Step[];
}

export interface PassSummary {
  name: string;
  summary: string;
  options: [name: string, help: string][];
}

export interface GraphNode {
  kind: "op" | "constant" | "value" | "block";
  title: string;
  detail: string;
  group: number | null;
}

export interface Graph {
  choices: string[];
  index: number;
  refusal: string | null;
  nodes: GraphNode[];
  groups: { parent: number | null }[];
  edges: { from: number; to: number; control: boolean }[];
}

export interface Point {
  x: number;
  y: number;
}

/** Its point is its top left corner. */
export interface Box extends Point {
  width: number;
  height: number;
}

/** A graph that has been laid out. */
export interface Picture extends Pick<Graph, "choices" | "index" | "refusal"> {
  width: number;
  height: number;
  nodes: (GraphNode & Box)[];
  groups: Box[];
  edges: { points: Point[]; control: boolean }[];
}

export interface Calls {
  run(files: Files): Report;
  picture(files: Files, ir: string, index: number): Picture;
  open(files: Files, name: string, bytes: Uint8Array): string;
  passes(): PassSummary[];
}

export type Request = { [Name in keyof Calls]: { name: Name; args: Parameters<Calls[Name]> } }[keyof Calls];

/** `spent` asks the page to replace the worker. */
export type Reply = ({ value: unknown } | { error: string }) & { spent: boolean };
