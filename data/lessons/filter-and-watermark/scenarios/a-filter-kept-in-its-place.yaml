title: What becomes of the straggler if the filter stays after the watermark?
teaches: With the filter kept after the watermark, Spark drops the straggler too. The shared clock puts an observe() after Spark's watermark, and the optimizer moves no filter through that.
fr:
  title: Que devient le retardataire si le filtre reste après le watermark ?
  teaches: Si le filtre reste après le watermark, Spark ignore aussi le retardataire. L’horloge partagée place un observe() après le watermark de Spark, et l’optimiseur n’y fait passer aucun filtre.
steps:
  - [{status: paid, ts: 08:00:10}, {status: cancelled, ts: 08:05:00}]
  - [{status: cancelled, ts: 08:05:10}]
  - [{status: paid, ts: 08:00:20}]
expect:
  rows: [{orders: 1}]
