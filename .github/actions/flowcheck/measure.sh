#!/usr/bin/env bash
# Stores the results of `flowcheck run $RUN` and `flowcheck bench $BENCH` in the folder $1.
set -euo pipefail
results=$1
mkdir -p "$results"

measure() {
    local command=$1 arguments status=0
    read -ra arguments <<<"${2//$'\n'/ }"
    if [ "${arguments[*]}" = skip ]; then return; fi
    if [ -n "$CONFIG" ]; then arguments+=(--config "$CONFIG"); fi
    flowcheck "$command" "${arguments[@]}" --json "$results/$command.json" || status=$?
    # Results that fail or are undecided are the gate's to judge. Anything else ends the job.
    if [ "$status" = 2 ] || [ "$status" -gt 3 ] || [ ! -s "$results/$command.json" ]; then
        echo "::error::flowcheck $command could not finish (exit status $status)."
        rm -f "$results"/*.json # half of the results could pass as the whole
        exit 2
    fi
}

measure run "$RUN"
measure bench "$BENCH"
