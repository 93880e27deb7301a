package tidemark.course.trips;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.InputSpec;
import tidemark.intake.files.Reading;
import tidemark.io.Disk;
import tidemark.recording.Recording;
import tidemark.report.InputAnalysis;
import tidemark.report.JobReport;
import tidemark.report.Messages;
import tidemark.rows.Rows;
import tidemark.run.Exercise;
import tidemark.simulator.Simulator;
import tidemark.storedrun.Outcome;
import tidemark.trips.Trip;
import tidemark.trips.TripStream;
import tidemark.trips.TripsJob;
import tidemark.verdict.Prediction;
import tidemark.verdict.Timing;

/**
 * TP 9 in a comparison.
 *
 * @param zones null for the simulator's table
 */
public record TripsExercise(@Nullable Path zones, Reading reading) implements Exercise {
    private record TripsAnalysis(BoroughModel model) implements InputAnalysis {
        @Override
        public void extend(Recording longer) throws IOException {
            longer.replayFrom(
                    model.stepsSeen(), (origin, step, record) -> model.accept(Trip.fromJson(record)), model::endStep);
        }

        @Override
        public Map<Timing, Prediction> predictions() {
            return Map.of(Timing.BATCH, model.prediction());
        }

        @Override
        public JobReport tell(Outcome outcome, Messages messages) {
            return new TripsReport(outcome, messages);
        }
    }

    @Override
    public TripsJob job() {
        return new TripsJob();
    }

    @Override
    public List<InputSpec> specs(Address given) {
        return List.of(new InputSpec(job(), given, new TripFormat(reading, false)));
    }

    @Override
    public InputAnalysis inputAnalysis(Recording recording) throws IOException {
        BoroughModel model =
                new BoroughModel(Rows.read(recording.layout().table(TripsJob.ZONES), TripsJob.ZONE_COLUMNS));
        InputAnalysis inputAnalysis = new TripsAnalysis(model);
        inputAnalysis.extend(recording);
        return inputAnalysis;
    }

    @Override
    public Map<String, Rows> tables() throws IOException {
        return zones == null ? Map.of() : Map.of(TripsJob.ZONES, ZoneFile.read(zones, reading));
    }

    @Override
    public void admit(List<Path> files, Map<String, Rows> tablesUsed) throws IOException {
        for (Path file : files) {
            if (!Disk.name(file).startsWith(TripStream.PREFIX) || !Simulator.wrote(file)) {
                admitForeign(file.toString(), tablesUsed);
            }
        }
    }

    /** Our own zone table fits only our own trips, also those that come after the run began. */
    @Override
    public void admitForeign(String name, Map<String, Rows> tablesUsed) throws IOException {
        if (zones == null && tablesUsed.equals(job().simulation().tables())) {
            throw new Refusal(
                    name
                            + " is not from Tidemark's simulator, so give its zone table with --zones: tables differ, and a wrong one gives wrong boroughs.");
        }
    }
}
