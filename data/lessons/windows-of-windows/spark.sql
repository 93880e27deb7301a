CREATE TEMPORARY VIEW minutes AS
SELECT window AS minute, count(*) AS orders FROM orders GROUP BY window(ts, '1 minute');

-- A window's own time is its last instant, which puts it in the larger window that holds it.
SELECT window.start AS window_start, max(orders) AS busiest
FROM minutes
GROUP BY window(window_time(minute), '5 minutes')
