name: includelens
description: Refuses new include findings and too much growth of the build, and shows what a change costs

inputs:
  configure:
    description: The command that writes the compile database. It is run for the base too, in another checkout.
    default: cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  build-folder:
    description: The folder, as a relative path, in which that command leaves compile_commands.json
    default: build
  working-directory:
    description: The project's folder in the repository
    default: .
  max-growth:
    description: How much more code the build may read, as a percentage or a size
    default: 2%
  base:
    description: The revision to compare with. By default it is the target of the pull request or merge queue.
    default: ""

outputs:
  sarif-file:
    description: All findings, old and new, for code scanning
    value: ${{ steps.gates.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - name: Fetch includelens
      id: fetch
      shell: bash
      env:
        ACTION_REF: ${{ github.action_ref }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: '"$GITHUB_ACTION_PATH/install" fetch'

    - name: Restore an earlier build of it
      id: restore
      if: steps.fetch.outputs.sources
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/includelens-program
        key: includelens-${{ steps.fetch.outputs.sources }}

    - name: Build it
      if: steps.fetch.outputs.sources
      shell: bash
      run: '"$GITHUB_ACTION_PATH/install" build'

    # The plain cache action would save nothing once a gate has failed.
    - name: Keep that build
      if: steps.fetch.outputs.sources && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/includelens-program
        key: includelens-${{ steps.fetch.outputs.sources }}

    - name: Run the gates
      id: gates
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CONFIGURE: ${{ inputs.configure }}
        BUILD_FOLDER: ${{ inputs.build-folder }}
        MAX_GROWTH: ${{ inputs.max-growth }}
        BASE: ${{ inputs.base || github.event.merge_group.base_sha }}
      run: '"$GITHUB_ACTION_PATH/gates"'
