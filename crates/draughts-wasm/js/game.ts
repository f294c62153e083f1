import { type Entry, MoveBuilder } from "./builder.js";
import * as check from "./check.js";
import { Lease, Pool } from "./pool.js";
import * as rules from "./rules.js";
import { countAt, MoveTexts, RawGame } from "./rules.js";
import { readSaved, type SavedGame } from "./saved.js";
import type { Board, Color, MoveInfo, Outcome } from "./types.js";

export interface GameOptions {
  /** The position to start from. */
  fen?: string | undefined;
  /** Play goes on past the draw rules until someone claims the draw. */
  claimOnly?: boolean | undefined;
}

/** Most games are soon dropped, and a small pool for new ones stays in the processor's cache. */
const [young, old] = [new Pool(2), new Pool(4096, 65_536)];

/** The names of the rule sets. Each takes switches too, as in `english+huffing`. */
export function variants(): string[] {
  return rules.variants();
}

/**
 * A refereed game. What it refuses throws an `Error` that names the cause, and changes nothing.
 *
 * ```js
 * const game = new Game("russian");
 * game.play("c3-d4");
 * game.play(game.legalMoves()[0]);
 * ```
 */
export class Game {
  readonly #claimOnly: boolean;
  /** Makes the game as it began. */
  #origin: () => RawGame;
  /** The `start` of a saved game, which may hold draw counters beside the position. */
  #savedStart: string | undefined;
  /** The actions that stand, then those that can be redone. */
  #actions: string[] = [];
  #standing = 0;
  /** Where the keys of the legal moves are, or 0 if that must be asked. */
  #keys = 0;
  readonly #lease: Lease<RawGame>;
  readonly #texts: MoveTexts;

  constructor(variant?: string, options?: GameOptions);
  /** @internal */
  constructor(raw: RawGame, options: GameOptions);
  constructor(variant: string | RawGame = "english", options: GameOptions = {}) {
    check.options(options, ["fen", "claimOnly"]);
    const fen = check.optional(options.fen, check.text, "the FEN");
    const claimOnly = check.optional(options.claimOnly, check.flag, "claimOnly") ?? false;
    this.#claimOnly = claimOnly;
    this.#origin = () => new RawGame(check.text(variant, "the variant"), fen, claimOnly);
    const raw = variant instanceof RawGame ? variant : this.#origin();
    this.#lease = new Lease(raw, () => this.#replay(), young, old);
    this.#texts = MoveTexts.of(raw);
  }

  /** Plays a saved game again, from what `toJSON` gave or from its JSON text. */
  static fromJSON(saved: SavedGame | string): Game {
    const { variant, start, claim_only, history, undone, fen, result } = readSaved(saved);
    const origin = () => RawGame.restore(variant, start, claim_only);
    const game = new Game(origin(), { claimOnly: claim_only });
    game.#origin = origin;
    if (start.includes(";")) game.#savedStart = start;
    for (const [index, action] of [...history, ...undone].entries()) {
      try {
        game.apply(action);
      } catch (cause) {
        throw new Error(`action ${index + 1}: ${(cause as Error).message}`, { cause });
      }
    }
    undone.forEach(() => game.undo());
    const now = game.toJSON();
    if (now.fen !== new Game(RawGame.restore(variant, fen, false), {}).fen()) {
      throw new Error(`"fen" disagrees with the history, which leads to ${now.fen}`);
    }
    if (now.result !== result) {
      throw new Error(
        `"result" disagrees with the history, whose result is ${now.result ?? "none"}`,
      );
    }
    return game;
  }

  /** The rules, in a form that `new Game` reads. */
  variant(): string {
    return this.#lease.get().variant();
  }

  fen(): string {
    return this.#lease.get().fen();
  }

  turn(): Color {
    return this.#lease.get().turn() as Color;
  }

