title: Does the winter's offset still hold in July?
teaches: The same offset is an hour out in summer. An offset is fixed, and a zone moves. In July, Spark's day starts at one in the morning in Paris.
fr:
  title: Le décalage de l’hiver tient-il encore en juillet ?
  teaches: Le même décalage est faux d’une heure en été. Un décalage est fixe, et un fuseau change. En juillet, le jour de Spark commence à une heure du matin à Paris.
steps:
  - [{ts: 2024-07-15T12:00:00Z}, {ts: 2024-07-15T22:30:00Z}]
expect:
  verdict: differ
  sides:
    spark: &fixed {rows: [{window_start: 2024-07-14T23:00:00Z, orders: 2}]}
    FlinkJob: *fixed
    flink: {rows: [{window_start: 2024-07-14T22:00:00Z, orders: 1}, {window_start: 2024-07-15T22:00:00Z, orders: 1}]}
