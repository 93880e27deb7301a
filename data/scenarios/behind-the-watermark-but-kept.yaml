title: Is an event behind the watermark always dropped?
teaches: An event behind the watermark counts while its window is open. Lateness goes by the end of the window, not by the event's own time.
fr:
  title: Un événement derrière le watermark est-il toujours ignoré ?
  teaches: Un événement derrière le watermark compte tant que sa fenêtre est ouverte. Le retard se juge sur la fin de la fenêtre, pas sur l’heure de l’événement.
window: tumbling:1m
watermark: 2m
steps:
  - [08:01:05]
  - idle
  - [08:03:40]
  - idle
  - [08:01:10]
  - idle
  - [08:05:00]
expect:
  closed:
    - {start: 08:01:00, end: 08:02:00, requests: 2}
  late: 0
