#!/bin/sh
# Plays one shard of a bundle as a task of a Slurm job array. docs/cluster.md has the whole recipe.
#
#     sbatch --array=1-16 --cpus-per-task=4 scripts/slurm-array.sh cup.bundle 16
#
# Submit only the missing indices, with the same count, to finish what was cut short.
#SBATCH --job-name=agon
#SBATCH --output=agon-%A-%a.log
#SBATCH --requeue
set -eu

bundle=${1:?name the bundle}
count=${2:?give the number of shards}
exec "${AGON:-agon}" tournament --bundle "$bundle" --shard "$SLURM_ARRAY_TASK_ID/$count" \
    --jobs "${SLURM_CPUS_PER_TASK:-1}"
