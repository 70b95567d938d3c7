#!/usr/bin/env bash
# Writes reports on $1/results to $1/report, and ends with the gate's status.
set -euo pipefail
shopt -s nullglob

inputs=("$1"/results/*.json)
for file in "$1"/baseline/*.json; do inputs+=(--baseline "$file"); done
if [ -n "$CONFIG" ]; then inputs+=(--config "$CONFIG"); fi

mkdir -p "$1/report"
flowcheck report "${inputs[@]}" --format html --output "$1/report/report.html"
flowcheck report "${inputs[@]}" --format junit --output "$1/report/junit.xml"
flowcheck report "${inputs[@]}" --format markdown >>"$GITHUB_STEP_SUMMARY"

status=0
flowcheck gate "${inputs[@]}" || status=$?
if [ "$status" = 3 ] && [ "$INCONCLUSIVE" = warn ]; then
    echo "::warning::The timings were too noisy to decide a threshold."
    exit 0
fi
exit "$status"
