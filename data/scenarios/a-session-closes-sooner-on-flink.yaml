title: The clocks can cut a session differently without dropping anything
teaches: On its own clock Flink closes the first session before the third event arrives, and opens a second one for it.
fr:
  title: Les horloges peuvent couper une session autrement sans rien ignorer
  teaches: Sur son horloge, Flink clôt la première session avant le troisième événement, et lui en ouvre une seconde.
window: session:10s
watermark: 0s
steps:
  - [08:00:00 /a, 08:00:12 /b, 08:00:08 /a]
  - [08:01:00 /b]
expect:
  closed:
    - {start: 08:00:00, end: 08:00:18, endpoint: /a, requests: 2}
    - {start: 08:00:12, end: 08:00:22, endpoint: /b, requests: 1}
  late: 0
