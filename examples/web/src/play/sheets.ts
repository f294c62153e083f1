// The written record beside the board: the moves, and the series.

import { Game, type MatchTable, type Standing } from "draughts-rs";

import { byId, capital, make } from "../dom";
import { startOf } from "./match";

/** An action as people write it: `huff 14` for `huff:14`. Russian captures have a colon too. */
export const spell = (action: string) => action.replace(/^(huff|setup):/, "$1 ");

// A question or a result takes room from these lists after they are drawn.
const keepEndInView = new ResizeObserver((lists) => {
  for (const { target } of lists) target.scrollTop = target.scrollHeight;
});
for (const id of ["sheet", "series-rows"]) keepEndInView.observe(byId(id));

export function drawMoves(game: Game, firstNumber: number): void {
  const [replay, first] = [startOf(game), new Game(game.variant()).turn()];
  const rows: [string[], string[]][] = [];
  for (const action of game.history()) {
    if (action === "draw" || action.startsWith("resign")) break;
    const side = replay.turn() === first ? 0 : 1;
    const row = rows.at(-1);
    if (row && (side === 1 || row[1].length === 0)) row[side].push(spell(action));
    else rows.push(side === 0 ? [[spell(action)], []] : [["…"], [spell(action)]]);
    replay.apply(action);
  }
  const sheet = byId("sheet");
  sheet.style.counterReset = `move ${firstNumber - 1}`;
  const cell = (actions: string[]) => make("span", "", actions.join(", "));
  sheet.replaceChildren(...rows.map((row) => make("li", "", ...row.map(cell))));
  [...sheet.querySelectorAll("span:not(:empty)")].at(-1)?.classList.add("current");
  sheet.scrollTop = sheet.scrollHeight;
}

export function scoreOf({ players, wins }: Standing): string {
  return `${players[0]} ${wins[0]} – ${wins[1]} ${players[1]}`;
}

export function drawSeries(table: MatchTable): void {
  const standing = table.standing();
  const { players, wins, draws } = standing;
  const terms = [capital(standing.series), ...(draws > 0 ? [`${draws} drawn`] : [])];
  byId("series-terms").textContent = terms.join(" · ");
  byId("series-score").replaceChildren(
    make("bdi", "", players[0]),
    make("strong", "", ` ${wins[0]} – ${wins[1]} `),
    make("bdi", "", players[1]),
  );

  const line = (tag: "th" | "td", texts: string[]) =>
    make("tr", "", ...texts.map((text) => make(tag, "", text)));
  const rows = table
    .rows()
    .map((row) =>
      line("td", [String(row.game), row.firstMover, row.winner ?? "Drawn", row.ending ?? ""]),
    );
  const head = make("thead", "", line("th", ["Game", "First move", "Winner", "Ending"]));
  const box = byId("series-rows");
  box.hidden = rows.length === 0;
  box.replaceChildren(make("table", "", head, make("tbody", "", ...rows)));
  box.scrollTop = box.scrollHeight;
}
