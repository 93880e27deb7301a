title: TP 10, an error-rate alert for each endpoint and minute
inputs:
  logs:
    path: logs
    columns: {ts: timestamp, endpoint: string, status: int, latency: int, zone: int}
    time: ts
    watermark: 2m
key: [window_start, window_end, endpoint]
timing: exact
files-per-batch: 3
