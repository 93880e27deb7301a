title: What does an event between two sessions do?
teaches: An event between two sessions merges them. A session has no fixed bounds, so a straggler can join two into one while both are open.
fr:
  title: Que fait un événement situé entre deux sessions ?
  teaches: "Un événement entre deux sessions les fusionne. Une session n’a pas de bornes fixes : un retardataire peut en réunir deux tant qu’elles sont ouvertes."
window: session:10s
watermark: 30s
steps:
  - [08:00:00 / 200 50, 08:00:18 / 200 900]
  - idle
  - [08:00:09 / 200 70]
  - [08:02:00]
expect:
  closed:
    - {start: 08:00:00, end: 08:00:28, requests: 3, p95_ms: 900}
  late: 0
