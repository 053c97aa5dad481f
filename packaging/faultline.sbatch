#!/bin/bash
# Usage: sbatch faultline.sbatch DATABASE REPORT LOGS...
# One rank to a node, with a thread on each of its CPUs. All paths must be on a shared file system.
# If the job is requeued or runs out of time, the same command carries on where it stopped.
#SBATCH --job-name=faultline
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --time=02:00:00
#SBATCH --requeue
set -euo pipefail

database=$1 report=$2
shift 2

srun --cpus-per-task="$SLURM_CPUS_ON_NODE" --kill-on-bad-exit \
    faultline-mpi run "$@" --db "$database" --report "$report"
