package tidemark.report.rows;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.explain.cause.Sentence;
import tidemark.explain.time.EventTimes;
import tidemark.explain.time.RowSpans;
import tidemark.explain.time.SideWatermark;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.history.Step;
import tidemark.job.Side;
import tidemark.recording.InputRecord;
import tidemark.recording.Recording;
import tidemark.report.AskedTime;
import tidemark.report.Messages;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Values;
import tidemark.verdict.Difference;
import tidemark.verdict.TableChange;

/** What the sides' histories say of a record or a row. */
public record HistoryText(Recording recording, Map<Side, Results> results, EventTimes times, Messages messages) {
    private static final int MOST_ROWS = 8;

    public List<String> sides() {
        List<String> lines = new ArrayList<>();
        results.forEach((side, own) -> {
            History history = own.history();
            SideWatermark watermark = watermark(side);
            lines.add(messages.get(
                            "explain.side",
                            side.title(),
                            messages.count(history.current().list().size(), "row"),
                            history.drained().list().size())
                    + (watermark.exists()
                            ? " "
                                    + messages.get(
                                            "explain.sideWatermark",
                                            watermark.describe(watermark.reported(Change.DRAIN)),
                                            messages.count(
                                                    Objects.requireNonNullElse(
                                                            own.notes().behindWatermark(), 0L),
                                                    "record"))
                            : ""));
        });
        return lines;
    }

    /**
     * A line of a scenario may hold several records.
     *
     * @param without each side's history when it did not get them, if that could be tried
     */
    public List<String> record(List<InputRecord> records, Map<Side, History> without) {
        List<String> lines = new ArrayList<>();
        records.forEach(record -> {
            lines.add(messages.get(
                    "explain.arrived", record.origin(), step(record.step().number())));
            lines.add(
                    "  " + Objects.requireNonNullElse(record.text(recording.job()), messages.get("folder.tombstone")));
        });
        results.forEach((side, own) -> {
            SideWatermark watermark = watermark(side);
            lines.add(messages.get("why.on", side.title()));
            List<String> said = new ArrayList<>();
            records.forEach(record -> said.addAll(timing(watermark, record)));
            History other = without.get(side);
            said.addAll(
                    other == null
                            ? List.of(messages.get("explain.changed"))
                            : effect(
                                    own.history(),
                                    TableChange.between(
                                            own.history(),
                                            other,
                                            recording.job().rules()),
                                    records.stream().anyMatch(watermark::isBehind)));
            said.forEach(line -> lines.add("  " + line));
        });
        return lines;
    }

    private List<String> timing(SideWatermark watermark, InputRecord record) {
        Long time = times.on(watermark.side(), record);
        if (time == null || !watermark.exists()) {
            return List.of();
        }
        List<String> lines = new ArrayList<>(List.of(messages.get(
                watermark.isBehind(record) ? "explain.behind" : "explain.onTime",
                Instant.ofEpochMilli(time),
                watermark.describe(watermark.met(record)))));
        IntStream.range(0, steps().size())
                .mapToLong(watermark::reported)
                .distinct()
                .filter(each -> watermark.mover(each).equals(Optional.of(record)))
                .forEach(each -> lines.add(messages.get("explain.moved", Instant.ofEpochMilli(each))));
        return lines;
    }

    private List<String> effect(History history, TableChange change, boolean behind) {
        if (change.isEmpty()) {
            return List.of(messages.get(behind ? "explain.dropped" : "explain.noEffect"));
        }
        Schema columns = change.lost().schema();
        int[] places = history.schema().places(columns.names());
        List<String> lines = new ArrayList<>();
        if (!change.lost().list().isEmpty()) {
            lines.add(messages.get(
                    "explain.gives", messages.count(change.lost().list().size(), "row")));
            change.lost().list().stream().limit(MOST_ROWS).forEach(row -> {
                int step = history.changes().stream()
                        .filter(each ->
                                each.added() && each.row().select(places).compareTo(row) == 0)
                        .mapToInt(Change::step)
                        .max()
                        .orElseThrow();
                lines.add("  " + messages.get("fact.add", step(step), text(columns, row)));
            });
        }
        if (!change.gained().list().isEmpty()) {
            lines.add(messages.get(
                    "explain.otherwise", messages.count(change.gained().list().size(), "row")));
            change.gained().list().stream().limit(MOST_ROWS).forEach(row -> lines.add("  " + text(columns, row)));
        }
        return lines;
    }

