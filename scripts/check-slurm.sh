#!/usr/bin/env bash
# Checks shards-slurm.sh on a one-node Slurm of its own, with one shard killed and resumed.
#
#   sudo scripts/check-slurm.sh [PROGRAM]    (default: target/release/dlx-calendar)
#
# Needs Debian's slurmctld, slurmd, slurm-client, munge and iproute2. The daemons run in a network
# namespace that has only a loopback device, with their settings and key in a temporary directory,
# so no other cluster is touched.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

if [[ -z ${CHECK_SLURM_ISOLATED-} ]]; then
    for tool in slurmctld slurmd sbatch munged ip unshare; do
        type -P "$tool" >/dev/null || { echo "${0##*/}: $tool is missing; install it" >&2 && exit 2; }
    done
    ((EUID == 0)) || { echo "${0##*/}: namespaces and slurmd need root; use sudo" >&2 && exit 2; }
    CHECK_SLURM_ISOLATED=yes exec unshare --net --uts "$0" "$@"
fi
hostname localhost
ip link set lo up
# Slurm resolves names only on a machine that has some other address than 127.0.0.1.
ip address add 127.0.0.2/8 dev lo

# shellcheck source=scripts/check-common.sh
source "$(dirname "${BASH_SOURCE[0]}")/check-common.sh" "$@"

unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}"
export SLURM_CONF=$work/slurm.conf
mkdir "$work/state" "$work/spool"
echo CgroupPlugin=cgroup/v1 >"$work/cgroup.conf"
cat >"$SLURM_CONF" <<END
ClusterName=check
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=localhost Default=YES State=UP
END

start() {
    "$@" >"$work/$1.log" 2>&1 &
    started=("$!" ${started[@]+"${started[@]}"})
}

node_is_idle() {
    [[ $(sinfo --noheader --format %t 2>/dev/null) == idle ]]
}

# munged wants everyone to be able to reach its socket, and no one to read its key.
chmod 755 "$work"
(umask 077 && head -c 128 /dev/urandom >"$work/munge.key")
start munged --foreground --key-file "$work/munge.key" --socket "$work/munge.socket" \
    --pid-file "$work/munged.pid" --seed-file "$work/munged.seed"
wait_until munged test -S "$work/munge.socket"
start slurmctld -D
start slurmd -D
wait_until "the node" node_is_idle

check_runner shards-slurm.sh --cpus-per-task 1
