package tidemark.course.logs.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.Window;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowModel;
import tidemark.course.logs.model.WindowRow;
import tidemark.course.logs.model.Windows;
import tidemark.verdict.Timing;

/**
 * A window on which Spark and Flink really differ, traced to lines. For sessions, a stretch of overlapping ones.
 *
 * @param differing the windows whose rows differ
 * @param disputed the lines that one engine kept in it and the other dropped
 * @param splits the lines with which one engine began a new session where the other went on with the old one
 * @param unexplained whether those lines fail to add up to the difference
 * @param rest Spark's requests less Flink's, less what the lines account for
 */
public record Trace(
        WindowKey span,
        List<WindowKey> differing,
        List<WindowRow> spark,
        List<WindowRow> flink,
        List<Arrival> disputed,
        List<Arrival> splits,
        boolean unexplained,
        long rest) {

    /**
     * Traces the windows on which the verdict parts two sides of a run on the native clock.
     *
     * @param analysis null if either side strays from the model, whose lines then explain nothing
     */
    public static List<Trace> between(Windows spark, Windows flink, Set<WindowKey> apart, @Nullable Analysis analysis) {
        Disputes disputes = analysis == null ? new Disputes() : analysis.disputes();
        Map<WindowKey, List<WindowRow>> onSpark = spark.all().stream().collect(Collectors.groupingBy(WindowRow::key));
        Map<WindowKey, List<WindowRow>> onFlink = flink.all().stream().collect(Collectors.groupingBy(WindowRow::key));
        boolean sessions = spark.job().window() instanceof Window.Session;
        List<Trace> traces = new ArrayList<>();
        for (List<WindowKey> group :
                groups(Stream.concat(onSpark.keySet().stream(), onFlink.keySet().stream()), sessions)) {
            List<WindowKey> differing = group.stream().filter(apart::contains).toList();
            if (!differing.isEmpty()) {
                traces.add(of(group, differing, rows(group, onSpark), rows(group, onFlink), disputes, sessions));
            }
        }
        traces.sort(Comparator.comparing(Trace::span));
        return traces;
    }

    private static Trace of(
            List<WindowKey> group,
            List<WindowKey> differing,
            List<WindowRow> spark,
            List<WindowRow> flink,
            Disputes disputes,
            boolean sessions) {
        WindowKey first = group.get(0);
        WindowKey span = new WindowKey(
                first.start(), group.stream().mapToLong(WindowKey::end).max().orElseThrow(), first.endpoint());

        List<Arrival> disputed = disputes.keptByOne(span).stream()
                .filter(arrival -> sessions
                        || arrival.onBatchClock().counted().contains(span)
                                != arrival.fate(Timing.EVENT).counted().contains(span))
                .toList();
        List<Arrival> splits = sessions ? disputes.splits(span) : List.of();
        long requests = WindowRow.sum(spark, WindowRow::requests) - WindowRow.sum(flink, WindowRow::requests);
        long errors = WindowRow.sum(spark, WindowRow::errors) - WindowRow.sum(flink, WindowRow::errors);
        for (Arrival arrival : disputed) {
            int forSpark = keptBySpark(arrival) ? 1 : -1;
            requests -= forSpark;
            errors -= WindowModel.isError(arrival.line().request()) ? forSpark : 0;
        }
        boolean unexplained = requests != 0 || errors != 0 || (disputed.isEmpty() && splits.isEmpty());
        return new Trace(span, differing, spark, flink, disputed, splits, unexplained, requests);
    }

    public static boolean splitBySpark(Arrival split) {
        return Disputes.startsASecondSession(split.onBatchClock(), split.fate(Timing.EVENT));
    }

    public static boolean keptBySpark(Arrival disputed) {
        return disputed.onBatchClock().refused().size()
                < disputed.fate(Timing.EVENT).refused().size();
    }

    /** Each window alone, but sessions together with those that they overlap, as a line moves their bounds. */
    private static List<List<WindowKey>> groups(Stream<WindowKey> keys, boolean sessions) {
        List<List<WindowKey>> groups = new ArrayList<>();
        WindowKey reach = null;
        for (WindowKey key : keys.distinct()
                .sorted(Comparator.comparing(WindowKey::endpoint).thenComparing(Comparator.naturalOrder()))
                .toList()) {
            if (!sessions || reach == null || !reach.endpoint().equals(key.endpoint()) || key.start() > reach.end()) {
                groups.add(new ArrayList<>());
                reach = key;
            }
            groups.get(groups.size() - 1).add(key);
            reach = key.end() > reach.end() ? key : reach;
        }
        return groups;
    }

    private static List<WindowRow> rows(List<WindowKey> keys, Map<WindowKey, List<WindowRow>> all) {
        return keys.stream()
                .flatMap(key -> all.getOrDefault(key, List.of()).stream())
                .toList();
    }

    public static long differingWindows(List<Trace> traces) {
        return traces.stream().mapToLong(trace -> trace.differing().size()).sum();
    }

    public static long unexplainedWindows(List<Trace> traces) {
        return differingWindows(traces.stream().filter(Trace::unexplained).toList());
    }
}
