// Which example or draft the tab has open, saving it at each edit, and the menu of them all.

import { find, html, messageOf, notify } from "./dom.ts";
import * as drafts from "./drafts.ts";
import type { Files } from "./protocol.ts";
import { areSame, BLANK, EXAMPLES, FIRST_EXAMPLE, type Work } from "./work.ts";

const TIME = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

export class Shelf {
  readonly #load: (files: Files) => void;
  readonly #menu = find("#works", HTMLSelectElement);
  readonly #status = find("#saved", HTMLElement);
  readonly #delete = find("#delete", HTMLButtonElement);
  #work: Work = { title: "", files: BLANK };
  /** An example's name, until it is edited; then the draft that it became. */
  #origin: string | drafts.Draft = "";
  #isSaved = true;
  #hasWarned = false;
  /** Saving and opening take turns, so that an edit never lands in the wrong draft. */
  #queue: Promise<void> = Promise.resolve();

  constructor(load: (files: Files) => void) {
    this.#load = load;
    this.#menu.onchange = () => {
      const key = this.#menu.value;
      notify("");
      void this.#inTurn(() => this.#open(key));
    };
    this.#delete.onclick = () => void this.#inTurn(() => this.#remove());
    addEventListener("beforeunload", (event) => {
      if (!this.#isSaved) event.preventDefault();
    });
  }

  get work(): Work {
    return this.#work;
  }

  /** Opens what this tab had before a reload, or else the newest draft. */
  restore(): Promise<void> {
    return this.#inTurn(async () => {
      const newest = (await drafts.list().catch(() => []))[0];
      const { key } = (history.state ?? {}) as { key?: string };
      for (const candidate of [key, newest && String(newest.id), FIRST_EXAMPLE]) {
        if (candidate && (await this.#open(candidate))) return;
      }
    });
  }

  /** Opens the content of a link or of files as a draft, beside the others. */
  add(work: Work): Promise<void> {
    return this.#inTurn(async () => {
      for (const { id, title } of await drafts.list().catch(() => [])) {
        const stored = title === work.title ? await drafts.read(id) : undefined;
        if (stored && areSame(stored.files, work.files)) {
          await this.#switchTo(stored, stored.draft);
          return;
        }
      }
      if (!(await this.#switchTo(work, ""))) return;
      this.#isSaved = false;
      await this.#save();
    });
  }

  edited(files: Files): void {
    this.#work = { ...this.#work, files };
    this.#isSaved = false;
    this.#status.textContent = "Saving…";
    void this.#inTurn(() => this.#save());
  }

  #inTurn(task: () => Promise<unknown>): Promise<void> {
    this.#queue = this.#queue
      .then(task)
      .catch((error: unknown) => {
        notify(`This browser's storage failed: ${messageOf(error)}`);
      })
      .then(() => this.#showMenu());
    return this.#queue;
  }

  async #save(): Promise<void> {
    if (this.#isSaved) return;
    const work = this.#work;
    try {
      this.#origin = await drafts.save(work, typeof this.#origin === "string" ? undefined : this.#origin);
      this.remember();
      this.#isSaved = work === this.#work;
      if (this.#isSaved) this.#status.textContent = "Saved";
    } catch (error) {
      this.#status.textContent = "Not saved";
      if (!this.#hasWarned)
        notify(`This browser would not save your work (${messageOf(error)}). Use Share to keep it.`);
      this.#hasWarned = true;
    }
  }

  async #open(key: string): Promise<boolean> {
    const example = EXAMPLES.get(key);
    if (example) return this.#switchTo(example, key);
    const stored = await drafts.read(Number(key)).catch(() => undefined);
    return stored !== undefined && this.#switchTo(stored, stored.draft);
  }

  async #switchTo({ title, files }: Work, origin: string | drafts.Draft): Promise<boolean> {
    await this.#save();
    if (!this.#isSaved && !confirm("Your work is not saved. Leave it?")) return false;
    this.#work = { title, files };
    this.#origin = origin;
    this.#isSaved = true;
    this.#status.textContent = typeof origin === "string" ? "" : "Saved";
    this.remember();
    this.#load(files);
    return true;
  }

  async #remove(): Promise<void> {
    if (typeof this.#origin === "string" || !confirm(`Delete the draft "${this.#work.title}"?`)) return;
    await drafts.remove(this.#origin.id);
    this.#isSaved = true;
    await this.#open(FIRST_EXAMPLE);
    this.#menu.focus();
  }

  get #key(): string {
    return typeof this.#origin === "string" ? this.#origin : String(this.#origin.id);
  }

  /** The history's state is each tab's own, and outlives a reload. */
  remember(): void {
    const state = (history.state ?? {}) as { key?: string };
    if (state.key !== this.#key) history.replaceState({ key: this.#key }, "");
  }

  async #showMenu(): Promise<void> {
    const group = (label: string, options: HTMLOptionElement[]): HTMLElement[] =>
      options.length > 0 ? [Object.assign(html("optgroup", "", ...options), { label })] : [];
    const stored = await drafts.list().catch(() => []);
    const own = stored.map(({ id, title, time }) => new Option(`${title} · ${TIME.format(time)}`, String(id)));
    if (this.#key === "") own.unshift(new Option(this.#work.title, ""));
    const examples = [...EXAMPLES].map(([key, { title }]) => new Option(title, key));
    this.#menu.replaceChildren(...group("Examples", examples), ...group("Your drafts", own));
    this.#menu.value = this.#key;
    this.#delete.hidden = typeof this.#origin === "string";
  }
}
