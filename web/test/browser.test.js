// The package and the playground in Chromium, or in the browser that CHROMIUM names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { serve } from "../tools/serve.js";

const [root, folder] = [join(import.meta.dirname, ".."), mkdtempSync(join(tmpdir(), "marbles-"))];
cpSync(join(root, "site"), folder, { recursive: true });
const { server, url } = await serve(folder, 0);
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });
after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

/** The test fails if the page has an error, or asks for anything from elsewhere. */
async function open(context, path, options = {}) {
  const [page, faults] = [await browser.newPage(options), []];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url + path);
  return page;
}

const number = async (page, id) => Number((await page.textContent(`#${id}`)).replaceAll(",", ""));
const until = (page, id, least, most = Infinity) =>
  page.waitForFunction(
    ([id, least, most]) => {
      const value = Number(document.getElementById(id).textContent.replaceAll(",", ""));
      return value >= least && value <= (most ?? Infinity);
    },
    [id, least, most],
  );
const choose = (page, name, value) => page.click(`label:has([name=${name}][value=${value}])`);

async function resize(page, place, count) {
  await page.fill("[name=count]", String(place));
  await until(page, "balls", count, count);
}

test("the packed package runs in Node, in a bundle and from a plain script", async (context) => {
  const home = join(folder, "game");
  const run = (...words) => execFileSync(words[0], words.slice(1), { cwd: home, encoding: "utf8" }).trim();
  mkdirSync(home);
  writeFileSync(join(home, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", run("npm", "pack", "--ignore-scripts", "--silent", root));
  const game = (from, source = "") => `import { init, World } from "${from}";
    await init(${source});
    const world = new World();
    world.add({ position: [0, 1], radius: 1 });
    world.step(1 / 60);`;
  const hash = run("node", "--input-type=module", "-e", `${game("marbles-physics")} console.log(world.hash())`);
  const show = "document.title = world.hash();";
  const contents = `import wasm from "marbles-physics/marbles.wasm"; ${game("marbles-physics", "new URL(wasm, import.meta.url)")} ${show}`;
  const stdin = { contents, resolveDir: home };
  await build({ stdin, bundle: true, format: "esm", loader: { ".wasm": "file" }, outfile: join(home, "bundle.js") });
  for (const script of ['import "./bundle.js"', game("./node_modules/marbles-physics/dist/marbles.js") + show]) {
    writeFileSync(join(home, "index.html"), `<script type="module">${script}</script>`);
    const page = await open(context, "game/");
    await page.waitForFunction(() => document.title);
    assert.match(hash, /^[0-9a-f]{16}$/);
    assert.equal(await page.title(), hash);
  }
});

test("every world is drawn with all its balls, and a mouse pours", async (context) => {
  const page = await open(context, "", { viewport: { width: 1280, height: 800 } });
  await until(page, "balls", 20_000, 20_000);
  for (const [index, scene] of ["Dam", "Gas", "Tower", "Tank", "Cloud", "Pegs"].entries()) {
    await choose(page, "scene", scene);
    await resize(page, ...(index % 2 ? [3, 1_000] : [4, 2_000]));
    await page.waitForSelector("#plot circle");
    assert.equal(await page.textContent("#status"), "");
    assert.ok((await page.locator("#stage").screenshot()).length > 60_000, `${scene} is blank`);
  }
  await choose(page, "tool", "pour");
  await page.mouse.move(700, 250);
  await page.mouse.down();
  await until(page, "balls", 1_030);
});

test("a mouse drags balls into a crush", async (context) => {
  const page = await open(context, "", { viewport: { width: 1000, height: 700 } });
  await choose(page, "scene", "Gas");
  await resize(page, 4, 2_000);
  await until(page, "contacts", 0, 250);
  await page.mouse.move(300, 350);
  await page.mouse.down();
  await page.waitForTimeout(500);
  await page.mouse.move(5, 690, { steps: 5 });
  await until(page, "contacts", 300);
});

test("the search changes while it runs, and a slow one holds nothing up", async (context) => {
  const page = await open(context, "", { viewport: { width: 900, height: 700 } });
  await choose(page, "scene", "Gas");
  await resize(page, 3, 1_000);
  await choose(page, "search", "brute");
  await until(page, "tests", 499_500, 600_000);
  await page.fill("[name=count]", "10");
  await choose(page, "search", "tiled-sweep");
  await until(page, "tests", 600_000, 1e8);
  await choose(page, "search", "brute");
  await page.waitForSelector("#status:not(:empty)");
  const replaced = page.waitForEvent("worker");
  await choose(page, "search", "grid");
  await replaced;
  await page.waitForFunction(() => document.querySelectorAll("#plot polyline").length === 3);
  assert.equal(await number(page, "balls"), 100_000);
});

test("at a phone's width it fits, and a finger and the keyboard both work", async (context) => {
  const page = await open(context, "", { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });
  await choose(page, "scene", "Gas");
  await resize(page, 0, 100);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await page.focus("[name=tool]:checked");
  for (const key of ["ArrowRight", "Shift+Tab", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await until(page, "balls", 104);
  await page.keyboard.press("Space");
  await page.tap("#restart");
  await until(page, "balls", 100, 100);
  const { x, y, width, height } = await page.locator("#stage").boundingBox();
  const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
  await (await page.context().newCDPSession(page)).send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints,
  });
  await until(page, "balls", 104);
});
