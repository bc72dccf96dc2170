# Copy this to .github/workflows/includes.yml. In place of OWNER and REVISION, name the repository that holds your
# copy of includelens, and a tag or commit of it.
name: Includes

on:
  pull_request:
  push:
    branches: [main]

# Only the upload needs more than the contents.
permissions:
  actions: read
  contents: read
  security-events: write

jobs:
  includes:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5

      - uses: OWNER/includelens/packaging/action@REVISION
        id: includelens

      # This shows the findings in code scanning. It comes last, so that its failure cannot skip a gate.
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.includelens.outputs.sarif-file }}
        with:
          sarif_file: ${{ steps.includelens.outputs.sarif-file }}
          category: includelens
