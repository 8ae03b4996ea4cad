#!/usr/bin/env bash
# Runs a job as a Slurm array of N shards, waits, and prints the merged result. Repeat it to resume.
#
#   scripts/shards-slurm.sh N DIR [SBATCH_OPTION...] -- dlx-calendar cover big.dlx
#
# DIR gets the parts and a log for each shard. The nodes must see it, the program and the input at
# the same paths. See docs/cluster.md.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=scripts/shards-common.sh
source "$here/shards-common.sh"

read_arguments "$@"
type -P sbatch >/dev/null || fail "cannot find sbatch; run this on a login node of the cluster"
[[ $dir != *\\* ]] || fail "Slurm cannot log to a path with a backslash; choose another directory"
claim_directory
name=dlx-$(cd "$dir" && pwd -P | cksum | cut -d ' ' -f 1)
# A line for each array that may still be in the queue: its id, and perhaps `;` and its cluster.
arrays=$dir/arrays
# These would hide jobs from squeue.
unset "${!SQUEUE_@}"

# The id tells an array under any name, and the name tells one whose id was not recorded.
is_queued() {
    local cluster queue
    touch "$arrays"
    cluster=$(sed -n '$s/.*;//p' "$arrays")
    queue=$(squeue --noheader --all --user "$(id -u)" --format '%F %j' ${cluster:+--clusters "$cluster"}) ||
        fail "cannot see the queue; repeat this command to go on waiting"
    awk -F '[; ]' -v name="$name" 'FILENAME != "-" { ours[$1]; next }
        $1 in ours || $2 == name { found = 1 } END { exit !found }' "$arrays" - <<<"$queue"
}

# Asks less and less often, to spare the controller.
wait_for_arrays() {
    local polls=0
    while is_queued; do
        sleep $((polls < 600 ? 1 + polls / 10 : 60))
        polls=$((polls + 1))
    done
    rm -f "$arrays"
}

# Turns ascending numbers into lists such as `2,5-7`, a line each, short enough for sbatch.
array_lists() {
    awk 'function close_run() {
            list = list (list == "" ? "" : ",") first (last > first ? "-" last : "")
            if (length(list) > 900) { print list; list = "" }
        }
        NR > 1 && $1 > last + 1 { close_run() }
        NR == 1 || $1 > last + 1 { first = $1 }
        { last = $1 }
        END { if (NR) close_run(); if (list != "") print list }'
}

# A quiet sbatch would not print the id. Of an array, only the limit on running tasks is the user's.
throttle=
for at in "${!options[@]}"; do
    word=${options[at]}
    [[ $word != -Q && $word != --quiet ]] || options[at]=--parsable
    [[ $word != -a && $word != --array ]] || word+=${options[at + 1]-}
    [[ ! $word =~ ^(-a|--array).*(%[0-9]+)$ ]] || throttle=${BASH_REMATCH[2]}
done

# An earlier call may have been interrupted while its arrays went on.
wait_for_arrays
for list in $(missing_shards | array_lists); do
    # The limit holds for each array, so those under one go one after another.
    [[ -z $throttle ]] || wait_for_arrays
    sbatch --job-name "$name" --output "${dir//%/%%}/%a.log" --open-mode append \
        ${options[@]+"${options[@]}"} --parsable --array "$list$throttle" \
        "$here/shard.sbatch" "$total" "$dir" "${command[@]}" >>"$arrays"
    echo "${0##*/}: submitted job $(tail -n 1 "$arrays")" >&2
done
wait_for_arrays
merge_parts
