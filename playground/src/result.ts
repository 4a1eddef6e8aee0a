// The result pane: a step of the pipeline, as IR, as changes or as a graph.

import { unifiedMergeView } from "@codemirror/merge";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { counted, find, html, messageOf } from "./dom.ts";
import { basics } from "./editor.ts";
import type { Engine } from "./engine.ts";
import { mlir } from "./languages.ts";
import { draw } from "./picture.ts";
import type { Files, Step } from "./protocol.ts";

/** The graph shrinks to the pane's width, but stays readable. */
const MIN_SCALE = 0.7;

function total(step: Step): number {
  return Object.values(step.ops).reduce((sum, count) => sum + count, 0);
}

/** The ops that a step has more or fewer of than the one before. */
function opChanges(before: Step, after: Step): HTMLElement[] {
  const changes = new Map(Object.entries(after.ops));
  for (const [name, count] of Object.entries(before.ops)) changes.set(name, (changes.get(name) ?? 0) - count);
  return [...changes]
    .filter(([, change]) => change !== 0)
    .sort(([, a], [, b]) => Math.sign(a) - Math.sign(b))
    .map(([name, change]) =>
      html("span", change > 0 ? "added" : "removed", `${change > 0 ? "+" : "−"}${Math.abs(change)} ${name}`),
    );
}

export class Result {
  readonly #engine: Engine;
  readonly #section = find("#result", HTMLElement);
  readonly #list = find("#steps", HTMLElement);
  readonly #text = find("#result .editor", HTMLElement);
  readonly #graph = find("#graph", HTMLElement);
  readonly #picture = find("#picture", HTMLElement);
  readonly #choice = find("#function", HTMLSelectElement);
  readonly #view = new EditorView({ parent: this.#text });
  /** Those that gave the steps. */
  #files: Files | undefined;
  #steps: Step[] = [];
  /** Unless the user chose an earlier step, the last is shown. */
  #chosen = Infinity;
  #drawing = new AbortController();

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#list.onchange = ({ target }) => {
      const index = Number((target as HTMLInputElement).value);
      this.#chosen = index === this.#steps.length - 1 ? Infinity : index;
      this.#render();
    };
    find("#views", HTMLElement).onchange = this.#choice.onchange = () => {
      this.#render();
    };
  }

  clear(): void {
    this.#chosen = Infinity;
    this.#choice.replaceChildren();
    this.#picture.replaceChildren();
    this.#steps = [];
    this.show(undefined, []);
  }

  /** With no steps the earlier ones stay, marked as old, so that the pane is calm while one types. */
  show(files: Files | undefined, steps: Step[]): void {
    const isOld = steps.length === 0 && this.#steps.length > 0;
    this.#section.classList.toggle("old", isOld);
    if (isOld) return;
    this.#files = files;
    this.#steps = steps;
    const hadFocus = this.#list.contains(document.activeElement);
    this.#list.replaceChildren(...steps.map((step, index) => this.#chip(step, index)));
    if (hadFocus) this.#list.querySelector<HTMLElement>(":checked")?.focus();
    this.#render();
  }

  get #index(): number {
    return Math.min(this.#chosen, this.#steps.length - 1);
  }

  #chip(step: Step, index: number): HTMLElement {
    const radio = html("input", "");
    Object.assign(radio, { type: "radio", name: "step", value: index, checked: index === this.#index });
    return html("label", step.ir === null ? "unchanged" : "", radio, step.name);
  }

  #irAt(index: number): string {
    return this.#steps.findLast((step, at) => at <= index && step.ir !== null)?.ir ?? "";
  }

  #render(): void {
    const index = this.#index;
    const [before, step] = [this.#steps[index - 1], this.#steps[index]];
    const view = find("#views :checked", HTMLInputElement).value;
    const ir = this.#irAt(index);

    const summary = step ? [html("span", "", counted(total(step), "op"))] : [];
    if (before && step) summary.push(...(step.ir === null ? [html("span", "", "no change")] : opChanges(before, step)));
    find("#summary", HTMLElement).replaceChildren(...summary);
    const printed = find("#printed", HTMLElement);
    printed.textContent = step?.printed ?? "";
    printed.hidden = !step?.printed;

    this.#drawing.abort();
    this.#text.hidden = view === "graph";
    this.#graph.hidden = view !== "graph";
    if (view === "graph") void this.#draw(ir);
    else this.#write(ir, view === "changes" && before ? this.#irAt(index - 1) : undefined);
  }

  #write(doc: string, original: string | undefined): void {
    const extensions: Extension[] = [
      basics("Result"),
      mlir,
      EditorState.readOnly.of(true),
      EditorView.editable.of(false),
    ];
    if (original !== undefined) {
      const diffConfig = { scanLimit: 20_000, timeout: 300 };
      extensions.push(unifiedMergeView({ original, mergeControls: false, diffConfig }));
    }
    const scroll = this.#view.scrollSnapshot();
    this.#view.setState(EditorState.create({ doc, extensions }));
    this.#view.dispatch({ effects: scroll });
  }

  async #draw(ir: string): Promise<void> {
    if (!this.#files) return;
    const { signal } = (this.#drawing = new AbortController());
    this.#picture.ariaBusy = "true";
    try {
      const index = Math.max(this.#choice.selectedIndex, 0);
      const picture = await this.#engine.call("picture", [this.#files, ir, index], signal);
      this.#choice.replaceChildren(...picture.choices.map((name) => new Option(name)));
      this.#choice.selectedIndex = picture.index;
      this.#choice.hidden = picture.choices.length < 2;
      if (picture.refusal !== null) throw new Error(picture.refusal);
      this.#picture.style.setProperty("--least", `${picture.width * MIN_SCALE}px`);
      this.#picture.replaceChildren(draw(picture));
    } catch (error) {
      if (signal.aborted) return;
      this.#picture.replaceChildren(html("p", "", `No picture: ${messageOf(error)}.`));
    }
    this.#picture.ariaBusy = "false";
  }
}
