package tidemark.course.logs.check;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.course.logs.model.Window;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowRow;
import tidemark.errors.Refusal;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.files.SparkLog;
import tidemark.intake.formats.Numbers;
import tidemark.intake.formats.Table;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.io.Csv;

/** A participant's output: Parquet or CSV, a file or a folder, with our column names or the course's. */
public final class SubmissionFiles {
    private static final Pattern TIME_IN_TEXT = Pattern.compile(
            "\\d{4}-\\d\\d-\\d\\d[T ][\\d:.]+( ?(Z|[+-]\\d\\d(:?\\d\\d)?(?![-\\d])))?|\\d{10,19}(\\.\\d+)?");
    private static final Pattern PYTHON_TIME =
            Pattern.compile("datetime\\((\\d{4}), (\\d\\d?), (\\d\\d?), (\\d\\d?), (\\d\\d?)(?:, (\\d\\d?))?\\)");
    private static final String[] REQUESTS = {"requests", "requetes", "requêtes"};
    private static final String[] START = {"window_start", "start", "window.start", "window"};

    private final Window window;
    private final List<WindowRow> rows = new ArrayList<>();
    private final List<WindowKey> wrongRates = new ArrayList<>();
    private final List<WindowKey> interpolated = new ArrayList<>();
    private final Set<String> unchecked = new LinkedHashSet<>();
    private @Nullable List<String> takenAs;
    private boolean hasP95;

    private SubmissionFiles(Window window) {
        this.window = window;
    }

    public static Submission read(Path results, Window window) throws IOException {
        if (!Files.exists(results)) {
            throw new Refusal(results + " does not exist.");
        }
        SubmissionFiles reader = new SubmissionFiles(window);
        List<Path> files = Files.isDirectory(results) ? InputFiles.written(results) : List.of(results);
        if (files.isEmpty() && !Files.exists(results.resolve(SparkLog.SINK))) {
            throw new Refusal(results + " holds no Parquet or CSV file.");
        }
        for (Path file : files) {
            if (Files.size(file) > 0) {
                try (Table table =
                        Table.open(file, Reading.USUAL, Lists.join(List.of("endpoint"), List.of(REQUESTS)))) {
                    boolean headerless = table.columns().stream()
                            .anyMatch(name -> TIME_IN_TEXT.matcher(name).find());
                    try (Table named = headerless ? reader.byPosition(file) : null) {
                        reader.add(named == null ? table : named);
                    }
                }
            }
        }
        return new Submission(
                reader.rows,
                reader.hasP95,
                reader.interpolated,
                reader.wrongRates,
                files.stream().map(Path::getParent).distinct().count(),
                reader.unchecked,
                reader.takenAs);
    }

    /** Spark and Flink write CSV with no header. After the counts, a column is a rate if no value in it is above 1. */
    private Table byPosition(Path file) throws IOException {
        try (Table table = Table.open(file, Reading.USUAL, List.of())) {
            List<Table.Row> all = new ArrayList<>();
            for (Table.Row row = table.rows().next();
                    row != null;
                    row = table.rows().next()) {
                all.add(row);
            }
            List<String> first = all.get(0).cells();
            List<String> names = new ArrayList<>(table.columns());
            Stream.of("window_start", "window_end", "endpoint", "requests", "errors")
                    .filter(name -> table.find(name).isEmpty() && names.size() < first.size())
                    .filter(name -> !name.startsWith("window")
                            || TIME_IN_TEXT.matcher(first.get(names.size())).find())
                    .forEach(names::add);
            while (names.size() < first.size()) {
                int at = names.size();
                Predicate<String> holds = values -> all.stream()
                        .allMatch(row ->
                                at >= row.cells().size() || row.cells().get(at).matches(values));
                String name = holds.test("[01]([.,]\\d+)?|[\\d.]+E-\\d+")
                        ? "error_rate"
                        : holds.test("[\\d.,]*") ? "p95_ms" : null;
                names.add(name == null || names.contains(name) ? "column " + (at + 1) : name);
            }
            takenAs = names;
            return new Table(
                    file,
                    names,
                    table.pointIsDecimal(),
                    Table.open(file, Reading.USUAL, List.of()).rows());
        }
    }

