package tidemark.course.logs.check;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.Window;
import tidemark.course.logs.model.WindowLifecycle;
import tidemark.course.logs.model.WindowRow;
import tidemark.job.Side;
import tidemark.notation.Durations;
import tidemark.verdict.Status;
import tidemark.verdict.Timing;

/** Looks for the job with the fewest mistakes that reproduces a submission exactly. */
final class MistakeSearch {
    private static final List<Duration> USUAL_DELAYS = Stream.of(
                    "0s", "2s", "5s", "10s", "20s", "30s", "1m", "2m", "3m", "4m", "5m", "10m", "15m", "20m", "30m",
                    "1h", "2h")
            .map(Durations::parse)
            .toList();

    private record Match(Theory theory, Set<Mistake> mistakes) {}

    private final Pieces pieces;
    private final LogsSettings settings;
    private final Theory right;
    private final Batches batches;
    private final long zoneShift;
    private final Submission submission;
    private final Set<WindowRow> counts;
    private final boolean shiftIsNoZone;
    private final boolean firedTwice;

    MistakeSearch(Pieces pieces, LogsSettings settings, Batches batches, Submission written) {
        this.pieces = pieces;
        this.settings = settings;
        this.batches = batches;
        right = new Theory(
                batches.candidates().get(0),
                settings.watermarkDelay(),
                Timing.of(Side.FLINK_DATASTREAM, settings.clock()),
                false,
                0);
        zoneShift = written.zoneShift(
                pieces.counts(right).stream().map(WindowLifecycle::row).toList());
        submission = written.without(zoneShift);
        counts = withoutP95(submission.rows());
        shiftIsNoZone = zoneShift != 0
                && !written.zones().contains(-zoneShift)
                && !written.zones().contains(zoneShift);
        firedTwice = counts.stream().map(WindowRow::key).distinct().count() < counts.size();
    }

    Finding examine() {
        Match best = null;
        for (Theory theory : theories()) {
            if (best != null
                    && mistakesOf(theory).size()
                            >= best.mistakes().size() + (best.mistakes().contains(Mistake.STOPPED_EARLY) ? 1 : 0)) {
                break;
            }
            Match match = match(theory);
            if (match != null && (best == null || isLikelier(match, best))) {
                best = match;
            }
        }
        Theory fair = best == null || !best.mistakes().isEmpty() ? right : best.theory();
        List<WindowRow> expected = closed(pieces.inFull(fair));
        List<WindowRow> alerts = expected.stream()
                .filter(row -> settings.alertRule().fires(row.errors(), row.requests()))
                .toList();
        if (best == null && counts.equals(withoutP95(alerts))) {
            best = new Match(right, Set.of(Mistake.ALERTS_ONLY));
        }
        if (best == null) {
            return unexplained(expected);
        }
        // A wrong figure under a name that we guessed may be a right one under another.
        if (submission.takenAs() != null
                && !best.mistakes().isEmpty()
                && Set.of(Mistake.P95, Mistake.RATE).containsAll(best.mistakes())) {
            return new Finding(Status.UNKNOWN, null, Set.of(), false, zoneShift, submission, expected);
        }
        Status status = !best.mistakes().isEmpty() ? Status.DIFFER : counts.isEmpty() ? Status.UNKNOWN : Status.AGREE;
        return new Finding(status, best.theory(), best.mistakes(), false, zoneShift, submission, expected);
    }

    /** No theory fits. That makes the rows wrong only if no order and no batches could have given them. */
    private Finding unexplained(List<WindowRow> expected) {
        Set<Mistake> evident = mistakesOf(right);
        // Rows that fit nothing fit no better for being moved.
        evident.remove(Mistake.LABELS);
        AnyOrder any = new AnyOrder(pieces, right, counts, settings.window() instanceof Window.Session);
        boolean open = !batches.certain() && evident.isEmpty();
        boolean possible = open && (right.timing() == Timing.EVENT ? any.onlyLacksLines() : any.fitsWholeFiles());
        Status status = possible || submission.takenAs() != null ? Status.UNKNOWN : Status.DIFFER;
        return new Finding(status, null, evident, open && any.onlyLacksLines(), zoneShift, submission, expected);
    }

    /** Stopping early, with some batch size or other, can mimic a longer watermark. The asked batches then decide. */
    private boolean isLikelier(Match match, Match other) {
        int more = match.mistakes().size() - other.mistakes().size();
        return more < 0
                || (more == 0
                        && match.theory().grouping().equals(right.grouping())
                        && !other.theory().grouping().equals(right.grouping()));
    }

