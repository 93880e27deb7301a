title: Does a late payment still find its order?
teaches: Flink SQL joins a late payment that Spark drops. The payment of 08:00:50 is behind the watermark, and its order is still in memory. The same SQL gives other rows.
fr:
  title: Un paiement tardif trouve-t-il encore sa commande ?
  teaches: Flink SQL joint un paiement tardif que Spark ignore. Le paiement de 08:00:50 est derrière le watermark, mais sa commande est encore en mémoire. Le même SQL donne d’autres lignes.
steps:
  - orders: [{order_id: 1, ts: 08:00:30}, {order_id: 2, ts: 08:03:00}]
    payments: [{payment_id: 20, order_id: 2, ts: 08:03:10}]
  - idle
  - payments: [{payment_id: 10, order_id: 1, ts: 08:00:50}]
expect:
  verdict: differ
  sides:
    spark: &dropped {rows: [{order_id: 2, payment_id: 20}]}
    flink: *dropped
    flink-word-for-word: {rows: [{order_id: 1, payment_id: 10}, {order_id: 2, payment_id: 20}]}
