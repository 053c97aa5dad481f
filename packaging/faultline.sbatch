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

if (($# < 3)); then
    echo "Usage: sbatch faultline.sbatch DATABASE REPORT LOGS..." >&2
    exit 2
fi
database=$1 report=$2
shift 2

# Where Slurm has no default way to start MPI, as on Debian, the ranks could not find each other.
no_default='MpiDefault += (none|\(null\))'
if [[ -z ${SLURM_MPI_TYPE-} && $(scontrol show config) =~ $no_default && $(srun --mpi=list 2>&1) == *pmix* ]]; then
    export SLURM_MPI_TYPE=pmix
fi

srun --cpus-per-task="$SLURM_CPUS_ON_NODE" --kill-on-bad-exit \
    faultline-mpi run "$@" --db "$database" --report "$report"
