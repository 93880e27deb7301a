title: What happens when a partition stops sending?
teaches: Flink stops where its slowest partition did. Partition b sends one record and no more, so Flink's watermark stays two minutes behind that record.
fr:
  title: Que se passe-t-il quand une partition cesse d’émettre ?
  teaches: "Flink s’arrête là où sa partition la plus lente s’est arrêtée. La partition b envoie une seule ligne : le watermark de Flink reste deux minutes derrière elle."
clock: native
partitions: [a, b]
steps:
  - [08:00:10@a, 08:03:20@b]
  - idle
  - [08:04:10@a]
  - idle
  - [08:10:00@a]
expect:
  sides:
    spark:
      closed:
        - {start: 08:00:00, requests: 1}
        - {start: 08:03:00, requests: 1}
        - {start: 08:04:00, requests: 1}
    flink-datastream: &flink
      closed:
        - {start: 08:00:00, requests: 1}
    flink-table: *flink
