package tidemark.logs.report;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.job.Mode;
import tidemark.logs.LogViews;
import tidemark.logs.LogsJob;
import tidemark.logs.explain.Analysis;
import tidemark.logs.explain.Arrival;
import tidemark.logs.explain.Sample;
import tidemark.logs.explain.TradeOff;
import tidemark.logs.model.Fate;
import tidemark.logs.model.Life;
import tidemark.logs.model.Line;
import tidemark.logs.model.WindowKey;
import tidemark.logs.model.WindowRow;
import tidemark.page.BatchRows;
import tidemark.recording.Pace;
import tidemark.recording.Schedule;
import tidemark.report.TextTable;
import tidemark.run.Outcome;
import tidemark.text.Lists;
import tidemark.verdict.Difference;
import tidemark.verdict.Timing;

/**
 * What the page shows of a logs run. Windows, counts and watermarks are the engines' own. The fate of each line is the
 * model's, which the verdict holds against them. Sentences repeat a lot, so rows hold their place in one list.
 */
final class LogsData {
    private static final int MOST_WINDOWS = 2_000;
    private static final int CHARTED_ENDPOINTS = 5;

    /** @param lines each an array, for size: see {@code decode.js} for its fields */
    record Data(
            String day,
            String delay,
            long delayMillis,
            double threshold,
            String thresholdText,
            int windowsPerRecord,
            long keptStride,
            long refusedStride,
            List<List<Long>> refusedInStep,
            List<String> engines,
            List<List<Object>> lines,
            List<Integer> charted,
            int windowCount,
            List<Drawn> windows,
            List<Delay> tradeOff,
            List<BatchRows> batches,
            List<OfPartition> partitions,
            int partitionCount,
            Set<String> texts) {}

    /** A window, with each side's counts and its life on each clock. */
    record Drawn(
            long start,
            long end,
            int endpoint,
            boolean open,
            boolean alert,
            boolean differs,
            List<@Nullable List<@Nullable Number>> rows,
            List<@Nullable List<Integer>> lives) {}

    /** On the native clock, a partition's own watermark at the end of each step, and whether it was idle then. */
    record OfPartition(String name, List<@Nullable Long> watermarks, List<Boolean> idle) {}

    record Delay(
            String delay,
            long lost,
            int held,
            int alerts,
            long seconds,
            String waitText,
            @Nullable String window) {}

    private final LogsStory story;
    private final Outcome outcome;
    private final Analysis analysis;
    private final List<Timing> timings;
    private final Map<String, Integer> texts = new LinkedHashMap<>();

    LogsData(LogsStory story) {
        this.story = story;
        outcome = story.outcome;
        analysis = story.study.analysis();
        timings = List.copyOf(analysis.timings());
    }

    Data data() {
        LogsJob job = story.job;
        Sample sample = story.study.sample();
        List<String> charted = chartedEndpoints();
        List<WindowKey> all = outcome.sides().stream()
                .flatMap(side -> story.windows(side).all().stream())
                .map(WindowRow::key)
                .distinct()
                .sorted()
                .toList();
        return new Data(
                story.times.day(),
                story.messages.text(job.watermarkDelay()),
                job.watermarkDelay().toMillis(),
                job.alertRule().rate(),
                story.messages.percent(job.alertRule().threshold()),
                job.window().windowsPerRecord(),
                sample.keptStride(),
                sample.refusedStride(),
                sample.refusedInStep(),
                timings.stream().map(story::engines).toList(),
                lines(sample),
                charted.stream().map(endpoint -> text(TextTable.clip(endpoint))).toList(),
                all.size(),
                windows(all, charted),
                story.study.tradeOff().rows().stream().map(this::delay).toList(),
                job.writesParquet()
                        ? List.of()
                        : BatchRows.of(
                                outcome.history(outcome.shownSide())
                                        .byBatch(LogViews.COUNTS, job.mode() == Mode.COMPLETE),
                                outcome.recording().schedule().batches()),
                partitions(),
                outcome.recording().partitions().of(job.name()).size(),
                texts.keySet());
    }

    private List<OfPartition> partitions() {
        List<OfPartition> partitions = new ArrayList<>();
        List<List<Pace.Standing<Line>>> trail = analysis.trail();
        for (int step = 0; step < trail.size(); step++) {
            for (int at = 0; at < trail.get(step).size(); at++) {
                Pace.Standing<Line> standing = trail.get(step).get(at);
                if (at == partitions.size()) {
                    partitions.add(new OfPartition(
                            TextTable.clip(standing.partition()),
                            new ArrayList<>(Collections.nCopies(step, null)),
                            new ArrayList<>(Collections.nCopies(step, false))));
                }
                partitions
                        .get(at)
                        .watermarks()
                        .add(
                                standing.latest() == null
                                        ? null
                                        : standing.time()
                                                - story.job.watermarkDelay().toMillis());
                partitions.get(at).idle().add(standing.idle());
            }
        }
        return partitions;
    }

