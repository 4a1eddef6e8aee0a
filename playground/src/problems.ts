// Shows the problems of a run: under the text, on each pane's light, and in a list.

import { counted, find, html } from "./dom.ts";
import type { Editor } from "./editor.ts";
import { mark, reveal } from "./panes.ts";
import { PANES, type Files, type Pane, type Problem } from "./protocol.ts";

const list = find("#problems", HTMLElement);
const status = find("#status", HTMLElement);

/** Lights no pane, since there is no verdict on any. */
export function showStatus(text: string, isError = false): void {
  status.textContent = text;
  status.className = isError ? "error" : "";
  list.replaceChildren();
  for (const pane of PANES) mark(pane, "empty");
}

export function showProblems(problems: Problem[], files: Files, editors: Record<Pane, Editor>): void {
  const count = (severity: string, among = problems): number => among.filter((it) => it.severity === severity).length;
  const counts = ["error", "warning"].filter((it) => count(it) > 0).map((it) => counted(count(it), it));
  showStatus(counts.join(", ") || "No problems", count("error") > 0);

  const lacksDialect = problems.some(({ place, severity }) => place.pane === "dialect" && severity === "error");
  for (const pane of PANES) {
    const own = problems.filter(({ place }) => place.pane === pane);
    editors[pane].underline(own);
    if (count("error", own) > 0) mark(pane, "error");
    else if (count("warning", own) > 0) mark(pane, "warning");
    else if (files[pane].text.trim() !== "" && !lacksDialect) mark(pane, "valid");
  }

  for (const { severity, message, place } of problems) {
    const editor = editors[place.pane];
    const where = html("span", "where", `${files[place.pane].name}:${editor.lineAt(place.from)}`);
    const button = html("button", "", html("span", severity, severity), where, html("span", "message", message));
    button.onclick = () => {
      reveal(place.pane);
      editor.goTo(place.from);
    };
    list.append(html("li", "", button));
  }
}
