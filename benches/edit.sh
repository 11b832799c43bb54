#!/usr/bin/env bash
# From a one-line change in a game to playing it: benches/edit.sh [ANOTHER_CHECKOUT ...]
# It changes a line of whist in this checkout and in each of the others, and puts it back.
set -euo pipefail

measure() (
    cd "$1"
    file=games/whist/src/lib.rs
    scratch=$(mktemp -d)
    cp "$file" "$scratch/original"
    trap 'cp "$scratch/original" "$file"; rm -rf "$scratch"' EXIT
    export ARCADE_HOME=$scratch/home
    cargo build -q
    TIMEFORMAT="$1: playing after %1R s, with %1U s of CPU"
    for round in 1 2 3; do
        sed "s/You don't hold the/You don't hold ($round) the/" "$scratch/original" >"$file"
        time cargo run -q -- play whist --name Ada </dev/null >/dev/null
    done
    built=$(cargo test -p arcade-whist --no-run 2>&1 | grep -c Compiling || true)
    echo "$1: crates that \`cargo test -p\` then builds: $built"
)

for checkout in "$(dirname "$0")/.." "$@"; do
    measure "$checkout"
done
