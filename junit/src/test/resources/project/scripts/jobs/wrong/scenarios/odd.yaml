steps:
  - [{id: 1, items: 5, ts: 2024-01-15T08:00:00Z}]
