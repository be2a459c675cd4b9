#!/usr/bin/env bash
# Builds the last commit's wheel from a git URL, and its npm package from a clean checkout. Each must have
# its licences, and do its main job once the checkout is gone. check-install.sh does the same for the crate.
source "$(dirname "$0")/common.sh"
scripts/need npm nodejs npm
python3 -c 'import ensurepip' 2>/dev/null || scripts/need - python3 python3-venv
export MARBLES_TOOLS=$tools

git clone --quiet . "$scratch/repository"
cd "$scratch"
python3 -m venv env
env/bin/pip install --quiet "git+file://$scratch/repository#subdirectory=python"
(cd repository/web && npm ci && npm pack --pack-destination "$scratch") >/dev/null
rm -rf repository
echo '{ "type": "module" }' >package.json
npm install --silent ./marbles-physics-*.tgz

for licence in LICENSE-MIT LICENSE-APACHE; do
    for folder in env/lib/*/site-packages/marbles_physics-*/licenses node_modules/marbles-physics; do
        cmp "$folder/$licence" "$root/$licence" || fail "$folder lacks $licence"
    done
done

stepped=$(node --input-type=module -e '
    import { writeFileSync } from "node:fs";
    import { init, World } from "marbles-physics";
    await init();
    const world = new World();
    world.addShape({ floor: 0 });
    world.addMany({ position: [0, 1, 0.1, 3], radius: 0.5 });
    writeFileSync("state", world.snapshot());
    for (let step = 0; step < 100; step++) world.step(1 / 60);
    console.log(world.hash());')
env/bin/python - "$stepped" <<'PYTHON'
import pathlib, sys, marbles
assert marbles.pairs([[0, 0], [1, 0], [5, 0]], cutoff=1.5).tolist() == [[0, 1]]
world = marbles.World.from_snapshot(pathlib.Path("state").read_bytes(), dt=1 / 60)
for _ in range(100):
    world.step()
assert world.hash() == int(sys.argv[1], 16)
PYTHON
echo "the wheel and the npm package install, and step a world to the same hash"
