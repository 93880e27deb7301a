package tidemark.course.logs.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.HistoryBuilder;
import tidemark.history.Step;
import tidemark.history.StepRow;
import tidemark.job.Mode;
import tidemark.logs.Request;
import tidemark.notation.Times;
import tidemark.recording.PartitionWatermarks;
import tidemark.runfolder.Partitions;
import tidemark.verdict.Prediction;
import tidemark.verdict.Timing;

/**
 * The logs job, by the rules alone. Let W(n) be the greatest event time in the steps before step n, minus the delay.
 *
 * <pre>
 *               a record is late for a window if     a window closes when
 * batch clock   its end ≤ W(n−1), during step n      its end ≤ W(n), after step n
 * event clock   its end ≤ the watermark              its end ≤ the watermark, which moves after each record
 * </pre>
 *
 * <p>For sessions, the batch clock tests the record's own session and the event clock tests the merged one. Complete mode closes nothing and drops nothing. The batch clock ignores partitions, and the event clock follows the one that {@link PartitionWatermarks} names.
 */
public final class WindowModel {

    private final LogsSettings settings;
    private final Timing timing;
    private final PartitionWatermarks<Line> watermarks;

    private final OpenWindows open = new OpenWindows();
    private final Map<String, TreeMap<Long, WindowKey>> sessionsByStart = new HashMap<>();
    private final Set<Tally> changed = new HashSet<>();

    private Watermark forLateness = Watermark.START;
    private Watermark forClosing = Watermark.START;
    private @Nullable Line latest;

    private final List<WindowLifecycle> closed = new ArrayList<>();
    private final List<List<WindowRow>> changedInStep = new ArrayList<>();
    private final List<StepRow> steps = new ArrayList<>();
    private long readInStep;
    private long late;
    private long lost;
    private long partlyLost;
    private int mostOpen;

    public WindowModel(LogsSettings settings, Timing timing, List<Partitions.Partition> partitions) {
        this.settings = settings;
        watermarks = new PartitionWatermarks<>(partitions, settings.idleness());
        this.timing = timing;
    }

    public Fate accept(Line line) {
        Request request = line.request();
        return accept(line, 1, isError(request) ? 1 : 0, request.latency());
    }

    /** Takes at once several lines that are bound to share the fate of this one, the latest of them. */
    public void acceptGroup(Line latestLine, long requests, long errors) {
        accept(latestLine, requests, errors, null);
    }

    public static boolean isError(Request request) {
        return request.status() >= 500;
    }

    private Fate accept(Line line, long requests, long errors, @Nullable Integer latency) {
        Fate fate = settings.window() instanceof Window.Session session
                ? placeInSession(line, session)
                : placeInWindows(line);
        for (WindowKey window : fate.counted()) {
            Tally tally = open.tally(window, line.step());
            tally.enter(line.step());
            tally.add(requests, errors, latency);
            if (settings.mode() != Mode.APPEND) {
                changed.add(tally);
            }
        }
        readInStep += requests;
        late += requests * fate.refused().size();
        lost += fate.counted().isEmpty() ? requests : 0;
        partlyLost += fate.counted().isEmpty() || fate.refused().isEmpty() ? 0 : requests;
        mostOpen = Math.max(mostOpen, open.size());
        HistoryBuilder.requireRoom(closed.size() + open.size());
        if (latest == null || line.time() > latest.time()) {
            latest = line;
        }
        if (timing == Timing.EVENT && watermarks.see(line.step().number(), line.partition(), line.time(), line)) {
            forClosing = behind(watermarks.followed().latest());
            close(line.step(), line);
        }
        return fate;
    }

    public void endStep(Step step) {
        changedInStep.add(changed.stream().map(Tally::row).toList());
        changed.clear();
        if (timing == Timing.EVENT) {
            watermarks.endStep(step.number());
            forClosing = behind(watermarks.followed().latest());
        }
        close(step, null);
        steps.add(new StepRow(step, readInStep, forClosing.time(), null, null));
        readInStep = 0;
        if (timing == Timing.BATCH) {
            forClosing = behind(latest);
        }
    }

    private Fate fate(Line line, List<WindowKey> counted, List<WindowKey> refused) {
        boolean passedOver = timing == Timing.EVENT
                && !refused.isEmpty()
                && watermarks.of(line.partition()).time()
                        < forLateness.time() + settings.watermarkDelay().toMillis();
        return new Fate(line, counted, refused, forLateness, passedOver);
    }

    private Fate placeInWindows(Line line) {
        List<WindowKey> windows = windowsOf(line.request());
        int refused = 0;
        while (refused < windows.size() && isLate(windows.get(refused))) {
            refused++;
        }
        return refused == 0
                ? fate(line, windows, List.of())
                : fate(line, windows.subList(refused, windows.size()), windows.subList(0, refused));
    }

