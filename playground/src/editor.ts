// One pane's editor and file name, and what all editors share.

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { find } from "./dom.ts";
import { colours, languageOf, pipeline } from "./languages.ts";
import type { Pane, PaneFile, PassSummary, Problem } from "./protocol.ts";

const HINTS: Record<Pane, string> = {
  dialect: "A dialect of your own, in TableGen",
  patterns: "Rewrites. The file's name says how they are written: .td for DRR, .pdll, or .mlir for the pdl dialect",
  program: "Type MLIR here, or drop a file on the page",
  pipeline: "Flags of mlirs opt, such as --cse, or a pipeline, such as func.func(cse)",
};

/** Tab is left to the browser, so that it always leaves an editor. */
export function basics(label: string): Extension {
  return [
    lineNumbers(),
    highlightSpecialChars(),
    colours,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    // The page opens a dropped file; CodeMirror would paste it.
    EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    keymap.of([...defaultKeymap, ...searchKeymap]),
  ];
}

function passCompletion(passes: () => PassSummary[]): Extension {
  const source: CompletionSource = (context) => {
    const word = context.matchBefore(/[\w-]*/);
    if (!word || (word.text === "" && !context.explicit) || context.matchBefore(/(\/\/|#).*/)) return null;
    const owner = /([a-z][\w-]*)(\{[^}]*|='[^']*|="[^"]*|=[\w-]*)$/.exec(context.matchBefore(/.*/)?.text ?? "")?.[1];
    const options = owner
      ? (passes().find(({ name }) => name === owner)?.options ?? []).map(([label, info]) => ({ label, info }))
      : passes().map(({ name, summary }) => ({ label: name, info: summary }));
    return { from: word.from + word.text.search(/[^-]|$/), options, validFor: /^\w[\w-]*$/ };
  };
  return autocompletion({ override: [source], icons: false });
}

export class Editor {
  readonly #pane: Pane;
  readonly #view: EditorView;
  readonly #name: HTMLInputElement;
  readonly #language = new Compartment();
  readonly #extensions: Extension;

  constructor(pane: Pane, onEdit: () => void, passes: () => PassSummary[]) {
    this.#pane = pane;
    this.#view = new EditorView({ parent: find(`#${pane} .editor`, HTMLElement) });
    this.#name = find(`#${pane} .name`, HTMLInputElement);
    this.#name.oninput = () => {
      this.#view.dispatch({ effects: this.#language.reconfigure(this.#highlighting()) });
      onEdit();
    };
    this.#extensions = [
      lintGutter(),
      basics(find(`#${pane} h2`, HTMLElement).textContent),
      history(),
      bracketMatching(),
      placeholder(HINTS[pane]),
      keymap.of([...historyKeymap, { key: "F8", run: nextDiagnostic }]),
      pane === "pipeline" ? passCompletion(passes) : [],
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onEdit();
      }),
    ];
  }

  get file(): PaneFile {
    return { name: this.#name.value, text: this.#view.state.doc.toString() };
  }

  /** Starts anew, so that undo cannot reach into another draft. */
  load({ name, text }: PaneFile): void {
    this.#name.value = name;
    const extensions = [this.#extensions, this.#language.of(this.#highlighting())];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** The problems must be of the text as it is now. */
  underline(problems: Problem[]): void {
    const diagnostics = problems.map(({ severity, message, place }) => ({ severity, message, ...place }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  lineAt(offset: number): number {
    return this.#view.state.doc.lineAt(offset).number;
  }

  goTo(offset: number): void {
    const anchor = Math.min(offset, this.#view.state.doc.length);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  #highlighting(): Extension {
    if (this.#pane === "pipeline") return pipeline;
    return languageOf(this.#pane === "patterns" ? this.#name.value : this.#pane === "dialect" ? ".td" : ".mlir");
  }
}
