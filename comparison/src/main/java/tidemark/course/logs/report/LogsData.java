package tidemark.course.logs.report;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.course.logs.explain.Analysis;
import tidemark.course.logs.explain.Arrival;
import tidemark.course.logs.explain.Sample;
import tidemark.course.logs.explain.TradeOff;
import tidemark.course.logs.model.Fate;
import tidemark.course.logs.model.Line;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.Window;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowLifecycle;
import tidemark.course.logs.model.WindowRow;
import tidemark.recording.PartitionWatermarks;
import tidemark.report.TextTable;
import tidemark.report.page.BatchRows;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Difference;
import tidemark.verdict.Timing;

/**
 * What the page shows of a logs run. Lines and windows may be a sample, to be drawn; every figure is of the whole run. Those
 * of the sides come from their histories. The fate of each line is the model's, which the verdict holds against them.
 */
final class LogsData {
    private static final int CHARTED_ENDPOINTS = 5;
    private static final int MOST_ENDPOINTS = 50_000;

    /** Lines, windows and endpoints are arrays, for size: {@code decode.js} has their fields. */
    record Data(
            String day,
            Settings settings,
            long keptStride,
            long refusedStride,
            List<List<Long>> refusedInStep,
            List<PageSteps.Figures> figures,
            List<String> engines,
            List<List<Object>> lines,
            List<List<Number>> endpoints,
            int endpointCount,
            List<Integer> charted,
            int windowCount,
            List<List<Object>> windows,
            List<Listed> lists,
            List<Delay> tradeOff,
            List<BatchRows> batches,
            List<OfPartition> partitions,
            int partitionCount,
            Set<String> texts) {}

    /** The slide of sessions is 0. */
    record Settings(
            String delay,
            long delayMillis,
            long nextWatermark,
            double threshold,
            String thresholdText,
            int windowsPerRecord,
            long slide) {}

    record Listed(String id, String title, List<List<String>> cells, List<List<Number>> windows, String more) {}

    /** On the native clock, a partition's own watermark at the end of each step, and whether it was idle then. */
    record OfPartition(String name, List<@Nullable Long> watermarks, List<Boolean> idle) {}

    record Delay(
            String delay,
            long lost,
            long partlyLost,
            int held,
            int alerts,
            long seconds,
            String waitText,
            @Nullable String window) {}

    private final LogsReport jobReport;
    private final LogsSettings job;
    private final Outcome outcome;
    private final Analysis analysis;
    private final Texts texts = new Texts();

    LogsData(LogsReport jobReport) {
        this.jobReport = jobReport;
        job = jobReport.job;
        outcome = jobReport.outcome;
        analysis = jobReport.inputAnalysis.analysis();
    }

    Data data() {
        Sample sample = jobReport.inputAnalysis.sample();
        Set<WindowKey> differing = outcome.verdict().about(Difference.Subject.ROW).stream()
                .flatMap(difference -> WindowKey.of(difference.key()).stream())
                .collect(Collectors.toSet());
        List<WindowKey> all = Stream.concat(jobReport.shown().all().stream().map(WindowRow::key), differing.stream())
                .sorted()
                .distinct()
                .toList();
        List<PageLists.Listing> lists = new PageLists(jobReport, differing).all();
        Map<String, LongSummaryStatistics> endpoints = endpoints(differing);
        List<String> charted = endpoints.entrySet().stream()
                .filter(each -> each.getValue().getCount() > 0)
                .map(Map.Entry::getKey)
                .limit(CHARTED_ENDPOINTS)
                .toList();
        PageSteps steps = new PageSteps(jobReport, job, outcome);
        PageWindows windows = new PageWindows(jobReport, texts);
        Set<WindowKey> chosen = windows.choose(
                all,
                lists.stream().flatMap(list -> list.windows().stream()).collect(Collectors.toSet()),
                List.of(
                        jobReport.shown().alerts()::containsKey,
                        differing::contains,
                        key -> charted.contains(key.endpoint())));
        return new Data(
                jobReport.times.day(),
                settings(),
                sample.keptStride(),
                sample.refusedStride(),
                sample.refusedInStep(),
                outcome.sides().stream().map(steps::figures).toList(),
                analysis.timings().stream().map(jobReport::engines).toList(),
                lines(sample),
                endpoints.entrySet().stream()
                        .limit(MOST_ENDPOINTS)
                        .map(each -> List.<Number>of(
                                texts.name(each.getKey()), each.getValue().getCount()))
                        .toList(),
                endpoints.size(),
                charted.stream().map(texts::name).toList(),
                all.size(),
                windows.draw(chosen, differing),
                lists.stream()
                        .map(list -> new Listed(
                                list.id(),
                                list.title(),
                                list.cells(),
                                list.windows().stream()
                                        .map(key -> List.<Number>of(key.start(), key.end(), texts.name(key.endpoint())))
                                        .toList(),
                                list.more()))
                        .toList(),
                jobReport.inputAnalysis.tradeOff().rows().stream()
                        .map(this::delay)
                        .toList(),
                job.writesParquet() ? List.of() : steps.emitted(),
                partitions(),
                outcome.recording().partitions().of(LogsSettings.NAME).size(),
                texts.all());
    }

