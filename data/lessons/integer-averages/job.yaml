# The average basket of each minute.
inputs:
  orders:
    path: orders.jsonl
    columns: {items: int, ts: timestamp}
    time: ts
    watermark: 2m
key: [window_start]
timing: exact
