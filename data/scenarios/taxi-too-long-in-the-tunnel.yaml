title: What becomes of the same taxi with a watermark of two minutes?
teaches: The same taxi is lost with a watermark of two minutes. An event that arrives after its window has closed is dropped without an error, and the written result stays as it was.
fr:
  title: Que devient le même taxi avec un watermark de deux minutes ?
  teaches: Le même taxi est perdu avec un watermark de deux minutes. Un événement qui arrive après la clôture de sa fenêtre est ignoré sans erreur, et le résultat écrit ne change pas.
window: tumbling:1m
watermark: 2m
steps:
  - [08:04:30 /street, 08:10:50 /street]
  - idle
  - [08:04:12 /tunnel, 08:11:00 /street]
  - idle
  - [08:15:00 /street]
expect:
  closed:
    - {start: 08:04:00, endpoint: /street, requests: 1}
    - {start: 08:10:00, endpoint: /street, requests: 1}
    - {start: 08:11:00, endpoint: /street, requests: 1}
  late: 1
