title: What does a straggler do to a window that Flink has already written?
teaches: With allowed lateness, Flink writes a window again. The first straggler corrects the window, and the second comes too late even for that. A sink that only appends now counts the first order twice.
fr:
  title: Que fait un retardataire à une fenêtre que Flink a déjà écrite ?
  teaches: Avec allowedLateness, Flink écrit une fenêtre une seconde fois. Le premier retardataire corrige la fenêtre ; le second arrive trop tard même pour cela. Un sink en ajout seul compte alors deux fois la première commande.
steps:
  - [{ts: 08:00:10}, {ts: 08:02:30}]
  - idle
  - [{ts: 08:00:20}, {ts: 08:05:00}]
  - idle
  - [{ts: 08:00:30}]
expect:
  verdict: differ
  sides:
    spark: &once {rows: [{window_start: 08:00:00, orders: 1}, {window_start: 08:02:00}, {window_start: 08:05:00}]}
    flink: *once
    FlinkJob:
      rows:
        - {window_start: 08:00:00, orders: 1}
        - {window_start: 08:00:00, orders: 2}
        - {window_start: 08:02:00}
        - {window_start: 08:05:00}
