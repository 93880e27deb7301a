package tidemark.explain;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.format.ZoneTable;
import tidemark.job.Job;
import tidemark.job.Settings;
import tidemark.model.Prediction;
import tidemark.model.Timing;
import tidemark.recording.Recording;
import tidemark.side.Task;

/** All that the model has to say about a recording. It is worked out while the sides run, and they see none of it. */
public record Study(
        Map<Timing, Prediction> predictions, @Nullable Logs logs) {
    public record Logs(Analysis analysis, Sample sample, TradeOff tradeOff) {}

    public static Study of(Recording recording, Settings settings) {
        try {
            if (settings.job() == Job.TRIPS) {
                ZoneTable zones = ZoneTable.read(recording.folder().resolve(Task.ZONES));
                return new Study(Map.of(Timing.BATCH, Prediction.ofTrips(recording, zones)), null);
            }
            Sample sample = new Sample();
            TradeOff tradeOff = new TradeOff(settings);
            Analysis analysis = Analysis.of(recording, settings, sample, tradeOff);
            return new Study(analysis.predictions(), new Logs(analysis, sample, tradeOff));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
