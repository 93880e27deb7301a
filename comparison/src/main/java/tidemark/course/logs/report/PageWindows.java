package tidemark.course.logs.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.course.logs.explain.Analysis;
import tidemark.course.logs.explain.Arrival;
import tidemark.course.logs.explain.Trace;
import tidemark.course.logs.model.LogViews;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowLifecycle;
import tidemark.course.logs.model.WindowModel;
import tidemark.course.logs.model.WindowRow;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.rows.Row;
import tidemark.verdict.Timing;

/**
 * The windows that the page draws, each through time. A side's rows are those of its history. What a window held while it
 * was open is in no history in append mode, so that is the model's. Each is an array, for size: {@code decode.js} has its fields.
 */
final class PageWindows {
    private static final int MOST_WINDOWS = 20_000;
    private static final int MOST_ROWS = 60_000;
    private static final int DRAIN = -1;

    private final LogsReport jobReport;
    private final Texts texts;
    private final Analysis analysis;

    PageWindows(LogsReport jobReport, Texts texts) {
        this.jobReport = jobReport;
        this.texts = texts;
        analysis = jobReport.inputAnalysis.analysis();
    }

    /** All if they fit. If not, those that are listed, and then an even share of each kind in turn, which leaves room for the next. */
    Set<WindowKey> choose(List<WindowKey> all, Set<WindowKey> listed, List<Predicate<WindowKey>> kindsByWorth) {
        long rows = analysis.model(Timing.BATCH).lifecycles().stream()
                .mapToLong(lifecycle -> 1 + lifecycle.earlier().size())
                .sum();
        int most = (int) Math.min(MOST_WINDOWS, (long) MOST_ROWS * all.size() / Math.max(1, rows));
        Set<WindowKey> chosen = new TreeSet<>(listed);
        for (Predicate<WindowKey> kind : kindsByWorth) {
            addEvenly(chosen, all.stream().filter(kind).toList(), (most - chosen.size()) * 2 / 3);
        }
        addEvenly(chosen, all, most - chosen.size());
        return chosen;
    }

    private static void addEvenly(Set<WindowKey> chosen, List<WindowKey> candidates, int most) {
        List<WindowKey> fresh =
                candidates.stream().filter(key -> !chosen.contains(key)).toList();
        int count = Math.min(most, fresh.size());
        IntStream.range(0, count).forEach(at -> chosen.add(fresh.get((int) ((long) at * fresh.size() / count))));
    }

    List<List<Object>> draw(Set<WindowKey> chosen, Set<WindowKey> differing) {
        Set<WindowKey> wanted = new HashSet<>(chosen);
        List<Map<WindowKey, List<List<@Nullable Object>>>> sides = jobReport.outcome.sides().stream()
                .map(side -> rows(jobReport.outcome.history(side), wanted))
                .toList();
        List<Map<WindowKey, List<Object>>> lifecycles = analysis.timings().stream()
                .map(timing -> lifecycles(timing, wanted))
                .toList();
        Map<WindowKey, Trace> traces = new HashMap<>();
        jobReport.traces().forEach(trace -> trace.differing().forEach(key -> traces.put(key, trace)));
        return chosen.stream()
                .map(key -> List.<Object>of(
                        key.start(),
                        key.end() - key.start(),
                        texts.name(key.endpoint()),
                        differing.contains(key) ? 1 : 0,
                        withoutRepeats(sides.stream()
                                .map(side -> side.getOrDefault(key, List.of()))
                                .toList()),
                        withoutRepeats(lifecycles.stream()
                                .map(own -> own.getOrDefault(key, List.of()))
                                .toList()),
                        Stream.ofNullable(traces.get(key))
                                .flatMap(trace -> Stream.concat(trace.disputed().stream(), trace.splits().stream()))
                                .map(Arrival::position)
                                .sorted()
                                .toList()))
                .toList();
    }

    /** An item that equals the one before it is a 0. */
    private static List<Object> withoutRepeats(List<?> items) {
        return IntStream.range(0, items.size())
                .mapToObj(at -> at > 0 && items.get(at).equals(items.get(at - 1)) ? (Object) 0 : items.get(at))
                .toList();
    }

    private static Map<WindowKey, List<List<@Nullable Object>>> rows(History history, Set<WindowKey> wanted) {
        int[] places = history.schema().places(Lists.join(LogViews.COUNTS.names(), List.of("alert")));
        Map<WindowKey, List<List<@Nullable Object>>> rows = new HashMap<>();
        for (Change change : history.changes()) {
            Row row = change.row().select(places);
            WindowKey.of(row)
                    .filter(key -> change.added() && wanted.contains(key))
                    .ifPresent(key -> rows.computeIfAbsent(key, first -> new ArrayList<>())
                            .add(Arrays.asList(
                                    change.step() == Change.DRAIN ? DRAIN : change.step(),
                                    row.get(3),
                                    row.get(4),
                                    row.get(5),
                                    Objects.equals(row.get(6), true) ? 1 : 0)));
        }
        return rows;
    }

    private Map<WindowKey, List<Object>> lifecycles(Timing timing, Set<WindowKey> wanted) {
        WindowModel model = analysis.model(timing);
        Map<WindowKey, List<Object>> lifecycles = new HashMap<>();
        for (WindowLifecycle lifecycle : model.lifecycles()) {
            WindowRow last = lifecycle.row();
            if (wanted.contains(last.key())) {
                List<WindowLifecycle.Stage> stages = Lists.join(
                        lifecycle.earlier(),
                        List.of(new WindowLifecycle.Stage(
                                last.key(), last.requests(), last.errors(), lifecycle.changed(), DRAIN)));
                lifecycles.put(
                        last.key(),
                        List.of(
                                stages.stream()
                                        .map(stage -> stage(stage, last.key()))
                                        .toList(),
                                texts.places(jobReport.reasons.lifecycle(lifecycle, timing, model))));
            }
        }
        return lifecycles;
    }

    private static List<Number> stage(WindowLifecycle.Stage stage, WindowKey last) {
        List<Number> counts = List.of(stage.from(), stage.until(), stage.requests(), stage.errors());
        return stage.key().equals(last)
                ? counts
                : Lists.join(counts, List.of(stage.key().start(), stage.key().end()));
    }
}
