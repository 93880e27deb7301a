title: Does a straggler count once the stream has paused?
teaches: A straggler is dropped once the stream has paused. This is the lecture's four-batch trace, which holds because each pause lets the watermark for late rows catch up.
fr:
  title: Un retardataire compte-t-il après une pause du flux ?
  teaches: Un retardataire est ignoré après une pause du flux. C’est la trace en quatre batchs du cours. Elle tient parce que chaque pause laisse le watermark des retardataires rattraper l’autre.
window: tumbling:1m
watermark: 2m
steps:
  - [08:01:10, 08:02:05]
  - idle
  - [08:03:40]
  - idle
  - [08:04:15, 08:01:50]
  - idle
  - [08:01:20]
expect:
  closed:
    - {start: 08:01:00, end: 08:02:00, requests: 2}
  late: 1
