title: How long must you wait for the last window to be written?
teaches: Append mode writes nothing until a later event arrives. Only events move the watermark, so no amount of waiting closes the last windows.
fr:
  title: Combien de temps faut-il attendre que la dernière fenêtre soit écrite ?
  teaches: "Le mode append n’écrit rien avant un événement plus récent. Seuls les événements avancent le watermark : attendre ne clôt pas les dernières fenêtres."
window: tumbling:1m
watermark: 2m
steps:
  - [08:00:10, 08:01:10, 08:02:59]
  - idle
  - idle
expect:
  closed: []
  open:
    - {start: 08:00:00, requests: 1}
    - {start: 08:01:00, requests: 1}
    - {start: 08:02:00, requests: 1}
