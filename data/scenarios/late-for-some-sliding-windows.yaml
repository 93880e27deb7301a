title: In which sliding windows does a late event count?
teaches: A late event counts only in the sliding windows still open. An event is late window by window, so one line can be both counted and dropped.
fr:
  title: Dans quelles fenêtres glissantes un événement tardif compte-t-il ?
  teaches: "Un événement tardif ne compte que dans les fenêtres glissantes encore ouvertes. Le retard se juge fenêtre par fenêtre : une même ligne peut être à la fois comptée et ignorée."
window: sliding:3m/1m
watermark: 1m
steps:
  - [08:02:10, 08:05:10]
  - idle
  - [08:02:20]
  - idle
  - [08:07:00]
expect:
  closed:
    - {start: 08:00:00, end: 08:03:00, requests: 1}
    - {start: 08:01:00, end: 08:04:00, requests: 1}
    - {start: 08:02:00, end: 08:05:00, requests: 2}
    - {start: 08:03:00, end: 08:06:00, requests: 1}
  late: 2
