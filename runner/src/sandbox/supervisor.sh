# shellcheck shell=sh
# The sandbox's first program: starts the display $1, then runs the command line $2.
# It reports on descriptor 3, in JSON lines like bubblewrap's own.
xvfb=$1 application=$2

report() { echo "{\"$1\": $2}" >&3; }
count_processes() { set -- /proc/[0-9]*; processes=$#; }

# Patchwalk holds the other end of the input. This covers its death before bubblewrap began to watch for that.
exec 4<&0 </dev/null
{ read -r _ <&4; kill $$; } &
exec 4<&-

{
    "$xvfb" -displayfd 4 -screen 0 1280x1024x24 -nolisten tcp -noreset -extension GLX 4>&1 >/run/xvfb.log 2>&1 3>&- &
    echo $! >/run/xvfb.pid
    wait $!
    status=$?
    cat /run/xvfb.log >&2
    report display-status $status
} | {
    read -r display || exit
    count_processes
    own=$processes

    # In a session of its own, a wrapper script's `kill 0` does not reach the display.
    DISPLAY=:$display setsid /bin/sh -c "$application" </dev/null 3>&-
    status=$?

    # An application that lost its display is not to blame for its end.
    read -r server </run/xvfb.pid && [ ! -e "/proc/$server/exe" ] && exit
    report command-status $status

    # A wrapper script may have left the application running in the background.
    while count_processes && [ "$processes" -gt "$own" ]; do sleep 0.1; done
    report deserted true
}
