#!/usr/bin/env bash
# Regenerates data/results/, and the blocks between `<!-- generated: NAME -->` and `<!-- end -->`
# in the README and docs/, from the program. Seeds and dates are fixed, and no time is recorded.
#
#   scripts/reproduce.sh [--check] [--slow] [PART...]
#
# The parts are readme, methods, findings and design. The default is the first three, and --slow
# adds design. --check changes nothing, and fails if anything is stale. $DLX_CALENDAR names the
# program; without it the release build is made and used.
set -euo pipefail
shopt -s inherit_errexit 2>/dev/null || true
export LC_ALL=C
unset DLX_CALENDAR_PUZZLE
scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(dirname "$scripts")

check=false slow=() parts=()
for argument; do
    case $argument in
    --check) check=true ;;
    --slow) slow=(design) ;;
    readme | methods | findings | design) parts+=("$argument") ;;
    *) echo "${0##*/}: unknown argument $argument; the top of this script lists them" >&2 && exit 2 ;;
    esac
done
((${#parts[@]})) || parts=(readme methods findings)

if [[ -z ${DLX_CALENDAR:-} ]]; then
    cargo build --release --quiet --manifest-path "$checkout/Cargo.toml" --bin dlx-calendar
    DLX_CALENDAR=${CARGO_TARGET_DIR:-$checkout/target}/release/dlx-calendar
fi
program=$(realpath "$(command -v "$DLX_CALENDAR")")

# The work is done in a copy, so that a failure leaves the checkout as it was.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/docs" "$work/data/results" "$work/data/designs"
cd "$work"

run() {
    "$program" --quiet "$@"
}

# fill PAGE NAME COMMAND...: replaces the block NAME of PAGE by what the command prints.
fill() {
    [[ -e $1 ]] || cp "$checkout/$1" "$1"
    "${@:3}" >.block
    awk -v start="<!-- generated: $2 -->" '
        $0 == "<!-- end -->" { inside = 0 }
        !inside
        $0 == start { inside = found = 1; while ((getline line < ".block") > 0) print line }
        END { if (!found) { print "no " start " in " FILENAME > "/dev/stderr"; exit 1 } }
    ' "$1" >.page
    mv .page "$1"
}

# shellcheck source=scripts/reproduce-parts.sh
source "$scripts/reproduce-parts.sh"
for part in "${parts[@]}" ${slow[@]+"${slow[@]}"}; do
    "part_$part"
done

status=0
while read -r file; do
    if cmp -s "$file" "$checkout/$file"; then
        continue
    elif $check; then
        echo "${0##*/}: ${file#./} is stale; run scripts/reproduce.sh ${slow[*]:+--slow}" >&2
        status=1
    else
        mkdir -p "$(dirname "$checkout/$file")"
        cp "$file" "$checkout/$file"
        echo "${0##*/}: wrote ${file#./}" >&2
    fi
done < <(find . -type f ! -name '.*' | sort)
((status == 0))
