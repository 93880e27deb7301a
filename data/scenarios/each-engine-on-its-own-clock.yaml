title: Do the same events give the same counts, each engine on its own clock?
teaches: The same events give other counts on each engine's own clock. Spark moves its watermark between batches and Flink after each record, so only Spark counts the line of 08:01:20.
fr:
  title: Les mêmes événements donnent-ils les mêmes comptes, chaque moteur sur son horloge ?
  teaches: "Les mêmes événements donnent d’autres comptes sur l’horloge de chaque moteur. Spark avance son watermark entre deux batchs, et Flink après chaque ligne : seul Spark compte celle de 08:01:20."
clock: native
steps:
  - [08:01:10]
  - [08:04:15, 08:01:20]
expect:
  verdict: differ
  sides:
    spark:
      closed:
        - {start: 08:01:00, requests: 2}
      late: 0
    flink-datastream: &flink
      closed:
        - {start: 08:01:00, requests: 1}
      late: 1
    flink-table: *flink
