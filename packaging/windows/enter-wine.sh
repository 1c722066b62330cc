#!/bin/sh
# Runs one Windows program. wine.py starts this in namespaces of its own, so no mount and no process outlives it.
set -eu
root=$1 qemu=$2 prefix=$3 python=$4 analysis=$5 project=$6
shift 6

mkdir -p "$analysis" "$root/analysis" "$root/prefix" "$root/python" "$root/project"
mount -t tmpfs none "$root/tmp"
mkdir "$root/tmp/binfmt" "$root/tmp/changes" "$root/tmp/overlay"
mount --rbind /dev "$root/dev"
mount --rbind /proc "$root/proc"
mount --bind "$analysis" "$root/analysis"
mount --bind "$python" "$root/python"
mount --bind "$project" "$root/project"

if [ -n "$qemu" ]; then
    mount -t binfmt_misc none "$root/tmp/binfmt"
    signature=$(cut -d: -f1-6 "$qemu/usr/share/qemu/binfmt.d/qemu-x86_64.conf")
    printf '%s' "$signature:$qemu/usr/bin/qemu-x86_64:PF" >"$root/tmp/binfmt/register"
fi

if [ -e "$prefix/system.reg" ]; then
    # Changes go to memory, so that each run meets a Windows on which nothing was ever installed.
    mount -t overlay none -o "userxattr,lowerdir=$prefix,upperdir=$root/tmp/changes,workdir=$root/tmp/overlay" "$root/prefix"
    finish=--kill
else
    mount --bind "$prefix" "$root/prefix"
    finish=--wait
fi

exec chroot "$root" /bin/sh -c 'cd /project; wine64 "$@"; code=$?; wineserver64 "$0"; exit $code' "$finish" "$@"
