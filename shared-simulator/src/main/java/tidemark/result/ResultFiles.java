package tidemark.result;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import tidemark.format.Csv;
import tidemark.job.Job;
import tidemark.job.Settings;

/** Writes and reads the result files in a side's folder. */
public final class ResultFiles {
    private static final String STEPS = "steps.csv";
    private static final String WINDOWS = "windows.csv";
    private static final String EMITTED = "emitted.csv";
    private static final String ALERTS = "alerts.csv";
    private static final String BOROUGHS = "boroughs.csv";
    private static final String BATCH_QUERY = "batch-query.csv";

    public static final List<String> NAMES = List.of(STEPS, WINDOWS, EMITTED, ALERTS, BOROUGHS, BATCH_QUERY);

    private static final List<String> WINDOW_COLUMNS = Csv.join(WindowRow.COLUMNS, List.of("state"));
    private static final String CLOSED = "closed";
    private static final String OPEN = "open";

    private ResultFiles() {}

    /** Writes the files of this job and mode. The last one written is the job's main result, and is returned. */
    public static Path write(Path folder, Settings settings, Results results) throws IOException {
        Csv.write(
                folder.resolve(STEPS), StepRow.COLUMNS, results.steps().stream().map(StepRow::cells));
        if (settings.job() == Job.TRIPS) {
            Csv.write(
                    folder.resolve(BATCH_QUERY),
                    BoroughRow.COLUMNS,
                    results.batchQuery().stream().map(BoroughRow::cells));
            writeBatches(folder.resolve(BOROUGHS), BoroughRow.COLUMNS, results.boroughs(), BoroughRow::cells);
            return folder.resolve(BOROUGHS);
        }
        if (settings.appendsWindows()) {
            Stream<Map.Entry<WindowRow, String>> windows = Stream.concat(
                    results.closed().stream().map(row -> Map.entry(row, CLOSED)),
                    results.open().stream().map(row -> Map.entry(row, OPEN)));
            Csv.write(
                    folder.resolve(WINDOWS),
                    WINDOW_COLUMNS,
                    windows.map(window -> Csv.join(window.getKey().cells(), List.of(window.getValue()))));
        } else {
            writeBatches(folder.resolve(EMITTED), WindowRow.COLUMNS, results.emitted(), WindowRow::cells);
        }
        Csv.write(
                folder.resolve(ALERTS), Alert.COLUMNS, results.alerts().stream().map(Alert::cells));
        return folder.resolve(ALERTS);
    }

    public static Results read(Path folder, Settings settings) throws IOException {
        List<StepRow> steps = Csv.read(folder.resolve(STEPS), StepRow.COLUMNS, StepRow::parse);
        if (settings.job() == Job.TRIPS) {
            return Results.ofTrips(
                    steps,
                    readBatches(folder.resolve(BOROUGHS), BoroughRow.COLUMNS, BoroughRow::parse),
                    Csv.read(folder.resolve(BATCH_QUERY), BoroughRow.COLUMNS, BoroughRow::parse));
        }
        List<Alert> alerts = Csv.read(folder.resolve(ALERTS), Alert.COLUMNS, Alert::parse);
        if (!settings.appendsWindows()) {
            List<InBatch<WindowRow>> emitted =
                    readBatches(folder.resolve(EMITTED), WindowRow.COLUMNS, WindowRow::parse);
            return new Results(steps, List.of(), List.of(), emitted, alerts, List.of(), List.of());
        }
        List<WindowRow> closed = new ArrayList<>();
        List<WindowRow> open = new ArrayList<>();
        for (List<String> cells : Csv.read(folder.resolve(WINDOWS), WINDOW_COLUMNS, row -> row)) {
            (cells.get(6).equals(OPEN) ? open : closed).add(WindowRow.parse(cells));
        }
        return new Results(steps, closed, open, List.of(), alerts, List.of(), List.of());
    }

    private static <T> void writeBatches(
            Path file, List<String> columns, List<InBatch<T>> rows, Function<T, List<String>> cells)
            throws IOException {
        Csv.write(
                file,
                Csv.join(List.of("batch"), columns),
                rows.stream().map(each -> Csv.join(List.of(Integer.toString(each.batch())), cells.apply(each.row()))));
    }

    private static <T> List<InBatch<T>> readBatches(Path file, List<String> columns, Function<List<String>, T> parser)
            throws IOException {
        return Csv.read(
                file,
                Csv.join(List.of("batch"), columns),
                cells -> new InBatch<>(Integer.parseInt(cells.get(0)), parser.apply(cells.subList(1, cells.size()))));
    }
}
