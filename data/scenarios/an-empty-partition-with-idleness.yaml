title: What does idleness change for an empty partition?
teaches: Idleness lets Flink go on without an empty partition. After two steps without a record, b no longer counts, and Flink closes what Spark does.
fr:
  title: Que change l’inactivité pour une partition vide ?
  teaches: L’inactivité laisse Flink avancer sans une partition vide. Après deux étapes sans ligne, b ne compte plus, et Flink clôt les mêmes fenêtres que Spark.
clock: native
partitions: [a, b]
idleness: 2
steps:
  - [08:00:10@a]
  - idle
  - [08:05:10@a]
  - idle
  - [08:06:40@a]
expect:
  closed:
    - {start: 08:00:00, requests: 1}
