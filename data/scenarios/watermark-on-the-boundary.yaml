title: At exactly which watermark does a window close?
teaches: A window closes when the watermark reaches its end, not a millisecond sooner. A window's end is not part of it, and a watermark equal to that end is enough to close it.
fr:
  title: À quel watermark exactement une fenêtre est-elle close ?
  teaches: Une fenêtre est close quand le watermark atteint sa fin, pas une milliseconde avant. La fin d’une fenêtre n’en fait pas partie, et un watermark égal à cette fin suffit à la clore.
window: tumbling:1m
watermark: 2m
steps:
  - [08:01:00, 08:03:59.999]
  - idle
  - [08:01:30]
  - idle
  - [08:04:00]
  - idle
  - [08:01:59.999, 08:02:00]
expect:
  closed:
    - {start: 08:01:00, end: 08:02:00, requests: 2}
  late: 1
