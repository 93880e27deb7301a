title: Are two events exactly one gap apart one session or two?
teaches: Sessions exactly one gap apart merge. A gap of exactly the session's length does not end it, and one millisecond more does.
fr:
  title: Deux événements séparés par l’écart exact font-ils une session ou deux ?
  teaches: Deux sessions séparées par l’écart exact fusionnent. Un silence égal à l’écart ne termine pas la session ; une milliseconde de plus, si.
window: session:10s
watermark: 30s
steps:
  - [08:00:10, 08:00:20, 08:00:30.001]
  - idle
  - [08:02:00]
expect:
  closed:
    - {start: 08:00:10, end: 08:00:30, requests: 2}
    - {start: 08:00:30.001, end: 08:00:40.001, requests: 1}
  late: 0
