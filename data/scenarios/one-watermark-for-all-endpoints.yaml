title: Does each endpoint have its own watermark?
teaches: A busy endpoint closes the windows of a quiet one. There is one watermark for the stream, not one for each key, so a slow sender loses lines to a fast one.
fr:
  title: Chaque endpoint a-t-il son propre watermark ?
  teaches: "Un endpoint chargé clôt les fenêtres d’un endpoint calme. Il y a un watermark pour le flux, pas un par clé : un émetteur lent perd des lignes à cause d’un rapide."
window: tumbling:1m
watermark: 2m
steps:
  - [08:00:10 /quiet, 08:05:00 /busy]
  - idle
  - [08:00:20 /quiet]
expect:
  closed:
    - {start: 08:00:00, endpoint: /quiet, requests: 1}
  late: 1
