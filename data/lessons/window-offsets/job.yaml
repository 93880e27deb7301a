# Orders for each day in Paris. Spark's windows are moved to get there.
inputs:
  orders:
    path: orders.jsonl
    columns: {ts: timestamp}
    time: ts
    watermark: 1h
key: [window_start]
zone: Europe/Paris
