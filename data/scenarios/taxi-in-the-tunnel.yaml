title: In which minute does a taxi count that reports seven minutes late?
teaches: A taxi that reports seven minutes late still counts in its own minute. A window goes by the time written in the event, provided that the watermark waits longer than the tunnel lasts.
fr:
  title: Dans quelle minute compte un taxi qui se signale sept minutes trop tard ?
  teaches: Un taxi qui se signale sept minutes trop tard compte dans sa propre minute. Une fenêtre suit l’heure écrite dans l’événement, si le watermark attend plus longtemps que ne dure le tunnel.
window: tumbling:1m
watermark: 10m
steps:
  - [08:04:30 /street, 08:10:50 /street]
  - idle
  - [08:04:12 /tunnel, 08:11:00 /street]
  - idle
  - [08:15:00 /street]
expect:
  closed:
    - {start: 08:04:00, endpoint: /street, requests: 1}
    - {start: 08:04:00, endpoint: /tunnel, requests: 1}
  late: 0
