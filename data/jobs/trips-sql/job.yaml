title: TP 9, trips and revenue for each borough
inputs:
  trips:
    path: trips
    columns:
      tpep_pickup_datetime: timestamp
      PULocationID: int
      DOLocationID: int
      trip_distance: double
      tip_amount: decimal(18,2)
      total_amount: decimal(18,2)
    time: tpep_pickup_datetime
    watermark: 2m
  zones:
    path: zones.csv
    columns: {LocationID: int, Borough: string}
key: [borough]
mode: complete
timing: exact
files-per-batch: 2
