# Posts the Speed stats comment, also on a fork's pull request, whose own token is read-only.
# This job can write, so it runs only the default branch's code. The results are mere data to it.
name: flowcheck comment

on:
  workflow_run:
    workflows: [flowcheck]
    types: [completed]

permissions: {}

concurrency:
  group: >-
    flowcheck-comment-${{ github.event.workflow_run.head_repository.id }}-${{
    github.event.workflow_run.head_branch }}

jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      actions: read
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install flowcheck
        env:
          SOURCE: "."
        run: bash .github/actions/flowcheck/install.sh
      - name: Fetch the results, to a folder outside the checkout
        uses: actions/download-artifact@v7
        with:
          name: flowcheck-results
          path: ${{ runner.temp }}/results
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - name: Fetch the default branch's results
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: ${{ github.event.repository.default_branch }}
          WORKFLOW: flowcheck.yml
        run: bash .github/actions/flowcheck/baseline.sh "$RUNNER_TEMP/baseline"
      # The pull request is found by the run's branch and head_sha, never from the artifact.
      - name: Post or update the comment
        env:
          CONFIG: ".github/flowcheck.toml"
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          shopt -s nullglob
          inputs=("$RUNNER_TEMP"/results/*.json)
          for file in "$RUNNER_TEMP"/baseline/*.json; do inputs+=(--baseline "$file"); done
          flowcheck comment "${inputs[@]}" --config "$CONFIG" --job flowcheck
