package tidemark.page;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.explain.Arrival;
import tidemark.explain.Study;
import tidemark.explain.TradeOff;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.model.Life;
import tidemark.model.Timing;
import tidemark.recording.Line;
import tidemark.report.Messages;
import tidemark.report.Reasons;
import tidemark.report.TextTable;
import tidemark.report.TimeText;
import tidemark.result.Alert;
import tidemark.result.WindowKey;
import tidemark.result.WindowRow;
import tidemark.run.Outcome;
import tidemark.verdict.Accounts;

/**
 * What the page shows of a logs run. Windows, counts and watermarks are the engines' own. The fate of each line is the
 * model's, which the verdict holds against them. Sentences repeat a lot, so rows hold their place in one list.
 */
final class LogsData {
    private static final int MOST_WINDOWS = 2_000;
    private static final int CHARTED_ENDPOINTS = 5;

    private final Outcome outcome;
    private final Settings settings;
    private final Messages messages;
    private final Study.Logs study;
    private final List<Timing> timings;
    private final TimeText times;
    private final Reasons reasons;
    private final Map<String, Integer> texts = new LinkedHashMap<>();

    LogsData(Outcome outcome, Messages messages) {
        this.outcome = outcome;
        this.messages = messages;
        settings = outcome.settings();
        study = requireNonNull(outcome.study().logs());
        timings = List.copyOf(study.analysis().timings());
        times = TimeText.of(outcome.shown().windows());
        reasons = new Reasons(settings, messages, times);
    }

    void putInto(ObjectNode root) {
        root.put("day", times.day())
                .put("delay", messages.text(settings.watermarkDelay()))
                .put("threshold", settings.alertRule().threshold().fraction())
                .put("thresholdText", messages.percent(settings.alertRule().threshold()))
                .put("windowsPerRecord", settings.window().windowsPerRecord())
                .put("keptStride", study.sample().keptStride())
                .put("refusedStride", study.sample().refusedStride())
                .put(
                        "futureLine",
                        study.analysis().futureLine().map(reasons::futureLine).orElse(null))
                .putPOJO("refusedInStep", study.sample().refusedInStep());
        outcome.sparkDroppedRows().ifPresent(dropped -> root.put("sparkDroppedRows", dropped));
        timings.stream().map(this::engines).forEach(root.putArray("engines")::add);
        putLines(root.putArray("lines"));
        putWindows(root);
        putTradeOff(root.putArray("tradeOff"));
        texts.keySet().forEach(root.putArray("texts")::add);
    }

    /** A line is an array, for size: see {@code base.js} for its fields. */
    private void putLines(ArrayNode lines) {
        List<Long> firstOfStep = new ArrayList<>(List.of(0L));
        outcome.recording()
                .schedule()
                .entries()
                .forEach(entry -> firstOfStep.add(firstOfStep.get(firstOfStep.size() - 1) + entry.records()));
        for (Arrival arrival : study.sample().arrivals()) {
            Line line = arrival.line();
            ArrayNode row = lines.addArray()
                    .add(line.step().number())
                    .add(arrival.position() - firstOfStep.get(line.step().number()))
                    .add(line.time())
                    .add(text(line.origin().file()))
                    .add(line.origin().line())
                    .add(text(TextTable.clip(line.request().endpoint())))
                    .add(line.request().status())
                    .add(
                            line.time()
                                            < arrival.latestBefore()
                                                    - settings.watermarkDelay().toMillis()
                                    ? 1
                                    : 0)
                    .add(
                            arrival.onEventClock() == null
                                    ? 0
                                    : arrival.onEventClock().watermark().time());
            for (Timing timing : timings) {
                ArrayNode fate =
                        row.addArray().add(arrival.fate(timing).refused().size());
                reasons.fates(engines(timing), timing, arrival.fate(timing))
                        .forEach(sentence -> fate.add(text(sentence)));
            }
        }
    }

