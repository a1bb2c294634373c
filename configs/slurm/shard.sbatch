#!/usr/bin/env bash
#SBATCH --job-name blindspot
#SBATCH --cpus-per-task 1
#SBATCH --mem-per-cpu 400M
# One shard, for submit.sh. Change the lines above to suit your cluster: each core gets an engine.
set -euo pipefail
program=$1 shards=$2 folder=$3 name=$4 shard=$(($5 + SLURM_ARRAY_TASK_ID))
shift 5
command=("$@")
help=$("$program" "$@" --help)

# Adds a flag if the command has it and the user has not given it.
add_flag() {
  [[ $help != *" $1 "* || " ${command[*]}" == *" $1"[\ =]* ]] || command+=("$1" "$2")
}

# Each node has a cache of its own on a local disk, since SQLite is unsafe on network file systems. The flag overrides
# a path in the user's settings, which all nodes see.
node_folder=${BLINDSPOT_NODE_FOLDER:-${TMPDIR:-/tmp}}/blindspot-$UID-$SLURMD_NODENAME
[[ -d $node_folder ]] || (umask 077 && mkdir -p "$node_folder")
[[ -O $node_folder ]] || { echo "$node_folder belongs to someone else." >&2 && exit 1; }
add_flag --cache-path "$node_folder/blindspot/searches.sqlite"
add_flag --jobs "${SLURM_CPUS_PER_TASK:-1}"

# Status 3 means that some records were refused. The shard is done all the same, and the merge says so.
"$program" "${command[@]}" --shard "$shard/$shards" -o "$folder/$shard-$name" || (($? == 3))
