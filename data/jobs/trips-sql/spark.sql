SELECT Borough AS borough, count(*) AS trips, sum(coalesce(total_amount, 0)) AS revenue
FROM trips JOIN zones ON PULocationID = LocationID
GROUP BY Borough;
