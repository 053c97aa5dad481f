#!/bin/sh
# Writes the C source of fl_embedded_files (core/files.h) for the files named.
set -eu

echo '#include "core/files.h"'
index=0
for path in "$@"; do
    echo "static const unsigned char file_${index}[] = {"
    od -An -v -tu1 "$path" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    index=$((index + 1))
done

echo 'const fl_embedded_file fl_embedded_files[] = {'
index=0
for path in "$@"; do
    echo "{\"$path\", {(const char *)file_$index, sizeof file_$index - 1}},"
    index=$((index + 1))
done
echo '{0}};'
