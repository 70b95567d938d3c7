#!/usr/bin/env bash
# Puts the newest results that $WORKFLOW stored on $BRANCH in the folder $1, if there are any.
set -euo pipefail
export GH_REPO=$GITHUB_REPOSITORY

# Only pushes count, since a fork's pull request can come from a branch of the same name.
runs=$(gh run list --workflow "$WORKFLOW" --branch "$BRANCH" --event push --status completed \
    --limit 10 --json databaseId --jq '.[].databaseId')
for run in $runs; do
    if gh run download "$run" --name flowcheck-results --dir "$1"; then exit 0; fi
done
echo "$BRANCH has no stored results yet."
