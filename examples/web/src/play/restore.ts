// Going on after a reload, with as much as is whole of what was saved.

import { Game, MatchTable, type SavedGame, type Strength } from "draughts-rs";

import { load, reportDamage } from "../storage";
import { LEVELS } from "./levels";
import { ENGINE, Match, startOf } from "./match";

const FIRST_RULES = "international";
const FIRST_STRENGTH = "medium";

async function orNull<T>(read: () => T | Promise<T>): Promise<T | null> {
  try {
    return await read();
  } catch {
    return null;
  }
}

export async function restoreMatch(): Promise<Match> {
  // If the table's module cannot be loaded, this fails before anything is taken for damage.
  const fresh = await MatchTable.create("You", ENGINE);
  const stored = load("match");
  if (!stored) return new Match(new Game(FIRST_RULES), fresh, FIRST_STRENGTH);

  const readGame = (saved: unknown) => orNull(() => Game.fromJSON(saved as SavedGame));
  const game = await readGame(stored.game);
  const table = await orNull(() => MatchTable.fromJSON(stored.table as object));
  const strength: Strength | null =
    stored.strength === null
      ? null
      : (LEVELS.find((level) => level === stored.strength) ?? FIRST_STRENGTH);

  if (game && table) {
    const match = new Match(game, table, strength);
    const previous = await readGame(stored.previous);
    if (previous?.outcome() && table.rows().length > 0) match.previous = previous;
    Object.assign(match.firstNumbers, stored.firstNumbers);
    if (await orNull(() => match.row())) return match;
  }
  if (!game && table?.openRow()) {
    reportDamage(
      "match",
      "The saved game was damaged. The score is kept, and the game starts again.",
    );
    const rules = await orNull(() => new Game((stored.game as SavedGame).variant));
    return new Match(rules ?? new Game(FIRST_RULES), table, strength);
  }
  const blank = strength ? fresh : await MatchTable.create("You", "Friend");
  const start = game && startOf(game);
  if (game && start && !start.outcome()) {
    const match = new Match(start, blank, strength);
    for (const action of game.history()) match.apply(action);
    reportDamage("match", "The saved score was damaged. The game is kept, in a new series.");
    return match;
  }
  reportDamage("match", "The saved game was damaged, so the page has started afresh.");
  return new Match(new Game(FIRST_RULES), blank, strength);
}