    /** Those with fewer mistakes first, and among them the asked batches first. */
    private List<Theory> theories() {
        // On the event clock only the order counts.
        List<Grouping> groupings = batches.candidates().stream()
                .filter(each -> right.timing() == Timing.BATCH
                        || each.equals(right.grouping())
                        || (each.piecesPerBatch() == 1 && !each.pauses()))
                .toList();
        List<Duration> delays = Stream.concat(Stream.of(right.delay()), USUAL_DELAYS.stream())
                .distinct()
                .toList();
        List<Theory> theories = new ArrayList<>();
        for (boolean misses500 : List.of(false, true)) {
            for (Grouping grouping : groupings) {
                delays.forEach(delay -> theories.add(new Theory(grouping, delay, right.timing(), misses500, 0)));
            }
            if (right.timing() == Timing.BATCH) {
                theories.add(new Theory(right.grouping(), right.delay(), Timing.EVENT, misses500, 0));
            }
        }
        if (!(settings.window() instanceof Window.Session)
                && Submission.ZONE_STEP % settings.window().slide().toMillis() != 0) {
            submission.zones().stream()
                    .flatMap(zone -> Stream.of(zone, -zone))
                    .filter(zone -> zone % settings.window().slide().toMillis() != 0)
                    .distinct()
                    .sorted(Comparator.comparingLong(zone -> Math.abs(zone + zoneShift)))
                    .forEach(zone -> Stream.of(right.timing(), Timing.EVENT)
                            .distinct()
                            .forEach(timing ->
                                    theories.add(new Theory(right.grouping(), right.delay(), timing, false, zone))));
        }
        theories.sort(
                Comparator.comparingInt((Theory theory) -> mistakesOf(theory).size())
                        .thenComparing(theory -> !theory.grouping().equals(right.grouping())));
        return theories;
    }

    private Set<Mistake> mistakesOf(Theory theory) {
        Set<Mistake> mistakes = EnumSet.noneOf(Mistake.class);
        addIf(mistakes, Mistake.WATERMARK, !theory.delay().equals(right.delay()));
        addIf(mistakes, Mistake.EVENT_CLOCK, theory.timing() != right.timing());
        addIf(mistakes, Mistake.STATUS_ABOVE_500, theory.misses500());
        addIf(mistakes, Mistake.LOCAL_DAYS, theory.zone() != 0);
        addIf(mistakes, Mistake.LABELS, shiftIsNoZone);
        addIf(mistakes, Mistake.FIRED_TWICE, firedTwice);
        addIf(mistakes, Mistake.WRITTEN_TWICE, counts.size() < submission.rows().size());
        addIf(mistakes, Mistake.RATE, !submission.wrongRates().isEmpty());
        return mistakes;
    }

    /** Windows close in order, so whenever the job ended, it wrote the first so many of them. */
    private @Nullable Match match(Theory theory) {
        List<WindowLifecycle> lifecycles = pieces.counts(theory);
        int written = counts.size();
        int closed = closed(lifecycles).size();
        if (written > lifecycles.size() || !counts.equals(withoutP95(rows(lifecycles.subList(0, written))))) {
            return null;
        }
        boolean flushed = written > closed;
        if (flushed
                ? written < lifecycles.size()
                : written > 0
                        && written < closed
                        && lifecycles.get(written).row().key().end()
                                == lifecycles.get(written - 1).row().key().end()) {
            return null;
        }
        Set<Mistake> mistakes = mistakesOf(theory);
        addIf(mistakes, Mistake.FLUSHED, flushed);
        addIf(mistakes, Mistake.STOPPED_EARLY, written < closed);
        if (submission.hasP95()) {
            Set<WindowRow> exact = Set.copyOf(rows(pieces.inFull(theory).subList(0, written)));
            addIf(
                    mistakes,
                    Mistake.P95,
                    !exact.containsAll(submission.rows())
                            || !submission.interpolated().isEmpty());
        }
        return new Match(theory, mistakes);
    }

    private static List<WindowRow> closed(List<WindowLifecycle> lifecycles) {
        return rows(lifecycles.stream()
                .filter(lifecycle -> lifecycle.closing() != null)
                .toList());
    }

    private static List<WindowRow> rows(List<WindowLifecycle> lifecycles) {
        return lifecycles.stream().map(WindowLifecycle::row).toList();
    }

    private static Set<WindowRow> withoutP95(List<WindowRow> rows) {
        return rows.stream().map(WindowRow::withoutP95).collect(Collectors.toSet());
    }

    private static void addIf(Set<Mistake> mistakes, Mistake mistake, boolean made) {
        if (made) {
            mistakes.add(mistake);
        }
    }
}
