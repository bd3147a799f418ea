import fc from "fast-check";
import { expect, it } from "vitest";
import { fit } from "../src/index.js";
import { estimatorOf, stepByStep, walk, walks } from "./fixtures.js";

async function eventsOf(work) {
  const events = [];
  const estimator = estimatorOf(async (_, run) => (await work(run), null));
  await fit(estimator, null, { executor: stepByStep(), onProgress: (event) => events.push(event) });
  return events;
}

it("never runs backwards or reaches the end, however stages grow and reopen", async () => {
  const round = fc.record({
    stage: fc.constantFrom("a", "b", "c"),
    steps: fc.integer({ min: 1, max: 5 }),
    isFit: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(round, { minLength: 1, maxLength: 8 }), async (rounds) => {
      const events = await eventsOf(async (run) => {
        for (const [n, { stage, steps, isFit }] of rounds.entries())
          await (isFit
            ? run.fit(`${stage}/${n}`, walks({ task: walk(), steps }), 1)
            : run.task(`${stage}/${n}`, walk(), 1, steps));
      });
      const shares = events.map(({ overall }) => overall);
      expect(shares).toEqual(shares.toSorted((a, b) => a - b));
      expect(shares.every((share) => share >= 0 && share < 1)).toBe(true);
      expect(shares.at(-1)).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 40 },
  );
});

it("gives each planned stage its share, and counts the tasks and fits that are still to come", async () => {
  const events = await eventsOf(async (run) => {
    run.plan({ search: { work: 1, parts: 4 }, windows: { work: 3, parts: 10 } });
    for (let n = 0; n < 4; n++) await run.task(`search/${n}`, walk(), 1, 5);
    for (let n = 0; n < 10; n++) await run.fit(`windows/${n}`, walks({ task: walk(), chains: 1, steps: 2 }), 1);
  });
  const at = (stage, done) => events.find((event) => event.stage.startsWith(stage) && event.done === done).overall;
  expect(at("search", 10)).toBeCloseTo(0.125, 1);
  expect(at("windows", 0)).toBeCloseTo(0.25, 1);
  expect(at("windows", 10)).toBeCloseTo(0.625, 1);
});