    private void add(Table table) throws IOException {
        int start = table.require(START);
        OptionalInt end = table.find("window_end", "end", "window.end");
        int endpoint = table.require("endpoint");
        int requests = table.require(REQUESTS);
        int errors = table.require("errors", "erreurs");
        OptionalInt p95 = table.find("p95_ms", "latence_p95", "p95");
        OptionalInt rate = table.find("error_rate", "taux_erreur");
        OptionalInt state = table.find("state");
        Set<Integer> known = new HashSet<>(List.of(start, endpoint, requests, errors));
        Stream.of(end, p95, rate, state).forEach(column -> column.ifPresent(known::add));
        IntStream.range(0, table.columns().size())
                .filter(at -> !known.contains(at))
                .forEach(at -> unchecked.add(table.columns().get(at)));
        Set<WindowKey> open = new HashSet<>();
        hasP95 |= p95.isPresent();
        List<WindowRow> read = table.readAll(row -> {
            List<String> cells = row.cells();
            List<Long> bounds = times(cells.get(start));
            if (end.isPresent()) {
                bounds.addAll(times(cells.get(end.getAsInt())));
            }
            WindowKey key = new WindowKey(
                    bounds.get(0),
                    bounds.size() > 1 ? bounds.get(1) : endOf(bounds.get(0)),
                    Csv.unguard(cells.get(endpoint).strip()));
            BigDecimal latency =
                    p95.isPresent() ? Numbers.parse(cells.get(p95.getAsInt()), table.pointIsDecimal()) : null;
            WindowRow counts = new WindowRow(
                    key,
                    count(cells.get(requests)),
                    count(cells.get(errors)),
                    latency == null ? null : latency.intValue());
            if (latency != null && latency.stripTrailingZeros().scale() > 0) {
                interpolated.add(key);
            }
            if (rate.isPresent() && !isRateOf(counts, cells.get(rate.getAsInt()))) {
                wrongRates.add(key);
            }
            if (state.isPresent() && cells.get(state.getAsInt()).equals("open")) {
                open.add(key);
            }
            return counts;
        });
        // Our own windows.csv goes on with the open windows, which no job has written.
        read.stream().filter(row -> !open.contains(row.key())).forEach(rows::add);
    }

    /** A CSV may hold the course's window in one cell, as Spark's {@code {start, end}} or as Python's row. */
    private static List<Long> times(String cell) throws Unreadable {
        String text = PYTHON_TIME
                .matcher(cell)
                .replaceAll(time -> String.format(
                        Locale.ROOT,
                        "%s-%02d-%02d %02d:%02d:%02d",
                        time.group(1),
                        part(time, 2),
                        part(time, 3),
                        part(time, 4),
                        part(time, 5),
                        part(time, 6)));
        List<Long> times = new ArrayList<>();
        for (Matcher time = TIME_IN_TEXT.matcher(text); time.find(); ) {
            times.add(Timestamps.parse(time.group()));
        }
        if (times.isEmpty()) {
            throw new Unreadable(
                    Unreadable.quote(cell) + " is not a time like 2024-01-15 08:22:00. A spreadsheet rewrites"
                            + " dates in forms that can be read two ways: give the file as your job wrote it.");
        }
        return times;
    }

    private static int part(MatchResult time, int group) {
        return time.group(group) == null ? 0 : Integer.parseInt(time.group(group));
    }

    private long endOf(long start) throws Unreadable {
        if (window instanceof Window.Session) {
            throw new Unreadable("a session needs a window_end.");
        }
        return start + window.slide().toMillis() * window.windowsPerRecord();
    }

    private static long count(String cell) throws Unreadable {
        Integer count = Numbers.parseWhole(cell);
        if (count == null) {
            throw new Unreadable("a count is missing.");
        }
        return count;
    }

    /** A rate may be rounded to two decimals or more, or be a percentage. */
    private static boolean isRateOf(WindowRow row, String cell) throws Unreadable {
        BigDecimal given = Numbers.parse(cell.replaceFirst("%\\h*$", "").replace(',', '.'), true);
        if (given == null) {
            return false;
        }
        double exact = (double) row.errors() / row.requests();
        int decimals = Math.min(given.scale(), 6);
        return Math.abs(given.doubleValue() - exact) <= 0.5001 * Math.pow(10, -Math.max(2, decimals))
                || Math.abs(given.doubleValue() - 100 * exact) <= 0.5001 * Math.pow(10, -Math.max(0, decimals));
    }
}
