// Joins the page's parts: an edit is saved and run, and links and files open as drafts.

import { find, messageOf, notify } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Engine } from "./engine.ts";
import { fromFragment, toFragment } from "./link.ts";
import { openFiles } from "./open.ts";
import { arrange, reveal } from "./panes.ts";
import { showProblems, showStatus } from "./problems.ts";
import { PANES, type Files, type Pane, type PassSummary } from "./protocol.ts";
import { Result } from "./result.ts";
import { Shelf } from "./shelf.ts";

/** A run waits for this pause in the typing. */
const PAUSE_MILLISECONDS = 150;

function forEachPane<T>(make: (pane: Pane) => T): Record<Pane, T> {
  return Object.fromEntries(PANES.map((pane) => [pane, make(pane)])) as Record<Pane, T>;
}

let passes: PassSummary[] = [];
let running = new AbortController();

const engine = new Engine();
const result = new Result(engine);
const editors = forEachPane((pane) => new Editor(pane, edited, () => passes));
const shelf = new Shelf(load);

function currentFiles(): Files {
  return forEachPane((pane) => editors[pane].file);
}

function load(files: Files): void {
  for (const pane of PANES) editors[pane].load(files[pane]);
  arrange(files);
  result.clear();
  // An editor may have changed the line endings, and a problem's place counts them.
  void run(currentFiles(), 0);
}

function edited(): void {
  const files = currentFiles();
  shelf.edited(files);
  void run(files, PAUSE_MILLISECONDS);
}

async function run(files: Files, delay: number): Promise<void> {
  running.abort();
  const { signal } = (running = new AbortController());
  document.body.ariaBusy = "true";
  await new Promise((resolve) => setTimeout(resolve, delay));
  try {
    const { problems, steps } = await engine.call("run", [files], signal);
    showProblems(problems, files, editors);
    result.show(files, steps);
  } catch (error) {
    if (signal.aborted) return;
    for (const pane of PANES) editors[pane].underline([]);
    showStatus(`No result: ${messageOf(error)}.`, true);
    result.show(files, []);
  }
  document.body.ariaBusy = "false";
}

function report(error: unknown): void {
  notify(messageOf(error));
}

async function openLink(): Promise<void> {
  if (location.hash === "") return;
  notify("");
  await fromFragment(location.hash).then((work) => shelf.add(work), report);
  // A reload should give the draft, with its edits.
  history.replaceState(null, "", location.pathname + location.search);
  shelf.remember();
}

async function open(chosen: File[], arePatterns: boolean): Promise<void> {
  if (chosen.length === 0) return;
  const { work, panes, warning } = await openFiles(engine, currentFiles(), chosen, arePatterns);
  notify(warning);
  await shelf.add(work);
  panes.forEach(reveal);
}

async function share(): Promise<void> {
  const link = find("#link", HTMLInputElement);
  link.value = new URL(await toFragment(shelf.work), location.href).href;
  const copied = find("#copied", HTMLElement);
  copied.textContent = "";
  find("dialog", HTMLDialogElement).showModal();
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    copied.textContent = "Copied.";
  } catch {
    // The link is selected, for the user to copy.
  }
}

const chooser = find("#chooser", HTMLInputElement);
chooser.onchange = () => {
  open([...(chooser.files ?? [])], false).catch(report);
  chooser.value = "";
};
find("#open", HTMLElement).onclick = () => {
  chooser.click();
};
find("#share", HTMLElement).onclick = () => share().catch(report);
find("#notice button", HTMLElement).onclick = () => {
  notify("");
};

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const dropped = [...(event.dataTransfer?.files ?? [])];
  if (dropped.length > 0) event.preventDefault();
  open(dropped, event.target instanceof Element && event.target.closest("#patterns") !== null).catch(report);
});
addEventListener("hashchange", () => void openLink());

engine.call("passes", []).then((all) => (passes = all), report);
await shelf.restore();
await openLink();
