title: With one partition five minutes behind, which does the watermark follow?
teaches: Spark follows the fastest partition, and Flink the slowest. Partition a runs five minutes ahead of b. Spark drops what b then sends, and Flink waits for it.
fr:
  title: Quand une partition a cinq minutes de retard, laquelle le watermark suit-il ?
  teaches: Spark suit la partition la plus rapide, et Flink la plus lente. La partition « a » devance « b » de cinq minutes. Spark ignore ce que « b » envoie ensuite, et Flink l’attend.
clock: native
partitions: [a, b]
steps:
  - [08:00:10@a, 08:00:20@b]
  - idle
  - [08:05:10@a]
  - idle
  - [08:00:30@b, 08:01:10@b]
  - idle
  - [08:06:40@a, 08:06:40@b]
expect:
  verdict: differ
  sides:
    spark:
      closed:
        - {start: 08:00:00, requests: 2}
    flink-datastream: &flink
      closed:
        - {start: 08:00:00, requests: 3}
        - {start: 08:01:00, requests: 1}
    flink-table: *flink
