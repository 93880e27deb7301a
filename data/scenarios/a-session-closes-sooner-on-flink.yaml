title: Can a line close a session in the middle of a batch?
teaches: A session stays open until its batch ends. The line of /b cannot close the session of /a, since the watermark stands still during a batch.
fr:
  title: Une ligne peut-elle clore une session au milieu d’un batch ?
  teaches: Une session reste ouverte jusqu’à la fin de son batch. La ligne de /b ne peut pas clore la session de /a, car le watermark ne bouge pas pendant un batch.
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
