# Orders for each day, in a session whose zone is Paris.
inputs:
  orders:
    path: orders.jsonl
    columns: {ts: timestamp}
    time: ts
    watermark: 1h
key: [window_start]
zone: Europe/Paris
