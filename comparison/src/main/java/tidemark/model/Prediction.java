package tidemark.model;

import java.io.IOException;
import tidemark.format.Trip;
import tidemark.format.ZoneTable;
import tidemark.recording.Recording;
import tidemark.result.Results;

/**
 * What the model says that a side must produce.
 *
 * @param lost the late lines or unmatched trips, counted one by one where a side's figure is what remains
 */
public record Prediction(Results results, long lost) {
    public static Prediction of(WindowModel model) {
        return new Prediction(model.results(), model.late());
    }

    public static Prediction ofTrips(Recording recording, ZoneTable zones) throws IOException {
        BoroughModel model = new BoroughModel(zones);
        recording.replay((origin, step, record) -> model.accept(Trip.fromJson(record)), model::endStep);
        return new Prediction(model.results(), model.unmatched());
    }
}
