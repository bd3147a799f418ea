import type { SavedFit } from "@eigenprice/core";
import { afterEach, describe, expect, it, vi } from "vitest";
import { figureSvg, page, table } from "../src/index.js";
import { figureWith, fitWith, UNRELIABLE } from "./fixtures.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const textsOf = (svg: string): string[] => [...svg.matchAll(/>([^<]+)<\/(?:text|tspan)>/g)].map((match) => match[1]);

describe("figureSvg", () => {
  it("labels the axes and layers, and does not force zero", async () => {
    const layers = [{ mark: "line", name: "Data", x: [1, 2], y: Float64Array.of(100, 104) }] as const;
    const texts = textsOf(await figureSvg(figureWith({ title: "Panel", layers })));
    expect(texts).toEqual(expect.arrayContaining(["A title", "A caption.", "Panel", "Across", "Up", "Data", "102.0"]));
    expect(texts).not.toContain("0");
  });

  it("breaks a line at values that cannot be drawn, and keeps a point left alone", async () => {
    const layers = [{ mark: "line", x: [1, 2, 3, 4, 5, 6, 7], y: [1, 2, NaN, 4, -1, 6, 7] }] as const;
    const warn = vi.spyOn(console, "warn");
    const svg = await figureSvg(figureWith({ y: { label: "Up", scale: "log" }, layers }));
    expect(svg.match(/class="mark-line[^>]*><path[^>]* d="M[^"]*L/g)).toHaveLength(2);
    expect(svg.match(/class="mark-symbol/g)).toHaveLength(1);
    expect(svg).not.toMatch(/NaN|Infinity/);
    expect(warn).not.toHaveBeenCalled();
  });

  it("shows the same dates in every time zone", async () => {
    const layers = [{ mark: "point", x: ["2020-01-01", "2020-01-04"], y: [1, 2] }] as const;
    const figure = figureWith({ x: { label: "Date", scale: "time" }, layers });
    vi.stubEnv("TZ", "America/Los_Angeles");
    const west = await figureSvg(figure);
    vi.stubEnv("TZ", "Asia/Tokyo");
    expect(await figureSvg(figure)).toBe(west);
    expect(textsOf(west)).toEqual(expect.arrayContaining(["2020-01-01", "2020-01-04"]));
  });

  it("says so when there is nothing to draw", async () => {
    const svg = await figureSvg(figureWith({ layers: [{ mark: "point", x: [1], y: [Infinity] }] }));
    expect(svg).toContain("No finite values");
  });
});

describe("page", () => {
  it("is self-contained, and shows how to repeat a saved fit", async () => {
    const figures = [figureWith({ layers: [{ mark: "band", x: [1, 2], lower: [0, 1], upper: [2, 3] }] })];
    const { report } = fitWith({ diagnostics: [UNRELIABLE], figures });
    const saved = {
      spec: { use: "emm" },
      seed: 4711,
      backend: "wasm",
      dataDigest: "ab12",
      versions: { core: "1.2.3" },
    };
    const html = await page([{ report, saved: saved as unknown as SavedFit }], { title: "Yields" });
    for (const text of ["<h1>Yields", "A summary.", "Rerun.", "mark-area", "4711", "wasm", "core 1.2.3"]) {
      expect(html).toContain(text);
    }
    expect(html).not.toMatch(/<script|<link|src=|url\(|href="[^#]/);
  });

  it("keeps users' text as text everywhere", async () => {
    const text = `<b>"'+datum.x[0]\\`;
    const layers = [{ mark: "bar", name: text, x: [text, "__proto__", "constructor"], y: [1, 2, 3] }] as const;
    const plot = { title: text, x: { label: text, scale: "category" }, y: { label: text }, layers } as const;
    const figure = { ...figureWith(plot), title: text, caption: text };
    const diagnostics = [{ ...UNRELIABLE, code: text, message: text, remedy: text }];
    const html = await page([fitWith({ name: text, summary: text, diagnostics, figures: [figure] })], { title: text });
    const svg = await figureSvg(figure);
    expect(html + svg).not.toContain("<b>");
    expect(textsOf(svg).filter((label) => label.endsWith("'+datum.x[0]\\"))).toHaveLength(7);
    expect(textsOf(svg)).toEqual(expect.arrayContaining(["__proto__", "constructor"]));
  });
});

it("compares unlike models by their statistics, and lists each one's terms in its own section", async () => {
  const board = fitWith({ terms: [], parts: [fitWith().report], termsApart: true });
  expect(table([board])).toContain("χ²");
  expect(table([board])).not.toContain("κ");
  expect(table([board], { rows: ["κ"] })).toContain("0.1235");
  const [top, ...folded] = (await page([board])).split("<details>");
  expect([top.includes("κ"), folded.join().includes("κ")]).toEqual([false, true]);
});
