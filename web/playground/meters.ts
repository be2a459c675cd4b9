// The step's time, its stages and its counts.

import type { Frame } from "./messages.js";

const STAGES: Record<string, [label: string, colour: string]> = {
  broadPhase: ["find pairs", "#38e8b0"],
  contacts: ["contacts", "#4dabf7"],
  solve: ["solve", "#9775fa"],
  impacts: ["impacts", "#ff8787"],
  level: ["level", "#ffd43b"],
  rest: ["the rest", "#6b7699"],
};

export const element = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
export const whole = (count: number): string => Math.round(count).toLocaleString("en");
const millis = (ms: number): string => ms.toFixed(ms < 10 ? 2 : ms < 100 ? 1 : 0);

/** Shows the means of the steps since it last did. */
export class Meters {
  #steps: NonNullable<Frame["step"]>[] = [];

  add(step: NonNullable<Frame["step"]>): void {
    this.#steps.push(step);
  }

  draw(): void {
    const steps = this.#steps.splice(0);
    if (steps.length === 0) return;
    const mean = (of: (step: (typeof steps)[0]) => number): number =>
      steps.reduce((sum, step) => sum + of(step), 0) / steps.length;
    const total = mean((step) => step.ms);
    element("ms").textContent = millis(total);
    for (const name of ["pairs", "contacts", "tests"] as const)
      element(name).textContent = whole(mean((step) => step[name]));
    let rest = total;
    const parts = Object.entries(STAGES).map(([name, [label, colour]]) => {
      const ms = mean((step) => step.stages[name] ?? Math.max(rest, 0));
      rest -= ms;
      return { label, colour, ms };
    });
    element("bar").innerHTML = parts
      .map(({ colour, ms }) => `<i style="flex:${(100 * ms) / total};background:${colour}"></i>`)
      .join("");
    element("stages").innerHTML = parts
      .map(({ label, colour, ms }) => `<li><i style="background:${colour}"></i>${label}<b>${millis(ms)}</b></li>`)
      .join("");
  }
}
