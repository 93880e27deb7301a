package tidemark.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import tidemark.format.Csv;
import tidemark.format.LogFormat;
import tidemark.job.Job;
import tidemark.job.Refusal;
import tidemark.schedule.Step;
import tidemark.schedule.StepFolder;
import tidemark.side.Task;

/** The steps in a run folder, which can be read again with each record's origin. */
public record Recording(Path folder, Job job, Schedule schedule) {
    public static final String SCHEDULE = "schedule.json";
    public static final String REJECTED = "rejected.csv";
    public static final String ORIGINS = "origins";

    static final List<String> SPAN_COLUMNS = List.of("file", "first_line", "records");
    static final List<String> REJECTED_COLUMNS = List.of("file", "line", "reason", "text");

    /** Records that came from consecutive lines of one file. */
    private record Span(String file, long firstLine, long records) {}

    public record Rejection(Origin origin, String reason) {}

    public interface RecordReader {
        void read(Origin origin, Step step, String record) throws IOException;
    }

    public static Recording open(Path folder, Job job) throws IOException {
        Path schedule = folder.resolve(SCHEDULE);
        return new Recording(folder, job, Files.exists(schedule) ? Schedule.read(schedule) : Schedule.EMPTY);
    }

    public StepFolder steps() {
        return new StepFolder(folder.resolve(Task.STEPS), job);
    }

    public void replayLogs(Consumer<Line> lines, Consumer<Step> endOfStep) throws IOException {
        replay((origin, step, record) -> lines.accept(new Line(origin, step, LogFormat.read(record))), endOfStep);
    }

    public void replay(RecordReader records, Consumer<Step> endOfStep) throws IOException {
        for (Step step : schedule.steps()) {
            if (!step.idle()) {
                replay(step, records);
            }
            endOfStep.accept(step);
        }
    }

    public void replay(Step step, RecordReader records) throws IOException {
        List<Span> spans = Csv.read(
                spans(step),
                SPAN_COLUMNS,
                cells -> new Span(
                        Csv.unguard(cells.get(0)), Long.parseLong(cells.get(1)), Long.parseLong(cells.get(2))));
        Path file = steps().file(step);
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8), 1 << 16)) {
            for (Span span : spans) {
                for (long record = 0; record < span.records(); record++) {
                    String line = lines.readLine();
                    if (line == null) {
                        throw new Refusal(file + " is shorter than when it was written.");
                    }
                    records.read(new Origin(span.file(), span.firstLine() + record), step, line);
                }
            }
        }
    }

    /** The first rejected line that passes the test. */
    public Optional<Rejection> findRejection(Predicate<Origin> wanted) throws IOException {
        for (Schedule.Entry entry : schedule.entries()) {
            if (entry.rejected() > 0) {
                Optional<Rejection> found = Csv.read(
                                rejections(entry.step()),
                                List.of(),
                                cells -> new Rejection(
                                        new Origin(Csv.unguard(cells.get(0)), Long.parseLong(cells.get(1))),
                                        Csv.unguard(cells.get(2))))
                        .stream()
                        .filter(rejection -> wanted.test(rejection.origin()))
                        .findFirst();
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    Path spans(Step step) {
        return folder.resolve(ORIGINS).resolve(step.number() + ".csv");
    }

    Path rejections(Step step) {
        return folder.resolve(ORIGINS).resolve(step.number() + "-rejected.csv");
    }
}
