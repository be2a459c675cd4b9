#!/usr/bin/env bash
# Opens a report in headless Chromium and checks what a reader would see. Also presses Ctrl-C in a race.
source "$(dirname "$0")/common.sh"
need_marbles
browser=${CHROMIUM:-chromium}
scripts/need "$browser" chromium fonts-dejavu-core

printf 'x,y,r\n0,0,1\n1,1,1\n9,9,1\n' >"$scratch/<img src=x>.csv"
(cd "$scratch" && "$MARBLES" compare uniform cross '<img src=x>.csv' --sizes 100,1000 --frames 6 \
    --threads 1,2 --out report >/dev/null)
"$MARBLES" compare blast cradle galton --whole-step --vary simd=scalar,portable --vary substeps=2,4 --sizes 100,300 \
    --steps 40 --threads 1 --budget-ms 0.2 --out "$scratch/steps" >/dev/null

# The page allows no script, so a copy of it carries the probe.
cat >"$scratch/probe" <<'PROBE'
<script>
addEventListener("load", () => {
  const all = selector => [...document.querySelectorAll(selector)];
  const box = element => element.getBoundingClientRect();
  const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1
    && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const steps = /whole step/.test(all(".kicker")[0].textContent);
  all("details").forEach(details => details.open = true);
  const checks = {
    "opens with a verdict": / on /.test(all("h1")[0].textContent) && box(all("dd")[0]).top < innerHeight,
    "has a verdict on each input": all("dd").filter(dd => /a (frame|step) for/.test(dd.textContent)).length == 3,
    "says why": all(".why").every(why => /pairs a body/.test(why.textContent)),
    "keeps names as text": all("img").length == 0 && (steps || all("dt")[2].textContent == "<img src=x>.csv"),
    "needs no other file": all("[src], [href]:not([href^='#'], [href^='data:'])").length == 0,
    "links to its own parts": all("a").every(a => document.querySelector(a.hash)),
    "draws each input": [0, 1, 2].every(part => document.querySelector(`#part-${part} .picture circle`)),
    "draws the plots": all(".chart polyline").length > 16 && all(".chart").every(chart => box(chart).height > 40),
    "stacks the stages under a budget": !steps || (all(".chart polygon").length > 12 && all(".budget").length >= 3),
    "draws bars of unlike lengths": new Set(all(".bar").map(bar => box(bar).width)).size > 3,
    "cuts no label off": all("svg text").every(text => within(box(text), box(text.closest("figure")))),
    "keeps labels legible": all("svg text").every(text => box(text).height >= 12),
    "needs no scrolling within a table": all(".scroll").every(table => table.scrollWidth <= table.clientWidth),
    "fits the window": document.documentElement.scrollWidth <= innerWidth,
  };
  const failed = Object.keys(checks).filter(name => !checks[name]);
  document.title = failed.length ? "not true that it " + failed.join(", ") : "all is well";
});
</script>
PROBE

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --user-data-dir="$scratch/browser")
[ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
for page in report steps; do
    grep -v Content-Security-Policy "$scratch/$page/index.html" | cat - "$scratch/probe" >"$scratch/probed.html"
    for window in 1280,800 500,900; do
        "$browser" "${flags[@]}" --window-size=$window --dump-dom "file://$scratch/probed.html" \
            >"$scratch/dom" 2>"$scratch/log" || fail "the browser did not run: $(tail -n 3 "$scratch/log")"
        title=$(sed -n 's|^<title>\(.*\)</title>|\1|p' "$scratch/dom")
        [ "$title" = "all is well" ] || fail "the page of $page in a window of $window: $title"
    done
done

status=0
timeout --foreground --preserve-status --signal INT 4 "$MARBLES" compare uniform --sizes 10,5000 --frames 2400 \
    --strategies brute --threads 1 --time-limit 1e6 --out "$scratch/stopped" >/dev/null 2>&1 || status=$?
[ $status = 130 ] || fail "Ctrl-C gave exit status $status"
[ "$(grep -c ',ok,' "$scratch/stopped/results.csv")" = 1 ] || fail "Ctrl-C did not keep the finished row"
echo "the report reads well in a browser, and Ctrl-C keeps the finished rows"