    /** A record's tumbling or sliding windows, the earliest first. */
    private List<WindowKey> windowsOf(Request request) {
        Window shape = settings.window();
        long slide = shape.slide().toMillis();
        long firstEnd = request.time() - request.time() % slide + slide;
        WindowKey[] windows = new WindowKey[shape.windowsPerRecord()];
        for (int at = 0; at < windows.length; at++) {
            windows[at] =
                    new WindowKey(firstEnd + (at - windows.length) * slide, firstEnd + at * slide, request.endpoint());
        }
        return Arrays.asList(windows);
    }

    private Fate placeInSession(Line line, Window.Session shape) {
        String endpoint = line.request().endpoint();
        WindowKey own = new WindowKey(line.time(), line.time() + shape.gap().toMillis(), endpoint);
        TreeMap<Long, WindowKey> sessions = sessionsByStart.computeIfAbsent(endpoint, unseen -> new TreeMap<>());
        List<WindowKey> touched = sessions.headMap(own.end(), true).descendingMap().values().stream()
                .takeWhile(session -> session.end() >= own.start())
                .toList();
        WindowKey merged = touched.stream()
                .reduce(
                        own,
                        (one, other) -> new WindowKey(
                                Math.min(one.start(), other.start()), Math.max(one.end(), other.end()), endpoint));
        if (isLate(timing == Timing.BATCH ? own : merged)) {
            return fate(line, List.of(), List.of(own));
        }
        List<Tally> parts = touched.stream().map(this::remove).toList();
        parts.forEach(part -> part.enter(line.step()));
        parts.forEach(open.tally(merged, line.step())::absorb);
        sessions.put(merged.start(), merged);
        return fate(line, List.of(merged), List.of());
    }

    private boolean isLate(WindowKey window) {
        return settings.mode() != Mode.COMPLETE && window.end() <= forLateness.time();
    }

    private void close(Step step, @Nullable Line after) {
        forLateness = forClosing;
        if (settings.mode() != Mode.COMPLETE && open.firstEnd().orElse(Long.MAX_VALUE) <= forClosing.time()) {
            WindowLifecycle.Closing closing = new WindowLifecycle.Closing(
                    step, forClosing, requireNonNull(latest).time(), after);
            for (Tally tally : open.endingBy(forClosing.time()).toList()) {
                closed.add(remove(tally.key()).lifecycle(closing));
            }
        }
    }

    private Tally remove(WindowKey window) {
        TreeMap<Long, WindowKey> sessions = sessionsByStart.get(window.endpoint());
        if (sessions != null) {
            sessions.remove(window.start());
        }
        return open.remove(window);
    }

    /** A watermark never goes back. */
    private Watermark behind(@Nullable Line line) {
        long time = line == null
                ? Times.FIRST
                : line.time() - settings.watermarkDelay().toMillis();
        return time > forClosing.time() ? new Watermark(time, line) : forClosing;
    }

    /** On the event clock. */
    public PartitionWatermarks<Line> watermarks() {
        return watermarks;
    }

    /** The windows in the order they closed, and then the open ones. */
    public List<WindowLifecycle> lifecycles() {
        return Stream.concat(closed.stream(), open.endingBy(Long.MAX_VALUE).map(tally -> tally.lifecycle(null)))
                .toList();
    }

    /** Hands over the windows that have closed, and forgets them. It is for a model that needs no history. */
    public List<WindowLifecycle> takeClosed() {
        List<WindowLifecycle> taken = List.copyOf(closed);
        closed.clear();
        return taken;
    }

    /** The watermark on which windows last closed, and against which the next record will be tested. */
    public Watermark watermark() {
        return forLateness;
    }

    /** The one on which the next step will close windows, whatever it brings. */
    public Watermark nextWatermark() {
        return forClosing;
    }

    public boolean hasClosedNothing() {
        return closed.isEmpty();
    }

    public Optional<Long> firstOpenEnd() {
        return open.firstEnd();
    }

    /** Counted directly: one for each record and window refused. */
    public long late() {
        return late;
    }

    /** The lines that count in no window. */
    public long lost() {
        return lost;
    }

    /** Those that count in some of their windows only. */
    public long partlyLost() {
        return partlyLost;
    }

    /** The most windows held at once. */
    public int mostOpen() {
        return mostOpen;
    }

    /** In append mode a window is added when it closes. In the others, each step replaces those that it changed. */
    public History history() {
        Map<Integer, List<WindowRow>> rows = new TreeMap<>();
        if (settings.mode() == Mode.APPEND) {
            for (WindowLifecycle lifecycle : lifecycles()) {
                int step = lifecycle.closing() == null
                        ? Change.DRAIN
                        : lifecycle.closing().step().number();
                rows.computeIfAbsent(step, first -> new ArrayList<>()).add(lifecycle.row());
            }
        } else {
            changedInStep.forEach(windows -> rows.put(rows.size(), windows));
        }
        WindowHistory history = new WindowHistory(settings);
        rows.forEach(history::add);
        return history.of(steps);
    }

    public Prediction prediction() {
        return new Prediction(
                history(),
                "late",
                late,
                side -> Windows.of(settings, side).accounts().late());
    }
}
