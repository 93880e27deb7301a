title: Do both engines raise this alert, each on its own clock?
teaches: One late error makes an alert on Spark, and none on Flink's own clock. Flink has closed the window by the time the error arrives, so its rate stays at 10 %.
fr:
  title: Les deux moteurs lèvent-ils cette alerte, chacun sur son horloge ?
  teaches: Une erreur tardive déclenche une alerte sur Spark, et aucune sur l’horloge de Flink. Flink a déjà clos la fenêtre quand l’erreur arrive, et son taux reste à 10 %.
clock: native
window: tumbling:1m
watermark: 2m
steps:
  - [08:00:01 /payment 503, 08:00:02 /payment, 08:00:03 /payment, 08:00:04 /payment, 08:00:05 /payment,
     08:00:06 /payment, 08:00:07 /payment, 08:00:08 /payment, 08:00:09 /payment, 08:00:10 /payment]
  - [08:03:30 /book, 08:00:50 /payment 500]
expect:
  verdict: differ
  sides:
    spark:
      alerts: [{start: 08:00:00, endpoint: /payment, requests: 11, errors: 2}]
    flink-datastream: &flink
      alerts: []
      late: 1
    flink-table: *flink
