import init, { RawEngine, RawWeights, weights_file } from "../wasm/engine.js";
import { addressOf } from "../wasm/weights.js";
import * as check from "./check.js";
import { type Game, snapshot } from "./game.js";
import { Holder } from "./holder.js";
import { load, once, start } from "./load.js";
import { Lease, Pool } from "./pool.js";
import type { Color } from "./types.js";

/** The levels of play that have names, weakest first. They are 6, 9, 12, 15 and 16. */
export const strengths = ["beginner", "easy", "medium", "hard", "expert"] as const;
/** A level of play: a whole number from 1 to 16, or a name. */
export type Strength = (typeof strengths)[number] | number;

/** The options of the Rust engine. A page has no threads for it, and no folder of tables. */
export interface EngineOptions extends Limits {
  /** By default `expert`, which searches for a second. */
  strength?: Strength | undefined;
  /** Below `expert`, its play varies with this. */
  seed?: number | undefined;
  /** The most megabytes that its hash table may take. */
  hash?: number | undefined;
  /** How many best moves a search finds. */
  lines?: number | undefined;
  /** How it judges positions. */
  eval?: "standard" | "material" | undefined;
  /** The contents of a file of weights, in place of the built-in ones. */
  weights?: Uint8Array | undefined;
  /** The endings that go to the solver. */
  endgames?: "never" | "quick" | "all" | undefined;
}

/** A search ends at the first of its limits. With none, it has those of the engine. */
export interface Limits {
  /** In plies. */
  depth?: number | undefined;
  nodes?: number | undefined;
  /** In seconds. */
  time?: number | undefined;
}

export interface SearchOptions extends Limits {
  /** How many best moves to find. */
  lines?: number | undefined;
  /** Hears of each depth that is finished. */
  onReport?: ((report: Report) => void) | undefined;
}

/** What a position is worth to the side to move. */
export interface Score {
  kind: "estimate" | "win" | "loss" | "draw";
  /** In men, where more is better. A forced result is near 100 or -100. */
  men: number;
  /** The plies to the end, for a win or a loss. */
  plies: number | null;
  /** For people: `+0.35` or `win in 33 plies`. */
  text: string;
}

export interface BestLine {
  move: string;
  score: Score;
  /** The moves that are expected, from `move` on. */
  pv: string[];
}

/** The best line, and how it was found. */
export interface Report extends BestLine {
  /** Best first. */
  lines: [BestLine, ...BestLine[]];
  depth: number;
  nodes: number;
  /** In seconds. */
  time: number;
}

const address = () => new URL("../wasm/engine_bg.wasm", import.meta.url);
const ready = once(() => start(init, "engine_bg.wasm", address));

const loaders = new Map<string, () => Promise<RawWeights>>();

function weightsFor(variant: string): Promise<RawWeights> {
  const file = weights_file(variant);
  const read = async () => new RawWeights(await load(file, () => addressOf(file)));
  const loader = loaders.get(file) ?? once(read);
  loaders.set(file, loader);
  return loader();
}

/** The options that have a value, as the engine reads them. */
function settings(options: Record<string, string | number | undefined>): string {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => `${name}=${String(value)}`).join(",");
}

function checkedLimits({ depth, nodes, time }: Limits): Record<string, number | undefined> {
  return {
    depth: check.optional(depth, check.whole, "the depth", 1),
    nodes: check.optional(nodes, check.whole, "nodes", 1, Number.MAX_SAFE_INTEGER),
    time: check.optional(time, check.seconds, "the time"),
  };
}

/** An engine that leaves the pool loses only its hash table. */
const pool = new Pool(16);

interface State {
  readonly make: () => RawEngine;
  /** `undefined` stands for an engine that counts material. */
  readonly weightsFor: (variant: string) => Promise<RawWeights | undefined>;
  lease?: Lease<RawEngine>;
  /** Those that the engine in the pool has. */
  weights?: RawWeights | undefined;
}