    private List<List<Object>> lines(Sample sample) {
        List<Long> firstOfStep = new ArrayList<>(List.of(0L));
        for (Schedule.Entry entry : outcome.recording().schedule().entries()) {
            firstOfStep.add(firstOfStep.get(firstOfStep.size() - 1) + entry.records());
        }
        List<String> engines = timings.stream().map(story::engines).toList();
        List<List<Object>> lines = new ArrayList<>();
        for (Arrival arrival : sample.arrivals()) {
            Line line = arrival.line();
            List<Object> row = new ArrayList<>(List.of(
                    line.step().number(),
                    arrival.position() - firstOfStep.get(line.step().number()),
                    line.time(),
                    text(line.origin().file()),
                    line.origin().line(),
                    text(TextTable.clip(line.request().endpoint())),
                    line.request().status(),
                    text(TextTable.clip(line.partition())),
                    line.time()
                                    < arrival.latestBefore()
                                            - story.job.watermarkDelay().toMillis()
                            ? 1
                            : 0,
                    arrival.onEventClock() == null
                            ? 0
                            : arrival.onEventClock().watermark().time()));
            for (Timing timing : timings) {
                Fate fate = arrival.fate(timing);
                List<String> sentences = story.reasons.fates(engines.get(timings.indexOf(timing)), timing, fate);
                row.add(Lists.join(List.of(fate.refused().size()), texts(sentences)));
            }
            lines.add(row);
        }
        return lines;
    }

    private List<Drawn> windows(List<WindowKey> all, List<String> charted) {
        List<Map<WindowKey, WindowRow>> sides = outcome.sides().stream()
                .map(side -> byKey(story.windows(side).all(), WindowRow::key))
                .toList();
        Map<Timing, Map<WindowKey, Life>> lives = new EnumMap<>(Timing.class);
        timings.forEach(timing -> lives.put(
                timing, byKey(analysis.model(timing).lives(), life -> life.row().key())));
        Set<WindowKey> open = byKey(story.shown().open(), WindowRow::key).keySet();
        Set<WindowKey> alerts = story.shown().alerts().keySet();
        Set<WindowKey> differing = outcome.verdict().about(Difference.Subject.ROW).stream()
                .flatMap(difference -> WindowKey.of(difference.key()).stream())
                .collect(Collectors.toSet());
        return choose(all, List.of(alerts::contains, differing::contains, key -> charted.contains(key.endpoint())))
                .stream()
                .map(key -> new Drawn(
                        key.start(),
                        key.end(),
                        text(TextTable.clip(key.endpoint())),
                        open.contains(key),
                        alerts.contains(key),
                        differing.contains(key),
                        sides.stream().map(side -> counts(side.get(key))).toList(),
                        lives.entrySet().stream()
                                .map(each -> life(each.getValue().get(key), each.getKey()))
                                .toList()))
                .toList();
    }

    private static @Nullable List<@Nullable Number> counts(@Nullable WindowRow row) {
        return row == null ? null : Arrays.asList(row.requests(), row.errors(), row.p95());
    }

    private @Nullable List<Integer> life(@Nullable Life life, Timing timing) {
        return life == null
                ? null
                : Lists.join(
                        List.of(
                                life.opened().number(),
                                life.closing() == null
                                        ? -1
                                        : life.closing().step().number()),
                        texts(story.reasons.life(life, timing, analysis.model(timing))));
    }

    /** Those with an alert, and then the busiest. */
    private List<String> chartedEndpoints() {
        Set<String> alerting = story.shown().alerts().keySet().stream()
                .map(WindowKey::endpoint)
                .collect(Collectors.toSet());
        Map<String, Long> requests = story.shown().all().stream()
                .collect(Collectors.groupingBy(
                        row -> row.key().endpoint(), TreeMap::new, Collectors.summingLong(WindowRow::requests)));
        return requests.keySet().stream()
                .sorted(Comparator.comparing((String endpoint) -> alerting.contains(endpoint))
                        .thenComparing(requests::get)
                        .reversed())
                .limit(CHARTED_ENDPOINTS)
                .toList();
    }

    /** All the windows if they fit. If not, an even share of each kind in turn, which leaves room for the next. */
    private static Set<WindowKey> choose(List<WindowKey> all, List<Predicate<WindowKey>> kindsByWorth) {
        Set<WindowKey> chosen = new TreeSet<>();
        for (Predicate<WindowKey> kind : kindsByWorth) {
            addEvenly(chosen, all.stream().filter(kind).toList(), (MOST_WINDOWS - chosen.size()) * 2 / 3);
        }
        addEvenly(chosen, all, MOST_WINDOWS - chosen.size());
        return chosen;
    }

    private static void addEvenly(Set<WindowKey> chosen, List<WindowKey> candidates, int most) {
        List<WindowKey> fresh =
                candidates.stream().filter(key -> !chosen.contains(key)).toList();
        int count = Math.min(most, fresh.size());
        IntStream.range(0, count).forEach(at -> chosen.add(fresh.get((int) ((long) at * fresh.size() / count))));
    }

    private Delay delay(TradeOff.Row row) {
        Life first = row.firstAlert();
        Duration wait = first == null
                ? Duration.ZERO
                : Reasons.roughly(requireNonNull(first.closing()).latestTime()
                        - first.row().key().start());
        return new Delay(
                story.messages.text(row.delay()),
                row.lost(),
                row.mostOpen(),
                row.alerts(),
                wait.toSeconds(),
                story.messages.text(wait),
                first == null ? null : story.times.window(first.row().key()));
    }

    private List<Integer> texts(List<String> sentences) {
        return sentences.stream().map(this::text).toList();
    }

    private int text(String text) {
        return texts.computeIfAbsent(text, unseen -> texts.size());
    }

    private static <T> Map<WindowKey, T> byKey(List<T> rows, Function<T, WindowKey> key) {
        return rows.stream().collect(Collectors.toMap(key, row -> row, (one, doubled) -> one));
    }
}
