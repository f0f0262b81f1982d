name: hdrcheck
description: Builds hdrcheck on an Ubuntu runner, caches it and its results, and checks your headers.
inputs:
  args:
    description: Paths and options for hdrcheck, quoted as in a shell. Without paths, .hdrcheck.yaml gives them.
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/hdrcheck
        key: hdrcheck-${{ github.run_id }}-${{ github.run_attempt }}-${{ github.job }}-${{ strategy.job-index }}
        restore-keys: hdrcheck-
    - name: Build hdrcheck
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/../build-for-ci" "$RUNNER_TEMP/hdrcheck/bin"
        echo "$RUNNER_TEMP/hdrcheck/bin" >>"$GITHUB_PATH"
    - name: Check the headers
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
      run: |
        xargs -r printf '%s\0' <<<"$ARGS" >"$RUNNER_TEMP/hdrcheck-args"
        mapfile -d '' args <"$RUNNER_TEMP/hdrcheck-args"
        hdrcheck --cache-dir "$RUNNER_TEMP/hdrcheck/cache" --format github --format markdown="$GITHUB_STEP_SUMMARY" "${args[@]}"
    # A run that fails the gate is the one that is repeated soonest.
    - uses: actions/cache/save@v4
      if: always()
      with:
        path: ${{ runner.temp }}/hdrcheck
        key: hdrcheck-${{ github.run_id }}-${{ github.run_attempt }}-${{ github.job }}-${{ strategy.job-index }}
