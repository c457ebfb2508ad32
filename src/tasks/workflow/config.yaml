# Snakemake's defaults for this folder. A task is safe to repeat, even while it is running.
retries: 2
rerun-incomplete: true
rerun-triggers: mtime
nolock: true
latency-wait: 60
scheduler: greedy
# The Slurm plug-in has a setting of its own for this. Snakemake refuses it here unless that plug-in is
# installed, so the Snakefile copies this one to it.
seconds-between-status-checks: 3