    private void putWindows(ObjectNode root) {
        Map<Side, Map<WindowKey, WindowRow>> rows = new EnumMap<>(Side.class);
        outcome.results().forEach((side, results) -> rows.put(side, byKey(results.windows(), WindowRow::key)));
        Map<WindowKey, WindowRow> shown = requireNonNull(rows.get(outcome.shownSide()));
        Set<WindowKey> open = byKey(Accounts.openWindows(settings, outcome.shown()), WindowRow::key)
                .keySet();
        Set<WindowKey> alerts = byKey(outcome.shown().alerts(), Alert::key).keySet();
        List<WindowKey> all = rows.values().stream()
                .flatMap(side -> side.keySet().stream())
                .distinct()
                .sorted()
                .toList();
        Predicate<WindowKey> differs =
                key -> rows.values().stream().anyMatch(side -> !Objects.equals(side.get(key), shown.get(key)));
        List<String> charted = chartedEndpoints(alerts);
        List<Map<WindowKey, Life>> lives = timings.stream()
                .map(timing -> byKey(
                        study.analysis().model(timing).lives(),
                        life -> life.row().key()))
                .toList();

        charted.forEach(endpoint -> root.withArray("charted").add(text(TextTable.clip(endpoint))));
        root.put("windowCount", all.size());
        ArrayNode windows = root.putArray("windows");
        for (WindowKey key : choose(all, List.of(alerts::contains, differs, key -> charted.contains(key.endpoint())))) {
            ObjectNode window = windows.addObject()
                    .put("start", key.start())
                    .put("end", key.end())
                    .put("endpoint", text(TextTable.clip(key.endpoint())));
            window.put("open", open.contains(key))
                    .put("alert", alerts.contains(key))
                    .put("differs", differs.test(key));
            ArrayNode sides = window.putArray("rows");
            rows.values()
                    .forEach(side -> sides.addPOJO(Optional.ofNullable(side.get(key))
                            .map(row -> Arrays.asList(row.requests(), row.errors(), row.p95()))
                            .orElse(null)));
            ArrayNode stories = window.putArray("lives");
            timings.forEach(timing ->
                    putLife(stories, lives.get(timings.indexOf(timing)).get(key), timing));
        }
    }

    private void putLife(ArrayNode stories, @Nullable Life life, Timing timing) {
        if (life == null) {
            stories.addNull();
            return;
        }
        ArrayNode story = stories.addArray()
                .add(life.opened().number())
                .add(life.closing() == null ? -1 : life.closing().step().number());
        reasons.life(life, timing, study.analysis().model(timing).watermark())
                .forEach(sentence -> story.add(text(sentence)));
    }

    /** Those with an alert, and then the busiest. */
    private List<String> chartedEndpoints(Set<WindowKey> alerts) {
        Set<String> alerting = alerts.stream().map(WindowKey::endpoint).collect(Collectors.toSet());
        Map<String, Long> requests = outcome.shown().windows().stream()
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

    private void putTradeOff(ArrayNode rows) {
        for (TradeOff.Row each : study.tradeOff().rows()) {
            ObjectNode row = rows.addObject()
                    .put("delay", messages.text(each.delay()))
                    .put("lost", each.lost())
                    .put("held", each.mostOpen())
                    .put("alerts", each.alerts());
            Life first = each.firstAlert();
            if (first != null) {
                Duration wait = Reasons.roughly(requireNonNull(first.closing()).latestTime()
                        - first.row().key().start());
                row.put("wait", wait.toSeconds())
                        .put("waitText", messages.text(wait))
                        .put("window", times.window(first.row().key()));
            }
        }
    }

    private String engines(Timing timing) {
        return Reasons.engines(outcome.results().keySet(), settings.clock(), timing, messages);
    }

    private int text(String text) {
        return texts.computeIfAbsent(text, unseen -> texts.size());
    }

    private static <T> Map<WindowKey, T> byKey(List<T> rows, Function<T, WindowKey> key) {
        return rows.stream().collect(Collectors.toMap(key, row -> row, (one, doubled) -> one));
    }
}