  /** The squares in play, with their pieces. */
  board(): Board {
    return JSON.parse(this.#lease.get().board()) as Board;
  }

  /** The texts of the legal moves: at least one until the game is over, then none. */
  legalMoves(): string[] {
    const raw = this.#lease.get();
    return this.#texts.list(raw, (this.#keys ||= raw.keys()));
  }

  /** Plays a move, in any form that game files have, and returns its usual text. */
  play(move: string): string {
    const raw = this.#lease.get();
    const index = this.#texts.find(check.text(move, "a move"), (this.#keys ||= raw.keys()));
    this.#keys = index < 0 ? 0 : raw.play_index(index);
    return this.#note(index < 0 ? raw.play(move) : move);
  }

  /**
   * Carries out an action of any kind, and returns its usual text: a move, `huff:SQUARE`, `demand`,
   * `claim`, `draw`, `resign:SIDE`, `time:SIDE`, `forfeit:SIDE` or `adjudicate:SIDE`.
   */
  apply(action: string): string {
    this.#keys = 0;
    return this.#note(this.#lease.get().apply(check.text(action, "an action")));
  }

  /** Ends the game as a loss for a side: by default, the one to move. */
  resign(color: Color = this.turn()): void {
    if (!["white", "black"].includes(color)) check.refuse("a side", '"white" or "black"', color);
    this.apply(`resign:${color}`);
  }

  agreeDraw(): void {
    this.apply("draw");
  }

  /** Takes back the last action and returns it, or `null` if there is none. */
  undo(): string | null {
    this.#keys = 0;
    return this.#lease.get().undo() ? (this.#actions[--this.#standing] ?? null) : null;
  }

  /** Does again what `undo` took back and returns it, or `null` if there is nothing. */
  redo(): string | null {
    this.#keys = 0;
    return this.#lease.get().redo() ? (this.#actions[this.#standing++] ?? null) : null;
  }

  /** Every action so far, as `apply` reads it. */
  history(): string[] {
    return this.#actions.slice(0, this.#standing);
  }

  /** The number of moves that stand. */
  plies(): number {
    return this.#lease.get().plies();
  }

  /** How the game ended, or `null` while it goes on. */
  outcome(): Outcome | null {
    const raw = this.#lease.get();
    if (countAt((this.#keys ||= raw.keys())) > 0) return null;
    return JSON.parse(raw.outcome() ?? "null") as Outcome | null;
  }

  /** Why a draw may be claimed in a `claimOnly` game, or `null`. */
  claimableDraw(): string | null {
    return this.#lease.get().claimable_draw() ?? null;
  }

  /** The squares of the pieces that may be huffed now. */
  huffable(): string[] {
    return this.#lease.get().huffable();
  }

  /** What a move would do. It throws as `play` does, and plays nothing. */
  moveInfo(move: string): MoveInfo {
    return JSON.parse(this.#lease.get().move_info(check.text(move, "a move"))) as MoveInfo;
  }

  lastMove(): MoveInfo | null {
    return JSON.parse(this.#lease.get().last_move() ?? "null") as MoveInfo | null;
  }

  /** Takes a move square by square, in the position as it is now. */
  moveBuilder(): MoveBuilder {
    const game = this.clone();
    return new MoveBuilder((squares) => JSON.parse(game.#lease.get().entry(squares)) as Entry);
  }

  /** A picture of the position, with the last move marked and `viewer` at the bottom. */
  svg(viewer: Color = "white"): string {
    return this.#lease.get().svg(check.text(viewer, "a side"));
  }

  clone(): Game {
    const game = new Game(this.#lease.get().copy(), { claimOnly: this.#claimOnly });
    game.#savedStart = this.#savedStart;
    game.#origin = this.#origin;
    game.#actions = this.#actions.slice();
    game.#standing = this.#standing;
    return game;
  }

  toJSON(): SavedGame {
    const outcome = this.outcome();
    return {
      variant: this.variant(),
      start: this.#savedStart ?? this.#lease.get().start(),
      claim_only: this.#claimOnly,
      history: this.history(),
      undone: this.#actions.slice(this.#standing),
      fen: this.fen(),
      result: outcome && (outcome.winner ?? "draw"),
    };
  }

  /** The board as text. */
  toString(): string {
    return this.#lease.get().diagram();
  }

  #note(action: string): string {
    if (this.#standing < this.#actions.length) this.#actions.length = this.#standing;
    this.#standing = this.#actions.push(action);
    return action;
  }

  #replay(): RawGame {
    const raw = this.#origin();
    this.#keys = 0;
    for (const action of this.#actions) {
      const index = this.#texts.find(action, raw.keys());
      if (index < 0) raw.apply(action);
      else raw.play_index(index);
    }
    for (let done = this.#actions.length; done > this.#standing; done--) raw.undo();
    return raw;
  }
}

/** A game as it stands now, in the form that the other modules read. */
export function snapshot(game: Game): string {
  return game instanceof Game ? JSON.stringify(game) : check.refuse("the game", "a Game", game);
}
