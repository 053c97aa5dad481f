#!/bin/sh
# Usage: manual.sh PROGRAM
# Writes the manual page from the program's own --help, so that the two cannot disagree.
set -eu
program=$1

subcommands() {
    "$program" "$@" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p'
}

as_roff() {
    sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" | awk '
        function end_example() { if (example) print ".EE\n.RE"; example = 0 }
        /^Usage: / { print ".B " substr($0, 8); next }
        /^(Options|Commands):/ { end_example(); listing = 1; next }
        /^$/ { end_example(); pending = 1; next }
        listing && /^  [^ ]/ {
            entry = substr($0, 3)
            gap = index(entry, "  ")
            print ".TP\n.B " (gap ? substr(entry, 1, gap - 1) : entry)
            $0 = gap ? substr(entry, gap) : ""
        }
        listing { sub(/^ +/, ""); if ($0 != "") print "\\&" $0; next }
        pending { print ".PP"; pending = 0 }
        /^  / { if (!example) print ".RS\n.EX"; example = 1; print "\\&" substr($0, 3); next }
        { end_example(); print "\\&" $0 }
        END { end_example() }'
}

cat <<END
.TH FAULTLINE 1 "" "$("$program" --version)" "User Commands"
.SH NAME
faultline \\- find out why a supercomputer fails, from its logs
.SH SYNOPSIS
END
"$program" --help | as_roff
echo '.SH COMMANDS'
for command in $(subcommands); do
    echo ".SS $command"
    "$program" "$command" --help | as_roff
    for subcommand in $(subcommands "$command"); do
        echo ".SS $command $subcommand"
        "$program" "$command" "$subcommand" --help | as_roff
    done
done
cat <<'END'
.SH ENVIRONMENT
.TP
.B FAULTLINE_LLM_KEY
The key for the server named by \-\-llm\-url. It is never stored or printed.
.TP
.B OMP_NUM_THREADS
The default for \-\-threads.
.SH EXIT STATUS
0 when the work is done, 1 when it failed, and 2 for wrong usage.
.SH COPYING
The program links the GNU Scientific Library, which is under the GNU General Public License, version 3 or later.
.SH SEE ALSO
The manual in share/doc/faultline under the installation prefix, and
.BR sqlite3 (1).
END
