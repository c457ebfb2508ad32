# Snakemake's defaults for this folder. A task is safe to repeat, even while it is running.
retries: 2
rerun-incomplete: true
rerun-triggers: mtime
nolock: true
latency-wait: 60
scheduler: greedy
