# Copy this to .github/workflows/includes.yml. Set the repository variable INCLUDELENS_URL to the address of the
# tarball that you made as docs/install.md says, and give both cmake commands your project's own options.
name: Includes

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write

jobs:
  includes:
    runs-on: ubuntu-latest
    defaults:
      run:
        shell: bash
    steps:
      # A pull request is checked out as a merge, whose first parent is the branch that it targets.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2

      - name: Install includelens
        env:
          URL: ${{ vars.INCLUDELENS_URL }}
        run: |
          mkdir "$RUNNER_TEMP/includelens"
          curl --fail --silent --show-error --location "$URL" |
            tar --extract --gzip --strip-components=1 --directory "$RUNNER_TEMP/includelens"
          echo "$RUNNER_TEMP/includelens/bin" >>"$GITHUB_PATH"

      - name: Configure
        run: cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON

      # Code scanning tells old findings from new ones itself, so it gets them all. Only status 2 stops the job here.
      - name: List all findings
        run: includelens check -p build --format sarif -o "$RUNNER_TEMP/includes.sarif" || [[ $? == 1 ]]

      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/includes.sarif
          category: includelens

      - name: Configure the base
        if: github.event_name == 'pull_request'
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" HEAD^
          cmake -S "$RUNNER_TEMP/base" -B "$RUNNER_TEMP/base/build" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON

      - name: Limit the growth
        if: github.event_name == 'pull_request'
        run: >
          includelens diff -p build --base HEAD^ --base-compile-commands "$RUNNER_TEMP/base/build"
          --max-growth 2% --format markdown | tee --append "$GITHUB_STEP_SUMMARY"

      - name: Refuse new findings
        if: github.event_name == 'pull_request' && !cancelled()
        run: includelens check -p build --base HEAD^ --base-compile-commands "$RUNNER_TEMP/base/build"
