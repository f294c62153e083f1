// Playing: whose turn it is, what each button does, and when the engine is asked.

import { type Color, type Game, readPdn, type Strength, writePdn } from "draughts-rs";

import { type Board, other } from "../board";
import { byId, capital, enable, onClick } from "../dom";
import type { Thinker } from "../engine/thinker";
import { type Answer, attempt, offer, refuse, say, setStatus, showTurn } from "../messages";
import type { Mode } from "../mode";
import { isBehind, save } from "../storage";
import { nameOf } from "./levels";
import { type Match, startOf } from "./match";
import { drawMoves, drawSeries, scoreOf, spell } from "./sheets";

/** Long enough to see one's own move land. */
const PAUSE_MS = 350;
const OVER = "The game is over.";

/** What playing asks of the rest of the page. */
interface Host {
  askForSeries(): void;
  /** The match has changed, here or in another tab. */
  onChange(): void;
  /** Takes over what another tab has saved, in place of what was just done here. */
  catchUp(): void;
}

export class PlayMode implements Mode {
  match: Match;
  readonly #board: Board;
  readonly #thinker: Thinker;
  readonly #host: Host;
  /** It varies the play of the weaker levels from game to game. */
  #seed = randomSeed();
  #isFollowing = false;

  constructor(match: Match, board: Board, thinker: Thinker, host: Host) {
    this.match = match;
    this.#board = board;
    this.#thinker = thinker;
    this.#host = host;
    const whileOpen = (action: () => void) => () =>
      this.game().outcome() ? refuse(OVER) : action();
    onClick("take-back", () => this.#takeBack());
    onClick("hint", () => this.#hint());
    onClick(
      "offer-draw",
      whileOpen(() => this.#offerDraw()),
    );
    onClick(
      "resign",
      whileOpen(() => this.#askToResign()),
    );
  }

  game(): Game {
    return this.match.game;
  }

  start(match: Match): void {
    this.match = match;
    this.#seed = randomSeed();
    this.#board.turn(match.home());
  }

  activate(): void {
    this.#changed(this.#lastAction());
  }

  /** Takes over what another tab has saved, and leaves the engine's move to that tab. */
  follow(match: Match, isShown: boolean): void {
    if (match.home() !== this.match.home() && isShown) this.#board.turn(match.home());
    this.match = match;
    this.#isFollowing = true;
    this.#host.onChange();
    if (isShown) this.#show(this.#lastAction());
  }

  resume(): void {
    if (this.#isFollowing) this.activate();
  }

  enter(move: string): void {
    const locked = this.#locked();
    if (locked !== null) throw new Error(locked);
    this.#act(this.game().clone().play(move));
  }

  async pdn(): Promise<string> {
    const [{ white, black }, now] = [this.match.names(), new Date()];
    const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
    const pdn = await writePdn(this.game(), {
      White: white,
      Black: black,
      Date: date.map((part) => String(part).padStart(2, "0")).join("."),
      Round: String(this.match.row().game),
    });
    const firstMoveNumber = this.match.firstNumber();
    const [record] = firstMoveNumber > 1 ? await readPdn(pdn) : [];
    return record ? writePdn({ ...record.tree(), firstMoveNumber }) : pdn;
  }

  #act(action: string): void {
    this.match.apply(action);
    this.#changed(this.#lastAction());
  }

  #changed(message: string): void {
    if (isBehind("match")) return this.#host.catchUp();
    this.#isFollowing = false;
    save("match", this.match.toJSON());
    this.#host.onChange();
    this.#show(message);
    const [{ strength }, game] = [this.match, this.game()];
    const hasSay = !game.outcome() || game.huffable().length > 0;
    if (strength && hasSay && this.match.isEnginesTurn()) {
      if (!game.outcome()) setStatus("The engine is thinking", "thinking");
      this.#askForAction(strength, PAUSE_MS, (action) => this.#act(action));
    }
  }

  #askForAction(strength: Strength, delay: number, use: (action: string) => void): void {
    this.#thinker.ask(
      { kind: "action", game: this.game().toJSON(), strength, seed: this.#seed },
      { delay, onAnswer: (action) => action && use(action), onError: this.#onError },
    );
  }

  readonly #onError = (error: Error): void => {
    this.#stopEngine();
    refuse(error);
    offer([{ label: "Try again", action: () => this.activate() }]);
  };

  #locked(): string | null {
    if (this.game().outcome()) return OVER;
    return this.match.isEnginesTurn() ? "It is the engine's turn." : null;
  }

  /** Shows how things stand. Whatever the engine was asked is no longer wanted. */
  #show(message: string): void {
    const [match, game, locked] = [this.match, this.game(), this.#locked()];
    const [names, outcome] = [match.names(), game.outcome()];
    this.#stopEngine();
    if (match.strength) names[other(match.home())] += ` (${nameOf(match.strength)})`;
    this.#board.show({ game, names, locked, onMove: (move) => this.#act(move) });
    drawMoves(game, match.firstNumber());
    drawSeries(match.table);
    enable("take-back", match.canTakeBack());
    enable("hint", locked === null);
    enable("offer-draw", !outcome);
    enable("resign", !outcome);

    say(outcome ? this.#seriesNews() : message);
    offer([...this.#penalties(), ...(outcome ? [this.#whatNext()] : [])]);
  }

  #stopEngine(): void {
    this.#thinker.stop();
    showTurn(this.game());
  }

  #lastAction(): string {
    const before = this.game().clone();
    const action = before.undo();
    if (action === null) return `Game ${this.match.row().game}. The marked pieces can move.`;
    const who = capital(before.turn());
    if (action === "demand") return `${who} demands the capture.`;
    if (action.startsWith("huff")) return `${who} played ${spell(action)}, and is still to move.`;
    const isOversight = this.game().huffable().length > 0;
    return `${who} played ${action}${isOversight ? ", and overlooked a capture" : ""}.`;
  }

  #seriesNews(): string {
    const standing = this.match.table.standing();
    if (!standing.over) return `${scoreOf(standing)}.`;
    const result = standing.winner ? `goes to ${standing.winner}` : "ends level";
    return `The series ${result}: ${scoreOf(standing)}.`;
  }

  #penalties(): Answer[] {
    const squares = this.match.isEnginesTurn() ? [] : this.game().huffable();
    const answer = (label: string, action: string) => ({ label, action: () => this.#act(action) });
    const huffs = squares.map((square) => answer(`Huff ${square}`, `huff:${square}`));
    return huffs.length > 0 ? [...huffs, answer("Demand the capture", "demand")] : [];
  }

  #whatNext(): Answer {
    if (this.match.table.standing().over) {
      return { label: "New series", isPrimary: true, action: () => this.#host.askForSeries() };
    }
    const action = () => {
      this.start(this.match.followedBy(startOf(this.game())));
      this.activate();
    };
    return { label: "Next game", isPrimary: true, action };
  }

  #takeBack(): void {
    const home = this.match.home();
    if (!attempt(() => this.match.takeBack())) return;
    if (this.match.home() !== home) this.#board.turn(this.match.home());
    this.#changed("Taken back.");
  }

  #hint(): void {
    const locked = this.#locked();
    if (locked !== null) return refuse(locked);
    say("Looking for a good move…");
    this.#askForAction("hard", 0, (action) => {
      if (this.game().legalMoves().includes(action)) this.#board.suggest(action);
      say(`Hint: ${spell(action)}.`);
    });
  }

  #offerDraw(): void {
    if (!this.match.strength) {
      const offerer = this.game().turn();
      return this.#ask(
        `${capital(offerer)} offers a draw. Does ${capital(other(offerer))} accept?`,
        [
          { label: "Accept", isPrimary: true, action: () => this.#act("draw") },
          { label: "Decline", action: () => this.#changed("The draw is declined.") },
        ],
      );
    }
    say("The engine is considering a draw…");
    this.#thinker.ask(
      { kind: "draw", game: this.game().toJSON(), color: other(this.match.home()) },
      {
        onAnswer: (yes) =>
          yes ? this.#act("draw") : this.#changed("The engine declines the draw."),
        onError: this.#onError,
      },
    );
  }

  #askToResign(): void {
    const turn = this.game().turn();
    const sides: Color[] = this.match.strength ? [this.match.home()] : [turn, other(turn)];
    const answers = sides.map((side) => ({
      label: `${capital(side)} resigns`,
      action: () => this.#act(`resign:${side}`),
    }));
    this.#ask("Give up this game?", [
      ...answers,
      { label: "Play on", action: () => this.activate() },
    ]);
  }

  /** The engine waits for the answer, so that its move does not sweep the question away. */
  #ask(question: string, answers: Answer[]): void {
    this.#stopEngine();
    say(question);
    offer(answers);
    byId("status").focus();
  }
}

function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
