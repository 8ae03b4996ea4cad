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
MaxArraySize=3001
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=localhost Default=YES State=UP
PartitionName=unseen Nodes=localhost Hidden=YES State=UP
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
check_resuming shards-slurm.sh --cpus-per-task 1

# Root sees hidden partitions, so the rest runs as another user, with its own copy of everything.
home=$work/nobody
mkdir "$home"
cp "$program" "$home/program"
cp "$scripts"/shard* "$home"
# shellcheck disable=SC2016 # It is expanded in the task.
printf '%s\n' '#!/bin/sh' 'echo "$*" >>calls' 'exec ./program "$@"' >"$home/logged"
chmod +x "$home/logged"
chown -R nobody "$home"
cd "$home"
submit=(setpriv --reuid nobody --regid nogroup --clear-groups env SQUEUE_STATES=RUNNING ./shards-slurm.sh)

tasks() {
    squeue --noheader --all --array --format %K | sort -n
}

has_tasks() {
    [[ $(tasks | wc -l) == "$1" ]]
}

# start_held TASKS N DIR OPTION...: starts a job that stays in the queue, and waits for its tasks.
start_held() {
    "${submit[@]}" "${@:2}" --hold -- ./program count Jan 4 >merged 2>"$work/held.log" &
    started=("$!" "${started[@]}")
    wait_until "$1 tasks in the queue" has_tasks "$1"
}

interrupt() {
    kill "${started[0]}" || fail "the script did not wait for its array"
    wait "${started[0]}" || true
    started=("${started[@]:1}")
}

cancel() {
    interrupt
    scancel --user nobody
    wait_until "an empty queue" has_tasks 0
}

# Like SQUEUE_STATES, each of these alone hides the array, or its id.
hidden=(2 hidden --partition unseen --job-name mine --quiet)
start_held 2 "${hidden[@]}"
sleep 1
interrupt
start_held 2 "${hidden[@]}"
sleep 2
has_tasks 2 || fail "a repeat submitted a second array"
scontrol release "$(squeue --noheader --all --format %F | sort -u)"
wait "${started[0]}" || fail "the repeat lost its array"
started=("${started[@]:1}")
[[ $(<merged) == 103 ]] || fail "the hidden array printed $(<merged)"

start_held 1041 1041 many
[[ $(tasks) == "$(seq 1041)" ]] || fail "not all of 1041 shards were submitted"
cancel
mkdir scattered
seq -f 'scattered/%g.part' 3 3 3000 | xargs touch
chown -R nobody scattered
start_held 2000 3000 scattered
[[ $(tasks) == "$(seq 3000 | awk '$1 % 3')" ]] || fail "not just the missing shards were submitted"
cancel

start_held 6 6 throttled --array 1-6%2
scontrol show job | grep -q 'ArrayTaskThrottle=2' || fail "the limit on running tasks was dropped"
cancel

prints 103 "an exclusive job" "${submit[@]}" 1 exclusive --exclusive -- ./logged count Jan 4
grep -q -- '--threads 4 --shard 1/1' calls || fail "an exclusive task did not get the node's 4 CPUs"
prints 103 "a job on 2 CPUs" "${submit[@]}" 1 two --cpus-per-task 2 -- ./logged count Jan 4
grep -q -- '--threads 2 --shard 1/1' calls || fail "a task did not get its 2 CPUs"
echo "${0##*/}: hidden arrays are waited for, long ones are submitted, and tasks use their CPUs"
