title: Three late lines show as one in the metric of Spark
teaches: Spark's numRowsDroppedByWatermark counts one for each batch, window and key, however many lines were in it.
window: tumbling:1m
watermark: 2m
steps:
  - [08:01:00]
  - [08:05:00]
  - [08:05:10]
  - [08:01:10, 08:01:20, 08:01:30]
expect:
  closed:
    - {start: 08:01:00, end: 08:02:00, requests: 1}
  late: 3
