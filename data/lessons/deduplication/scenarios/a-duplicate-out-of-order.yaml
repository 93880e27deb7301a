title: Of two copies that come out of order, which one is kept?
teaches: Spark keeps the first to arrive, and ROW_NUMBER the earliest. Spark writes an order at once. Flink's ROW_NUMBER waits for the watermark, since an earlier copy may still come.
fr:
  title: De deux copies arrivées dans le désordre, laquelle est gardée ?
  teaches: Spark garde le premier arrivé, et ROW_NUMBER le plus ancien. Spark écrit la commande aussitôt. ROW_NUMBER attend le watermark, car une copie plus ancienne peut encore arriver.
steps:
  - [{order_id: 1, ts: 08:00:40}]
  - [{order_id: 1, ts: 08:00:10}]
expect:
  verdict: differ
  sides:
    SparkJob: &first {rows: [{ts: 08:00:40}]}
    FlinkJob: *first
    flink-word-for-word: {rows: [{ts: 08:00:10}]}
