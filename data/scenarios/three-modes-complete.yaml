title: What does complete mode emit for the same input?
teaches: After the second batch, complete mode emits all three windows, changed or not.
fr:
  title: Qu’émet le mode complete pour la même entrée ?
  teaches: Après le second batch, le mode complete émet les trois fenêtres, modifiées ou non.
window: tumbling:1m
watermark: 1m
mode: complete
steps:
  - [08:00:05 / 500, 08:00:15 / 500, 08:00:25 / 500, 08:00:35 / 500, 08:00:45 / 500, 08:01:10 / 500, 08:01:20 / 500]
  - [08:01:40 / 500, 08:02:30 / 500]
expect:
  emitted:
    - {batch: 0, start: 08:00:00, errors: 5}
    - {batch: 0, start: 08:01:00, errors: 2}
    - {batch: 1, start: 08:00:00, errors: 5}
    - {batch: 1, start: 08:01:00, errors: 3}
    - {batch: 1, start: 08:02:00, errors: 1}
