title: The watermark stands still during a batch
teaches: Spark drops nothing because of a line of the same batch; Flink on its own clock does.
fr:
  title: Le watermark ne bouge pas pendant un batch
  teaches: Spark n’ignore rien à cause d’une ligne du même batch ; Flink, sur son horloge, si.
window: tumbling:1m
watermark: 2m
steps:
  - [08:10:00, 08:01:00]
expect:
  closed:
    - {start: 08:01:00, end: 08:02:00, requests: 1}
  late: 0