    /** Those whose window starts at the time or, if there are none, holds it. */
    public List<String> rows(@Nullable String time, Map<String, String> values) {
        values.keySet().stream()
                .filter(name -> results.values().stream()
                        .allMatch(side -> side.history().schema().find(name).isEmpty()))
                .findFirst()
                .ifPresent(name -> {
                    throw new Refusal("No side has a column " + name + ". Choose from: "
                            + String.join(
                                    ", ",
                                    results.values()
                                            .iterator()
                                            .next()
                                            .history()
                                            .schema()
                                            .names()) + ".");
                });
        RowSpans spans = RowSpans.of(results.values());
        LongUnaryOperator asked = time == null ? start -> start : AskedTime.near(time);
        Map<Side, List<Change>> found = changes(
                values,
                row -> time == null
                        || spans.of(row)
                                .filter(window -> asked.applyAsLong(window.start()) == window.start())
                                .isPresent());
        if (found.values().stream().allMatch(List::isEmpty)) {
            found = changes(
                    values,
                    row -> spans.of(row)
                            .filter(window -> window.hasEnd() && window.holds(asked.applyAsLong(window.start())))
                            .isPresent());
        }
        if (found.values().stream().allMatch(List::isEmpty)) {
            throw new Refusal(
                    "No side has such a row, even in its drain. To see what became of a record, ask with --line FILE:N.");
        }
        List<String> lines = new ArrayList<>();
        found.forEach((side, changes) -> {
            SideWatermark watermark = watermark(side);
            Schema schema = requireNonNull(results.get(side)).history().schema();
            lines.add(messages.get("why.on", side.title())
                    + (changes.isEmpty() ? " " + messages.get("fact.missing") : ""));
            for (Change change : changes.subList(0, Math.min(MOST_ROWS, changes.size()))) {
                lines.add("  " + text(schema, change.row()));
                lines.add("    "
                        + when(
                                change,
                                watermark,
                                spans.of(schema.named(change.row())).filter(RowSpans.Bounds::hasEnd)));
            }
            if (changes.size() > MOST_ROWS) {
                lines.add("  " + messages.get("explain.moreRows", changes.size() - MOST_ROWS));
            }
        });
        return lines;
    }

    private String when(Change change, SideWatermark watermark, Optional<RowSpans.Bounds> window) {
        Sentence stands = watermark.describe(watermark.reported(change.step()));
        if (change.step() == Change.DRAIN) {
            return messages.get("explain.waits", stands)
                    + window.map(bounds -> " " + messages.get("explain.needs", Instant.ofEpochMilli(bounds.end())))
                            .orElse("");
        }
        return messages.get(change.added() ? "explain.written" : "explain.takenBack", step(change.step()))
                + (change.added() && watermark.reported(change.step()) > 0
                        ? " " + messages.get("explain.then", stands)
                        : "");
    }

    private Map<Side, List<Change>> changes(
            Map<String, String> values, Predicate<Map<String, @Nullable Object>> inWindow) {
        Map<Side, List<Change>> found = new LinkedHashMap<>();
        results.forEach((side, own) -> found.put(
                side,
                own.history().changes().stream()
                        .filter(change -> {
                            Map<String, @Nullable Object> row =
                                    own.history().schema().named(change.row());
                            return inWindow.test(row)
                                    && values.entrySet().stream()
                                            .allMatch(cell -> is(
                                                    row.get(cell.getKey().toLowerCase(Locale.ROOT)), cell.getValue()));
                        })
                        .toList()));
        return found;
    }

    private static boolean is(@Nullable Object value, String asked) {
        if (value instanceof Instant time) {
            return AskedTime.near(asked).applyAsLong(time.toEpochMilli()) == time.toEpochMilli();
        }
        boolean numbers = value instanceof Number && asked.matches("-?\\d+(\\.\\d+)?");
        return numbers
                ? Values.areClose(value, new BigDecimal(asked))
                : Values.text(value).equals(asked);
    }

    private static String text(Schema schema, Row row) {
        return Difference.text(schema.named(row));
    }

    private SideWatermark watermark(Side side) {
        return new SideWatermark(side, times, recording.partitions());
    }

    private List<Step> steps() {
        return recording.schedule().steps();
    }

    private String step(int number) {
        return messages.step(steps(), number);
    }
}
