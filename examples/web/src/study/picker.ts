// Choosing one of a file's games.

import type { PdnRecord } from "draughts-rs";

import { button, byId, make, onClick, reasonOf } from "../dom";
import { refuse } from "../messages";
import { addRuleSets } from "../rule-sets";
import { loadArchive, saveArchive } from "./archive";
import { GameFile } from "./game-file";
import { occasionOf } from "./notation";
import { studyOfRecord } from "./reading";
import type { Study } from "./study";

const PAGE = 100;

export class Picker {
  readonly #dialog = byId("pick-dialog", HTMLDialogElement);
  readonly #filter = byId("pick-filter", HTMLInputElement);
  readonly #rules = byId("pick-rules", HTMLSelectElement);
  readonly #onPick: (study: Study) => void;
  readonly #presentRules: () => string;
  #file: GameFile | undefined;
  #games: { record: PdnRecord; words: string }[] = [];
  #shown = PAGE;

  constructor(onPick: (study: Study) => void, presentRules: () => string) {
    this.#onPick = onPick;
    this.#presentRules = presentRules;
    addRuleSets(this.#rules);
    this.#filter.addEventListener("input", () => this.#list(PAGE));
    onClick("pick-more", () => this.#list(this.#shown + PAGE));
    this.#rules.addEventListener("change", () => this.#save());
    onClick("other-game", () => void this.#reopen().catch(refuse));
    void loadArchive().then((archive) => (byId("other-game").hidden &&= !archive));
  }

  show(file: GameFile, variant = ""): void {
    this.#take(file, variant);
    this.#save();
    this.#dialog.showModal();
  }

  /** After a reload, the file is read again only when its list is asked for. */
  async #reopen(): Promise<void> {
    const archive = this.#file ? undefined : await loadArchive();
    if (archive) this.#take(await GameFile.read(archive), archive.variant);
    this.#dialog.showModal();
  }

  #save(): void {
    if (this.#file) saveArchive({ ...this.#file.source, variant: this.#rules.value });
  }

  #take(file: GameFile, variant: string): void {
    this.#file = file;
    this.#games = file.records.map((record) => ({
      record,
      words: Object.values(record.tags).join(" ").toLowerCase(),
    }));
    this.#rules.value = variant;
    this.#filter.value = "";
    this.#list(PAGE);
    byId("other-game").hidden = false;
  }

  #list(shown: number): void {
    const wanted = this.#filter.value.toLowerCase().split(/\s+/);
    const found = this.#games.filter(({ words }) => wanted.every((word) => words.includes(word)));
    const rows = found.slice(0, shown).map(({ record }) => this.#row(record));
    this.#shown = shown;
    byId("pick-list").replaceChildren(...rows);
    byId("pick-count").textContent = `${rows.length} of ${found.length} shown`;
    byId("pick-more").hidden = rows.length === found.length;
    byId("pick-error").textContent = "";
  }

  #row(record: PdnRecord): HTMLElement {
    const { number, tags, error } = record;
    const name = (text = "?") => make("bdi", "", text);
    const players = [name(tags.White ?? tags.P1), " – ", name(tags.Black ?? tags.P2)];
    const pick = button(
      "",
      () => void this.#pick(record),
      make("span", "muted", String(number)),
      make("b", "", ...(error ? ["Unreadable"] : players)),
      make("span", "", tags.Result ?? ""),
      make("small", "muted", error ?? occasionOf(tags)),
    );
    return make("li", "", pick);
  }

  async #pick(record: PdnRecord): Promise<void> {
    try {
      const rules = { chosen: this.#rules.value || undefined, open: this.#presentRules() };
      const study = await studyOfRecord(record, rules);
      study.origin = `Game ${record.number} of ${this.#games.length}`;
      byId("pick-error").textContent = "";
      this.#dialog.close();
      this.#onPick(study);
    } catch (error) {
      byId("pick-error").textContent = reasonOf(error);
    }
  }
}
