title: Does a late event count if it overlaps an open session?
teaches: A late event is dropped even though it overlaps an open session. Spark tests an event's own session before merging it. On the shared clock, Flink is made to do the same.
fr:
  title: Un événement tardif compte-t-il s’il touche une session ouverte ?
  teaches: Un événement tardif est ignoré bien qu’il touche une session ouverte. Spark juge la session de l’événement avant de la fusionner. Sur l’horloge partagée, Flink fait de même.
window: session:10s
watermark: 0s
steps:
  - [08:00:20, 08:00:28, 08:00:36]
  - idle
  - [08:00:15]
  - idle
  - [08:00:59]
expect:
  closed:
    - {start: 08:00:20, end: 08:00:46, requests: 3}
  late: 1
