// Taking a game or a position out of the page: as a file, or as a link.

import { Game, readPdn } from "draughts-rs";

import { byId, make, onClick } from "./dom";

const LONGEST_NAME = 80;

/** A name from the players and the occasion. Without those, it has the rules and the time. */
async function fileName(pdn: string, variant: string): Promise<string> {
  const { White, Black, Event, Date: date, Round } = (await readPdn(pdn))[0]?.tags ?? {};
  const wordsOf = (parts: unknown[]) => parts.join(" ").match(/[\p{L}\p{M}\p{N}]+/gu);
  const words =
    wordsOf([White, Black, Event, date, Round]) ??
    wordsOf([variant, new Date().toLocaleString("sv")]);
  return `${words?.join("-").slice(0, LONGEST_NAME) ?? ""}.pdn`;
}

export async function download(pdn: string, variant: string): Promise<void> {
  const link = make("a");
  link.download = await fileName(pdn, variant);
  link.href = URL.createObjectURL(new Blob([pdn], { type: "application/x-pdn" }));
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
