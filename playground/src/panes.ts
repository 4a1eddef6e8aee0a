// Which panes are shown. A wide page shows any of them, and a narrow one a single pane.

import { find } from "./dom.ts";
import { PANES, type Files, type Pane } from "./protocol.ts";

type Section = Pane | "result";
const SECTIONS: Section[] = [...PANES, "result"];

const narrow = matchMedia("(max-width: 800px)");
let open = new Set<Section>();
let current: Section = "program";

function button(section: Section): HTMLButtonElement {
  return find(`nav [aria-controls=${section}]`, HTMLButtonElement);
}

function update(): void {
  for (const section of SECTIONS) {
    const isShown = narrow.matches ? section === current : open.has(section);
    find(`#${section}`, HTMLElement).hidden = !isShown;
    button(section).ariaPressed = String(isShown);
  }
}

export function reveal(section: Section): void {
  open.add(section);
  current = section;
  update();
}

/** Leaves out the dialect and the patterns if they are empty. */
export function arrange(files: Files): void {
  open = new Set(SECTIONS.filter((it) => (it !== "dialect" && it !== "patterns") || files[it].text !== ""));
  update();
}

/** Colours a pane's light by its worst problem. */
export function mark(pane: Pane, state: "empty" | "valid" | "warning" | "error"): void {
  button(pane).dataset.state = find(`#${pane}`, HTMLElement).dataset.state = state;
}

narrow.onchange = update;
for (const section of SECTIONS) {
  button(section).onclick = () => {
    if (narrow.matches || !open.has(section)) reveal(section);
    else if (open.size > 1) open.delete(section);
    update();
  };
}
