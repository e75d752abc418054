#!/usr/bin/env bash
# Runs a command on a display of its own. It must be the first process in new network, mount and
# PID namespaces, so that the game reaches nobody and everything ends when it does.
set -euo pipefail
[ $$ = 1 ] || { echo "stage.sh needs namespaces of its own" >&2 && exit 2; }
PATH=$PATH:/usr/sbin:/sbin
ip link set lo up

# Games keep their scores in /var/games, and the X server its keymap in /var/lib/xkb.
if [ -d /var/games ]; then
  cp -R /var/games "$HOME/.scores" 2>/dev/null || true
  mount --bind "$HOME/.scores" /var/games
fi
mount -t tmpfs none /var/lib/xkb

# The only socket is an abstract one, which belongs to this namespace. Keys do not repeat.
read -r display < <(Xvfb -displayfd 1 -nolisten unix -nolisten tcp -noreset -r -screen 0 "$SCREEN"x24 2>/dev/null)
cd "$HOME"
# Some games refuse to run as root, and some draw in the order of their objects' addresses.
DISPLAY=:$display unshare --user --map-user 1000 --map-group 1000 setarch --addr-no-randomize "$@"
