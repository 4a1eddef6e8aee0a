// The user's work, in this browser's IndexedDB. Nothing here overwrites a draft but the edits of the tab that has it.

import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { Files } from "./protocol.ts";
import type { Work } from "./work.ts";

/** What the list of drafts shows. Its time is also its revision. */
export interface Draft {
  id: number;
  title: string;
  time: number;
}

interface Schema extends DBSchema {
  drafts: { key: number; value: Omit<Draft, "id"> & { id?: number } };
  files: { key: number; value: Files };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>("mlirs-playground", 1, {
    upgrade(created) {
      created.createObjectStore("drafts", { keyPath: "id", autoIncrement: true });
      created.createObjectStore("files");
    },
  });
  return opened;
}

/** Newest first. */
export async function list(): Promise<Draft[]> {
  const drafts = (await (await database()).getAll("drafts")) as Draft[];
  return drafts.sort((a, b) => b.time - a.time);
}

export async function read(id: number): Promise<(Work & { draft: Draft }) | undefined> {
  const transaction = (await database()).transaction(["drafts", "files"]);
  const [draft, files] = await Promise.all([
    transaction.objectStore("drafts").get(id),
    transaction.objectStore("files").get(id),
  ]);
  return draft && files && { title: draft.title, files, draft: { ...draft, id } };
}

/** Writes over `earlier`, unless another tab has changed or deleted that since; then it makes a new draft. */
export async function save({ title, files }: Work, earlier: Draft | undefined): Promise<Draft> {
  const transaction = (await database()).transaction(["drafts", "files"], "readwrite");
  const write = async (): Promise<Draft> => {
    const drafts = transaction.objectStore("drafts");
    const stored = earlier && (await drafts.get(earlier.id));
    const time = Math.max(Date.now(), (stored?.time ?? 0) + 1);
    const id = await drafts.put(stored && stored.time === earlier.time ? { ...stored, title, time } : { title, time });
    await transaction.objectStore("files").put(files, id);
    return { id, title, time };
  };
  const [draft] = await Promise.all([write(), transaction.done]);
  return draft;
}

export async function remove(id: number): Promise<void> {
  const transaction = (await database()).transaction(["drafts", "files"], "readwrite");
  await Promise.all([
    transaction.objectStore("drafts").delete(id),
    transaction.objectStore("files").delete(id),
    transaction.done,
  ]);
}
