import assert from "node:assert/strict";
import { test } from "node:test";

import { Engine, Game, strengths, variants } from "draughts-rs";

test("a search keeps to a depth, a count of nodes and a time", async () => {
  const [engine, game, depths] = [new Engine(), new Game(), new Set<number>()];
  const report = await engine.search(game, {
    depth: 6,
    onReport: ({ depth }) => depths.add(depth),
  });
  assert.deepEqual([report?.depth, [...depths]], [6, [1, 2, 3, 4, 5, 6]]);
  assert.equal((await engine.search(game, { nodes: 5_000 }))?.nodes, 5_000);
  // Only the passing of time can end this one.
  assert.ok(((await engine.search(game, { time: 0.2 }))?.time ?? 0) >= 0.2);
});

test("it gives several lines, best first, also after a change of rules", async () => {
  const engine = new Engine();
  for (const game of [new Game("russian"), new Game("international")]) {
    const report = await engine.search(game, { depth: 4, lines: 3 });
    const scores = report?.lines.map(({ score }) => score.men) ?? [];
    assert.equal(new Set(report?.lines.map(({ move }) => move)).size, 3);
    assert.deepEqual(
      scores,
      [...scores].sort((a, b) => b - a),
    );
    // An engine without its weights counts material, and would find all of these level.
    assert.ok(scores.some((men) => men !== 0));
  }
});

test("a small ending is solved, and the line wins it", async () => {
  const game = new Game("english", { fen: "B:WK32:BK1,K2" });
  const report = await new Engine().search(game, { depth: 1 });
  assert.deepEqual([report?.score.kind, report?.score.plies], ["win", 33]);
  for (const move of report?.pv ?? []) game.play(move);
  assert.equal(game.outcome()?.winner, "black");
  assert.equal(await new Engine().search(game), null);
});

test("it plays every rule set, and at every strength", async () => {
  for (const [index, variant] of variants().entries()) {
    const game = new Game(variant);
    const engine = new Engine({ strength: strengths[index] ?? index, seed: index });
    assert.ok(game.legalMoves().includes((await engine.chooseAction(game)) ?? ""), variant);
  }
});

test("it huffs, and takes a draw only when it is worse off", async () => {
  const engine = new Engine({ strength: "easy" });
  const game = new Game("english+huffing", { fen: "B:W18,30:B14" });
  game.play("14-17");
  assert.equal(await engine.chooseAction(game), "huff:17");
  const uneven = new Game("english", { fen: "B:W25-32:B1-3" });
  assert.equal(await engine.acceptsDraw(uneven, "black"), true);
  assert.equal(await engine.acceptsDraw(uneven, "white"), false);
});

test("bad input and a failing listener leave it usable", async () => {
  const [engine, game] = [new Engine(), new Game()];
  const onReport = () => assert.fail("from the listener");
  await assert.rejects(engine.search(game, { depth: 60, onReport }), /from the listener/);
  await assert.rejects(engine.search(game, { time: NaN }), /the time must be/);
  await assert.rejects(engine.search({} as never), /must be a Game/);
  assert.throws(() => new Engine({ strength: 17 }), /from 1 to 16/);
  assert.throws(() => new Engine({ strength: "huge" as never }), /beginner, easy/);
  assert.equal((await engine.search(game, { depth: 2 }))?.depth, 2);
});

test("an engine takes its options when it is made", async () => {
  const options = { depth: 3, lines: 2, hash: 1, eval: "material", endgames: "never" } as const;
  const report = await new Engine(options).search(new Game());
  assert.deepEqual([report?.depth, report?.lines.length, report?.score.men], [3, 2, 0]);
  assert.throws(() => new Engine({ hash: 0 }), /hash size/);
  await assert.rejects(new Engine({ weights: new Uint8Array(9) }).search(new Game()), /weights/);
});
