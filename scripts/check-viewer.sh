#!/usr/bin/env bash
# Lints and type-checks the viewer's script, and drives the page in Chromium.
# Needs Node.js 20.19 or later, and `chromium` on PATH or in $CHROMIUM.
#
#   scripts/check-viewer.sh [PROGRAM]      (default: target/release/dlx-calendar)
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
DLX_CALENDAR=$(realpath "${1:-$root/target/release/dlx-calendar}")
export DLX_CALENDAR

cd "$root/tests/browser"
npm ci --no-audit --no-fund
npm run --silent lint
npm run --silent types
npm run --silent test
