export { PairFinder, type PairOptions } from "./finder.js";
export { init } from "./module.js";
export type * from "./types.js";
export { World } from "./world.js";
