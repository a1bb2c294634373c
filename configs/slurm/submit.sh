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
if [[ -s $folder/jobs ]] && squeue --noheader --user "$UID" --format %F | grep -Fxf "$folder/jobs" >/dev/null; then
  echo "The jobs for $result have not ended; wait, or cancel them: scancel $(paste -sd ' ' -- "$folder/jobs")" >&2
  exit 1
fi

shopt -s nullglob
indices=("$folder"/*-"$name".shard)
batch=$(printf '%q ' "$shards" "$@")
if ((${#indices[@]} > 0)) && [[ -f $folder/command && $(<"$folder/command") != "$batch" ]]; then
  echo "$folder holds the shards of another command; remove it, or name another result." >&2
  exit 1
fi
printf '%s\n' "$batch" >"$folder/command"

# Shards can be merged only if they read the same files. The first line of an index ends in a checksum of those.
inputs=$(for word; do [[ ! -f ${word#--*=} ]] || cksum <"${word#--*=}"; done)
versions=$(for index in "${indices[@]}"; do read -r line <"$index" && echo "${line##* }"; done | sort -u | wc -l)
if ((versions > 1)) || { ((versions == 1)) && [[ -f $folder/inputs && $(<"$folder/inputs") != "$inputs" ]]; }; then
  echo "The input has changed, so all shards are done again."
  rm -- "${indices[@]}"
fi
printf '%s\n' "$inputs" >"$folder/inputs"

# Records the job's id, and leaves it in $job. To sbatch, a % in the name of a log is a pattern.
submit() {
  job=$(sbatch --parsable --output "${folder//%/%%}/$1" "${@:2}")
  job=${job%%;*}
  echo "$job" >>"$folder/jobs"
}

# A task's id must be below the cluster's MaxArraySize, so many shards take several arrays.
limit=$(scontrol show config 2>/dev/null | sed -n 's/^MaxArraySize *= *//p') || true
per_array=$((${limit:-0} > 1 ? limit - 1 : 1000))
: >"$folder/jobs"
arrays=
for ((offset = 0; offset < shards; offset += per_array)); do
  tasks=()
  for ((task = 1; task <= per_array && offset + task <= shards; task++)); do
    [[ -f $folder/$((offset + task))-$name.shard ]] || tasks+=("$task")
  done
  ((${#tasks[@]} > 0)) || continue
  log=%a.log
  ((offset == 0)) || log=$offset+$log
  submit "$log" --array "$(IFS=, && echo "${tasks[*]}")" "$here/shard.sbatch" "$program" "$shards" "$folder" "$name" "$offset" "$@"
  arrays+=:$job
  echo "Job $job does ${#tasks[@]} of $shards shards."
done
submit merge.log ${arrays:+--dependency "afterany$arrays"} "$here/merge.sbatch" "$program" "$folder" "$name" "$result"
echo "Job $job then writes $result. The logs are in $folder."
