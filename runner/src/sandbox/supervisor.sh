# shellcheck shell=sh
# The sandbox's first program: starts the display $1 and the broker $2, if given, then runs the command line $3.
# It reports on descriptor 3, in JSON lines like bubblewrap's own.
xvfb=$1 broker=$2 application=$3

report() { echo "{\"$1\": $2}" >&3; }
count_processes() { set -- /proc/[0-9]*; processes=$#; }
drain() { while read -r _; do :; done; }

follow_input() {
    [ -z "$broker" ] || eval "exec $broker"
    drain
}

# Runs the user's commands of one kind. Their outputs are read from outside.
run_all() {
    for script in /run/patchwalk/"$1".*; do
        [ -e "$script" ] || continue
        timeout -k 1 10 /bin/sh "$script" </dev/null >"/run/${script##*/}" 2>&1 3>&- ||
            echo "(the $1 ended with status $?)" >>"/run/${script##*/}"
    done
}

run_application() {
    [ ! -d /run/home ] || cp -a /run/home/. "$HOME"
    # Every desktop has these, and some applications count on it.
    mkdir -p "$HOME/.config" "$HOME/.local/share" "$HOME/.cache"
    run_all hook
    if [ -p /run/patchwalk/orders ]; then
        while read -r round; do
            run_all probe
            report probed "$round"
        done </run/patchwalk/orders &
    fi
    count_processes
    own=$processes

    # In a session of its own, a wrapper script's `kill 0` does not reach the display.
    setsid /bin/sh -c "$application" </dev/null 3>&-
    status=$?

    # An application that lost its display is not to blame for its end.
    [ -n "$xvfb" ] && read -r server </run/xvfb.pid && [ ! -e "/proc/$server/exe" ] && exit
    report command-status $status

    # A wrapper script may have left the application running in the background.
    while count_processes && [ "$processes" -gt "$own" ]; do sleep 0.1; done
    report deserted true
}

report entered true

# Patchwalk holds the other end of the input. This covers its death before bubblewrap began to watch for that.
exec 4<&0 </dev/null
follow_input <&4 | { drain; kill $$; } &
exec 4<&-

if [ -z "$xvfb" ]; then
    run_application
    wait
    exit
fi

mkdir -m 1777 /tmp/.X11-unix
{
    "$xvfb" -displayfd 4 -screen 0 1280x1024x24 -nolisten tcp -noreset -extension GLX 4>&1 >/run/xvfb.log 2>&1 3>&- &
    echo $! >/run/xvfb.pid
    wait $!
    status=$?
    cat /run/xvfb.log >&2
    report display-status $status
} | {
    read -r display || exit
    export DISPLAY=":$display"
    run_application
}
