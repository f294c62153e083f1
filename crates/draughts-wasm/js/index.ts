export { MoveBuilder } from "./builder.js";
export { Engine, strengths } from "./engine.js";
export type {
  BestLine,
  EngineOptions,
  Limits,
  Report,
  Score,
  SearchOptions,
  Strength,
} from "./engine.js";
export { Game, variants } from "./game.js";
export type { GameOptions } from "./game.js";
export { readPdn, writePdn } from "./pdn.js";
export type { GameTree, Line, PdnRecord, ReadOptions, Step, Tags } from "./pdn.js";
export { perft } from "./perft.js";
export type { PerftOptions } from "./perft.js";
export type { SavedGame } from "./saved.js";
export { MatchTable } from "./table.js";
export type { Elo, Row, Standing, TableOptions } from "./table.js";
export type { Board, Color, MoveInfo, Outcome, Piece, Square } from "./types.js";
