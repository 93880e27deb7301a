# Orders for each minute. Flink can write a window, and then correct it.
inputs:
  orders:
    path: orders.jsonl
    columns: {ts: timestamp}
    time: ts
    watermark: 1m
key: [window_start]
