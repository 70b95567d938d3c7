name: flowcheck
description: Compare a library with PyTorch, store the results with a report, and apply the gate.

inputs:
  source:
    description: Where pip gets flowcheck. Leave it empty if an earlier step installed it.
    default: ""
  config:
    description: The configuration file, if it is not the one that flowcheck finds by itself.
    default: ""
  run:
    description: Arguments of `flowcheck run`, split at spaces, or `skip`.
    default: ""
  bench:
    description: Arguments of `flowcheck bench`, split at spaces, or `skip`.
    default: --quick
  inconclusive:
    description: Whether an inconclusive gate should `fail` the job, or only `warn`.
    default: fail

runs:
  using: composite
  steps:
    - name: Install flowcheck
      shell: bash
      env:
        SOURCE: ${{ inputs.source }}
      run: bash "$GITHUB_ACTION_PATH/install.sh"

    - name: Check and time the library
      shell: bash
      env:
        CONFIG: ${{ inputs.config }}
        RUN: ${{ inputs.run }}
        BENCH: ${{ inputs.bench }}
      run: bash "$GITHUB_ACTION_PATH/measure.sh" "$RUNNER_TEMP/flowcheck/results"

    - name: Store the results
      if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v7
      with:
        name: flowcheck-results
        path: ${{ runner.temp }}/flowcheck/results
        overwrite: true

    - name: Fetch the default branch's results
      if: github.event_name == 'pull_request'
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        BRANCH: ${{ github.event.repository.default_branch }}
        WORKFLOW: ${{ github.workflow }}
      run: bash "$GITHUB_ACTION_PATH/baseline.sh" "$RUNNER_TEMP/flowcheck/baseline"

    - name: Write the report and apply the gate
      shell: bash
      env:
        CONFIG: ${{ inputs.config }}
        INCONCLUSIVE: ${{ inputs.inconclusive }}
      run: bash "$GITHUB_ACTION_PATH/judge.sh" "$RUNNER_TEMP/flowcheck"

    - name: Store the report
      if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v7
      with:
        name: flowcheck-report
        path: ${{ runner.temp }}/flowcheck/report
        if-no-files-found: ignore
        overwrite: true
