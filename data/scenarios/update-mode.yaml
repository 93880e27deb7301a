title: What does update mode show, and what does it drop?
teaches: Update mode emits the rows that changed. Update mode shows a window before it closes, and still drops what is late.
fr:
  title: Que montre le mode update, et qu’ignore-t-il ?
  teaches: Le mode update émet les lignes modifiées. Le mode update montre une fenêtre avant sa clôture, et ignore quand même les retardataires.
window: tumbling:1m
watermark: 2m
mode: update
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
    - {batch: 1, start: 08:01:00, end: 08:02:00, requests: 2}
    - {batch: 1, start: 08:03:00, end: 08:04:00, requests: 1}
    - {batch: 2, start: 08:03:00, end: 08:04:00, requests: 2}
  late: 1
