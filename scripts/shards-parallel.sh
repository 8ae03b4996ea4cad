#!/usr/bin/env bash
# Runs a job as N shards under GNU parallel and prints the merged result. Repeat it to resume.
#
#   scripts/shards-parallel.sh N DIR [PARALLEL_OPTION...] -- dlx-calendar cover big.dlx
#
# DIR gets the parts and parallel's job log. See docs/cluster.md.
set -euo pipefail
# shellcheck source=scripts/shards-common.sh
source "$(dirname "${BASH_SOURCE[0]}")/shards-common.sh"

read_arguments "$@"
[[ $(parallel --version 2>/dev/null) == GNU* ]] || fail "GNU parallel is not installed; install it"
claim_directory
# parallel runs a shard on each core.
has_option --threads || command+=(--threads 1)

# A whole command for each shard. In a template, parallel would rewrite any `{}` in a name.
shard_commands() {
    local shard word line quote="'\\''"
    for shard in $(missing_shards); do
        line=
        for word in "${command[@]}" --shard "$shard/$total" -o "$dir/$shard.part"; do
            line+="'${word//\'/$quote}' "
        done
        printf '%s\0' "$line"
    done
}

# The parts alone say what is done, so the log is only for reading. Failed shards are left for `merge`
# to name. Statuses past 101 are parallel's own failures.
shard_commands | parallel --null --joblog "+$dir/joblog" ${options[@]+"${options[@]}"} >&2 ||
    (($? <= 101))
merge_parts
