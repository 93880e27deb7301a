title: Does a record that is filtered out move the watermark?
teaches: A filter changes Spark's watermark. Spark filters first, so the cancelled orders never move its watermark, and the straggler counts. On Flink they do, and it is dropped.
fr:
  title: Un enregistrement filtré fait-il avancer le watermark ?
  teaches: "Un filtre change le watermark de Spark. Spark filtre d’abord : les commandes annulées n’avancent pas son watermark, et le retardataire compte. Sur Flink elles l’avancent, et il est ignoré."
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
