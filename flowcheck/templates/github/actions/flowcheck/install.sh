#!/usr/bin/env bash
# Installs flowcheck from $SOURCE, or makes sure that it is there already.
set -euo pipefail

if [ -n "$SOURCE" ]; then
    python -m pip install -- "$SOURCE"
elif ! command -v flowcheck >/dev/null; then
    echo "::error::Set the repository variable FLOWCHECK_SOURCE to where pip can get flowcheck."
    exit 2
fi
