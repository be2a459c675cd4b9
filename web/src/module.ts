import load from "./generated/marbles.js";

type Source = string | URL | Response | BufferSource | WebAssembly.Module;
type Node = { process?: { getBuiltinModule(name: "node:fs/promises"): { readFile(url: URL): Promise<BufferSource> } } };

let loading: Promise<void> | undefined;
let loaded: WebAssembly.Memory | undefined;

/**
 * Loads the engine. Await it before anything else; later calls do nothing.
 * @param source `marbles.wasm`, if it is not beside this script.
 */
export function init(source: Source = new URL("./marbles.wasm", import.meta.url)): Promise<void> {
  loading ??= load({ module_or_path: read(source) }).then(
    (exports) => {
      loaded = exports.memory;
    },
    (cause: Error) => {
      loading = undefined;
      throw new Error(`cannot load marbles.wasm: ${cause.message}`, { cause });
    },
  );
  return loading;
}

/** Node cannot fetch a file. An import of its modules would trouble bundlers. */
async function read(source: Source): Promise<Exclude<Source, string | URL>> {
  const node = (globalThis as Node).process;
  if (source instanceof URL && source.protocol === "file:" && node) {
    return node.getBuiltinModule("node:fs/promises").readFile(source);
  }
  return typeof source === "string" || source instanceof URL ? fetch(source) : source;
}

export function memory(): WebAssembly.Memory {
  if (!loaded) throw new Error("the engine is not loaded: await init() first");
  return loaded;
}
