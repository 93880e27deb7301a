title: A window closes when the watermark reaches its end, not a millisecond sooner
teaches: A window's end is not part of it, and a watermark equal to that end is enough to close it.
window: tumbling:1m
watermark: 2m
steps:
  - [08:01:00, 08:03:59.999]
  - idle
  - [08:01:30]
  - idle
  - [08:04:00]
  - idle
  - [08:01:59.999, 08:02:00]
expect:
  closed:
    - {start: 08:01:00, end: 08:02:00, requests: 2}
  late: 1
