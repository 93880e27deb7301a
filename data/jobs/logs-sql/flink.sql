-- The connector is never opened: Tidemark gives this table the records of job.yaml.
CREATE TABLE logs (
  ts TIMESTAMP_LTZ(3),
  endpoint STRING,
  status INT,
  latency INT,
  zone INT,
  WATERMARK FOR ts AS ts - INTERVAL '2' MINUTE
) WITH ('connector' = 'kafka', 'topic' = 'logs', 'format' = 'json');

CREATE VIEW windows AS
SELECT
  window_start,
  window_end,
  endpoint,
  count(*) AS requests,
  count(CASE WHEN status >= 500 THEN 1 END) AS errors,
  -- Flink's PERCENTILE interpolates, so this takes the value of rank ceil(0.95 n).
  -- ARRAY_SORT can fail on many equal values. A random fraction tells them apart, and FLOOR takes it off again.
  CAST(FLOOR(
    ARRAY_SORT(ARRAY_AGG(latency + RAND() / 2) FILTER (WHERE latency IS NOT NULL))
      [CAST((95 * count(latency) + 99) / 100 AS INT)]
  ) AS INT) AS p95_ms
FROM TABLE(TUMBLE(TABLE logs, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
GROUP BY window_start, window_end, endpoint;

-- In Flink, one integer divided by another is an integer.
SELECT *, CAST(errors AS DOUBLE) / requests AS error_rate, errors * 10 > requests AS alert
FROM windows;
