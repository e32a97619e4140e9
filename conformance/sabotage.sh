#!/usr/bin/env bash
# Proves that the comparison with Hadoop can fail: breaks one rule at a time, and expects a mismatch each time.
# Go's overlay flag stands the broken file in for the real one, so the source is never touched.
# With --check it only tests that each rule is still written as it expects, which needs no Java.
set -euo pipefail
mode=${1:-}
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

sabotage() {
  local what=$1 family=$2 file=$3 right=$4 wrong=$5 source
  source=$(<"$file")
  if [[ $source != *"$right"* ]]; then
    echo "$file no longer holds: $right" >&2
    exit 2
  fi
  [[ $mode != --check ]] || return 0
  printf '%s\n' "${source/"$right"/"$wrong"}" >"$scratch/broken.go"
  printf '{"Replace": {"%s": "%s"}}' "$file" "$scratch/broken.go" >"$scratch/overlay.json"
  go run -overlay "$scratch/overlay.json" ./conformance/cmd/conform compare --family "$family" >"$scratch/log" 2>&1 || true
  if ! grep -q ': Hadoop .*, yarnlab ' "$scratch/log"; then
    cat "$scratch/log" >&2
    echo "NOT CAUGHT: $what" >&2
    exit 1
  fi
  echo "caught: $what ($(grep -E '^[0-9]+ passed' "$scratch/log"))"
}

sabotage "round down where Hadoop rounds half up" matrix engine/internal/calc/rounding.go '*by) + 0.5)' '*by))'
sabotage "weigh guarantees in float64, not float32" matrix engine/internal/capacity/preempt/in_need.go \
  'float64(calc.Fraction(guarantee, total))' 'float64(guarantee) / float64(total)'
sabotage "take a user down to the limit, not just above it" mock engine/internal/capacity/preempt/select_intra.go \
  'task.Size.Times(i+1)' 'task.Size.Times(i)'
sabotage "walk the leaves in file order, not by the hashes of their names" matrix engine/internal/capacity/preempt/order_names.go \
  'hashorder.Sort(leaves, r.keyOf)' 'hashorder.Sort(leaves, func(int) string { return "" })'
sabotage "hold a queue's AMs to their limit without the one that waits" capacity engine/internal/capacity/activate.go \
  'm.withinLimit(share.amUsed.Add(a.amSize), share.amLimit)' 'm.withinLimit(share.amUsed, share.amLimit)'
sabotage "round Fair's AM limit down" fair-shares engine/internal/fair/amshare.go 'calc.ScaleUp(base,' 'calc.Scale(base,'
sabotage "let a heartbeat place one container too many" capacity engine/internal/capacity/heartbeat.go \
  'offSwitch < limits.OffSwitch.N' 'offSwitch <= limits.OffSwitch.N'
sabotage "repeat Fair's heartbeats until nothing fits" fair-shares engine/internal/fair/pace.go \
  's.work.playRounds(s.continuous.Is)' 's.work.playRounds(true)'
