package tidemark.course.trips;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.explain.time.EventTimes;
import tidemark.job.Clock;
import tidemark.job.Side;
import tidemark.recording.RecordSample;
import tidemark.report.JobReport;
import tidemark.report.Messages;
import tidemark.report.TextTable;
import tidemark.report.page.BatchRows;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Difference;

/** A trips run in terms of boroughs. */
record TripsReport(Outcome outcome, RecordSample sample, Messages messages) implements JobReport {
    @Override
    public Optional<EventTimes> drawn() {
        return Optional.of(new EventTimes(outcome.job(), sample.records(), outcome.results()));
    }

    @Override
    public Optional<String> modelSource() {
        return Optional.of(
                "comparison/src/main/java/" + BoroughModel.class.getName().replace('.', '/') + ".java");
    }

    @Override
    public String agreement(String parties) {
        return messages.get(
                "verdict.agree.trips",
                parties,
                messages.count(outcome.recording().schedule().batches(), "batch"));
    }

    @Override
    public String setting(String batches) {
        return messages.get(
                "input.trips", messages.count(outcome.recording().schedule().records(), "trip"), batches);
    }

    @Override
    public List<List<String>> screen() {
        TextTable boroughs = new TextTable(messages, "lrr").header("borough", "trips", "revenue");
        table(outcome.shownSide()).stream()
                .sorted(Comparator.comparingLong(BoroughModel::trips).reversed())
                .forEach(row -> boroughs.row(text(row, 0), text(row, 1), text(row, 2)));
        return List.of(
                table(outcome.shownSide()).isEmpty()
                        ? List.of(messages.get("trips.none"))
                        : Lists.join(
                                List.of(messages.get(
                                        "trips.table", outcome.shownSide().title())),
                                boroughs.lines()),
                Lists.join(List.of(messages.get("trips.accounts")), accounts().lines()));
    }

    private TextTable accounts() {
        TextTable sides = new TextTable(messages, "lrrlr").header("", "read", "unmatched", "batchQuery", "time");
        for (Side side : outcome.sides()) {
            boolean same = outcome.verdict().about(Difference.Subject.BATCH_QUERY).stream()
                    .noneMatch(difference -> difference.involves(side, Clock.SHARED));
            sides.row(
                    outcome.title(side),
                    outcome.history(side).read(),
                    Objects.requireNonNullElse(BoroughModel.unmatched(outcome.history(side)), "–"),
                    batchQuery(side) == null ? "–" : messages.get(same ? "trips.sameTotals" : "trips.otherTotals"),
                    messages.seconds(outcome.report(side).took()));
        }
        return sides;
    }

    @Override
    public Map<String, Function<Side, Object>> live() {
        Map<String, Function<Side, Object>> rows = new LinkedHashMap<>();
        table(outcome.shownSide())
                .forEach(borough -> rows.put(
                        text(borough, 0),
                        side -> table(side).stream()
                                .filter(each -> Objects.equals(each.get(0), borough.get(0)))
                                .map(each -> text(each, 1) + " · " + text(each, 2))
                                .findFirst()
                                .orElse("–")));
        return rows;
    }

    private List<Row> table(Side side) {
        return outcome.history(side).result().select(BoroughModel.COLUMNS).list();
    }

    private String text(Row row, int column) {
        return TextTable.clip(messages.text(Objects.requireNonNullElse(row.get(column), "–")));
    }

    @Override
    public Map<String, Object> summary() {
        return Map.of("alerts", List.of());
    }

    @Override
    public Object summary(Side side) {
        return Collections.singletonMap("unmatched", BoroughModel.unmatched(outcome.history(side)));
    }

    @Override
    public List<String> scripts() {
        return List.of("trips/boroughs.js");
    }

    @Override
    public Object pageData() {
        int batches = outcome.recording().schedule().batches();
        return Map.of(
                "tables",
                outcome.sides().stream()
                        .map(side -> new OfSide(
                                BatchRows.of(outcome.history(side).byBatch(BoroughModel.COLUMNS, true), batches),
                                batchQuery(side)))
                        .toList());
    }

    /** Null until a live run has ended. */
    private @Nullable BatchRows batchQuery(Side side) {
        Rows rows = requireNonNull(outcome.results().get(side)).batchQuery();
        return rows == null ? null : BatchRows.whole(rows.select(BoroughModel.COLUMNS));
    }

    record OfSide(List<BatchRows> batches, @Nullable BatchRows batchQuery) {}

    @Override
    public Overview overview() {
        return new Overview(List.of(), List.of(), accounts().cells(), List.of());
    }
}
