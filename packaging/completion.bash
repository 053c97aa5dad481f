# Bash completion for faultline. It reads the program's --help, so it always knows the current options.
# shellcheck shell=bash

_faultline() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local command=("${COMP_WORDS[0]/#\~/$HOME}") depth=1 help subcommands choices words=

    [[ ${COMP_WORDS[1]} == help ]] && ((COMP_CWORD > 1)) && depth=2
    while :; do
        help=$("${command[@]}" --help 2>/dev/null) || return
        subcommands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z-]*\).*/\1/p' <<<"$help")
        ((depth < COMP_CWORD)) || break
        [[ $'\n'$subcommands$'\n' == *$'\n'"${COMP_WORDS[depth]}"$'\n'* ]] || break
        command+=("${COMP_WORDS[depth++]}")
    done

    if [[ $previous =~ ^--[a-z-]+$ ]]; then
        choices=$(sed -n "/^Options:/,\$s/^  $previous \([a-z0-9]*|[a-z0-9|]*\).*/\1/p" <<<"$help")
    fi
    if [[ -n ${choices-} ]]; then
        words=${choices//|/ }
    elif [[ $current == -* ]]; then
        words=$(sed -n '/^Options:/,$s/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
    elif ((depth == COMP_CWORD)); then
        words=$subcommands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _faultline faultline faultline-mpi
