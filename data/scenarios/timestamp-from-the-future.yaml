title: What does one line with a wrong date do to the others?
teaches: One wrong clock makes every later event late. The watermark never goes back, so a single line with a wrong date closes every window to come.
fr:
  title: Que fait aux autres une seule ligne mal datée ?
  teaches: "Une seule horloge fausse rend tardifs tous les événements suivants. Le watermark ne recule jamais : une ligne mal datée clôt toutes les fenêtres à venir."
window: tumbling:1m
watermark: 2m
steps:
  - [08:00:10, 2031-01-15T08:00:20]
  - [08:01:10]
  - [08:02:10]
  - [08:03:10]
expect:
  closed:
    - {start: 08:00:00, end: 08:01:00, requests: 1}
    - {start: 08:01:00, end: 08:02:00, requests: 1}
  late: 2
