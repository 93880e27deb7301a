title: What does an outer join make of a late order?
teaches: A late order vanishes on Spark, and comes out unpaid on Flink SQL. Spark drops a late record before the join. Flink SQL finds no match for it, and writes it so.
fr:
  title: Que fait une jointure externe d’une commande tardive ?
  teaches: Une commande tardive disparaît sur Spark, et sort impayée sur Flink SQL. Spark ignore une ligne tardive avant la jointure. Flink SQL ne lui trouve aucune paire, et l’écrit ainsi.
steps:
  - orders: [{order_id: 2, ts: 08:06:00}]
    payments: [{payment_id: 20, order_id: 2, ts: 08:06:10}]
  - orders: [{order_id: 3, ts: 08:06:20}]
    payments: [{payment_id: 30, order_id: 3, ts: 08:06:30}]
  - orders: [{order_id: 1, ts: 08:00:10}]
expect:
  verdict: differ
  sides:
    spark: &dropped {rows: [{order_id: 2, payment_id: 20}, {order_id: 3, payment_id: 30}]}
    flink: *dropped
    flink-word-for-word: {rows: [{order_id: 1, payment_id: null}, {order_id: 2}, {order_id: 3}]}
