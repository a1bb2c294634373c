#!/usr/bin/env bash
# Runs a batch command as a Slurm job array, and merges its shards when they have ended. Run it again after a failure:
# it submits only the shards that are not done.
#
#     submit.sh SHARDS RESULT COMMAND [ARGUMENT...]
#     submit.sh 200 labels.csv label games.pgn.zst --screen
set -euo pipefail
if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  sed -n '2,6s/^# \?//p' "$0" >&2
  exit 2
fi
here=$(dirname "$(realpath "$0")")
shards=$1
result=$2
shift 2
program=${BLINDSPOT:-$(command -v blindspot || echo "$here/../../build/blindspot")}
[[ -x $program ]] || { echo "There is no blindspot on the PATH; name it in BLINDSPOT." >&2 && exit 1; }
program=$(realpath "$program")
folder=$result.shards
# The shards keep the result's ending, which may choose the format.
name=$(basename -- "$result")

mkdir -p -- "$folder"
batch=$(printf '%q ' "$shards" "$@")
if [[ -f $folder/command && $(<"$folder/command") != "$batch" ]]; then
  echo "$folder holds the shards of another command; remove it, or name another result." >&2
  exit 1
fi
printf '%s\n' "$batch" >"$folder/command"

waiting=()
for ((shard = 1; shard <= shards; shard++)); do
  [[ -f $folder/$shard-$name.shard ]] || waiting+=("$shard")
done
after=()
if ((${#waiting[@]} > 0)); then
  array=$(IFS=, && echo "${waiting[*]}")
  job=$(sbatch --parsable --array "$array" --output "$folder/%a.log" "$here/shard.sbatch" "$program" "$shards" "$folder" "$name" "$@")
  after=(--dependency "afterany:${job%%;*}")
  echo "Job $job does ${#waiting[@]} of $shards shards."
fi
job=$(sbatch --parsable "${after[@]}" --output "$folder/merge.log" "$here/merge.sbatch" "$program" "$folder" "$name" "$result")
echo "Job $job then writes $result. The logs are in $folder."
