#!/usr/bin/env bash
# Starts a two-node Slurm in a network namespace of its own, runs a job array, kills one task, submits again, and
# compares the merged result with a single run's. It needs root.
#
#     check_slurm.sh BLINDSPOT
set -euo pipefail
if [[ ${2:-} != inside ]]; then
  # With process ids of its own, every daemon ends when this script does.
  exec unshare --net --pid --fork --kill-child --mount-proc "$0" "$(realpath "$1")" inside
fi
export BLINDSPOT=$1
source_folder=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"

# Slurm resolves 127.0.0.1 only if the namespace has another address too.
ip link set lo up
ip link add one type veth peer name two
ip address add 192.0.2.1/24 dev one
ip link set one up

mkdir state spool-n1 spool-n2
head -c 128 /dev/urandom >munge.key
chmod 400 munge.key
export SLURM_CONF=$work/slurm.conf BLINDSPOT_NODE_FOLDER=$work
cat >slurm.conf <<EOF
ClusterName=check
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool-%n
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd-%n.pid
NodeName=n1 NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=17001 CPUs=1 RealMemory=1000
NodeName=n2 NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=17002 CPUs=1 RealMemory=1000
PartitionName=all Nodes=n1,n2 Default=YES State=UP
EOF

wait_until() {
  for _ in {1..1200}; do
    "$@" && return
    sleep 0.2
  done
  tail -n 20 ./*.log ./*.shards/*.log >&2 || true
  echo "Timed out: $*" >&2
  exit 1
}
both_nodes_idle() { [[ $(sinfo -h -t idle -o %D 2>/dev/null) == 2 ]]; }
queue_is_empty() { [[ -z $(squeue -h) ]]; }
task_two_runs() { [[ $(squeue -h -r -t running -o %i) == *_2* ]]; }

munged --foreground --force --key-file munge.key --socket "$work/munge.socket" --pid-file munge.pid --seed-file munge.seed &>munge.log &
wait_until test -S munge.socket
slurmctld -D &>slurmctld.log &
for node in n1 n2; do slurmd -D -N $node &>$node.log & done
wait_until both_nodes_idle

cat "$source_folder"/docs/opera-game.pgn <(echo) "$source_folder"/tests/browser/games.pgn >games.pgn
# Task 2 must still be running when it is killed, so its engine waits while this file exists.
touch hold
cat >engine <<EOF
#!/bin/sh
while [ "\$SLURM_ARRAY_TASK_ID" = 2 ] && [ -e "$work/hold" ]; do sleep 0.2; done
exec "$(PATH=$PATH:/usr/games command -v stockfish)"
EOF
chmod +x engine
job=(annotate games.pgn --engine "$work/engine" --engine-timeout 600)

"$source_folder"/configs/slurm/submit.sh 4 merged.pgn "${job[@]}"
wait_until task_two_runs
scancel --signal KILL --full "$(squeue -h -r -t running -o %i | grep _2)"
wait_until queue_is_empty
rm hold
grep 'these are missing: 2$' merged.pgn.shards/merge.log
[[ ! -e merged.pgn ]]

"$source_folder"/configs/slurm/submit.sh 4 merged.pgn "${job[@]}" | grep 'does 1 of 4 shards'
wait_until queue_is_empty
"$BLINDSPOT" "${job[@]}" --no-cache -o single.pgn
cmp merged.pgn single.pgn
ls "blindspot-$UID"-n{1,2}/blindspot/searches.sqlite
echo "The merged result equals a single run's."
