// The file whose games were listed last. It is too large for local storage, so it is in IndexedDB.

import { notify } from "../messages";
import type { Source } from "./game-file";

export interface Archive extends Source {
  /** The rules that were chosen for it, or an empty text. */
  variant: string;
}

const [STORE, KEY] = ["archive", "last"];

function transact(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest) {
  return new Promise<unknown>((resolve, reject) => {
    const opening = indexedDB.open("draughts");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

export function saveArchive(archive: Archive): void {
  const warning = "This browser's storage is full or blocked, so a reload will lose this list.";
  transact("readwrite", (store) => store.put(archive, KEY)).then(
    () => notify("archive", null),
    () => notify("archive", warning),
  );
}

export async function loadArchive(): Promise<Archive | undefined> {
  const stored = await transact("readonly", (store) => store.get(KEY)).catch(() => undefined);
  return stored as Archive | undefined;
}
