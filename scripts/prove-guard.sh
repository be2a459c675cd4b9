#!/usr/bin/env bash
# Usage: scripts/prove-guard.sh [rust|c|commands|stored|additions|listed]...
# Breaks each kind of promise in a scratch copy, and requires scripts/check-released.sh to fail and
# to name the break. Then requires it to pass a copy that only adds, and one whose changelog lists its breaks.
source "$(dirname "$0")/common.sh"
# The copy is compiled a dozen times and does little work.
export CARGO_TARGET_DIR=$target CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_INCREMENTAL=1

original=$PWD
mkdir "$scratch/copy"
tar -c --exclude ./target --exclude ./.git --exclude ./benches/peers --exclude ./fuzz . | tar -xm -C "$scratch/copy"
cd "$scratch/copy"
edited=()

# Usage: edit OLD NEW [FILE_OR_FOLDER]. Replaces plain text wherever it is, so that code may move.
edit() {
    local file files
    files=$(grep -rlF -e "$1" "${3:-src}") || fail "this proof is out of date: nothing has '$1'"
    for file in $files; do
        OLD=$1 NEW=$2 perl -pi -e 's/\Q$ENV{OLD}/$ENV{NEW}/g' "$file"
        edited+=("$file")
    done
}

undo() {
    local file
    for file in "${edited[@]}"; do cp "$original/$file" "$file"; done
    edited=()
}

# Usage: caught PART REASON... Each reason is a pattern that the guard must print. Undoes the edits.
caught() {
    local reason
    ! scripts/check-released.sh "$1" &>"$scratch/log" || fail "the guard let this through: ${*:2}"
    ! grep 'could not compile `marbles` (lib)' "$scratch/log" || fail "an edit is wrong: $(cat "$scratch/log")"
    for reason in "${@:2}"; do
        grep -qe "$reason" "$scratch/log" || fail "the guard never said '$reason': $(cat "$scratch/log")"
        echo "caught in $1: $reason"
    done
    undo
}

prove_rust() {
    edit with_spin spinning
    edit integrate_columns advance_columns
    caught rust 'no function.*named `with_spin`' 'cannot find function `integrate_columns`'

    edit 'max_steps: u32) -> Self {' 'max_steps: u16) -> Self { let max_steps = u32::from(max_steps);'
    edit 'fn kinetic_energy(&self) -> f64 {' 'fn kinetic_energy(&self) -> f32 { self.sum() as f32 } fn sum(&self) -> f64 {'
    edit 'pub struct FixedStep {' 'pub struct FixedStep { cell: std::cell::Cell<u8>,'
    edit 'owed: 0.0,' 'owed: 0.0, cell: 0.into(),'
    edit 'pub struct $name {' '#[non_exhaustive] pub struct $name {' src/geometry
    caught rust 'expected `u16`, found `u32`' 'expected `f64`, found `f32`' 'Cell<u8>` cannot be shared' \
        'cannot create non-exhaustive struct'

    edit 'pub system: String' 'pub system: Box<str>'
    edit 'consts::ARCH),' 'consts::ARCH).into(),'
    edit 'pub fn with_3d' '#[cfg(feature = "profile")] pub fn with_3d'
    caught rust 'expected `\*const String`' 'named `with_3d`' 'broken, with the features \[cli\]'
}

prove_c() {
    local header=include/marbles.h class=include/marbles.hpp
    edit 'MARBLES_LIMIT 4' 'MARBLES_LIMIT 7' $header
    edit 'MarblesBodyId id, float radius)' 'MarblesBodyId id, double radius)' $header
    edit 'marbles_body_wake' 'marbles_body_rouse' $header
    edit 'reserved[2]' 'reserved[3]' $header
    edit 'float angle;' 'float angle; float drag;' $header
    edit 'uint32_t phase;' 'float phase;' $header
    edit 'bool sensors;' 'bool sensors; bool sleepers;' $header
    caught c 'failed: .MARBLES_LIMIT has another value' 'failed: .marbles_body_set_radius has another signature' \
        'marbles_body_wake.* undeclared' 'failed: .MarblesHit has another size' 'failed: .MarblesBody.spin has moved' \
        'failed: .MarblesEvent.phase has another type' 'failed: .MarblesFilter.sleepers is new'

    edit 'uint64_t hash() const' 'uint64_t hash()' $class
    edit 'float bounce = 0' 'float bounce' $class
    caught c 'invalid .static_cast.*() const' 'no matching function.*move_and_slide'

    edit 'fn marbles_body_wake' 'fn marbles_body_rouse'
    caught c 'undefined reference to .marbles_body_wake'
}

