#!/bin/sh
# Removes what install.sh put in place. Campaigns and settings stay.
set -eu
app=$HOME/.local/lib/basetown
share=${XDG_DATA_HOME:-$HOME/.local/share}

if [ "$(readlink "$HOME/.local/bin/basetown")" = "$app/basetown" ]; then rm "$HOME/.local/bin/basetown"; fi
rm -rf "$app/_internal"
rm -f "$app/basetown" "$app/Licences.txt" "$app/uninstall.sh"
rmdir "$app" 2>/dev/null || true
rm -f "$share/applications/basetown.desktop" "$share/mime/packages/basetown.xml" \
    "$share"/icons/hicolor/*/apps/basetown.png "$share/icons/hicolor/scalable/apps/basetown.svg"

update-mime-database "$share/mime" 2>/dev/null || true
update-desktop-database "$share/applications" 2>/dev/null || true
echo "Basetown is removed. Your campaigns are where you left them."
