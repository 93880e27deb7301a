package tidemark.course.logs.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.course.logs.explain.Analysis;
import tidemark.course.logs.explain.Arrival;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowModel;
import tidemark.course.logs.model.WindowRow;
import tidemark.course.logs.model.Windows;
import tidemark.errors.Refusal;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.Origin;
import tidemark.recording.Recording;
import tidemark.report.AskedTime;
import tidemark.report.Explanation;
import tidemark.report.Messages;
import tidemark.report.TextTable;
import tidemark.runfolder.Layout;
import tidemark.storedrun.FinishedRun;
import tidemark.storedrun.Manifest;
import tidemark.verdict.Timing;

/** Answers {@code tidemark explain}: the model's account of a finished run, beside the rows that its sides wrote. That account is given only for the sides that equal the model. */
public final class RunExplanation implements Explanation {
    private static final int MOST_WINDOWS = 12;
    private static final int MOST_LINES = 8;

    private final LogsSettings settings;
    private final Recording recording;
    private final Map<Side, Windows> sides = new LinkedHashMap<>();
    private final List<Side> strays = new ArrayList<>();
    private final Messages messages;
    private final TimeText times;
    private final Reasons reasons;

    public RunExplanation(FinishedRun run, Job job, Messages messages) throws IOException {
        Layout layout = run.layout();
        Manifest manifest = run.manifest();
        JsonNode verdict = run.summary();
        settings = new LogsSettings(job.settings());
        this.messages = messages;
        recording = Recording.open(layout, job);
        for (String name : manifest.sides()) {
            Side side = Side.parse(name);
            sides.put(side, Windows.read(settings, layout.of(side)));
            if (!verdict.path("sides").path(name).path("equalsModel").asBoolean(true)) {
                strays.add(side);
            }
        }
        times = TimeText.of(sides.values().iterator().next().all());
        reasons = new Reasons(settings, recording.schedule().steps(), messages, times);
    }

    /** Runs the model, and holds each side's files against it: the verdict in the folder may be of another model. */
    private Analysis analyse(Analysis.Observer observer) throws IOException {
        Analysis analysis = Analysis.of(recording, settings, observer);
        sides.forEach((side, windows) -> {
            Windows right = Windows.of(
                    settings, analysis.model(Timing.of(side, settings.clock())).history());
            if (!strays.contains(side)
                    && !(right.all().equals(windows.all()) && right.alerts().equals(windows.alerts()))) {
                strays.add(side);
            }
        });
        return analysis;
    }

    private List<String> aboutStrays() {
        return strays.stream()
                .map(side -> messages.get(
                        "explain.strays",
                        side.title(),
                        Objects.requireNonNullElse(
                                requireNonNull(sides.get(side)).accounts().late(), "–")))
                .toList();
    }

    /** How long each alert took, and the first lines that were dropped. */
    @Override
    public List<String> overview() throws IOException {
        List<Arrival> refused = new ArrayList<>();
        Analysis analysis = analyse(arrival -> {
            if (arrival.isRefused() && refused.size() < MOST_LINES) {
                refused.add(arrival);
            }
        });
        refused.removeIf(arrival -> refusedWindows(arrival).findAny().isEmpty());
        List<String> lines = new ArrayList<>(aboutStrays());
        analysis.futureLines().stream()
                .filter(line -> !timings().isEmpty())
                .map(reasons::futureLine)
                .forEach(lines::add);
        sides.values().stream()
                .flatMap(side -> side.alerts().keySet().stream())
                .distinct()
                .sorted()
                .limit(MOST_WINDOWS)
                .forEach(window -> lines.addAll(window(window, analysis, List.of())));
        if (timings().contains(Timing.EVENT)) {
            lines.addAll(reasons.holdingBack(analysis.model(Timing.EVENT)));
        }
        for (Timing timing : timings()) {
            lines.add(messages.get(
                    "explain.late", engines(timing), analysis.model(timing).late()));
        }
        refused.forEach(arrival -> lines.addAll(indent(fates(arrival))));
        lines.add(messages.get("explain.hint"));
        return lines;
    }

    @Override
    public List<String> line(Origin given) throws IOException {
        Origin origin = recording.resolve(given);
        List<Arrival> found = new ArrayList<>();
        Analysis analysis = analyse(arrival -> {
            if (arrival.line().origin().isAt(origin)) {
                found.add(arrival);
            }
        });
        if (found.isEmpty()) {
            return List.of(messages.get("explain.rejected", origin, messages.reason(recording.whyRejected(origin))));
        }
        // A line of a scenario may hold several events.
        List<String> lines = new ArrayList<>(aboutStrays());
        found.forEach(arrival -> lines.addAll(fates(arrival)));
        Predicate<WindowKey> around = window -> found.stream()
                .map(Arrival::line)
                .anyMatch(line -> window.endpoint().equals(line.request().endpoint()) && holds(window, line.time()));
        windows(List.of(), around).forEach(window -> lines.addAll(window(window, analysis, List.of())));
        return lines;
    }

