#!/usr/bin/env bash
# Installs both programs from the `cargo package` archive, and runs them in an empty directory.
#
#   scripts/check-install.sh ROOT      (the programs go to ROOT/bin)
set -euo pipefail

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
root=$(realpath "${1:?name a directory to install into}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}
rm -f "$CARGO_TARGET_DIR"/package/dlx-calendar-*.crate
(cd "$checkout" && cargo package --locked --allow-dirty --no-verify)
tar -xzf "$CARGO_TARGET_DIR"/package/dlx-calendar-*.crate -C "$work"
cargo install --locked --root "$root" --path "$work"/dlx-calendar-*
rm -r "$work"/dlx-calendar-*

cd "$work"
PATH=$root/bin:$PATH
reference=$checkout/tests/reference
dlx-calendar count --all-pairs -o counts.csv
cmp counts.csv "$reference/dragonfjord-all-pairs.csv"
dlx-calendar puzzle weekday --toml >mine.toml
dlx-calendar count --quiet --dates --puzzle mine.toml | cmp - "$reference/weekday-dates.csv"
dlx-calendar matrix --quiet Oct 6 >oct6.dlx
[[ $(dlx-calendar cover --quiet oct6.dlx) == 7 ]]
dlx-calendar view --quiet -o viewer.html
[[ -s viewer.html ]]
mastermind analyze -s4,4 -c6,6 | cmp - "$reference/mastermind-cheater-4x6.txt"

for program in dlx-calendar mastermind; do
    "$program" completions bash | bash -n
    for command in $("$program" --help | awk '/^Commands:/ { on = 1 } /^$/ { on = 0 } on && /^  [a-z]/ { print $1 }'); do
        "$program" help "$command" | grep -F "Usage: $program $command" >/dev/null
    done
done
echo "${0##*/}: the installed programs give the reference answers"
