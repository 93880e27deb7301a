title: Can one late error raise an alert?
teaches: One late error makes an alert. Without the line of 08:00:50 the rate would be exactly 10 %, which is not above 10 %.
fr:
  title: Une seule erreur tardive peut-elle déclencher une alerte ?
  teaches: Une seule erreur tardive déclenche une alerte. Sans la ligne de 08:00:50, le taux serait de 10 % tout rond, ce qui ne dépasse pas 10 %.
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