prove_commands() {
    edit 'visible_alias = "bodies", ' ''
    edit '    picture: Option<PathBuf>,' '#[arg(long = "image")] picture: Option<PathBuf>,' src/cli
    edit 'name = "marbles", version,' 'name = "marbles",'
    edit '"galton"' '"pegs"'
    edit 'total_steps: u64' '#[serde(rename = "all_steps")] total_steps: u64'
    edit 'profile.samples().into()' 'profile.samples().to_string().into()'
    edit 'status: 1,' 'status: 3,'
    edit '"i,j"' '"a,b"'
    caught commands "unexpected argument '--picture'" "unexpected argument '--bodies'" "unexpected argument '-V'" \
        'no longer: .*name = "galton"' 'no longer: .total_steps: integer' 'no longer: .samples: integer' \
        'no longer: status 1' 'no longer: pairs.csv:1 i,j'
}

# Each of these opens the file without a word, and drops a part of it.
prove_stored() {
    edit 'pub fn restore(&mut self, snapshot: &Snapshot<S>) {' \
        'pub fn restore(&mut self, it: &Snapshot<S>) { self.load(it); self.set_events(false) } fn load(&mut self, snapshot: &Snapshot<S>) {'
    edit 'with_density(self, density: f32) -> Self {' 'with_density(self, _: f32) -> Self { let density = 1.0;'
    edit 'pub peak_bytes:' '#[serde(skip_deserializing)] pub peak_bytes:' src/lab/results
    caught stored 'snapshot has lost: body .* touches' 'substep.toml has lost' 'peak_bytes is lost'
}

prove_additions() {
    edit 'pub fn kinetic_energy(' 'pub fn is_quiet(&self) -> bool { true } pub fn kinetic_energy('
    edit 'BroadPhase<const D: usize>: Send + Sync {' 'BroadPhase<const D: usize>: Send + Sync { fn is_exact(&self) -> bool { true }'
    edit 'pub struct Comparison {' 'pub struct Comparison { pub gains: usize,'
    edit 'json["samples"] =' 'json["hertz"] = 199.into(); json["samples"] ='
    edit 'boxes: bool,' 'boxes: bool, #[arg(long, short)] quiet: bool,' src/cli/pairs.rs
    edit '"i,j"' '"i,j,gap"'
    edit 'uint64_t reserved[8];' 'double drag; uint64_t reserved[7];' include/marbles.h
    edit '#define MARBLES_OK 0' $'#define MARBLES_OK 0\n#define MARBLES_BUSY 7\nint marbles_threads(void);' include/marbles.h
    edit 'uint64_t hash() const' 'bool is_quiet() const { return true; } uint64_t hash() const' include/marbles.hpp
    scripts/check-released.sh &>"$scratch/log" || fail "the guard refused additions: $(cat "$scratch/log")"
    echo "additions pass"
    undo
}

prove_listed() {
    edit integrate_columns advance_columns
    edit marbles_body_wake marbles_body_rouse include
    edit '"galton"' '"pegs"'
    edit '### Upgrading' $'### Upgrading\n- `integrate_columns`\n- `marbles_body_wake`\n- `galton`\n- `list --json`' CHANGELOG.md
    scripts/check-released.sh rust c commands &>"$scratch/log" || fail "the guard refused listed breaks: $(cat "$scratch/log")"
    echo "listed breaks pass"
    edit with_spin spinning
    caught rust 'no function.*named `with_spin`'
}

[ $# != 0 ] || set -- rust c commands stored additions listed
for part; do "prove_$part"; done
