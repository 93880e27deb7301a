title: Spark keeps the first to arrive, and ROW_NUMBER the earliest
teaches: Spark writes an order at once. Flink's ROW_NUMBER waits for the watermark, since an earlier copy may still come.
fr:
  title: Spark garde le premier arrivé, et ROW_NUMBER le plus ancien
  teaches: Spark écrit la commande aussitôt. ROW_NUMBER attend le watermark, car une copie plus ancienne peut encore arriver.
steps:
  - [{order_id: 1, ts: 08:00:40}]
  - [{order_id: 1, ts: 08:00:10}]
expect:
  verdict: differ
  sides:
    SparkJob: &first {rows: [{ts: 08:00:40}]}
    FlinkJob: *first
    flink-word-for-word: {rows: [{ts: 08:00:10}]}
