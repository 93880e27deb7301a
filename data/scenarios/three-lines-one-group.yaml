title: What does the metric of Spark say of three late lines?
teaches: Three late lines show as one in the metric of Spark. Spark's numRowsDroppedByWatermark counts one for each batch, window and key, however many lines were in it.
fr:
  title: Que dit la métrique de Spark de trois lignes tardives ?
  teaches: Trois lignes tardives n’en font qu’une dans la métrique de Spark. numRowsDroppedByWatermark compte un par batch, fenêtre et clé, quel que soit le nombre de lignes.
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
