title: A filter changes Spark's watermark
teaches: Spark filters first, so the cancelled orders never move its watermark, and the straggler counts. On Flink they do, and it is dropped.
fr:
  title: Un filtre change le watermark de Spark
  teaches: "Spark filtre d’abord : les commandes annulées n’avancent pas son watermark, et le retardataire compte. Sur Flink elles l’avancent, et il est ignoré."
clock: native
steps:
  - [{status: paid, ts: 08:00:10}, {status: cancelled, ts: 08:05:00}]
  - [{status: cancelled, ts: 08:05:10}]
  - [{status: paid, ts: 08:00:20}]
expect:
  verdict: differ
  sides:
    spark: {rows: [{orders: 2}]}
    flink: {rows: [{orders: 1}]}
