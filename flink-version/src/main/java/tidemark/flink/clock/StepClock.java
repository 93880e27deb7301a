package tidemark.flink.clock;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import tidemark.flink.records.LogEvent;
import tidemark.flink.records.TripEvent;
import tidemark.job.Clock;
import tidemark.job.Settings;

/** Numbers a job's records by step and, for logs, moves the watermark as the chosen clock says. */
public record StepClock(Progress progress) {
    private static final String UID = "clock";

    public DataStream<TripEvent> withSteps(DataStream<TripEvent> trips) {
        return trips.transform(UID, trips.getType(), new StepCounter<>(progress))
                .uid(UID)
                .forceNonParallel();
    }

    public DataStream<LogEvent> withWatermark(DataStream<LogEvent> requests, Settings settings) {
        if (settings.clock() != Clock.TEXTBOOK) {
            return requests.transform(UID, requests.getType(), new WatermarkClock(progress, settings))
                    .uid(UID)
                    .forceNonParallel();
        }
        return requests.transform(UID, requests.getType(), new StepCounter<>(progress))
                .uid(UID)
                .forceNonParallel()
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<LogEvent>forBoundedOutOfOrderness(settings.watermarkDelay())
                                .withTimestampAssigner((request, none) -> request.time()));
    }
}
