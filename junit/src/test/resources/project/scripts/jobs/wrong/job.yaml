inputs:
  orders: {path: ../orders.jsonl, columns: {id: int, items: int, ts: timestamp}, time: ts, watermark: 1m}
key: [id]
