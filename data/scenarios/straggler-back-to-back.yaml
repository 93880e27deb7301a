title: Does the same straggler count when batches run back to back?
teaches: The same straggler is counted when batches run back to back. Spark tests late rows against the previous batch's watermark, so without pauses the lecture's dropped event counts.
fr:
  title: Le même retardataire compte-t-il quand les batchs s’enchaînent ?
  teaches: "Le même retardataire compte quand les batchs s’enchaînent. Spark juge les retardataires sur le watermark du batch précédent : sans pause, l’événement écarté dans l’exemple du cours est compté."
window: tumbling:1m
watermark: 2m
steps:
  - [08:01:10, 08:02:05]
  - [08:03:40]
  - [08:04:15, 08:01:50]
  - [08:01:20]
expect:
  closed:
    - {start: 08:01:00, end: 08:02:00, requests: 3}
  late: 0
