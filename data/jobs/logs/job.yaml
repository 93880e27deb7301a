title: TP 10, an error-rate alert for each endpoint and minute
inputs:
  logs:
    path: logs
    stream: true
    columns: {ts: timestamp, endpoint: string, status: int, latency: int}
    time: ts
sides:
  spark:
    file: ../../../spark-version/src/main/java/tidemark/spark/logs/SparkLogs.java
  flink-datastream:
    file: ../../../flink-version/src/main/java/tidemark/flink/logs/DataStreamLogs.java
  flink-table:
    file: ../../../flink-version/src/main/java/tidemark/flink/logs/TableLogs.java
key: [window_start, window_end, endpoint]
timing: exact
