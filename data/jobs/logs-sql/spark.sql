CREATE VIEW windows AS
SELECT
  window.start AS window_start,
  window.end AS window_end,
  endpoint,
  count(*) AS requests,
  count(CASE WHEN status >= 500 THEN 1 END) AS errors,
  CAST(percentile_disc(0.95) WITHIN GROUP (ORDER BY latency) AS INT) AS p95_ms
FROM logs
GROUP BY window(ts, '1 minute'), endpoint;

SELECT *, errors / requests AS error_rate, errors * 10 > requests AS alert
FROM windows;
