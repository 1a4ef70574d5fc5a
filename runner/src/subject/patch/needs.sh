# shellcheck shell=sh
# Lists the files that the command line $1 names, loads and starts. The other arguments are its words.
# `ldd` may run what it is given, and the application itself is started, so this runs in a sandbox.
application=$1
shift

with_libraries() {
    [ -f "$1" ] || return
    echo "$1"
    realpath -- "$1"
    ldd -- "$1" | grep -o '/[^ ]*'
    for word in $(head -c 200 -- "$1" | sed -n '1s/^#!//p'); do realpath -- "$(command -v -- "$word")"; done
}

# The display is not the application's.
others=$(echo /proc/[0-9]*)
in_use() {
    for process in /proc/[0-9]*; do
        case " $others " in *" $process "*) continue ;; esac
        grep -o '/.*' "$process/maps"
        readlink "$process"/fd/*
    done
}

# It starts no process, which on a busy machine would itself be seen waiting for its turn.
is_busy() {
    for task in /proc/[0-9]*/task/*; do
        case " $others " in *" ${task%/task/*} "*) continue ;; esac
        read -r facts <"$task/stat" || continue
        case ${facts##*) } in [RD]*) return 0 ;; esac
    done
    return 1
}

{
    for word; do
        program=$(command -v -- "$word" || echo "$word")
        [ ! -f "$program" ] || realpath -- "$program" >>/tmp/named
        [ ! -f "$program" ] || echo "$program" >>/tmp/named
        with_libraries "$program"
    done
    if [ -n "$APP" ]; then
        find "$APP" -type f \( -perm -u+x -o -name '*.so*' \) | head -n 300 | while read -r file; do with_libraries "$file"; done
        [ -z "$(find "$APP" -name '*.jar' -print -quit)" ] || with_libraries "$(command -v java)"
    fi

    # The loader tells of every library, also in a helper that is gone before the next look.
    mkdir /tmp/loaded
    LD_DEBUG=libs LD_DEBUG_OUTPUT=/tmp/loaded/by setsid /bin/sh -c "$application" </dev/null >/dev/null 2>&1 &
    looks=0 quiet=0 known=
    while [ $((looks += 1)) -le 200 ] && [ $((quiet += 1)) -le 8 ]; do
        sleep 0.25
        in_use >>/tmp/mapped
        sum=$(sort -u /tmp/mapped | grep -v -e '^/proc/' -e '^[^/]' -e '^/tmp/' | tee /tmp/used | cksum)
        if [ "$sum" != "$known" ] || is_busy; then quiet=0 known=$sum; fi
    done
    cat /tmp/used
    sed -n 's/.*\(calling init\|initialize program\): //p' /tmp/loaded/* | sort -u | while read -r name; do
        realpath -- "$(command -v -- "$name" || echo "$name")"
    done
} >/tmp/needs 2>/dev/null
