# Paid orders for each minute. Compare it with --clock native.
inputs:
  orders:
    path: orders.jsonl
    columns: {status: string, ts: timestamp}
    time: ts
    watermark: 2m
key: [window_start]
