title: What is the average of 1 and 2?
teaches: The average of 1 and 2 is 1.5 on Spark, and 1 on Flink. Flink's avg keeps the type of its column, so a port must cast to DOUBLE first. No watermark is to blame.
fr:
  title: Quelle est la moyenne de 1 et 2 ?
  teaches: "La moyenne de 1 et 2 vaut 1,5 sur Spark, et 1 sur Flink. Sur Flink, avg garde le type de sa colonne : il faut d’abord convertir en DOUBLE. Le watermark n’y est pour rien."
steps:
  - [{items: 1, ts: 08:00:10}, {items: 2, ts: 08:00:20}]
expect:
  verdict: differ
  sides:
    spark: &right {rows: [{basket: 1.5}]}
    flink: *right
    flink-word-for-word: {rows: [{basket: 1}]}
