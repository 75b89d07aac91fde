#!/usr/bin/env bash
# Plants each fault of this folder in a temporary copy of the engine, and shows that the checker catches it.
#
# Usage: crates/conform/faults/plant.sh CONTRACTS [PATCH...]
# Exit status: 0 if every fault is caught, 1 if one is missed, 2 if the trial itself cannot be made.
set -euo pipefail

give_up() {
  echo "error: $1" >&2
  exit 2
}

[[ $# -ge 1 && -d $1 ]] || give_up "usage: $0 CONTRACTS [PATCH...]"
faults=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$faults/../../.." && pwd)
contracts=$1
shift
[[ $# -gt 0 ]] || set -- "$faults"/*.patch

copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -R "$root/.cargo" "$root/Cargo.toml" "$root/Cargo.lock" "$root/crates" "$root/python" "$copy"
for fault in "$@"; do
  patch --silent --dry-run --forward -d "$copy" -p1 <"$fault" || give_up "$fault no longer applies"
done

# A folder of its own, so that no faulty build is ever taken for the real one.
target=$root/target/faults

# Leaves the checker's report in $copy/report, and its exit status in $status.
check() {
  # The engine is rebuilt for each fault, which takes longer optimised than the check takes unoptimised.
  cargo build --quiet --manifest-path "$copy/Cargo.toml" --target-dir "$target" -p rulebound-conform \
    --config 'profile.dev.package.rulebound-netrunner.opt-level=0' \
    --config 'profile.dev.package.rulebound-bots.opt-level=0' 2>"$copy/errors" ||
    give_up "the copy does not build: $(cat "$copy/errors")"
  status=0
  "$target/debug/rulebound-conform" --contracts "$contracts" --records "$copy/records" --games 4 \
    --scenarios "$copy/crates/conform/scenarios" >"$copy/report" || status=$?
  [[ $status -le 1 ]] || give_up "the checker ended with status $status"
}

check
[[ $status -eq 0 ]] || give_up "there are violations with no fault planted: $(cat "$copy/report")"

missed=0
for fault in "$@"; do
  patch --silent --no-backup-if-mismatch -d "$copy" -p1 <"$fault"
  check
  # Only an operator counts: a panic in the engine or in a binding is no credit to the contracts.
  operators=$(sed -n 's/^Violation: \([A-Za-z0-9]*\) (rule .*/\1/p' "$copy/report" | paste -sd ' ' -)
  if [[ -n $operators ]]; then
    echo "caught  $(basename "$fault" .patch): $operators"
  else
    echo "MISSED  $(basename "$fault" .patch)"
    missed=$((missed + 1))
  fi
  patch --silent --no-backup-if-mismatch --reverse -d "$copy" -p1 <"$fault"
done
echo "Caught $(($# - missed)) of $# faults."
[[ $missed -eq 0 ]]
