// The fields of bodies, shapes, links and settings, as the module lists them.

import { schema } from "./generated/marbles.js";
import { Call, camelCase, checkKeys, type Form, NUMBER, type Wire } from "./wire.js";

type Owner = "body" | "shape" | "link" | "settings";

function parse(line: string): [name: string, form: Form] {
  const [name, width, ...words] = line.trim().split(" ");
  const choices = words[0] === "false" ? [false, true] : words;
  const isBits = /layers|mask/.test(name);
  return [camelCase(name), { width: Number(width), choices: words.length > 0 ? choices : undefined, isBits }];
}

export class Fields {
  readonly #wire: Wire;
  readonly #title: string;
  readonly #forms: Form[];
  readonly names: string[];
  /** A density follows the fields of a body, and can only be assigned. */
  readonly #assignable: string[];

  constructor(wire: Wire, owner: Owner) {
    const fields = schema(owner, wire.dimensions).map(parse);
    this.#wire = wire;
    this.#title = owner === "settings" ? "a world" : `a ${owner}`;
    this.#forms = fields.map(([, form]) => form);
    this.names = fields.map(([name]) => name);
    this.#assignable = owner === "body" ? [...this.names, "density"] : this.names;
  }

  /** Writes into the open draft of `count` things. Their `others` are keys that the caller deals with. */
  assign(given: object, count = 1, others?: readonly string[]): void {
    checkKeys(this.#title, given, others ? [...others, ...this.#assignable] : this.#assignable);
    for (let field = 0; field < this.#assignable.length; field++) {
      const name = this.#assignable[field];
      const value = (given as Record<string, unknown>)[name];
      if (value === undefined) continue;
      const form = this.#forms[field] ?? NUMBER;
      this.#wire.start().put("field", field).put(name, value, form, count).call(Call.Assign);
    }
  }

  /** Reads the open draft of one thing. */
  fetch<T>(): T {
    const value = (field: number): unknown =>
      this.#wire.start().put("field", field).call(Call.Fetch).takeValue(this.#forms[field]);
    return Object.fromEntries(this.names.map((name, field) => [name, value(field)])) as T;
  }
}
