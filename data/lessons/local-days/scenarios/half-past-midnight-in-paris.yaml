title: To which day does an order at half past midnight in Paris belong?
teaches: An order at half past midnight in Paris is yesterday's on Spark. With the same zone set on both, Spark cuts days at midnight UTC and Flink SQL at midnight in Paris.
fr:
  title: À quel jour appartient une commande passée à minuit et demi à Paris ?
  teaches: Une commande à minuit et demi à Paris est de la veille pour Spark. Avec le même fuseau des deux côtés, Spark coupe les jours à minuit UTC, et Flink SQL à minuit à Paris.
steps:
  - [{ts: 2024-01-15T12:00:00Z}, {ts: 2024-01-15T23:30:00Z}]
expect:
  verdict: differ
  sides:
    spark: &utc {rows: [{window_start: 2024-01-15T00:00:00Z, orders: 2}]}
    FlinkJob: *utc
    flink-word-for-word:
      rows: [{window_start: 2024-01-14T23:00:00Z, orders: 1}, {window_start: 2024-01-15T23:00:00Z, orders: 1}]
