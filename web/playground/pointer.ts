// The mouse, a finger or the keyboard, on the stage.

import type { Camera } from "./camera.js";
import type { Tool, Touch } from "./messages.js";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const RADIANS_A_PIXEL = 0.008;

export class Pointer {
  readonly #camera: Camera;
  readonly #tool: () => Tool;
  #place?: number[];
  #isDown = false;
  #isKeyboard = false;

  constructor(element: HTMLElement, camera: Camera, tool: () => Tool, onChange: () => void) {
    this.#camera = camera;
    this.#tool = tool;
    const on = <K extends keyof HTMLElementEventMap>(type: K, act: (event: HTMLElementEventMap[K]) => void): void =>
      element.addEventListener(type, (event) => {
        act(event);
        onChange();
      });
    on("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      [this.#place, this.#isDown, this.#isKeyboard] = [[event.offsetX, event.offsetY], true, false];
    });
    on("pointermove", (event) => this.#isKeyboard || !event.isPrimary || this.#move([event.offsetX, event.offsetY]));
    for (const type of ["pointerup", "pointercancel", "blur"] as const) {
      on(type, () => {
        [this.#isDown, this.#isKeyboard] = [false, false];
      });
    }
    on("keydown", (event) => this.#press(event));
  }

  /** Space or Enter presses and releases, so that no two keys need be held. */
  #press(event: KeyboardEvent): void {
    const [arrow, toggles] = [ARROWS[event.key], event.key === " " || event.key === "Enter"];
    if (!arrow && !toggles) return;
    event.preventDefault();
    const { size } = this.#camera;
    const place = (this.#isKeyboard && this.#place) || [size[0] / 2, size[1] / 2];
    [this.#place, this.#isKeyboard] = [place, true];
    if (toggles && !event.repeat) this.#isDown = !this.#isDown;
    const stride = Math.max(...size) / 40;
    if (arrow) this.#move(place.map((value, axis) => Math.min(Math.max(value + stride * arrow[axis], 0), size[axis])));
  }

  #move(to: number[]): void {
    if (this.#place && this.#isDown && this.#tool() === "turn") {
      this.#camera.turn(RADIANS_A_PIXEL * (this.#place[0] - to[0]), RADIANS_A_PIXEL * (to[1] - this.#place[1]));
    }
    this.#place = to;
  }

  /** Where to draw one, since a keyboard has none of its own. */
  get cursor(): number[] | undefined {
    return this.#isKeyboard ? this.#place : undefined;
  }

  get touch(): Touch | undefined {
    const place = this.#isDown ? this.#place : undefined;
    return place && { tool: this.#tool(), ...this.#camera.ray(place[0], place[1]) };
  }
}
