# TP 10's alerts, with those of consecutive minutes merged into one incident.
inputs:
  logs:
    path: logs.jsonl
    columns: {endpoint: string, status: int, ts: timestamp}
    time: ts
    watermark: 2m
key: [endpoint, since]
timing: exact
