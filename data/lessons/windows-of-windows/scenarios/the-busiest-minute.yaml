title: Does a window of windows wait for the delay twice?
teaches: "One watermark closes a window and the larger one that holds it. The delay is paid once, not twice: the minute of 08:04 and the five minutes from 08:00 close in the same step."
fr:
  title: Une fenêtre de fenêtres attend-elle deux fois le délai ?
  teaches: "Un même watermark clôt une fenêtre et la plus grande qui la contient. Le délai n’est payé qu’une fois : la minute de 08:04 et les cinq minutes depuis 08:00 sont closes à la même étape."
steps:
  - [{ts: 08:00:10}, {ts: 08:04:10}, {ts: 08:04:50}]
  - [{ts: 08:07:00}]
expect:
  written: [{window_start: 08:00:00, busiest: 2}]
  rows: [{window_start: 08:00:00, busiest: 2}, {window_start: 08:05:00, busiest: 1}]
