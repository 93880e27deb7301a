title: One late error makes an alert on Spark, and none on Flink's own clock
teaches: A difference of one line can change an alert, and a rate of exactly 10 % is not above 10 %.
fr:
  title: Une erreur tardive fait une alerte sur Spark, et aucune sur l’horloge de Flink
  teaches: Une seule ligne peut changer une alerte, et un taux de 10 % tout rond ne dépasse pas 10 %.
window: tumbling:1m
watermark: 2m
steps:
  - [08:00:01 /payment 503, 08:00:02 /payment, 08:00:03 /payment, 08:00:04 /payment, 08:00:05 /payment,
     08:00:06 /payment, 08:00:07 /payment, 08:00:08 /payment, 08:00:09 /payment, 08:00:10 /payment]
  - [08:03:30 /book, 08:00:50 /payment 500]
expect:
  alerts:
    - {start: 08:00:00, endpoint: /payment, requests: 11, errors: 2}
  late: 0
