// What survives a reload. Storage may be full, blocked or damaged, and the page must still work.

import { notify } from "./messages";

export type Key = "match" | "study" | "view" | `draft/${string}`;
export type Stored = Record<string, unknown>;

const VERSION = 1;
const PREFIX = "draughts/";
const NAMES: Partial<Record<Key, string>> = { match: "game", view: "view" };
const unsaved = new Set<Key>();
/** What this tab last read or wrote. */
const known = new Map<Key, string | null>();

const storageKey = (key: Key) => PREFIX + key;

/** Returns whether it could. */
export function save(key: Key, value: object): boolean {
  try {
    const text = JSON.stringify({ version: VERSION, ...value });
    localStorage.setItem(storageKey(key), text);
    known.set(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.add(key);
  }
  warn();
  return !unsaved.has(key);
}

export function remove(key: Key): void {
  if (read(key) !== null) localStorage.removeItem(storageKey(key));
  unsaved.delete(key);
  warn();
}

function warn(): void {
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

/** The names of the drafts that are stored. */
export function draftIds(): string[] {
  const pattern = new RegExp(`^${PREFIX}draft/([^/]+)$`);
  try {
    return Object.keys(localStorage).flatMap((key) => pattern.exec(key)?.[1] ?? []);
  } catch {
    return [];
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
  const name = NAMES[key] ?? "analysis";
  reportDamage(key, `The saved ${name} was damaged, so the page has started afresh.`);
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
