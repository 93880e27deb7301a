# Orders for each minute. Flink can hand over those that come too late.
inputs:
  orders:
    path: orders.jsonl
    columns: {ts: timestamp}
    time: ts
    watermark: 1m
key: [window_start, late]
