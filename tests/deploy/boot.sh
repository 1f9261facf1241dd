#!/bin/bash
# Boots a bare Debian root with systemd, cut off from every network, and runs booted/*.sh in it.
# Usage: boot.sh ROOT.tar COMPOSE PACKAGE..., as root.
# shellcheck source=tests/deploy/common.sh
. tests/deploy/common.sh

[ "$(id -u)" = 0 ] || fail "this test needs root"
root=$work/root

mkdir "$root"
tar -xf "$1" -C "$root"
mkdir -p "$root/source/build"
cp -R --parents docker docs tests/deploy tests/fixtures "$root/source"
rm -rf "$root"/source/docker/{.env,minesweeperd.env,tls,acme}
cp "$2" "$root/usr/local/bin/docker-compose"
cp "${@:3}" "$root/source/build"

# What the tests go on to install is only downloaded, so the packages must bring all they need.
printf '%s\n' 'APT::Get::Assume-Yes "true";' 'APT::Install-Recommends "false";' \
    >"$root/etc/apt/apt.conf.d/unattended"
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/quick"
chroot "$root" sh -c 'apt-get -qq update && apt-get -qq install --download-only \
    /source/build/*.deb nginx certbot pebble iproute2 sqlite3 pkgconf tcc libc6-dev'

cat >"$root/etc/systemd/system/tests.service" <<'END'
[Unit]
Wants=multi-user.target
After=multi-user.target
SuccessAction=exit
FailureAction=exit

[Service]
WorkingDirectory=/source
Environment=DEBIAN_FRONTEND=noninteractive
ExecStart=sh -c 'tests/deploy/booted/package.sh && tests/deploy/booted/proxy.sh'
StandardOutput=append:/source/log
END

# On a machine without systemd there is nobody to ask for a unit of its own.
options=(--quiet --register=no --link-journal=no --timezone=off --console=pipe --private-network)
[ -d /run/systemd/system ] || options+=(--keep-unit)
status=0
timeout --kill-after=30 900 systemd-nspawn "${options[@]}" --directory="$root" \
    --boot systemd.unit=tests.service </dev/null >"$work/console" 2>&1 || status=$?
cat "$root/source/log" || cat "$work/console"
[ $status = 0 ] || chroot "$root" journalctl --no-pager \
    --unit='mines*' --unit='compose*' --unit=nginx --lines=30
[ $status = 0 ] && [ "$(grep -c ' passed, 0 failed$' "$root/source/log")" = 2 ]
