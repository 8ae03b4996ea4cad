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
claim_directory
name=dlx-$(cd "$dir" && pwd -P | cksum | cut -d ' ' -f 1)

# Asks less and less often, to spare the controller.
wait_for_array() {
    local queued polls=0
    while :; do
        queued=$(squeue --noheader --user "$(id -u)" --name "$name" --format %i)
        [[ -n $queued ]] || return 0
        sleep $((polls < 600 ? 1 + polls / 10 : 60))
        polls=$((polls + 1))
    done
}

# An earlier call may have been interrupted while its array went on.
wait_for_array
shards=$(missing_shards | paste -s -d , -)
if [[ -n $shards ]]; then
    sbatch --job-name "$name" --array "$shards" --output "$dir/%a.log" --open-mode append \
        ${options[@]+"${options[@]}"} "$here/shard.sbatch" "$total" "$dir" "${command[@]}" >&2
    wait_for_array
fi
merge_parts
