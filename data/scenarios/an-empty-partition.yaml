title: What does Flink write if one partition is empty?
teaches: One empty partition keeps Flink from closing anything. Flink's watermark is the least of the partitions' own, and b has none. Nothing fails, and nothing is written.
fr:
  title: Qu’écrit Flink si une partition est vide ?
  teaches: Une seule partition vide empêche Flink de clore la moindre fenêtre. Le watermark de Flink est le plus petit de ceux des partitions, et b n’en a pas. Rien n’échoue, et rien n’est écrit.
clock: native
partitions: [a, b]
steps:
  - [08:00:10@a]
  - idle
  - [08:05:10@a]
  - idle
  - [08:06:40@a]
expect:
  sides:
    spark:
      closed:
        - {start: 08:00:00, requests: 1}
    flink-datastream: &flink
      closed: []
    flink-table: *flink
