# The busiest minute of each five.
inputs:
  orders:
    path: orders.jsonl
    columns: {ts: timestamp}
    time: ts
    watermark: 2m
key: [window_start]
timing: exact
