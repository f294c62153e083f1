// The list of unsaved analyses that are not on the board, with a way back to each.

import type { GameTree } from "draughts-rs";

import { button, byId, make } from "../dom";
import { agrees, refuse } from "../messages";
import { titleOf } from "../rule-sets";
import type { Stored } from "../storage";
import { discard, drafts, studyOf } from "./keeping";
import type { Study } from "./study";

function nameOf(id: string, stored: Stored): string {
  const { white, black, variant = "" } = (stored.tree ?? {}) as Partial<GameTree>;
  const when = new Date(parseInt(id)).toLocaleString([], {
    dateStyle: "short",
    timeStyle: "short",
  });
  const what = (white ?? black) ? `${white ?? "?"} – ${black ?? "?"}` : titleOf(variant);
  return `${what}, ${when}`;
}

export function drawShelf(shown: Study, open: (study: Study) => void): void {
  const others = drafts().filter(([id]) => id !== shown.id);
  const rows = others.map(([id, stored]) => {
    const name = nameOf(id, stored);
    const goBack = () => void studyOf(stored).then(open, refuse);
    const drop = async () => {
      if (await agrees(`Discard the unsaved analysis of ${name}?`, "Discard it")) discard(id);
      drawShelf(shown, open);
    };
    return make(
      "li",
      "",
      button("", goBack, make("span", "", `Back to ${name}`)),
      button("", () => void drop(), "Discard"),
    );
  });
  byId("shelf").hidden = rows.length === 0;
  byId("shelf-list").replaceChildren(...rows);
}
