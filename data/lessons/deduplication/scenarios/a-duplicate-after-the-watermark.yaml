title: Is an order still a duplicate six minutes later?
teaches: Spark forgets a duplicate, and Flink's ROW_NUMBER never does. The watermark bounds Spark's memory, so order 1 passes again six minutes later. A timer does the same on Flink.
fr:
  title: Une commande est-elle encore un doublon six minutes plus tard ?
  teaches: "Spark oublie un doublon ; sur Flink, ROW_NUMBER ne l’oublie jamais. Le watermark borne la mémoire de Spark : la commande 1 repasse six minutes plus tard. Sur Flink, un timer fait de même."
steps:
  - [{order_id: 1, ts: 08:00:10}]
  - [{order_id: 1, ts: 08:00:40}, {order_id: 2, ts: 08:05:00}]
  - idle
  - [{order_id: 1, ts: 08:06:00}]
expect:
  verdict: differ
  sides:
    SparkJob: &twice {rows: [{order_id: 1, ts: 08:00:10}, {order_id: 1, ts: 08:06:00}, {order_id: 2}]}
    FlinkJob: *twice
    flink-word-for-word: {rows: [{order_id: 1, ts: 08:00:10}, {order_id: 2}]}
