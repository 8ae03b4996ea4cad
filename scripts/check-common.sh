# shellcheck shell=bash
# What check-parallel.sh and check-slurm.sh share. Source it with the program as its argument.

scripts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
program=$(realpath "${1:-$scripts/../target/release/dlx-calendar}")
work=$(mktemp -d)
# The space checks the quoting of the scripts.
jobs="$work/my jobs"
mkdir "$jobs"
# The processes to end on leaving, the latest first.
started=()

clean_up() {
    local pid
    [[ ! -s $jobs/victim ]] || kill -KILL "$(<"$jobs/victim")" 2>/dev/null || true
    for pid in ${started[@]+"${started[@]}"}; do
        kill "$pid" 2>/dev/null || true
        wait "$pid" 2>/dev/null || true
    done
    rm -rf "$work"
}
trap clean_up EXIT

fail() {
    echo "${0##*/}: $*" >&2
    tail -n 20 "$work"/*.log "$jobs"/*/*.log >&2 2>/dev/null || true
    exit 1
}

# wait_until WHAT COMMAND...: gives the command two minutes to succeed.
wait_until() {
    local deadline=$((SECONDS + 120))
    until "${@:2}"; do
        ((SECONDS < deadline)) || fail "gave up waiting for $1"
        sleep 0.1
    done
}

# The domino tilings of a 12 by 12 board: a moment for `auto`, and years for dancing links.
write_dominoes() {
    awk 'BEGIN {
        for (cell = 0; cell < 144; cell++) printf "%d%s", cell, cell < 143 ? " " : "\n"
        for (cell = 0; cell < 144; cell++) {
            if (cell % 12 < 11) print cell, cell + 1
            if (cell < 132) print cell, cell + 12
        }
    }'
}

# The program, logging each shard that starts. On its first run, shard 3 gets the slow engine, so
# that it is sure to be still searching when it is killed.
write_wrapper() {
    printf '#!/usr/bin/env bash\nprogram=%q jobs=%q\n' "$program" "$jobs"
    cat <<'END'
[[ $* != *--fingerprint && $* =~ --shard\ ([0-9]+)/ ]] || exec "$program" "$@"
echo "${BASH_REMATCH[1]}" >>"$jobs/starts"
if [[ ${BASH_REMATCH[1]} == 3 && $(grep -c '^3$' "$jobs/starts") == 1 ]]; then
    echo $$ >"$jobs/victim"
    set -- "$@" --engine dlx
fi
exec "$program" "$@"
END
}

only_the_victim_is_left() {
    [[ -s victim && -e parts/1.part && -e parts/2.part && -e parts/4.part ]]
}

# check_runner SCRIPT OPTION...: kills and resumes a shard, and compares with unsharded output.
check_runner() {
    local runner=$scripts/$1 options=("${@:2}") pid
    cd "$jobs" || exit
    write_dominoes >dominoes.dlx
    write_wrapper >wrapper
    chmod +x wrapper
    "$program" cover dominoes.dlx --quiet >whole
    local job=("$runner" 4 parts "${options[@]}" -- "$jobs/wrapper" cover dominoes.dlx)

    "${job[@]}" >merged 2>"$work/first.log" &
    pid=$!
    started=("$pid" ${started[@]+"${started[@]}"})
    wait_until "three shards to end" only_the_victim_is_left
    kill -KILL "$(<victim)"
    rm victim
    if wait "$pid"; then fail "a job with a killed shard succeeded"; fi
    started=("${started[@]:1}")
    [[ ! -s merged ]] || fail "a job with a killed shard printed a result"
    grep -q 'shard 3 of 4 is missing' "$work/first.log" || fail "the killed shard was not named"

    timeout 120 "${job[@]}" >merged 2>"$work/resumed.log" || fail "the resumed job failed"
    cmp whole merged || fail "the resumed job printed something other than the unsharded one"
    [[ $(sort starts | paste -s -d ' ' -) == '1 2 3 3 4' ]] || fail "not only shard 3 ran again"

    # The parts alone decide what runs, whatever a crash has left of a log.
    printf 'Seq\tHost\n2\t' >parts/joblog
    timeout 120 "${job[@]}" >merged 2>"$work/torn.log" || fail "a torn log stopped the job"
    rm parts/joblog
    timeout 120 "${job[@]}" >merged 2>"$work/no-log.log" || fail "the job needs its log"
    [[ $(sort starts | paste -s -d ' ' -) == '1 2 3 3 4' ]] || fail "finished shards ran again"

    rm parts/2.part
    timeout 120 "${job[@]}" >merged 2>"$work/deleted.log" || fail "a deleted part was not made again"
    cmp whole merged || fail "the job printed something else after a part was deleted"

    echo '0 1' >>dominoes.dlx
    if "${job[@]}" >merged 2>"$work/changed.log"; then fail "a changed input got the old result"; fi

    local table=(count --all-pairs --stats --quiet)
    "$program" "${table[@]}" >whole
    timeout 120 "$runner" 3 table "${options[@]}" -- "$program" "${table[@]}" \
        >merged 2>"$work/table.log" || fail "the sharded table failed"
    cmp whole merged || fail "the sharded table differs from the unsharded one"
    echo "${0##*/}: a shard was killed and resumed, and the merged bytes are the unsharded ones"
}

