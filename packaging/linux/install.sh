#!/bin/sh
# Installs Basetown for this user alone, with its menu entry and file type. It needs no administrator.
set -eu
here=$(dirname "$(readlink -f "$0")")
app=$HOME/.local/lib/basetown
share=${XDG_DATA_HOME:-$HOME/.local/share}

sh "$here/uninstall.sh" >/dev/null
mkdir -p "$app" "$share" "$HOME/.local/bin"
cp -R "$here/basetown" "$here/_internal" "$here/Licences.txt" "$here/uninstall.sh" "$app"
[ -e "$HOME/.local/bin/basetown" ] || ln -sf "$app/basetown" "$HOME/.local/bin/basetown"
cp -R "$here/share/." "$share"
{
    grep -v '^Exec=' "$here/share/applications/basetown.desktop"
    printf 'Exec="%s" %%f\n' "$app/basetown"
} >"$share/applications/basetown.desktop"

update-mime-database "$share/mime" 2>/dev/null || true
update-desktop-database "$share/applications" 2>/dev/null || true
echo "Basetown is in your applications menu."
