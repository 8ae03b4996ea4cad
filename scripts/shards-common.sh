# shellcheck shell=bash
# What shards-parallel.sh and shards-slurm.sh share. Source it; it runs nothing.

fail() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# Reads `N DIR [OPTION...] -- PROGRAM ARGUMENT...` into total, dir, options and command.
read_arguments() {
    local usage="usage: ${0##*/} N DIR [OPTION...] -- dlx-calendar ARGUMENT..."
    [[ ${1-} =~ ^[1-9][0-9]*$ && -n ${2-} && $2 != -* ]] || fail "$usage"
    total=$1 dir=$2 options=()
    shift 2
    while (($#)) && [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    (($# > 2)) || fail "$usage"
    command=("${@:2}")
    type -P "${command[0]}" >/dev/null || fail "cannot find ${command[0]}; install it or give its path"
    if has_option -o || has_option --output; then
        fail "leave out -o; redirect the result, or run \`${command[0]} merge $dir -o FILE\` afterwards"
    fi
}

# Whether the command has this option, as `--name value` or `--name=value`.
has_option() {
    local word
    for word in "${command[@]}"; do
        [[ ${word%%=*} != "$1" ]] || return 0
    done
    return 1
}

# N, the arguments that can change the result, and a checksum of each that names a file.
describe_job() {
    local word is_setting=
    echo "$total shards"
    for word in "${command[@]:1}"; do
        if [[ -n $is_setting ]]; then
            is_setting=
            continue
        fi
        case $word in
            --engine | --threads | --memory-limit) is_setting=yes ;;
            --engine=* | --threads=* | --memory-limit=* | -q | --quiet) ;;
            *)
                echo "$word"
                [[ ! -f ${word#--*=} ]] || cksum <"${word#--*=}"
                ;;
        esac
    done
}

# Resuming in the directory of another job would print that job's result.
claim_directory() {
    mkdir -p "$dir"
    if [[ ! -e $dir/job ]]; then
        describe_job >"$dir/job"
    elif [[ $(describe_job) != "$(<"$dir/job")" ]]; then
        fail "$dir holds another job, or an input file has changed; choose a new directory"
    fi
}

# The shards without a part, one a line. A part appears only once it is complete.
missing_shards() {
    local shard
    for ((shard = 1; shard <= total; shard++)); do
        [[ -e $dir/$shard.part ]] || echo "$shard"
    done
}

# Prints the result. Otherwise `merge` names the shards at fault, and the status is 1.
merge_parts() {
    if ! "${command[0]}" merge "$dir"; then
        echo "${0##*/}: delete any damaged part, and repeat this command to resume" >&2
        exit 1
    fi
    # The unfinished parts of shards that were killed.
    rm -f "$dir"/.writing-*
}