    private Settings settings() {
        return new Settings(
                jobReport.messages.text(job.watermarkDelay()),
                job.watermarkDelay().toMillis(),
                analysis.model(Timing.BATCH).nextWatermark().time(),
                job.alertRule().rate(),
                jobReport.messages.percent(job.alertRule().threshold()),
                job.window().windowsPerRecord(),
                job.window() instanceof Window.Session
                        ? 0
                        : job.window().slide().toMillis());
    }

    /** The requests in each one's windows. Those above the threshold come first, by the requests that failed there, and then the busiest. */
    private Map<String, LongSummaryStatistics> endpoints(Set<WindowKey> differing) {
        Map<String, LongSummaryStatistics> requests = jobReport.shown().all().stream()
                .collect(Collectors.groupingBy(
                        row -> row.key().endpoint(), TreeMap::new, Collectors.summarizingLong(WindowRow::requests)));
        Map<String, LongSummaryStatistics> ranked = new LinkedHashMap<>();
        Stream.concat(jobReport.alerts.all().stream(), jobReport.alerts.pending().stream())
                .sorted(Alerts.WORST_FIRST)
                .collect(Collectors.groupingBy(
                        row -> row.key().endpoint(), LinkedHashMap::new, Collectors.summingLong(WindowRow::errors)))
                .entrySet()
                .stream()
                .sorted(Comparator.comparingLong(failed -> -failed.getValue()))
                .forEach(failed -> ranked.computeIfAbsent(
                        failed.getKey(), name -> requests.getOrDefault(name, new LongSummaryStatistics())));
        requests.entrySet().stream()
                .sorted(Comparator.comparingLong(each -> -each.getValue().getSum()))
                .forEach(each -> ranked.putIfAbsent(each.getKey(), each.getValue()));
        // An endpoint may have had all its lines dropped, or have windows on another side only.
        Stream.concat(
                        jobReport.inputAnalysis.sample().arrivals().stream()
                                .map(each -> each.line().request().endpoint()),
                        differing.stream().map(WindowKey::endpoint))
                .sorted()
                .forEach(name -> ranked.computeIfAbsent(name, absent -> new LongSummaryStatistics()));
        return ranked;
    }

    private List<List<Object>> lines(Sample sample) {
        List<Timing> timings = List.copyOf(analysis.timings());
        List<String> engines = timings.stream().map(jobReport::engines).toList();
        List<List<Object>> lines = new ArrayList<>();
        for (Arrival arrival : sample.arrivals()) {
            Line line = arrival.line();
            List<Object> row = new ArrayList<>(List.of(
                    arrival.position(),
                    line.step().number(),
                    line.time(),
                    texts.place(line.origin().file()),
                    line.origin().line(),
                    texts.name(line.request().endpoint()),
                    line.request().status(),
                    texts.place(TextTable.clip(line.partition())),
                    line.time() < arrival.latestBefore() - job.watermarkDelay().toMillis() ? 1 : 0,
                    arrival.onEventClock() == null
                            ? 0
                            : arrival.onEventClock().watermark().time()));
            for (int at = 0; at < timings.size(); at++) {
                Fate fate = arrival.fate(timings.get(at));
                row.add(Lists.join(
                        List.of(fate.refused().size()),
                        texts.places(jobReport.reasons.fates(engines.get(at), timings.get(at), fate))));
            }
            lines.add(row);
        }
        return lines;
    }

    private List<OfPartition> partitions() {
        List<OfPartition> partitions = new ArrayList<>();
        List<List<PartitionWatermarks.Standing<Line>>> trail = analysis.trail();
        for (int step = 0; step < trail.size(); step++) {
            for (int at = 0; at < trail.get(step).size(); at++) {
                PartitionWatermarks.Standing<Line> standing = trail.get(step).get(at);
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
                                        : standing.time() - job.watermarkDelay().toMillis());
                partitions.get(at).idle().add(standing.idle());
            }
        }
        return partitions;
    }

    private Delay delay(TradeOff.Row row) {
        WindowLifecycle first = row.firstAlert();
        Duration wait = first == null
                ? Duration.ZERO
                : Reasons.roughly(requireNonNull(first.closing()).latestTime()
                        - first.row().key().start());
        return new Delay(
                jobReport.messages.text(row.delay()),
                row.lost(),
                row.partlyLost(),
                row.mostOpen(),
                row.alerts(),
                wait.toSeconds(),
                jobReport.messages.text(wait),
                first == null ? null : jobReport.times.window(first.row().key()));
    }
}
