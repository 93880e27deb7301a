# Each order, with its payment of the next minute if there is one.
inputs:
  orders:
    path: orders.jsonl
    columns: {order_id: int, ts: timestamp}
    time: ts
    watermark: 2m
  payments:
    path: payments.jsonl
    columns: {payment_id: int, order_id: int, ts: timestamp}
    time: ts
    watermark: 2m
key: [order_id]
