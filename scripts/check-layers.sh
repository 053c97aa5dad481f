#!/bin/sh
# Holds the source to docs/architecture.md: includes run down the layers, only src/ prints or exits, and
# only store/ speaks SQL.
set -u
status=0

forbid() {
    message=$1 pattern=$2
    shift 2
    if grep -rnE --include='*.[ch]' "$pattern" "$@"; then
        echo "error: $message" >&2
        status=1
    fi
}

includes='#include "'
forbid "core/ depends on nothing" "$includes(src|agent|parsers|taxonomy|causal|store)/" core
forbid "parsers/ may use only core/" "$includes(src|agent|taxonomy|causal|store)/" parsers
forbid "taxonomy/ may use only core/" "$includes(src|agent|parsers|causal|store)/" taxonomy
forbid "causal/ may use only core/" "$includes(src|agent|parsers|taxonomy|store)/" causal
forbid "store/ may use only core/" "$includes(src|agent|parsers|taxonomy|causal)/" store
forbid "agent/ may use only store/ and core/" "$includes(src|parsers|taxonomy|causal)/" agent
forbid "only src/ prints or exits" '\b(exit|abort|printf|puts|perror)\(|\bstd(out|err)\)|\(std(out|err)\b' \
    core parsers taxonomy causal store agent
forbid "SQL belongs in store/" 'sqlite3_|"store/sql.h"' core parsers taxonomy causal agent src
exit $status
