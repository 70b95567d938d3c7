# Compares the library with PyTorch. The default branch's results are the baseline of pull requests.
name: flowcheck

on:
  pull_request:
  push:
    branches: ["main"]
  workflow_call: # for a release, which an inconclusive gate must hold too
    inputs:
      inconclusive:
        type: string
        default: fail

permissions:
  actions: read
  contents: read

concurrency:
  group: flowcheck-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install the library
        run: python -m pip install --constraint constraints.txt .
      - uses: ./.github/actions/flowcheck
        with:
          config: ".github/flowcheck.toml"
          run: skip # the tests hold the core op set to torch
          bench: "" # the whole table
          inconclusive: ${{ inputs.inconclusive || 'warn' }}
