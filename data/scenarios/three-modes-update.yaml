title: What does update mode emit for the same input?
teaches: After the second batch, update mode emits the two windows that changed.
fr:
  title: Qu’émet le mode update pour la même entrée ?
  teaches: Après le second batch, le mode update émet les deux fenêtres modifiées.
window: tumbling:1m
watermark: 1m
mode: update
steps:
  - [08:00:05 / 500, 08:00:15 / 500, 08:00:25 / 500, 08:00:35 / 500, 08:00:45 / 500, 08:01:10 / 500, 08:01:20 / 500]
  - [08:01:40 / 500, 08:02:30 / 500]
expect:
  emitted:
    - {batch: 0, start: 08:00:00, errors: 5}
    - {batch: 0, start: 08:01:00, errors: 2}
    - {batch: 1, start: 08:01:00, errors: 3}
    - {batch: 1, start: 08:02:00, errors: 1}
