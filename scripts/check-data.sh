#!/usr/bin/env bash
# Usage: scripts/check-data.sh FOLDER
# Holds every strategy to the pair counts of ten files that other programs wrote. The counts
# come from an independent k-d tree in double precision. The files are not part of the project.
data=$(realpath "${1:?name the folder that holds the files}")
source "$(dirname "$0")/common.sh"
need_marbles

strategies=$("$MARBLES" list --json | sed -n '/"strategies"/,$s/.*"name": "\(.*\)".*/\1/p')
[ -n "$strategies" ] || fail "no strategies are listed"

# Usage: counts DIMENSIONS PAIRS FILE OPTION...
counts() {
    local expected="$1 $2" file=$3 strategy found
    shift 3
    for strategy in $strategies; do
        "$MARBLES" pairs "$data/$file" "$@" --broad-phase "$strategy" --json >"$scratch/out" 2>"$scratch/err" ||
            fail "$file $*: $(cat "$scratch/err")"
        found="$(json_value dimensions <"$scratch/out") $(json_value pairs <"$scratch/out")"
        [ "$found" = "$expected" ] || fail "$file $* with $strategy: dimensions and pairs are $found, not $expected"
    done
}

# Usage: asks_for OPTION FILE OPTION...
asks_for() {
    local status=0
    "$MARBLES" pairs "$data/$2" "${@:3}" 2>"$scratch/err" || status=$?
    [ $status = 2 ] && grep -qe "$1" "$scratch/err" || fail "$2 should be refused with a request for $1"
}

counts 2 2748 lammps_abp_2d.dump
counts 2 2697 lammps_abp_2d.dump --no-wrap
counts 2 7917 lammps_abp_2d.dump --no-wrap --boxes
counts 2 0 peridem_n500_2d.csv
counts 2 314 peridem_n500_2d.csv --tolerance 0.0003
counts 2 891 deme_contact_chain_xz.csv --radius 0.01 --tolerance 1e-5
asks_for --radius deme_contact_chain_xz.csv
counts 3 0 yade_100.spheres --columns x,y,z,radius,-
counts 3 20 yade_100.spheres --columns x,y,z,radius,- --boxes
counts 3 71 yade_100.spheres --columns x,y,z,radius,- --tolerance 0.05
asks_for --columns yade_100.spheres
counts 2 76 packomania_cci50.txt --columns -,x,y --radius 0.12582549 --tolerance 1e-5
asks_for --no-wrap lammps_abp_final.data --cutoff 1.422
counts 2 10504 lammps_abp_final.data --cutoff 1.422 --no-wrap
# The count in that run's own log.
counts 2 10654 lammps_abp_final.data --cutoff 1.422 --wrap
counts 3 2694 pyscal_periodic.dump.gz --cutoff 3.2
counts 3 2160 pyscal_periodic.dump.gz --cutoff 3.2 --no-wrap
counts 3 7 mdanalysis_unwrapped.lammpstrj --cutoff 1.6
counts 3 6 mdanalysis_unwrapped.lammpstrj --cutoff 1.6 --no-wrap
counts 3 211 matscipy_glass.xyz --cutoff 1.4
counts 3 109 matscipy_glass.xyz --cutoff 1.4 --no-wrap
counts 3 2811 matscipy_glass.xyz --cutoff 3.3
counts 2 498 trackmate_spots.csv

run=("$MARBLES" run "$data/lammps_abp_2d.dump" --solver single-pass --dt 0.0001 --steps 600 --json)
one=$("${run[@]}" --broad-phase sweep --threads 1 2>/dev/null | json_value hash)
two=$("${run[@]}" --threads 2 2>/dev/null | json_value hash)
[ -n "$one" ] && [ "$one" = "$two" ] || fail "the dump's run has the hashes $one and $two"
# They sleep after about 500 steps. What counts is that they do.
awake=$("$MARBLES" run "$data/yade_100.spheres" --columns x,y,z,radius,- --steps 3000 --json 2>/dev/null | json_value awake)
[ "$awake" = 0 ] || fail "$awake of Yade's spheres are still awake"
echo "every strategy gives the known counts"
