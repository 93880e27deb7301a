package tidemark.report.rows;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.explain.time.EventTimes;
import tidemark.history.NotTried;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.notation.Durations;
import tidemark.recording.InputRecord;
import tidemark.recording.RecordSample;
import tidemark.recording.Recording;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;
import tidemark.report.InputAnalysis;
import tidemark.report.JobReport;
import tidemark.report.Messages;
import tidemark.rows.Schema;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Prediction;
import tidemark.verdict.Timing;

/**
 * What the records of a folder's run show by themselves.
 *
 * @param firstRecords of each step
 * @param unseen for each input, the columns that no record has had a value for
 */
public record RecordAnalysis(
        JobFolder folder,
        Job job,
        List<List<InputRecord>> firstRecords,
        Map<String, List<String>> unseen,
        RecordSample sample,
        LongSummaryStatistics times)
        implements InputAnalysis {
    private static final int MOST_RECORDS_OF_ALL_STEPS = 2_000;

    public static RecordAnalysis of(JobFolder folder, Job job, Recording recording) throws IOException {
        RecordAnalysis inputAnalysis = new RecordAnalysis(
                folder,
                job,
                new ArrayList<>(),
                new LinkedHashMap<>(),
                new RecordSample(job),
                new LongSummaryStatistics());
        inputAnalysis.extend(recording);
        recording.layout().readTables(job).forEach((name, table) -> {
            List<String> columns = table.schema().names();
            inputAnalysis.unseen.put(
                    name,
                    IntStream.range(0, columns.size())
                            .filter(at -> table.list().stream().allMatch(row -> row.get(at) == null))
                            .mapToObj(columns::get)
                            .toList());
        });
        return inputAnalysis;
    }

    @Override
    public void extend(Recording longer) throws IOException {
        int steps = longer.schedule().entries().size();
        int most = Math.max(5, Math.min(50, MOST_RECORDS_OF_ALL_STEPS / Math.max(1, steps)));
        int seen = firstRecords.size();
        firstRecords.forEach(records ->
                records.subList(Math.min(most, records.size()), records.size()).clear());
        IntStream.range(seen, steps).forEach(step -> firstRecords.add(new ArrayList<>()));
        longer.replayFrom(
                seen,
                (origin, step, record) -> {
                    InputRecord arrived = sample.see(origin, step, record);
                    see(record);
                    if (firstRecords.get(step.number()).size() < most) {
                        firstRecords.get(step.number()).add(arrived);
                    }
                },
                step -> sample.endStep());
    }

    private void see(String record) {
        RawRecord raw = RecordLine.isTyped(record) ? null : RecordLine.raw(record);
        long time = raw != null && raw.timestamp() != null ? raw.timestamp() : RecordLine.time(record);
        if (time != RecordLine.NO_TIME) {
            times.accept(time);
        }
        if (raw != null) {
            return;
        }

        List<String> columns = unseen.computeIfAbsent(
                RecordLine.input(record),
                input -> job.input(input).schema().columns().stream()
                        .map(Schema.Column::name)
                        .collect(Collectors.toCollection(ArrayList::new)));
        if (!columns.isEmpty()) {
            Map<String, @Nullable Object> values =
                    job.input(RecordLine.input(record)).values(record);
            columns.removeIf(column -> values.get(column) != null);
        }
    }

    /** As {@code input.column}. */
    List<String> alwaysNull() {
        return unseen.entrySet().stream()
                .flatMap(input -> input.getValue().stream().map(column -> input.getKey() + "." + column))
                .toList();
    }

    @Override
    public Map<Timing, Prediction> predictions() {
        return Map.of();
    }

    /** No state expires in a replay, and so a TTL must outlast the input. */
    @Override
    public void requireConclusive(Outcome outcome) {
        Duration span = Duration.ofMillis(times.getCount() == 0 ? 0 : times.getMax() - times.getMin());
        for (Side side : folder.assumesTtl() ? List.<Side>of() : outcome.sides()) {
            for (NotTried each : outcome.notes(side).notTried()) {
                if (each.kind() == NotTried.Kind.STATE_TTL
                        && (times.getCount() == 0 || each.ttl().compareTo(span) < 0)) {
                    throw new Refusal(side.title() + " keeps its state for " + Durations.format(each.ttl()) + " ("
                            + each.name() + "), and the input "
                            + (times.getCount() == 0
                                    ? "names no 'time' to tell its span"
                                    : "spans " + Durations.format(span))
                            + ". That TTL goes by the wall clock, so a replay cannot show what would expire. If nothing"
                            + " that matters would, add to " + JobFolder.JOB_FILE + ": assume: [" + JobFolder.STATE_TTL
                            + "]");
                }
            }
        }
    }

    @Override
    public JobReport tell(Outcome outcome, Messages messages) {
        return new RowsReport(this, outcome, new EventTimes(job, sample.records(), outcome.results()), messages);
    }
}
