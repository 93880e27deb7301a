title: Can the engines differ on sessions with nothing dropped?
teaches: On its own clock Flink cuts a session in two, and drops nothing. Flink closes the first session before the third event arrives, and opens a second one for it.
fr:
  title: Les moteurs peuvent-ils différer sur des sessions sans rien ignorer ?
  teaches: Sur son horloge, Flink coupe une session en deux, sans rien ignorer. Flink clôt la première session avant le troisième événement, et lui en ouvre une seconde.
clock: native
window: session:10s
watermark: 0s
steps:
  - [08:00:00 /a, 08:00:12 /b, 08:00:08 /a]
  - [08:01:00 /b]
expect:
  verdict: differ
  sides:
    spark:
      closed: [{start: 08:00:00, end: 08:00:18, endpoint: /a}, {endpoint: /b}]
      late: 0
    flink-datastream: &flink
      closed: [{start: 08:00:00, endpoint: /a}, {start: 08:00:08, endpoint: /a}, {endpoint: /b}]
      late: 0
    flink-table: *flink
