title: On its own clock, what does Flink do with a late event that touches an open session?
teaches: On its own clock, Flink keeps a late event that touches an open session. Flink merges first, and the merged session is still open.
fr:
  title: Sur son horloge, que fait Flink d’un événement tardif qui touche une session ouverte ?
  teaches: Sur son horloge, Flink garde un événement tardif qui touche une session ouverte. Flink fusionne d’abord, et la session fusionnée est encore ouverte.
clock: native
window: session:10s
watermark: 0s
steps:
  - [08:00:20, 08:00:28, 08:00:36]
  - idle
  - [08:00:15]
  - idle
  - [08:00:59]
expect:
  verdict: differ
  sides:
    spark:
      closed: [{start: 08:00:20, end: 08:00:46, requests: 3}]
      late: 1
    flink-datastream: &flink
      closed: [{start: 08:00:15, end: 08:00:46, requests: 4}]
      late: 0
    flink-table: *flink
