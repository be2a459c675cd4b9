#!/usr/bin/env bash
# Usage: scripts/check-viewer.sh
# Works `marbles view` with real keys and a real mouse on a virtual display of its own, and checks
# the effects on the screen and in the result. $MARBLES, if set, must have the `view` feature.
source "$(dirname "$0")/common.sh"
if [ -z "${MARBLES:-}" ]; then
    cargo build --quiet --locked --features view
    MARBLES=$target/debug/marbles
fi
scripts/need Xvfb xvfb libxcursor1
scripts/need xdotool xdotool
scripts/need import imagemagick

# Usage: eventually WHAT COMMAND...
eventually() {
    local what=$1 deadline=$((SECONDS + 60))
    shift
    until "$@"; do
        [ $SECONDS -lt $deadline ] || fail "never saw that $what"
        sleep 0.05
    done
}

# The window is 1280 by 720, so the ball starts at (640, 370) with a radius of 56 pixels.
cat >"$scratch/ball.toml" <<'SCENE'
gravity = [0, 0]
container = { min = [0, 0], max = [40, 20] }
body = [{ position = [20, 10], radius = 2 }]
SCENE

status=0
env -u DISPLAY "$MARBLES" view "$scratch/ball.toml" 2>"$scratch/err" || status=$?
[ $status = 2 ] && grep -q 'no display.*--picture' "$scratch/err" || fail "with no display: $(cat "$scratch/err")"

Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
server=$!
trap 'kill $server ${viewer:-} 2>/dev/null; rm -rf "$scratch"' EXIT
eventually "the display is up" test -s "$scratch/display"
DISPLAY=:$(cat "$scratch/display")
export DISPLAY

# Usage: digest WIDTHxHEIGHT+X+Y
digest() { import -silent -window root -crop "$1" -depth 8 rgb:- | cksum; }
differs() { [ "$(digest "$1")" != "$2" ]; }
# Usage: brightness WIDTHxHEIGHT+X+Y. The brightest channel there, from 0 to 255.
brightness() { import -silent -window root -crop "$1" -format '%[fx:round(255*maxima)]' info:-; }
lit() { [ "$(brightness "1x1+$1+$2")" -gt 150 ]; }
dark() { ! lit "$@"; }
has_text() { [ "$(brightness "$1")" -gt 150 ]; }

UPPER_LEFT=150x44+0+0
UPPER_RIGHT=150x70+1130+0
HELP=600x40+0+675
MIDDLE=1000x500+140+120

# Usage: changes REGION XDOTOOL_COMMAND...
changes() {
    local region=$1 before
    shift
    before=$(digest "$region")
    xdotool "$@"
    eventually "$* changes $region" differs "$region" "$before"
}

# Sends input, and waits until the window has taken it in, by toggling the help after it.
send() {
    xdotool "$@"
    changes $HELP key h
    changes $HELP key h
}

open() {
    "$MARBLES" view "$@" --json --out "$scratch/end.csv" >"$scratch/result" &
    viewer=$!
    eventually "figures stand at the upper left" has_text $UPPER_LEFT
    eventually "counts stand at the upper right" has_text $UPPER_RIGHT
    xdotool mousemove 200 200
}

close() {
    xdotool key "$1"
    wait $viewer || fail "the viewer ended with status $?"
    viewer=
}

# Usage: expect KEY TEST_OPERATOR VALUE
expect() {
    local found
    found=$(json_value "$1" <"$scratch/result")
    [ "$found" "$2" "$3" ] || fail "$1 is $found, expected $2 $3"
}

# Usage: ball_is_at X Y
ball_is_at() {
    awk -F, -v x="$1" -v y="$2" '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i }
        NR == 2 { exit ($column["x"] - x) ^ 2 + ($column["y"] - y) ^ 2 > 0.01 }
    ' "$scratch/end.csv" || fail "the ball is not at $1, $2: $(cat "$scratch/end.csv")"
}

echo "watching changes nothing"
"$MARBLES" view pile --bodies 500 --steps 30 --json >"$scratch/result"
expect hash = "$("$MARBLES" run pile --bodies 500 --steps 30 --json | json_value hash)"

echo "single steps, the overlay, and switching the broad phase and the solver"
open gas --bodies 2000 --paused --solver substep
changes $MIDDLE key n
changes $MIDDLE key t
send key 1 b s n n
close q
expect steps = 3
expect broad_phase = brute-simd
expect solver = single-pass

echo "pausing and restarting"
open gas --bodies 2000 --paused
start=$(digest $MIDDLE)
changes $MIDDLE key space
send key space
still=$(digest $MIDDLE)
send mousemove 210 200
[ "$(digest $MIDDLE)" = "$still" ] || fail "the world moves while paused"
send key r
[ "$(digest $MIDDLE)" = "$start" ] || fail "a restart does not return to the start"
close Escape

echo "panning, zooming and fitting"
open "$scratch/ball.toml" --paused
lit 640 370 && dark 565 370 || fail "the ball is not drawn in the middle"
send mousemove 200 200
send mousedown 1
send mousemove 400 300
send mouseup 1
lit 840 470 && dark 640 370 || fail "dragging the background does not pan"
send mousemove 840 470
send click --repeat 3 4
lit 765 470 && dark 700 470 || fail "the wheel does not zoom around the pointer"
send key f
lit 640 370 && dark 565 370 || fail "fitting does not bring the ball back"
close q
ball_is_at 20 10

echo "dimming a sleeper, and dragging it against a wall"
open "$scratch/ball.toml"
eventually "the sleeper is dimmed" dark 640 370
[ "$(brightness 1x1+640+370)" -gt 60 ] || fail "the sleeper is not drawn"
send mousemove 640 370
send mousedown 1
send mousemove 1270 370
eventually "the ball reaches the wall" lit 1192 370
close q
xdotool mouseup 1
ball_is_at 38 10

echo "placing a ball while paused, and pouring"
open "$scratch/ball.toml" --paused
send mousemove 640 370
send mousedown 1
send mousemove 360 230
send mouseup 1
send mousemove 900 370
changes $UPPER_RIGHT mousedown 3
send mouseup 3
close q
ball_is_at 10 15
expect bodies -gt 1

echo "orbiting spheres, and stepping them"
open pile --dimensions 3 --bodies 500 --paused
send mousemove 200 200
send mousedown 1
changes $MIDDLE mousemove 300 240
send mouseup 1
send key n n
close q
expect hash = "$("$MARBLES" run pile --dimensions 3 --bodies 500 --steps 2 --json | json_value hash)"
