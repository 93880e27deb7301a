title: What does append mode write for this input?
teaches: Append mode writes only the window that has closed, and writes it once.
fr:
  title: Qu’écrit le mode append pour cette entrée ?
  teaches: Le mode append n’écrit que la fenêtre close, et une seule fois.
window: tumbling:1m
watermark: 1m
mode: append
steps:
  - [08:00:05 / 500, 08:00:15 / 500, 08:00:25 / 500, 08:00:35 / 500, 08:00:45 / 500, 08:01:10 / 500, 08:01:20 / 500]
  - [08:01:40 / 500, 08:02:30 / 500]
expect:
  closed:
    - {start: 08:00:00, errors: 5}
  open:
    - {start: 08:01:00, errors: 3}
    - {start: 08:02:00, errors: 1}
