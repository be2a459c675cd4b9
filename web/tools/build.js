// Builds the package into dist/, and the playground into site/.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, rmSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { build } from "esbuild";

const WASM = "wasm32-unknown-unknown";
process.chdir(join(import.meta.dirname, ".."));
const target = resolve(process.env.CARGO_TARGET_DIR ?? "target");

const run = (command, ...words) => execFileSync(command, words, { stdio: "inherit" });
const works = (command, ...words) => spawnSync(command, words).status === 0;
const hasLibrary = () =>
  existsSync(execFileSync("rustc", ["--print", "target-libdir", "--target", WASM], { encoding: "utf8" }).trim());

/** micromamba keeps a toolchain apart in the tools folder, and leaves yours as it is. */
function findRustForWasm() {
  if (hasLibrary()) return;
  if (!works("micromamba", "--version")) return run("rustup", "target", "add", WASM);
  const prefix = join(resolve(process.env.MARBLES_TOOLS ?? "../target/tools"), "rust-wasm");
  process.env.PATH = join(prefix, "bin") + delimiter + process.env.PATH;
  const packages = ["rust=1.96", `rust-std-${WASM}=1.96`];
  if (!hasLibrary()) run("micromamba", "create", "-yq", "--prefix", prefix, "--channel", "conda-forge", ...packages);
}

findRustForWasm();
run("cargo", "build", "--locked", "--release", "--target", WASM);
const module = join(target, WASM, "release/marbles_web.wasm");
run("cargo", "run", "--locked", "--quiet", "--package", "bindgen", "--", module, "src/generated");

for (const folder of ["dist", "site"]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
}
copyFileSync("src/generated/marbles_bg.wasm", "dist/marbles.wasm");
const bundled = { bundle: true, format: "esm", target: "es2022" };
await build({ ...bundled, entryPoints: ["src/index.ts"], outfile: "dist/marbles.js" });
const declarations = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", "dist/types"];
run(process.execPath, "node_modules/typescript/bin/tsc", ...declarations);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(join("..", licence), licence);

const entryPoints = ["main.ts", "worker.ts", "style.css", "index.html"].map((name) => join("playground", name));
await build({ ...bundled, entryPoints, outdir: "site", minify: true, loader: { ".html": "copy" } });
copyFileSync("dist/marbles.wasm", "site/marbles.wasm");
console.log(`built dist/ and site/, with a module of ${Math.round(statSync("dist/marbles.wasm").size / 1e3)} kB`);
