#!/bin/sh
# Stands in for a checked build of .NET. Tatsu's interpreter runs each program, and the name of a
# method in it asks for a fault. Each start is logged.
PATH=/usr/bin:/bin
echo "$2" >> "$MOCK_LOG"
setting() { printenv "${MOCK_PREFIX:-DOTNET_}$1"; }

probe() {
    printf 'version %s\npointer 8\nlibrary /mock/System.Private.CoreLib.dll\n' "${MOCK_VERSION:-10.0.0}"
    [ "$(setting EnableHWIntrinsic)" = 0 ] || echo 'uses hardware intrinsics'
    if [ "$(setting JITMinOpts)" = 1 ] && [ -z "$MOCK_IGNORES_MIN_OPTS" ]; then :
    elif [ "$(setting TieredCompilation)" = 0 ]; then echo 'optimises at once'
    elif [ "$(setting TC_CallCounting)" = 0 ]; then echo 'replaces on the stack'
    else printf 'optimises hot methods\nuses profiles\n'
    fi
}

run() {
    if grep -q IsReplacedOnStack "$1"; then probe; return; fi
    if grep -q Asserts "$1" && [ "$(setting JitStress)" = 2 ]; then
        printf "\nAssert failure(PID $$ [0x1], Thread: $$ [0x1]): Assertion failed 'varDsc->lvTracked' \
in 'M$$' during 'Linear scan' (IL size $$; hash 0x1; FullOpts)\n\n    File: lsra.cpp:1\n" >&2
        kill -ABRT $$
    fi
    grep -q Crashes "$1" && kill -SEGV $$
    grep -q Hangs "$1" && while :; do :; done
    grep -q Miscompiled "$1" && [ "$(setting JITMinOpts)" != 1 ] && echo wrong
    grep -q Haunted "$1" && [ -n "$in_batch" ] && echo wrong
    "$MOCK_TATSU" run --engine interp "$1" < /dev/null
}

case "$2" in
    batch | paced) in_batch=1; while read -r program; do run "$program"; printf '\001tatsu exit %s\n' $?; done ;;
    *) run "${2:-$1}" ;;
esac
