title: Can you get back the records that a window drops?
teaches: Flink can hand over what it drops, and Spark cannot. Both leave the straggler out of its window. With a side output Flink still gives it to you, to log or to repair with.
fr:
  title: Peut-on récupérer les enregistrements qu’une fenêtre ignore ?
  teaches: Flink peut restituer ce qu’il ignore, et Spark non. Tous deux laissent le retardataire hors de sa fenêtre. Avec une sortie annexe, Flink vous le remet, pour le journaliser ou corriger.
steps:
  - [{ts: 08:00:10}, {ts: 08:02:30}]
  - [{ts: 08:02:40}]
  - [{ts: 08:00:20}]
expect:
  verdict: differ
  sides:
    spark: {rows: [{window_start: 08:00:00, orders: 1}, {window_start: 08:02:00}]}
    FlinkJob: {rows: [{window_start: 08:00:00, orders: 1, late: false}, {window_start: 08:02:00}, {late: true}]}
