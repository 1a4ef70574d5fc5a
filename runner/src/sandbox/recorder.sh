#!/bin/sh
# Stands in for a browser, a mail or a print program. It reports its call in one line, and keeps what it was handed.
set -f
name=${0##*/} call='' enclosure=-

for argument; do
    file=${argument#file://}
    if [ -f "$file" ]; then
        enclosure=$$
        cat -- "$file" >>/run/sent.$$
        # A temporary file has another name each time.
        case $file in /tmp/*.*) argument="a temporary .${file##*.} file" ;; /tmp/*) argument="a temporary file" ;; esac
    fi
    call="$call $argument"
done

case $enclosure:$name in -:lp | -:lpr | -:mail | -:mailx | -:sendmail)
    enclosure=$$
    timeout 2 cat >/run/sent.$$
    ;;
esac

IFS='
'
# shellcheck disable=SC2086 # Splits the call into lines, to be joined by a record separator.
set -- $call
IFS=$(printf '\036')
printf '%.4000s\n' "$enclosure $name$*" >/run/patchwalk/launches
