title: Can a line make another of the same batch late?
teaches: The watermark stands still during a batch. Spark drops no line because of another of the same batch, even one that is nine minutes ahead.
fr:
  title: Une ligne peut-elle en rendre tardive une autre du même batch ?
  teaches: Le watermark ne bouge pas pendant un batch. Spark n’ignore aucune ligne à cause d’une autre du même batch, même en avance de neuf minutes.
window: tumbling:1m
watermark: 2m
steps:
  - [08:10:00, 08:01:00]
expect:
  closed:
    - {start: 08:01:00, end: 08:02:00, requests: 1}
  late: 0
