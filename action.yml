name: creqlint
description: Lint reStructuredText, and check its requirements against the code that they cite.
branding:
  icon: check-square
  color: blue

inputs:
  args:
    description: More arguments of `creqlint check`, separated by spaces, such as `--strict docs`.
    default: ""
  format:
    description: The form of the report. `github` annotates the pull request.
    default: github
  output:
    description: A file to write the report to, in place of the log.
    default: ""
  impact:
    description: A git revision, such as `origin/main`. The needs that the changes since then touch go to the job summary.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .

runs:
  using: composite
  steps:
    - name: Look for creqlint
      id: look
      shell: bash
      run: |
        if ! command -v creqlint; then
          cd "$GITHUB_ACTION_PATH"
          sources=$(find Cargo.toml Cargo.lock build.rs grammar rules src templates -type f | LC_ALL=C sort)
          echo "build=$(echo "$sources" | xargs cat | git hash-object --stdin)" >> "$GITHUB_OUTPUT"
          echo "$RUNNER_TEMP/creqlint/bin" >> "$GITHUB_PATH"
        fi

    # Saved in a step of its own, since actions/cache saves nothing when findings fail the job.
    - name: Restore an earlier build
      id: restore
      if: steps.look.outputs.build
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/creqlint
        key: creqlint-${{ runner.os }}-${{ runner.arch }}-${{ steps.look.outputs.build }}

    - name: Build creqlint
      if: steps.look.outputs.build && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      # Outside the checkout, whose rust-toolchain.toml and .cargo/config.toml are meant for other code.
      working-directory: ${{ runner.temp }}
      run: cargo install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/creqlint"

    - name: Save the build
      if: steps.look.outputs.build && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/creqlint
        key: ${{ steps.restore.outputs.cache-primary-key }}

    # Inputs pass through the environment, so that the shell never reads them as code.
    # This comes before the check, whose findings end the job.
    - name: Summarise the impact
      if: inputs.impact
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        REVISION: ${{ inputs.impact }}
      run: creqlint impact --format markdown -- "$REVISION" >> "$GITHUB_STEP_SUMMARY"

    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGS: ${{ inputs.args }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
      run: |
        read -r -d '' -a args <<< "$ARGS" || true
        creqlint check --format "$FORMAT" ${OUTPUT:+--output "$OUTPUT"} "${args[@]}"
