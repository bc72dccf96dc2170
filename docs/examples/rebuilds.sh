#!/bin/sh
# Ranks files by how many translation units a change to each rebuilds.
# Usage: rebuilds.sh SOCKET FILE...
set -eu
socket=$1
shift

costs=$(for file; do includelens cost --socket "$socket" --json -- "$file" || exit; done)
printf '%s' "$costs" | jq --slurp --raw-output 'sort_by(-.units)[] | [.units, .file] | @tsv'
