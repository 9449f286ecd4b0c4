#!/usr/bin/env bash
# Runs each fuzzer, or those that $ONLY names, for $FUZZ_SECONDS from a fixed seed.
source "$(dirname "$0")/common.sh"

SEED=1
SECONDS_PER_INPUT=10

# The seed writer runs in stock lua5.4, so it gets the ordinary modules.
write_seeds() {
  [[ -f spec/fuzz/$1_seeds.lua ]] || return 0
  CC=$ordinary_compiler CONFIG=release tools/build.sh module recast_module
  LUA_CPATH_5_4="$PWD/build/current/?.so;$LUA_CPATH_5_4" lua5.4 "spec/fuzz/$1_seeds.lua" "$2"
}

fuzz() {
  local name=$1 work=$WITS_BUILD/runs/$1
  [[ -f spec/fuzz/${name}_fuzz.c ]] || fail "There is no spec/fuzz/${name}_fuzz.c"
  tools/build.sh "${name}_fuzz"
  rm -rf "$work/corpus"
  mkdir -p "$work/corpus"
  write_seeds "$name" "$work/corpus"
  # Leaks are found at the end. A search after each input would run whenever Lua's heap had grown.
  "$WITS_BUILD/${name}_fuzz" "-seed=$SEED" "-max_total_time=${FUZZ_SECONDS:-60}" -detect_leaks=0 \
    "-timeout=$SECONDS_PER_INPUT" "-artifact_prefix=$work/" "$work/corpus" >"$work/log" 2>&1 ||
    fail "$(grep -av '^#[0-9]' "$work/log" | tail -n 120)"
  echo "$name: $(grep -a '^Done ' "$work/log")"
}

read -ra names <<<"${ONLY:-}"
if ((${#names[@]} == 0)); then
  for file in spec/fuzz/*_fuzz.c; do
    names+=("$(basename "$file" _fuzz.c)")
  done
fi

ordinary_compiler=$CC
export CC=clang CONFIG=fuzz
use_build
for name in "${names[@]}"; do
  fuzz "$name"
done
echo "fuzzers run: ${#names[@]}"
