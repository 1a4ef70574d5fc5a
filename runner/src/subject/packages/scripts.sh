# shellcheck shell=sh
# Runs maintainer scripts as dpkg would. Patchwalk adds the calls, and starts it as root of a namespace in the sandbox.
export DEBIAN_FRONTEND=noninteractive DPKG_ADMINDIR=/var/lib/dpkg DPKG_ROOT='' PATH=/tmp/bin:/usr/sbin:/usr/bin:/sbin:/bin
DPKG_RUNNING_VERSION=$(dpkg --version | sed -n '1s/.* version \([^ ]*\) .*/\1/p')
export DPKG_RUNNING_VERSION
mkdir -p /tmp/bin /tmp/failed /var/lib/dpkg/updates /var/lib/dpkg/triggers /var/lib/ucf /var/cache/debconf \
    /var/cache/ldconfig /var/log /run/lock

# What scripts record is read from copies, which are thrown away.
for part in status arch alternatives diversions statoverride; do
    [ ! -e "/system/dpkg/$part" ] || cp -R "/system/dpkg/$part" /var/lib/dpkg
done
ln -s /system/dpkg/info /var/lib/dpkg/info
[ ! -d /system/var ] || cp -R /system/var /

# The namespace has one id, so all of the system's accounts get that.
for file in passwd group; do
    cat "/system/$file" "/etc/$file" >"/tmp/$file"
    mount --bind "/tmp/$file" "/etc/$file"
done

# A clone has no services, one user, and nothing to boot.
for program in systemctl service invoke-rc.d deb-systemd-invoke start-stop-daemon udevadm apparmor_parser \
    adduser addgroup useradd groupadd usermod systemd-sysusers systemd-tmpfiles chown chgrp dpkg-statoverride \
    update-initramfs; do
    ln -s /bin/true "/tmp/bin/$program"
done
cat >/tmp/bin/dpkg-trigger <<'END'
#!/bin/sh
printf '%s\n' "$@" >>/tmp/activated
END
chmod +x /tmp/bin/dpkg-trigger
: >/tmp/activated

# run NUMBER PACKAGE ARCHITECTURE SCRIPT ARGUMENT...
run() {
    number=$1
    export DPKG_MAINTSCRIPT_PACKAGE="$2" DPKG_MAINTSCRIPT_ARCH="$3" DPKG_MAINTSCRIPT_NAME="${4##*[./]}"
    shift 3
    DPKG_MAINTSCRIPT_PACKAGE_REFCOUNT=1 timeout -k 1 120 "$@" </dev/null || : >"/tmp/failed/$number"
}

# trigger NUMBER PACKAGE ARCHITECTURE SCRIPT INTEREST...
trigger() {
    names=$(shift 4 && printf '%s\n' "$@" | grep -Fx -f /tmp/activated | paste -s -d ' ')
    [ -z "$names" ] || run "$1" "$2" "$3" "$4" triggered "$names"
}