    /** The windows that start at a time or, if none does, that hold it. A bare time of day may fall on any day. */
    @Override
    public List<String> rows(@Nullable String given, Map<String, String> values) throws IOException {
        String time = given != null ? given : values.get("window_start");
        String endpoint = values.get("endpoint");
        if (time == null || !Set.of("window_start", "endpoint").containsAll(values.keySet())) {
            throw new Refusal(
                    "--endpoint needs --window, and a row of logs goes by its window_start and its endpoint.");
        }
        LongUnaryOperator near = AskedTime.near(time);
        ToLongFunction<WindowKey> asked = window -> near.applyAsLong(window.start());
        Predicate<WindowKey> holding = window ->
                (endpoint == null || window.endpoint().equals(endpoint)) && holds(window, asked.applyAsLong(window));
        List<Arrival> refused = new ArrayList<>();
        Analysis analysis = analyse(arrival -> {
            if (refusedWindows(arrival).anyMatch(holding)) {
                refused.add(arrival);
            }
        });
        List<WindowKey> windows = windows(refused, holding);
        List<WindowKey> starting = windows.stream()
                .filter(window -> window.start() == asked.applyAsLong(window))
                .toList();
        windows = starting.isEmpty() ? windows : starting;
        List<String> endpoints = windows(List.of(), window -> true).stream()
                .map(WindowKey::endpoint)
                .distinct()
                .sorted()
                .toList();
        if (windows.isEmpty() && endpoint != null && !endpoints.contains(endpoint)) {
            throw new Refusal("The run has no endpoint " + endpoint + ". Among those it has: "
                    + String.join(", ", endpoints.subList(0, Math.min(MOST_LINES, endpoints.size()))));
        }
        if (windows.isEmpty()) {
            throw new Refusal("No line of the run falls in a window at " + time
                    + (endpoint == null ? "." : " for " + endpoint + "."));
        }
        List<String> lines = new ArrayList<>(aboutStrays());
        windows.stream().limit(MOST_WINDOWS).forEach(window -> lines.addAll(window(window, analysis, refused)));
        if (windows.size() > MOST_WINDOWS) {
            lines.add(messages.get("explain.moreWindows", windows.size() - MOST_WINDOWS));
        }
        return lines;
    }

    private static boolean holds(WindowKey window, long time) {
        return window.start() <= time && time < window.end();
    }

    private Stream<WindowKey> refusedWindows(Arrival arrival) {
        return arrival.isRefused()
                ? timings().stream().flatMap(timing -> arrival.fate(timing).refused().stream())
                : Stream.empty();
    }

    private List<WindowKey> windows(List<Arrival> refused, Predicate<WindowKey> wanted) {
        Stream<WindowKey> lived =
                sides.values().stream().flatMap(side -> side.all().stream()).map(WindowRow::key);
        return Stream.concat(lived, refused.stream().flatMap(this::refusedWindows))
                .filter(wanted)
                .distinct()
                .sorted()
                .toList();
    }

    private List<String> fates(Arrival arrival) {
        List<String> lines = new ArrayList<>(List.of(reasons.arrival(arrival.line())));
        for (Timing timing : timings()) {
            lines.addAll(indent(reasons.fates(engines(timing), timing, arrival.fate(timing))));
        }
        if (settings.clock() == Clock.TEXTBOOK) {
            lines.add("  " + messages.get("trace.textbook"));
        }
        return lines;
    }

    private List<String> window(WindowKey window, Analysis analysis, List<Arrival> refused) {
        TextTable rows = new TextTable(messages, "ll");
        sides.forEach((side, results) -> rows.row(
                side.title(),
                results.all().stream()
                        .filter(row -> row.key().equals(window))
                        .map(row -> messages.get(
                                "why.row",
                                messages.count(row.requests(), "request"),
                                messages.count(row.errors(), "error"),
                                messages.percent((double) row.errors() / row.requests()),
                                messages.millis(row.p95())))
                        .reduce((one, again) -> one + " + " + again)
                        .orElse(messages.get("fact.missing"))));
        List<String> lines = new ArrayList<>(Lists.join(List.of(times.window(window)), rows.lines()));
        for (Timing timing : timings()) {
            WindowModel model = analysis.model(timing);
            String prefix =
                    timings().size() > 1 || !strays.isEmpty() ? messages.get("why.on", engines(timing)) + " " : "";
            model.lifecycles().stream()
                    .filter(lifecycle -> lifecycle.row().key().equals(window))
                    .forEach(lifecycle -> reasons.lifecycle(lifecycle, timing, model)
                            .forEach(line -> lines.add("  " + prefix + line)));
        }
        List<Arrival> dropped = refused.stream()
                .filter(arrival -> refusedWindows(arrival).anyMatch(window::equals))
                .toList();
        dropped.stream().limit(MOST_LINES).forEach(arrival -> lines.addAll(indent(fates(arrival))));
        if (dropped.size() > MOST_LINES) {
            lines.add("  " + messages.get("trace.more", messages.count(dropped.size() - MOST_LINES, "line")));
        }
        return lines;
    }

    /** The clocks on which some side equals the model. */
    private List<Timing> timings() {
        return Stream.of(Timing.values())
                .filter(timing -> !engines(timing).isEmpty())
                .toList();
    }

    private String engines(Timing timing) {
        return reasons.engines(List.copyOf(sides.keySet()), side -> !strays.contains(side), timing)
                .orElse("");
    }

    private static List<String> indent(List<String> lines) {
        return lines.stream().map(line -> "  " + line).toList();
    }
}
