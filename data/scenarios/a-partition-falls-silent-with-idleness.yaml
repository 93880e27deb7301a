title: What does idleness change when a partition falls silent?
teaches: Idleness lets Flink go on without a partition that fell silent. Once b is idle, the watermark follows a. A straggler of b would now be dropped, as on Spark.
fr:
  title: Que change l’inactivité quand une partition devient muette ?
  teaches: L’inactivité laisse Flink avancer sans une partition devenue muette. Dès que b est inactive, le watermark suit a. Un retardataire de b serait alors ignoré, comme sur Spark.
clock: native
partitions: [a, b]
idleness: 2
steps:
  - [08:00:10@a, 08:03:20@b]
  - idle
  - [08:04:10@a]
  - idle
  - [08:10:00@a]
expect:
  closed:
    - {start: 08:00:00, requests: 1}
    - {start: 08:03:00, requests: 1}
    - {start: 08:04:00, requests: 1}
