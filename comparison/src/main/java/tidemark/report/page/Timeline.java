package tidemark.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.explain.cause.Cause;
import tidemark.explain.time.EventTimes;
import tidemark.explain.time.RowSpans;
import tidemark.explain.time.SideWatermark;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.job.Job;
import tidemark.notation.Times;
import tidemark.recording.EvenShare;
import tidemark.recording.InputRecord;
import tidemark.report.Report;
import tidemark.storedrun.Outcome;

/**
 * What the timeline draws of any job, beside the sides' watermarks and counts. Records and windows are arrays, for size:
 * {@code records.js} has their fields.
 *
 * @param day on which most of it falls, which is left out of its times
 * @param partitions the own watermark of each input and partition, where there are several
 * @param windows for each side, those of the rows that it wrote in each step
 */
record Timeline(
        String day,
        boolean sampled,
        List<List<@Nullable Object>> records,
        List<SideWatermark.Own> partitions,
        List<List<List<Long>>> windows) {
    private static final int LONGEST_TEXT = 300;
    private static final int MOST_OF_CAUSES = 1_000;
    private static final int MOST_PARTITIONS = 8;
    private static final int MOST_CHANGES = 2_000;

    static Timeline of(Report report, EventTimes sample) {
        Outcome outcome = report.outcome();
        Job job = outcome.job();
        Map<Long, Integer> causes = new HashMap<>();
        Map<Long, InputRecord> all = new TreeMap<>();
        sample.records().forEach(record -> all.put(record.position(), record));
        List<Cause> found = report.findings().causes();
        for (int at = 0; at < found.size(); at++) {
            for (InputRecord record :
                    found.get(at).records().stream().limit(MOST_OF_CAUSES).toList()) {
                all.put(record.position(), record);
                causes.putIfAbsent(record.position(), at);
            }
        }
        EventTimes times = all.size() == sample.records().size()
                ? sample
                : new EventTimes(job, List.copyOf(all.values()), outcome.results());
        List<SideWatermark> sides = outcome.sides().stream()
                .map(side -> new SideWatermark(side, times, outcome.recording().partitions()))
                .toList();
        List<List<@Nullable Object>> records = new ArrayList<>();
        for (InputRecord record : times.records()) {
            String text = Objects.requireNonNullElse(
                    record.text(job), report.messages().get("folder.tombstone"));
            records.add(Arrays.asList(
                    record.position(),
                    record.step().number(),
                    times.of(record),
                    record.origin().toString(),
                    record.input(job),
                    record.origin().partition(),
                    text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "…" : text,
                    sides.stream().map(side -> side.met(record)).toList(),
                    sides.stream().map(side -> side.isBehind(record) ? 1 : 0).toList(),
                    causes.get(record.position())));
        }
        List<SideWatermark.Own> own = sides.stream()
                .map(SideWatermark::own)
                .max(Comparator.comparingInt(List::size))
                .orElseThrow();
        RowSpans spans = RowSpans.of(outcome.results().values());
        return new Timeline(
                day(records),
                records.size() < outcome.recording().schedule().records(),
                records,
                own.size() > 1 ? own.subList(0, Math.min(MOST_PARTITIONS, own.size())) : List.of(),
                outcome.sides().stream()
                        .map(side -> windows(outcome.history(side), spans))
                        .toList());
    }

    private static String day(List<List<@Nullable Object>> records) {
        return records.stream()
                .flatMap(record -> Stream.ofNullable((Long) record.get(2)))
                .collect(Collectors.groupingBy(
                        time -> Times.iso(time).substring(0, "2024-01-15".length()), Collectors.counting()))
                .entrySet()
                .stream()
                .filter(day -> 4 * day.getValue() >= 3L * records.size())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("");
    }

    /** Of many changes, an even share is looked at. The drain is the step −1. */
    private static List<List<Long>> windows(History history, RowSpans spans) {
        EvenShare<Change> share = new EvenShare<>(MOST_CHANGES);
        history.changes().stream().filter(Change::added).forEach(share::offer);
        return share.items().stream()
                .flatMap(change -> spans
                        .of(history.schema().named(change.row()))
                        .filter(window -> window.start() != Long.MIN_VALUE)
                        .map(window -> List.of(
                                change.step() == Change.DRAIN ? -1L : change.step(),
                                window.start(),
                                window.hasEnd() ? window.end() : window.start()))
                        .stream())
                .distinct()
                .toList();
    }
}
