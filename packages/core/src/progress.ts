// How far a whole fit has come. Stages run until they converge, so this is an estimate, but it never runs backwards.
import type { Run, StagePlan } from "./contracts/estimator.js";

// More steps may be asked for. This share of those known is kept in reserve until a later stage takes over.
const RESERVE = 0.15;
// A stage that nobody planned counts as this much work.
const USUAL_WORK = 1;
// The estimator still has its report to make when the last stage ends.
const LAST_SHARE = 0.99;

export const stageOf = (name: string): string => name.split("/")[0];

/** Moves `share` towards 1 as an advance uses up what was left. If more is added to do, the rest of the way is slower. */
const advanced = (share: number, advance: number, left: number): number =>
  advance > 0 && left > 0 ? share + ((1 - share) * advance) / left : share;

/** A fit's tasks and inner fits whose names share a first segment. */
class Stage {
  plan: StagePlan = {};
  expectedSteps = 0;
  /** The work of the inner fits that have ended, and their number. */
  readonly ended = { work: 0, fits: 0 };
  readonly fits = new Set<FitProgress>();
  private tasks = 0;
  private done = 0;
  private total = 0;
  private shareOfSteps = 0;
  private isOver = false;

  addSteps(done: number, total: number, tasks: number): void {
    this.total += total;
    this.tasks += tasks;
    const known = Math.max(this.total * Math.max(1, (this.plan.parts ?? 0) / this.tasks), this.expectedSteps);
    this.shareOfSteps = advanced(this.shareOfSteps, done, (1 + RESERVE) * known - this.done);
    this.done += done;
  }

  /** A later stage is at work, so this one's tasks are over if it has had some and has none left. */
  passBy(): void {
    this.isOver ||= this.total > 0 && this.done === this.total && this.fits.size === 0;
  }

  /** In rough seconds. Inner fits that are still to come count as much as those seen. */
  measure(): { work: number; done: number } {
    let work = this.ended.work;
    let done = work;
    for (const fit of this.fits) {
      const own = fit.measure();
      work += own.work;
      done += own.done;
    }
    const seen = this.ended.fits + this.fits.size;
    const isOfFits = seen > 0 && this.total === 0;
    if (isOfFits) work *= Math.max(1, (this.plan.parts ?? 0) / seen);
    const share = isOfFits ? done / work || 0 : this.shareOfSteps;
    const whole = this.plan.work ?? (isOfFits ? work : USUAL_WORK);
    return { work: whole, done: whole * (this.isOver ? 1 : share) };
  }
}

/** One fit, with the fits inside it. */
export class FitProgress {
  private readonly stages = new Map<string, Stage>();

  private stage(name: string): Stage {
    if (!this.stages.has(name)) this.stages.set(name, new Stage());
    return this.stages.get(name) as Stage;
  }

  plan(stages: Readonly<Record<string, StagePlan>>): void {
    for (const [name, plan] of Object.entries(stages)) this.stage(name).plan = { ...this.stage(name).plan, ...plan };
  }

  expect(name: string, steps: number): void {
    this.stage(name).expectedSteps = steps;
  }

  /** Records more steps done, and more steps and tasks asked for. */
  addSteps(name: string, done: number, total: number, tasks: number): void {
    this.stage(name).addSteps(done, total, tasks);
    for (const [earlier, stage] of this.stages) {
      if (earlier === name) break;
      stage.passBy();
    }
  }

  /** Follows an inner fit until `work` settles. */
  async within<Result>(name: string, work: (inner: FitProgress) => Promise<Result>): Promise<Result> {
    const { fits, ended } = this.stage(name);
    const inner = new FitProgress();
    fits.add(inner);
    this.addSteps(name, 0, 0, 0);
    try {
      return await work(inner);
    } finally {
      fits.delete(inner);
      ended.work += inner.measure().work;
      ended.fits++;
    }
  }

  measure(): { work: number; done: number } {
    const all = [...this.stages.values()].map((stage) => stage.measure());
    return {
      work: all.reduce((total, { work }) => total + work, 0),
      done: all.reduce((total, { done }) => total + done, 0),
    };
  }
}

/** Makes a function that gives the share of a fit that is done, from 0 to just under 1. */
export function overallShare(fit: FitProgress): () => number {
  let share = 0;
  let last = 0;
  return () => {
    const { work, done } = fit.measure();
    const now = done / work || 0;
    share = advanced(share, now - last, 1 - last);
    last = now;
    return LAST_SHARE * share;
  };
}

/** The same run, with every inner fit under another name. All the new names must share a first segment. */
export function renamingFits(run: Run, rename: (name: string) => string): Run {
  return {
    ...run,
    fit: (name, estimator, data) => run.fit(rename(name), estimator, data),
    plan: (stages) => Object.entries(stages).forEach(([name, plan]) => run.plan({ [stageOf(rename(name))]: plan })),
  };
}
