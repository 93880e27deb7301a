# The versions that a side may run on, and what is fetched for each.
#
# Of each line: `usual` is what a version such as 3.5 stands for, `java` the newest Java that runs it,
# and `scala` its builds, the usual one first. Any field of a line may stand in an artifact, as ${version} does.
spark:
  lines:
    3.5: {usual: 3.5.10, java: 17, scala: [2.12, 2.13]}
    4.0: {usual: 4.0.5, java: 21, scala: 2.13}
    4.1: {usual: 4.1.4, java: 21, scala: 2.13}
    4.2: {usual: 4.2.1, java: 25, scala: 2.13}
    4.3: {usual: 4.3.0, java: 25, scala: 2.13}
  artifacts:
    - org.apache.spark:spark-sql_${scala}:${version}
  # Java has its own TLS, and only a standby master needs ZooKeeper.
  leftOut: ["io.netty:netty-tcnative-boringssl-static", "org.apache.curator:*", "org.apache.zookeeper:*"]

flink:
  lines:
    1.20: {usual: 1.20.3, java: 21, kafka: 3.4.0-1.20}
    2.0: {usual: 2.0.0, java: 21, kafka: 4.0.1-2.0}
    2.1: {usual: 2.1.1, java: 21, kafka: 5.0.0-2.1}
    2.2: {usual: 2.2.1, java: 21, kafka: 5.0.0-2.2}
    2.3: {usual: 2.3.0, java: 25, kafka: 5.0.0-2.2}
  artifacts:
    - org.apache.flink:flink-runtime:${version}
    - org.apache.flink:flink-streaming-java:${version}
    - org.apache.flink:flink-connector-files:${version}
    - org.apache.flink:flink-connector-base:${version}
    - org.apache.flink:flink-clients:${version}
    - org.apache.flink:flink-table-api-java-bridge:${version}
    - org.apache.flink:flink-table-runtime:${version}
    - org.apache.flink:flink-table-planner_2.12:${version}
    - org.apache.flink:flink-json:${version}
    - org.apache.flink:flink-csv:${version}
    - org.apache.flink:flink-connector-kafka:${kafka}
    - org.apache.flink:flink-parquet:${version}
    - org.apache.hadoop:hadoop-client-api:3.5.0
    - org.apache.hadoop:hadoop-client-runtime:3.5.0
    - org.slf4j:slf4j-simple:1.7.36
  # Only a compiler needs these.
  leftOut: ["org.scala-lang:scala-compiler", "org.immutables:value"]
  # This artifact holds the jar that goes on the class path in its place. ClassPathRpc says why.
  unpacked: {flink-rpc-akka-loader: flink-rpc-akka.jar}
