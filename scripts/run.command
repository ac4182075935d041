#!/bin/sh
# Double-click to start w2vgui on macOS.
exec sh "$(dirname "$0")/run" "$@"
