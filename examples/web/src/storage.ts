// What survives a reload. Storage may be full, blocked or damaged, and the page must still work.

import { notify } from "./messages";

export type Key = "match" | "study" | "view";
export type Stored = Record<string, unknown>;

const VERSION = 1;
const NAMES = { match: "game", study: "analysis", view: "view" };
const unsaved = new Set<Key>();
/** What this tab last read or wrote. */
const known = new Map<Key, string | null>();

const storageKey = (key: Key) => `draughts/${key}`;

export function save(key: Key, value: object): void {
  try {
    const text = JSON.stringify({ version: VERSION, ...value });
    localStorage.setItem(storageKey(key), text);
    known.set(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.add(key);
  }
  const warning =
    "This browser's storage is full or blocked, so a reload will lose what you do now. " +
    "You can play on, and save the game as PDN.";
  notify("unsaved", unsaved.size > 0 ? warning : null);
}

function read(key: Key): string | null {
  try {
    return localStorage.getItem(storageKey(key));
  } catch {
    // The next save says so.
    return null;
  }
}

/** Whether another tab has saved something that this one has not read. */
export function isBehind(key: Key): boolean {
  const text = read(key);
  return text !== null && text !== known.get(key);
}

/** What was saved, if anything was. Its fields are still to be checked. */
export function load(key: Key): Stored | null {
  const text = read(key);
  known.set(key, text);
  if (text === null) return null;
  try {
    const stored = JSON.parse(text) as Stored | null;
    if (stored?.version === VERSION) return stored;
  } catch {
    // It is reported below.
  }
  reportDamage(key, `The saved ${NAMES[key]} was damaged, so the page has started afresh.`);
  return null;
}

/** Says what was lost, and puts the text aside in case someone can mend it. */
export function reportDamage(key: Key, message: string): void {
  notify(`damaged ${key}`, message);
  try {
    const text = read(key) ?? "";
    localStorage.removeItem(storageKey(key));
    localStorage.setItem(`${storageKey(key)}/damaged`, text);
  } catch {
    // There is no room for it.
  }
}
