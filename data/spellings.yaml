# How each engine spells what the other does not compile. When a side's mistake is about such a word, it is told the
# other spelling. A test runs each pair on a table orders(customer, items, tags, ts): a side must refuse the spelling
# of the other engine, and both must give the same rows with their own.
#
# words    Those that only this engine knows.
# spark    An expression, or a whole query. An expression over all the records has "aggregate: true".
# flink

- words: {spark: [window], flink: [tumble]}
  spark: SELECT window.start AS window_start, count(*) AS n FROM orders GROUP BY window(ts, '1 minute')
  flink: SELECT window_start, count(*) AS n FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end
- words: {flink: [hop]}
  spark: SELECT window.start AS window_start, count(*) AS n FROM orders GROUP BY window(ts, '2 minutes', '1 minute')
  flink: SELECT window_start, count(*) AS n FROM TABLE(HOP(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE, INTERVAL '2' MINUTE)) GROUP BY window_start, window_end
- words: {spark: [session_window], flink: [session]}
  spark: SELECT session_window.start AS window_start, customer FROM orders GROUP BY session_window(ts, '1 minute'), customer
  flink: SELECT window_start, customer FROM TABLE(SESSION(TABLE orders PARTITION BY customer, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end, customer
- words: {spark: [explode], flink: [unnest]}
  spark: SELECT customer, explode(split(tags, ',')) AS tag FROM orders
  flink: SELECT customer, tag FROM orders CROSS JOIN UNNEST(split(tags, ',')) AS t (tag)
- words: {spark: [collect_list]}
  aggregate: true
  spark: collect_list(items)
  flink: ARRAY_AGG(items) FILTER (WHERE items IS NOT NULL)
- words: {spark: [collect_set]}
  aggregate: true
  spark: sort_array(collect_set(items))
  flink: ARRAY_SORT(ARRAY_AGG(DISTINCT items) FILTER (WHERE items IS NOT NULL))
- words: {spark: [count_if]}
  aggregate: true
  spark: count_if(items > 2)
  flink: COUNT(*) FILTER (WHERE items > 2)
- words: {spark: [bool_or]}
  aggregate: true
  spark: bool_or(items > 2)
  flink: MAX(items > 2)
- words: {spark: [size]}
  spark: size(split(tags, ','))
  flink: CARDINALITY(split(tags, ','))
- words: {spark: [length]}
  spark: length(customer)
  flink: CHAR_LENGTH(customer)
- words: {spark: [nvl]}
  spark: nvl(items, 0)
  flink: COALESCE(items, 0)
- words: {spark: [rlike]}
  spark: customer RLIKE '^a'
  flink: REGEXP(customer, '^a')
- words: {spark: [split_part], flink: [split_index]}
  spark: split_part(tags, ',', 1)
  flink: SPLIT_INDEX(tags, ',', 0)
- words: {spark: [get_json_object], flink: [json_value]}
  spark: get_json_object('{"a":"b"}', '$.a')
  flink: JSON_VALUE('{"a":"b"}', '$.a')
- words: {spark: [date_trunc]}
  spark: date_trunc('HOUR', ts)
  flink: FLOOR(CAST(ts AS TIMESTAMP(3)) TO HOUR)
- words: {spark: [datediff]}
  spark: datediff(DATE '2024-03-01', CAST(ts AS DATE))
  flink: TIMESTAMPDIFF(DAY, CAST(ts AS DATE), DATE '2024-03-01')
- words: {spark: [date_add]}
  spark: date_add(CAST(ts AS DATE), 1)
  flink: CAST(ts AS DATE) + INTERVAL '1' DAY
- words: {spark: [timestamp_millis]}
  spark: timestamp_millis(items)
  flink: TO_TIMESTAMP_LTZ(items, 3)
