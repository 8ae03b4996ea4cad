#!/usr/bin/env bash
# One task of a Slurm job array: runs the shard that has the task's number.
#
#   sbatch --array 1-N scripts/shard.sbatch N DIR dlx-calendar cover big.dlx
#
#SBATCH --ntasks=1
#SBATCH --requeue
set -euo pipefail

total=$1 dir=$2 shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array}
shift 2
mkdir -p "$dir"
[[ " $*" == *" --threads"* ]] || set -- "$@" --threads "${SLURM_CPUS_PER_TASK:-1}"
exec "$@" --shard "$shard/$total" -o "$dir/$shard.part"
