// The dialog that starts a game, in the present series or in a new one.

import { type Color, Game, MatchTable, type Strength } from "draughts-rs";

import { byId, onSubmit, reasonOf } from "../dom";
import { agrees } from "../messages";
import { about, addRuleSets } from "../rule-sets";
import { addLevels, LEVELS } from "./levels";
import { ENGINE, Match } from "./match";
import { scoreOf } from "./sheets";

export class NewGameDialog {
  readonly #dialog = byId("new-dialog", HTMLDialogElement);
  readonly #form = byId("new-form", HTMLFormElement);
  readonly #rules = byId("new-rules", HTMLSelectElement);
  readonly #switches = byId("new-switches", HTMLInputElement);
  readonly #level = byId("new-level", HTMLSelectElement);
  readonly #one = byId("new-one", HTMLInputElement);
  readonly #two = byId("new-two", HTMLInputElement);
  readonly #series = byId("new-series", HTMLSelectElement);
  readonly #keep = byId("new-keep", HTMLInputElement);
  /** The engine or another tab may play on while the dialog is open, so this is asked afresh. */
  readonly #present: () => Match;
  #fen: string | undefined;
  #firstNumber = 1;
  /** Whether to go on with the series, if there is one to go on with. */
  #wantsToKeep = true;

  constructor(present: () => Match, onStart: (match: Match) => void) {
    this.#present = present;
    addRuleSets(this.#rules);
    addLevels(this.#level);
    this.#form.addEventListener("input", ({ target }) => {
      // The table fixes the players, the colours and the length, so to change them is to leave it.
      const isFree = [this.#rules, this.#switches, this.#level].some((free) => free === target);
      if (!isFree) this.#wantsToKeep = target === this.#keep && this.#keep.checked;
      byId("new-error").textContent = "";
      this.update();
    });
    onSubmit("new-form", () => {
      this.#start().then(
        (match) => {
          if (!match) return;
          if (this.#fen) match.firstNumbers[this.#fen] = this.#firstNumber;
          this.#dialog.close();
          onStart(match);
        },
        (error: unknown) => (byId("new-error").textContent = reasonOf(error)),
      );
    });
  }

  /** Opens with the present match's settings. `from` is a position to start from, at that move. */
  show(from?: Game, number = 1): void {
    const match = this.#present();
    const [preset = "", ...switches] = (from ?? match.game).variant().split("+");
    this.#fen = from?.fen();
    this.#firstNumber = number;
    this.#wantsToKeep = !from;
    this.#rules.value = preset;
    this.#switches.value = switches.join("+");
    this.#rules.disabled = this.#switches.disabled = from !== undefined;
    this.#level.value = String(match.strength ?? "medium");
    this.#radio("color").value = from?.turn() ?? match.home();
    this.#showTerms(match);
    byId("new-from").textContent = from ? "It starts from the position on the board." : "";
    byId("new-error").textContent = "";
    this.update();
    this.#dialog.showModal();
  }

  /** Makes the dialog show what Start would do now. */
  update(): void {
    const match = this.#present();
    const standing = match.table.standing();
    const canGoOn = standing.played > 0 && !standing.over;
    this.#keep.checked = canGoOn && this.#wantsToKeep;
    if (this.#keep.checked) {
      this.#showTerms(match);
      try {
        this.#radio("color").value = match.followedBy(this.#game()).home();
      } catch {
        // Start says what is wrong with the rules.
      }
    }
    byId("new-keep-row").hidden = !canGoOn;
    byId("new-keep-text").textContent = `Go on with the series: ${scoreOf(standing)}`;
    byId("new-strength").hidden = this.#strength() === null;
    byId("new-friend").hidden = this.#strength() !== null;
    byId("new-about").textContent = about(this.#rules.value);
    const colours = "The first move alternates, so the series decides the colours. ";
    byId("new-warning").textContent = (this.#keep.checked ? colours : "") + this.#loss();
  }

  #showTerms({ table, strength }: Match): void {
    const { players, series } = table.standing();
    this.#radio("opponent").value = strength ? "engine" : "friend";
    this.#one.value = players[0];
    this.#two.value = strength ? "Friend" : players[1];
    const isPresent = ({ text }: HTMLOptionElement) => text.toLowerCase() === series;
    this.#series.selectedIndex = Math.max([...this.#series.options].findIndex(isPresent), 0);
  }

  #radio(name: string): RadioNodeList {
    return this.#form.elements.namedItem(name) as RadioNodeList;
  }

  #strength(): Strength | null {
    const isEngine = this.#radio("opponent").value === "engine";
    return isEngine ? (LEVELS[this.#level.selectedIndex] ?? "medium") : null;
  }

  /** What Start would throw away, as a sentence. It is empty if there is nothing. */
  #loss(): string {
    const match = this.#present();
    const standing = match.table.standing();
    const losses = [];
    if (!match.game.outcome() && match.hasPersonActed()) losses.push("drops the game in progress");
    if (standing.played > 0 && !this.#keep.checked) {
      losses.push(`clears the score after game ${standing.played}: ${scoreOf(standing)}`);
    }
    return losses.length > 0 ? `This ${losses.join(", and ")}.` : "";
  }

  /** The new match, or `null` if the person would rather keep the present one. */
  async #start(): Promise<Match | null> {
    // A mistake in the form is reported before any question is asked.
    await this.#match();
    // If the loss changes while the question is open, it is asked again.
    for (let agreed = ""; this.#loss() !== "" && this.#loss() !== agreed;) {
      agreed = this.#loss();
      if (!(await agrees(`${agreed} Start all the same?`, "Start anyway"))) return null;
    }
    return this.#match();
  }

  #game(): Game {
    const switches = this.#switches.value.split(/[+,\s]+/).filter((word) => word !== "");
    return new Game([this.#rules.value, ...switches].join("+"), { fen: this.#fen });
  }

  async #match(): Promise<Match> {
    const [game, strength] = [this.#game(), this.#strength()];
    const outcome = game.outcome();
    if (outcome) throw new Error(`that game is over already (${outcome.text})`);
    if (this.#keep.checked) return this.#present().followedBy(game, strength);

    const chosen = this.#radio("color").value as Color | "random";
    const isFirst = chosen === "random" ? Math.random() < 0.5 : chosen === game.turn();
    const [one, two] = [this.#one.value, strength ? ENGINE : this.#two.value];
    const [kind, , length] = this.#series.value.split(" ");
    const table = await MatchTable.create(one, two, {
      bestOf: kind === "Best" ? Number(length) : undefined,
      firstTo: kind === "First" ? Number(length) : undefined,
      firstMover: isFirst ? one : two,
    });
    return new Match(game, table, strength);
  }
}
