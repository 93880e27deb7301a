package tidemark.course.trips;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.history.Results;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Format;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.job.StepFormat;
import tidemark.job.Traits;
import tidemark.recording.RecordSample;
import tidemark.recording.Recording;
import tidemark.records.RawRecord;
import tidemark.report.InputAnalysis;
import tidemark.report.JobReport;
import tidemark.report.Messages;
import tidemark.rows.Rows;
import tidemark.run.job.Exercise;
import tidemark.simulator.Simulation;
import tidemark.simulator.Simulator;
import tidemark.storedrun.Outcome;
import tidemark.trips.TripStream;
import tidemark.verdict.Prediction;
import tidemark.verdict.Timing;

/**
 * TP 9. It has no options but its zone table.
 *
 * @param zones null for the simulator's table
 */
public record TripsExercise(@Nullable Path zones, Reading options) implements Exercise {
    static final String NAME = "trips";
    public static final StepFormat STEPS = StepFormat.bare(".json", RawRecord.Form.JSON, 2, false);

    private record TripsAnalysis(BoroughModel model, RecordSample sample) implements InputAnalysis {
        @Override
        public void extend(Recording longer) throws IOException {
            longer.replayFrom(
                    model.stepsSeen(),
                    (origin, step, record) -> model.accept(
                            Trip.fromJson(sample.see(origin, step, record).line())),
                    model::endStep);
        }

        @Override
        public Map<Timing, Prediction> predictions() {
            return Map.of(Timing.BATCH, model.prediction());
        }

        @Override
        public JobReport tell(Outcome outcome, Messages messages) {
            return new TripsReport(outcome, sample, messages);
        }
    }

    @Override
    public List<String> names() {
        return List.of(NAME, "courses");
    }

    @Override
    public Job configure(JobFolder folder, Job job) {
        Map<Side, Source> programs = new LinkedHashMap<>();
        folder.job().sources().forEach((side, program) -> programs.put(Side.parse(side.name()), program));
        Set<Traits.Flag> flags = EnumSet.of(
                Traits.Flag.IGNORES_ORDER,
                Traits.Flag.REUSES_OBJECTS,
                Traits.Flag.EXACT_DOUBLES,
                Traits.Flag.HAS_BATCH_QUERY);
        return folder.job().with(programs, new Traits(STEPS, Map.of(), 1, flags));
    }

    @Override
    public Optional<Reading> reading() {
        return Optional.of(options);
    }

    @Override
    public Optional<Format> format() {
        return Optional.of(new TripFormat(options, false));
    }

    @Override
    public Optional<Simulation> simulation() {
        return Optional.of(TripStream.SIMULATION);
    }

    @Override
    public Optional<InputAnalysis> model(Recording recording) throws IOException {
        InputAnalysis analysis = new TripsAnalysis(
                new BoroughModel(Rows.read(recording.layout().table(TripStream.ZONES), TripStream.ZONE_COLUMNS)),
                new RecordSample(recording.job()));
        analysis.extend(recording);
        return Optional.of(analysis);
    }

    @Override
    public Map<String, Rows> views(Results results) {
        return Map.of("boroughs.csv", results.history().byBatch(BoroughModel.COLUMNS, true));
    }

    @Override
    public Map<String, Rows> tables() throws IOException {
        return zones == null ? Map.of() : Map.of(TripStream.ZONES, ZoneFile.read(zones, options));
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
        if (zones == null && tablesUsed.equals(TripStream.SIMULATION.tables())) {
            throw new Refusal(
                    name
                            + " is not from Tidemark's simulator, so give its zone table with --zones: tables differ, and a wrong one gives wrong boroughs.");
        }
    }
}