/**
 * A player and analyst for any rule set. It is downloaded when it is first asked something. It
 * thinks on the thread that calls it, so in a page give it a worker.
 *
 * ```js
 * const report = await new Engine().search(game, { depth: 12 });
 * ```
 */
export class Engine {
  /** @internal */
  private readonly holder: Holder<State>;

  constructor(options: EngineOptions = {}) {
    const names = [
      "strength",
      "seed",
      "depth",
      "nodes",
      "time",
      "hash",
      "lines",
      "eval",
      "weights",
      "endgames",
    ] as const;
    const { strength = "expert", seed = 0, weights } = check.options(options, names);
    const endings = ["never", "quick", "all"];
    const evals = weights ? ["standard"] : ["standard", "material"];
    const text = settings({
      strength:
        typeof strength === "number"
          ? check.whole(strength, "the strength", 1, 16)
          : check.oneOf(strength, "the strength", strengths),
      ...checkedLimits(options),
      hash: check.optional(options.hash, check.whole, "the hash size", 1),
      lines: check.optional(options.lines, check.whole, "lines", 1),
      eval: check.optional(options.eval, check.oneOf, "eval", evals),
      endgames: check.optional(options.endgames, check.oneOf, "endgames", endings),
    });
    if (weights !== undefined && !(weights instanceof Uint8Array))
      check.refuse("weights", "a Uint8Array", weights);
    const own = once(() => Promise.resolve(weights && new RawWeights(weights)));
    check.whole(seed, "the seed", 0);
    const state: State = {
      weightsFor: weights || options.eval === "material" ? own : weightsFor,
      make() {
        state.weights = undefined;
        return new RawEngine(text, seed);
      },
    };
    this.holder = new Holder(state);
  }

  /** Finds the best move, or `null` if the game is over. */
  async search(game: Game, options: SearchOptions = {}): Promise<Report | null> {
    const { onReport } = check.options(options, ["depth", "nodes", "time", "lines", "onReport"]);
    const limits = settings(checkedLimits(options));
    const lines = check.optional(options.lines, check.whole, "lines", 1)?.toString();
    check.optional(onReport, check.callable, "onReport");
    // An exception must not unwind through WebAssembly, which would leave the engine locked.
    const thrown: unknown[] = [];
    const hear = (json: string) => {
      try {
        onReport?.(readReport(json));
      } catch (error) {
        thrown.push(error);
      }
      return thrown.length === 0;
    };
    const json = await this.ask(game, (raw, saved) => raw.search(saved, limits, lines, { hear }));
    if (thrown.length > 0) throw thrown[0];
    return json === undefined ? null : readReport(json);
  }

  /**
   * What it does on its turn, for `Game.apply`: a move, a huff, a demand or the claim of a draw.
   * `null` lets the end of the game stand.
   */
  async chooseAction(game: Game): Promise<string | null> {
    return (await this.ask(game, (raw, saved) => raw.choose_action(saved))) ?? null;
  }

  /** Whether it would take a draw as this side. */
  async acceptsDraw(game: Game, color: Color): Promise<boolean> {
    return this.ask(game, (raw, saved) => raw.accepts_draw(saved, check.text(color, "a side")));
  }

  /** @internal */
  private async ask<T>(game: Game, question: (raw: RawEngine, saved: string) => T): Promise<T> {
    const [saved, variant] = [snapshot(game), game.variant()];
    const state = this.holder.get();
    await ready();
    const weights = await state.weightsFor(variant);
    state.lease ??= new Lease(state.make(), state.make, pool);
    const raw = state.lease.get();
    if (weights && state.weights !== weights) raw.set_weights(weights);
    state.weights = weights;
    return question(raw, saved);
  }
}

function readReport(json: string): Report {
  const report = JSON.parse(json) as Omit<Report, keyof BestLine>;
  return { ...report.lines[0], ...report };
}
