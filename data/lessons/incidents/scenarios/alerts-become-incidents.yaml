title: How does a job know that an incident is over?
teaches: Alerts of consecutive minutes become one incident. No record says that an incident is over. A timer does, once the watermark has closed the next minute with no alert.
fr:
  title: Comment un job sait-il qu’un incident est terminé ?
  teaches: Les alertes de minutes consécutives forment un seul incident. Aucune ligne n’annonce la fin d’un incident. C’est un timer qui le fait, quand le watermark a clos la minute suivante sans alerte.
steps:
  - [{endpoint: /payment, status: 503, ts: 08:22:10}, {endpoint: /payment, status: 503, ts: 08:23:10}]
  - [{endpoint: /payment, status: 200, ts: 08:24:10}, {endpoint: /book, status: 200, ts: 08:26:00}]
  - [{endpoint: /payment, status: 500, ts: 08:27:00}]
  - idle
expect:
  rows:
    - {endpoint: /payment, since: 08:22:00, until: 08:24:00}
    - {endpoint: /payment, since: 08:27:00, until: 08:28:00}
