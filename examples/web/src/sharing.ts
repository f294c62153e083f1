// Taking a game or a position out of the page: as a file, or as a link.

import { Game } from "draughts-rs";

import { byId, make, onClick } from "./dom";

export function download(pdn: string): void {
  const link = make("a");
  link.href = URL.createObjectURL(new Blob([pdn], { type: "application/x-pdn" }));
  link.download = "game.pdn";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The position is in the fragment, which no server sees. */
function linkTo(game: Game): string {
  const fields = new URLSearchParams({ variant: game.variant(), fen: game.fen() });
  const url = new URL(location.href);
  url.hash = fields.toString().replace(/%3A|%2C/g, decodeURIComponent);
  return url.href;
}

/** The position in the page's address, if it has one. It is taken out, so a reload goes on. */
export function takeLink(): { variant: string | undefined; fen: string } | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("variant") && !fields.has("fen")) return null;
  history.replaceState(null, "", location.pathname + location.search);
  const variant = fields.get("variant") ?? undefined;
  return { variant, fen: fields.get("fen") ?? new Game(variant).fen() };
}

export function setUpSharing(current: () => Game): void {
  const [link, fen] = [byId("share-link", HTMLInputElement), byId("share-fen", HTMLInputElement)];
  const done = byId("share-done");
  const copy = async (input: HTMLInputElement) => {
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
      done.textContent = "Copied";
    } catch {
      done.textContent = "It is selected: copy it from there";
    }
  };
  onClick("copy-link", () => void copy(link));
  onClick("copy-fen", () => void copy(fen));
  onClick("share", () => {
    link.value = linkTo(current());
    fen.value = current().fen();
    done.textContent = "";
    byId("share-dialog", HTMLDialogElement).showModal();
    link.select();
  });
}
