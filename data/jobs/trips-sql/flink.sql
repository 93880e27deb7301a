-- The connector is never opened: Tidemark gives this table the records of job.yaml.
CREATE TABLE trips (
  tpep_pickup_datetime TIMESTAMP(3),
  PULocationID INT,
  DOLocationID INT,
  trip_distance DOUBLE,
  tip_amount DECIMAL(18, 2),
  total_amount DECIMAL(18, 2),
  arrival AS PROCTIME(),
  WATERMARK FOR tpep_pickup_datetime AS tpep_pickup_datetime - INTERVAL '2' MINUTE
) WITH ('connector' = 'kafka', 'topic' = 'trips', 'format' = 'json');

-- A lookup keeps no state, where a regular join would keep every trip.
SELECT Borough AS borough, count(*) AS trips, sum(coalesce(total_amount, 0)) AS revenue
FROM trips JOIN zones FOR SYSTEM_TIME AS OF trips.arrival ON PULocationID = LocationID
GROUP BY Borough;
