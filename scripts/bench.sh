#!/usr/bin/env bash
# Times whole processes, ours and any peers', in one run, and prints a Markdown table a job.
# Needs hyperfine, GNU time and Python 3.
#
#   scripts/bench.sh [PEER...] [JOB [PEER...]]...
#
# A PEER is a command that does the same work as the JOB before it; the first job is `main`. In a
# cover job, a peer that ends in `< {}` reads the problem from its standard input, and any other
# `{}` is the problem's file. The last column is the fastest peer's time over the row's.
#
# Jobs: main weekday sampler design analyze strategy optimal growth, and for cover: pentominoes
# shuffled queens langford partitions matchings dominoes.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

declare -A problems=(
    [pentominoes]='pentominoes 6' [shuffled]='pentominoes 6 1' [queens]='queens 14'
    [langford]='langford 12' [partitions]='partitions 13' [matchings]='matchings 18'
    [dominoes]='dominoes 8'
)
# A command is repeated for about this many seconds, or just once if it takes longer.
budget=${BENCH_SECONDS:-6}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Our commands for a job, one a line.
ours() {
    local size
    case $1 in
    main)
        printf 'dlx-calendar count --all-pairs%s\n' '' ' --threads 1' ' --memory-limit 0' \
            ' --engine dlx' ' --engine dlx-rs'
        echo 'env DLX_CALENDAR_PORTABLE=1 dlx-calendar count --all-pairs'
        echo 'dlx-calendar solve Oct 6'
        ;;
    weekday) printf 'dlx-calendar count --puzzle weekday %s\n' --all --dates '--all --memory-limit 250M' ;;
    sampler)
        printf 'dlx-calendar sample --seed 1 --keep-going --attempts %s\n' \
            '3M --threads 1' '30M --threads 1' '30M --threads 2'
        ;;
    design) printf 'dlx-calendar %s\n' 'design --pool data/pools/pool-hexominoes.toml' 'count --all-pairs' ;;
    analyze) echo 'mastermind analyze -s4,4 -c6,6' ;;
    strategy) echo 'mastermind strategy -s5 -c8 --opener 11223' ;;
    optimal) echo 'mastermind optimal --objective total' ;;
    growth)
        printf 'dlx-calendar count --all --puzzle %s\n' dragonfjord therammer calendarium weekday
        for size in 8 12 16 18; do
            python3 scripts/instances.py dominoes "$size" >"$work/dominoes-$size.dlx"
            echo "dlx-calendar cover $work/dominoes-$size.dlx"
        done
        for size in 10000 100000 1000000; do
            write_chain "$size" >"$work/chain-$size.dlx"
            echo "dlx-calendar cover $work/chain-$size.dlx"
        done
        ;;
    *)
        [[ -v problems[$1] ]] || return 1
        printf 'dlx-calendar cover {}%s\n' '' ' --engine dlx --threads 1' ' --engine dlx --threads 2'
        ;;
    esac
}

# Dominoes on a row of so many cells: one solution, as deep as the file is long.
write_chain() {
    awk -v cells="$1" 'BEGIN {
        for (cell = 1; cell <= cells; cell++) printf "%d%s", cell, cell < cells ? " " : "\n"
        for (cell = 1; cell < cells; cell++) print cell, cell + 1
    }'
}

# measure KIND COMMAND: prints the kind, the command, its median seconds and its peak kilobytes.
measure() {
    local command=${2%< \{\}} input=/dev/null status=0 seconds kilobytes runs
    [[ $command == "$2" ]] || input=$work/problem.dlx
    command=${command//\{\}/$work/problem.dlx}
    eval "env time -q -o \"\$work/time\" -f '%e %M' $command" <"$input" >/dev/null 2>"$work/log" || status=$?
    # Knuth's programs end with a status other than 0 when they succeed.
    if [[ $1 == ours && $status != 0 || $status == 12[67] ]]; then
        echo "${0##*/}: '$2' failed: $(tail -n 3 "$work/log")" >&2
        exit 1
    fi
    read -r seconds kilobytes <"$work/time"
    runs=$(awk -v once="$seconds" -v all="$budget" 'BEGIN { print int(all / (once + 0.02)) }')
    if ((runs > 1)); then
        hyperfine --shell none --ignore-failure --runs "$runs" --export-csv "$work/runs.csv" \
            "$(redirected "$command" "$input")" >/dev/null 2>&1
        seconds=$(awk -F, 'END { print $(NF - 4) }' "$work/runs.csv")
    fi
    printf '%s\t%s\t%s\t%s\n' "$1" "${2//$work\//}" "$seconds" "$kilobytes"
}

# A shell costs most of a millisecond, so only a command with an input gets one.
redirected() {
    if [[ $2 == /dev/null ]]; then echo "$1"; else printf 'sh -c %q\n' "exec $1 <$2"; fi
}

# run_job JOB PEER...
run_job() {
    local command commands words
    if [[ -v problems[$1] ]]; then
        read -ra words <<<"${problems[$1]}"
        python3 scripts/instances.py "${words[@]}" >"$work/problem.dlx"
    fi
    mapfile -t commands < <(ours "$1")
    {
        for command in "${@:2}"; do measure peer "$command"; done
        for command in "${commands[@]}"; do measure ours "$command"; done
    } >"$work/rows"
    printf '\n| %s | Time | Memory | Ratio |\n| --- | --: | --: | --: |\n' "$1"
    awk -F'\t' '
        $1 == "peer" && (!best || $3 < best) { best = $3 }
        { row[NR] = $2; time[NR] = $3; memory[NR] = $4 }
        END {
            for (n = 1; n <= NR; n++) {
                shown = time[n] < 1 ? sprintf("%.1f ms", 1000 * time[n]) : sprintf("%.2f s", time[n])
                ratio = best ? sprintf("%.2f", best / time[n]) : ""
                printf "| `%s` | %s | %.0f MB | %s |\n", row[n], shown, memory[n] / 1024, ratio
            }
        }' "$work/rows"
}

cargo build --release --quiet
PATH=$(realpath "${CARGO_TARGET_DIR:-target}/release"):$PATH
job=()
for argument; do
    if [[ $argument =~ ^[a-z]+$ ]] && ours "$argument" >/dev/null; then
        ((${#job[@]} == 0)) || run_job "${job[@]}"
        job=("$argument")
    else
        job=("${job[@]:-main}" "$argument")
    fi
done
run_job "${job[@]:-main}"
