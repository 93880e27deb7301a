# Each folder as it is, and then its relatives. An edit is a file, a text in it, and what replaces that; with no text, the
# whole file. "says" is a regular expression for the screen or the error.
upsert-source:
  - {status: 1, says: 'spark  total=35\s+flink  total=25'}
  - {status: 0, edits: [[orders.jsonl, '1,"customer":"c1","amount":25', '2,"customer":"c1","amount":25']], says: 'the key of the records of orders'}
  - {status: 2, edits: [[flink.sql, upsert-kafka, mysql-cdc]], says: 'flink.sql:1: .*change log from mysql-cdc'}
  - {status: 1, edits: [[job.yaml, 'time: ts', "time: ts\n    parsed: true"]], says: 'parsing of orders[\s\S]*total=25'}
debezium-source:
  - {status: 1, says: 'spark  total=42\s+flink  total=25'}
  - {status: 0, edits: [[orders.jsonl, '"op":"u"', '"op":"c"'], [orders.jsonl, '"after":null,"op":"d"', '"after":{},"op":"r"']]}
  - {status: 2, edits: [[flink.sql, debezium-json, debezium-avro-confluent]], says: 'change log from debezium-avro-confluent'}
  - {status: 2, edits: [[orders.jsonl, '"op":"d"', '"op":"t"']], says: 'died on the record at orders.jsonl:4'}
epoch-unit:
  - {status: 1, says: '1970-01-20'}
  - {status: 0, edits: [[flink.sql, '(ts, 3)', '(ts, 0)']], says: 'Watermark of flink: rt − 2m'}
  - {status: 1, edits: [[flink.sql, '(ts, 3)', '(ts, 0)'], [flink.sql, "'2' MINUTE", "'5' MINUTE"]], says: 'delay for orders\s+spark  delay=2m\s+flink  delay=5m'}
iso-string-wrong:
  - {status: 2, says: 'flink failed: .*RowTime field should not be null.*died on the record at orders.jsonl:1'}
  - {status: 0, edits: [[flink.sql, 'TO_TIMESTAMP(ts)', "TO_TIMESTAMP(REPLACE(ts, 'T', ' '))"]]}
  - {status: 2, edits: [[flink.sql, 'ts STRING, rt AS TO_TIMESTAMP(ts)', 'ts TIMESTAMP(3), rt AS ts']], says: 'deserialize at field: ts.*orders.jsonl:1'}
  - {status: 2, edits: [[flink.sql, 'ts STRING, rt AS TO_TIMESTAMP(ts)', "TS STRING, rt AS TO_TIMESTAMP(REPLACE(TS, 'T', ' '))"]], says: 'should not be null'}
sink-null-key:
  - {status: 2, says: "Column 'customer' is NOT NULL"}
  - {status: 0, edits: [[orders.jsonl, 'null', '"c2"']], says: 'writing to totals \(print\)'}
  - {status: 1, edits: [[flink.sql, CREATE, "SET 'table.exec.sink.not-null-enforcer' = 'DROP'; CREATE"]], says: 'customer=null, only on spark'}
sink-conflict-missing:
  - {status: 2, says: 'ON CONFLICT'}
  - {status: 0, edits: [[flink.sql, '', "CREATE TABLE t (order_id INT, amount INT) WITH ('connector' = 'kafka', 'format' = 'avro-confluent', 'avro-confluent.url' = 'x'); INSERT INTO t SELECT order_id, amount FROM orders"]]}
  - {status: 2, edits: [[flink.sql, upsert-kafka, kafka]], says: "doesn't support defining PRIMARY KEY"}
sink-on-conflict:
  - {status: 1, says: 'amount=10, only on spark'}
  - {status: 0, edits: [[orders.jsonl, '1,"customer":"c1","amount":25', '2,"customer":"c1","amount":25']]}
  - {status: 1, edits: [[flink.sql, DEDUPLICATE, NOTHING]], says: 'amount=25, only on spark'}
upsert-sink:
  - {status: 0, says: 'the same 2 rows[\s\S]*writing to sink \(jdbc\)'}
  - {status: 0, edits: [[flink.sql, 'amount FROM orders ON CONFLICT DO DEDUPLICATE', 'last_value(amount) FROM orders GROUP BY customer']]}
  - {status: 1, edits: [[flink.sql, ', PRIMARY KEY (customer) NOT ENFORCED', ''], [flink.sql, ' ON CONFLICT DO DEDUPLICATE', '']], says: 'written 3 times'}
append-only-sink:
  - {status: 2, says: "doesn't support consuming update changes"}
  - {status: 0, edits: [[flink.sql, parquet, debezium-json]]}
  - {status: 2, edits: [[flink.sql, "'filesystem','path'='lake','format'='parquet'", "'jdbc'"]], says: "doesn't support consuming update changes"}
