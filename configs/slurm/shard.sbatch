#!/usr/bin/env bash
#SBATCH --job-name blindspot
#SBATCH --cpus-per-task 1
#SBATCH --mem-per-cpu 400M
# One shard, for submit.sh. Change the lines above to suit your cluster: each core gets an engine.
set -euo pipefail
program=$1 shards=$2 folder=$3 name=$4
shift 4

# Each node has a cache of its own on a local disk, since SQLite is unsafe on network file systems.
export XDG_CACHE_HOME=${BLINDSPOT_NODE_FOLDER:-${TMPDIR:-/tmp}}/blindspot-$UID-$SLURMD_NODENAME
[[ -d $XDG_CACHE_HOME ]] || (umask 077 && mkdir -p "$XDG_CACHE_HOME")
[[ -O $XDG_CACHE_HOME ]] || { echo "$XDG_CACHE_HOME belongs to someone else." >&2 && exit 1; }

# Status 3 means that some records were refused. The shard is done all the same, and the merge says so.
"$program" "$@" --jobs "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$shards" -o "$folder/$SLURM_ARRAY_TASK_ID-$name" || (($? == 3))
