title: TP 9, trips and revenue for each borough
inputs:
  trips:
    path: trips
    stream: true
  zones:
    path: zones.csv
    columns: {locationid: int, borough: string}
sides:
  spark:
    file: ../../../spark-version/src/main/java/tidemark/spark/trips/SparkTrips.java
  flink-datastream:
    file: ../../../flink-version/src/main/java/tidemark/flink/trips/DataStreamTrips.java
  flink-table:
    file: ../../../flink-version/src/main/java/tidemark/flink/trips/TableTrips.java
key: [borough]
mode: complete
timing: exact
