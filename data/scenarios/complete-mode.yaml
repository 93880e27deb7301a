title: What does the watermark do in complete mode?
teaches: Complete mode emits the whole table and drops nothing. In complete mode the watermark closes nothing, so the event of 08:00:30 still counts and the state never shrinks.
fr:
  title: Que fait le watermark en mode complete ?
  teaches: "Le mode complete émet toute la table et n’ignore rien. En mode complete, le watermark ne clôt rien : l’événement de 08:00:30 compte encore, et l’état ne diminue jamais."
window: tumbling:1m
watermark: 2m
mode: complete
steps:
  - [08:00:10, 08:00:20, 08:01:10]
  - idle
  - [08:01:20, 08:03:30]
  - idle
  - [08:00:30, 08:03:40]
expect:
  emitted:
    - {batch: 0, start: 08:00:00, end: 08:01:00, requests: 2}
    - {batch: 0, start: 08:01:00, end: 08:02:00, requests: 1}
    - {batch: 1, start: 08:00:00, end: 08:01:00, requests: 2}
    - {batch: 1, start: 08:01:00, end: 08:02:00, requests: 2}
    - {batch: 1, start: 08:03:00, end: 08:04:00, requests: 1}
    - {batch: 2, start: 08:00:00, end: 08:01:00, requests: 3}
    - {batch: 2, start: 08:01:00, end: 08:02:00, requests: 2}
    - {batch: 2, start: 08:03:00, end: 08:04:00, requests: 2}
  late: 0
