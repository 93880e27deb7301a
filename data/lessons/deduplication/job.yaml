# Each order once, though a sender may repeat it.
inputs:
  orders:
    path: orders.jsonl
    columns: {order_id: int, ts: timestamp}
    time: ts
    watermark: 2m
timing: exact
