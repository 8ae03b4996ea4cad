#!/usr/bin/env bash
# Installs both programs from the archives of `cargo package` and from a git URL, and runs them in an empty directory.
#
#   scripts/check-install.sh ROOT      (the programs go to ROOT/bin)
set -euo pipefail

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
root=$(realpath "${1:?name a directory to install into}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$checkout/target}
rm -f "$CARGO_TARGET_DIR"/package/dlx-*.crate
(cd "$checkout" && cargo package --workspace --locked --allow-dirty --no-verify)
mkdir "$work/crates" "$work/repository"
patches=() unoptimised=(--debug)
for archive in "$CARGO_TARGET_DIR"/package/dlx-*.crate; do
    tar -xzf "$archive" -C "$work/crates"
    folder=$(basename "$archive" .crate)
    unoptimised+=(--config "profile.dev.package.${folder%-*}.opt-level=0")
    [[ $folder == dlx-calendar-* ]] ||
        patches+=(--config "patch.crates-io.${folder%-*}.path='$work/crates/$folder'")
done
cargo install --locked --root "$root" --path "$work"/crates/dlx-calendar-* "${patches[@]}"

# The checkout as it is now, committed or not. A second optimised build would show nothing more.
tar -c -C "$checkout" --exclude-vcs --exclude={target,node_modules} . | tar -x -C "$work/repository"
git -C "$work/repository" init --quiet
git -C "$work/repository" add .
git -C "$work/repository" -c user.name=check -c user.email=check@localhost commit --quiet -m Check
cargo install --locked --root "$work/from-git" --git "file://$work/repository" dlx-calendar "${unoptimised[@]}"
rm -rf "$work/crates" "$work/repository"

cd "$work"
PATH=$root/bin:$PATH
reference=$checkout/tests/reference
dlx-calendar count --all-pairs -o counts.csv
cmp counts.csv "$reference/dragonfjord-all-pairs.csv"
from-git/bin/dlx-calendar count --quiet --all-pairs | cmp - counts.csv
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
