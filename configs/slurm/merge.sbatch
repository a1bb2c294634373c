#!/usr/bin/env bash
#SBATCH --job-name blindspot-merge
#SBATCH --mem-per-cpu 400M
# The merge, for submit.sh. It fails, and names them, if shards are missing.
set -euo pipefail
program=$1 folder=$2 name=$3 result=$4
shopt -s failglob
indices=("$folder"/*-"$name".shard)
exec "$program" merge "${indices[@]%.shard}" -o "$result"
