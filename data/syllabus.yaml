# The scenarios of scenarios/ and lessons/, in teaching order.
- title: Event time and the watermark
  fr: {title: Le temps d’événement et le watermark}
  scenarios:
    - taxi-in-the-tunnel
    - taxi-too-long-in-the-tunnel
    - nothing-written-yet
    - behind-the-watermark-but-kept
    - watermark-on-the-boundary
    - one-watermark-for-all-endpoints
    - timestamp-from-the-future
- title: Spark's batches
  fr: {title: Les batchs de Spark}
  scenarios:
    - old-event-in-a-fresh-batch
    - straggler-after-a-pause
    - straggler-back-to-back
    - three-lines-one-group
- title: Output modes
  fr: {title: Les modes de sortie}
  scenarios:
    - three-modes-append
    - three-modes-update
    - three-modes-complete
    - update-mode
    - complete-mode
- title: Other windows
  fr: {title: D’autres fenêtres}
  scenarios:
    - late-for-some-sliding-windows
    - sessions-that-touch
    - an-event-bridges-two-sessions
    - the-busiest-minute
    - half-past-midnight-in-paris
    - an-offset-in-winter
    - the-same-offset-in-summer
- title: Spark against Flink
  fr: {title: Spark contre Flink}
  scenarios:
    - each-engine-on-its-own-clock
    - a-late-error-decides-the-alert
    - an-alert-on-spark-alone
    - late-event-touches-open-session
    - flink-merges-before-it-drops
    - a-session-closes-sooner-on-flink
    - flink-cuts-a-session-in-two
    - a-filter-holds-the-watermark
    - a-filter-kept-in-its-place
    - a-window-written-twice
    - a-late-order-set-aside
    - an-average-of-integers
- title: Partitions
  fr: {title: Les partitions}
  scenarios:
    - a-slow-partition
    - an-empty-partition
    - an-empty-partition-with-idleness
    - a-partition-falls-silent
    - a-partition-falls-silent-with-idleness
- title: Duplicates, joins and timers
  fr: {title: "Doublons, jointures et timers"}
  scenarios:
    - a-duplicate-after-the-watermark
    - a-duplicate-out-of-order
    - a-late-payment-in-a-join
    - an-order-that-is-never-paid
    - a-late-order-in-an-outer-join
    - alerts-become-incidents
