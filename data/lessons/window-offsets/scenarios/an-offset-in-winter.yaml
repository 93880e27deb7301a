title: Can Spark cut its days at midnight in Paris?
teaches: An offset gives Spark the days of Paris. Moved to 23:00 UTC, Spark's days are those that Flink SQL makes by itself.
fr:
  title: Spark peut-il couper ses jours à minuit, heure de Paris ?
  teaches: Un décalage donne à Spark les jours de Paris. Décalés à 23 h UTC, les jours de Spark sont ceux que Flink SQL découpe de lui-même.
steps:
  - [{ts: 2024-01-15T12:00:00Z}, {ts: 2024-01-15T23:30:00Z}]
expect:
  rows: [{window_start: 2024-01-14T23:00:00Z, orders: 1}, {window_start: 2024-01-15T23:00:00Z, orders: 1}]