flink-batch-mode:
  - {status: 2, says: 'flink.sql:1: it sets execution.runtime-mode'}
  - {status: 0, edits: [[flink.sql, batch, streaming]], says: 'spark and flink: ts − 2m, with 1 record behind it'}
  - {status: 2, edits: [[flink.sql, "'execution.runtime-mode' = 'batch'", "'pipeline.auto-watermark-interval' = '0'"]], says: auto-watermark-interval}
  - status: 2
    edits: [[flink.sql, '', "CREATE VIEW v AS SELECT *, PROCTIME() AS p FROM orders; SELECT window_start, count(*) AS n FROM TABLE(TUMBLE(TABLE v, DESCRIPTOR(p), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end"]]
    says: 'its \w+Operator sets a timer on processing time'
  - {status: 2, edits: [[flink.sql, batch, streaming], [spark.sql, 'FROM orders GROUP BY window(ts', 'FROM (SELECT now() AS seen FROM orders) GROUP BY window(seen']], says: 'spark failed: .*processing time'}
state-ttl:
  - {status: 2, says: 'keeps its state for 1h \(table.exec.state.ttl\), and the input spans 6h'}
  - {status: 0, edits: [[job.yaml, 'key:', "assume: [state-ttl]\nkey:"]], says: 'Not tried on flink: the state TTL of 1h'}
  - {status: 0, edits: [[flink.sql, '1 h', '7 h']]}
  - {status: 2, edits: [[flink.sql, '', "SELECT /*+ STATE_TTL('orders' = '2h') */ order_id, count(*) AS n FROM orders GROUP BY order_id"]], says: 'keeps its state for 2h'}
doubles-epoch:
  - {status: 1, says: 'epoch=1.7053056109E9'}
  - {status: 0, edits: [[orders.jsonl, '.900', '.000']]}
  - {status: 1, edits: [[orders.jsonl, '.900', '.002']]}
doubles-cancel:
  - {status: 0, says: 'floating-point numbers: 1'}
  - {status: 0, edits: [[job.yaml, double, '"decimal(10,2)"']], lacks: floating-point}
  - {status: 1, edits: [[flink.sql, 'sum(amount)', 'sum(amount) + 1e-11']]}
drain-timer-chain:
  - {status: 0, says: 'the same 2 rows'}
  - {status: 0, edits: [[orders.jsonl, '}', "}\n{\"order_id\":2,\"ts\":\"2024-01-15T08:08:00\"}"]], says: 'the same 4 rows'}
  - {status: 2, edits: [[SparkJob.java, 'if (first)', 'if (true)']], says: 'SparkJob failed: .*a timer that always sets another'}
  - {status: 2, edits: [[SparkJob.java, 'TimeMode.EventTime', 'TimeMode.ProcessingTime']], says: 'TransformWithState runs on processing time'}
  - {status: 2, edits: [[FlinkJob.java, 'registerEventTimeTimer(context', 'registerProcessingTimeTimer(context']], says: 'KeyedProcessOperator sets a timer on processing time'}
watermark-policy-max:
  - {status: 0}
  - {status: 0, edits: [[refunds.jsonl, '08:00:20', '09:00:20']], says: 'The watermarks part in the pause after batch 0'}
  - status: 1
    edits: [[refunds.jsonl, '08:00:20', '09:00:20'], [orders.jsonl, '}', "}\n{\"id\":3,\"ts\":\"2024-01-15T08:00:11\"}\n{\"id\":4,\"ts\":\"2024-01-15T08:00:12\"}"]]
    says: 'spark  n=2\s+flink  n=3'
spark-view-if-not-exists:
  - {status: 0, says: 'the same 2 rows', lacks: Not tried}
  - {status: 0, edits: [[spark.sql, 'SELECT order_id', 'CREATE VIEW IF NOT EXISTS big AS SELECT * FROM orders WHERE false; DROP VIEW IF EXISTS other; SELECT order_id']]}
  - {status: 1, edits: [[spark.sql, 'SELECT order_id', 'DROP VIEW big; CREATE VIEW IF NOT EXISTS big AS SELECT * FROM orders WHERE amount > 10; SELECT order_id']]}
newest-first:
  - {status: 2, says: 'not in time order: .* 480 of 600 records'}
  - {status: 1, edits: [[job.yaml, 'key:', "lines-per-batch: 600\nkey:"]], says: 'only on spark: 300'}
  - {status: 0, edits: [[job.yaml, 'key:', "lines-per-batch: 600\nkey:"], [flink.sql, '>= 300', '>= 0']]}
  - {status: 0, edits: [[job.yaml, 'key:', "lines-per-batch: 60\nkey:"]], says: 'spark and flink: ts − 2m, with 480 records behind it'}
misnamed-side:
  - {status: 2, says: 'no side for flink, and my_flink.sql would not be run'}
  - {status: 0, edits: [[flink.sql, '', 'SELECT order_id FROM orders']], says: 'Not run, .*my_flink.sql'}
  - {status: 0, edits: [[flink.sql, '', 'SELECT order_id FROM orders'], [etl.py, '', 'print(1)']], says: 'Not run, .*etl.py and my_flink.sql'}