# refused WHAT COMMAND...: the command must refuse its directory and print no result.
refused() {
    local status=0
    timeout 120 "${@:2}" >merged 2>"$work/refused.log" || status=$?
    if ((status != 2)) || [[ -s merged ]] || ! grep -q 'holds another job' "$work/refused.log"; then
        fail "$1 was not refused"
    fi
}

# prints RESULT WHAT COMMAND...
prints() {
    [[ $(timeout 120 "${@:3}" 2>"$work/prints.log") == "$1" ]] || fail "$2 did not print $1"
}

# check_resuming SCRIPT OPTION...: a directory is matched by what its job computes.
check_resuming() {
    local runner=$scripts/$1 options=("${@:2}")
    cd "$jobs" || exit
    unset DLX_CALENDAR_PUZZLE
    local job=("$runner" 2 date "${options[@]}" -- "$program" count)
    prints 103 "a date" "${job[@]}" Jan 4
    prints 103 "the same job in other words" "${job[@]}" 4 january --puzzle dragonfjord --engine dlx
    refused "another puzzle in the environment" env DLX_CALENDAR_PUZZLE=therammer "${job[@]}" Jan 4
    refused "another N" "$runner" 3 date "${options[@]}" -- "$program" count Jan 4

    # Parts that were made by hand, and a `job` file that lists arguments.
    rm date/job
    refused "another job's parts" "${job[@]}" Jan 5
    printf '%s\n' '2 shards' count Jan 4 >date/job
    refused "another puzzle on the same arguments" env DLX_CALENDAR_PUZZLE=therammer "${job[@]}" Jan 4
    prints 103 "a job that is listed by its arguments" "${job[@]}" Jan 4

    # These two zones never have the same date.
    job=("$runner" 2 today "${options[@]}" -- "$program" count)
    TZ=WEST12 timeout 120 "${job[@]}" >merged 2>"$work/today.log" || fail "today's job failed"
    refused "another day" env TZ=EAST-14 "${job[@]}"

    local odd="{} {.} {#} {=1=} it's \$HOME & 100%a"
    printf 'a\na\na\na\n' >"$odd.dlx"
    job=("$runner" 2 "+a=$odd" "${options[@]}" -- "$program" cover "$odd.dlx")
    prints '>=2' "a job with odd names" "${job[@]}" --limit 2
    refused "another limit" "${job[@]}"
    printf '%s\n' '2 shards' cover "$odd.dlx" --limit 2 >"+a=$odd/job"
    refused "another limit than the listed one" "${job[@]}"
    prints '>=2' "a job with a listed limit" "${job[@]}" --limit 2
    echo "${0##*/}: only the same job resumes, and odd names are kept"
}
