package tidemark.logs.check;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.job.Side;
import tidemark.logs.LogsJob;
import tidemark.logs.Window;
import tidemark.logs.model.Life;
import tidemark.logs.model.WindowKey;
import tidemark.logs.model.WindowRow;
import tidemark.text.Durations;
import tidemark.verdict.Status;
import tidemark.verdict.Timing;

/** Looks for the job with the fewest mistakes that reproduces a submission exactly. */
final class Examiner {
    private static final int LARGEST_BATCH_TRIED = 30;
    private static final List<Duration> USUAL_DELAYS = Stream.of(
                    "0s", "2s", "5s", "10s", "20s", "30s", "1m", "2m", "3m", "4m", "5m", "10m", "15m", "20m", "30m",
                    "1h", "2h")
            .map(Durations::parse)
            .toList();

    private record Match(Theory theory, Set<Mistake> mistakes) {}

    private final Pieces pieces;
    private final LogsJob settings;
    private final Theory right;
    private final boolean batchesKnown;
    private final long zoneShift;
    private final Submission submission;
    private final Set<WindowRow> counts;

    /** With known batches, no other grouping is tried. */
    Examiner(Pieces pieces, LogsJob settings, Grouping asked, boolean batchesKnown, Submission written) {
        this.pieces = pieces;
        this.settings = settings;
        this.batchesKnown = batchesKnown;
        right = new Theory(asked, settings.watermarkDelay(), Timing.of(Side.FLINK_DATASTREAM, settings.clock()), false);
        zoneShift =
                written.zoneShift(pieces.counts(right).stream().map(Life::row).toList());
        submission = written.without(zoneShift);
        counts = withoutP95(submission.rows());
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
            return new Finding(
                    couldBeUnevenBatches() ? Status.UNKNOWN : Status.DIFFER,
                    null,
                    Set.of(),
                    zoneShift,
                    submission,
                    expected);
        }
        Status status = !best.mistakes().isEmpty() ? Status.DIFFER : counts.isEmpty() ? Status.UNKNOWN : Status.AGREE;
        return new Finding(status, best.theory(), best.mistakes(), zoneShift, submission, expected);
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
        Set<Grouping> groupings = new LinkedHashSet<>(List.of(right.grouping()));
        if (!batchesKnown && right.timing() == Timing.BATCH) {
            IntStream sizes = IntStream.concat(
                    IntStream.rangeClosed(1, Math.min(LARGEST_BATCH_TRIED, pieces.count())),
                    IntStream.of(pieces.count()));
            sizes.forEach(size -> Stream.of(false, true)
                    .forEach(pauses -> groupings.add(Grouping.even(pieces.count(), size, pauses))));
        }
        List<Duration> delays = Stream.concat(Stream.of(right.delay()), USUAL_DELAYS.stream())
                .distinct()
                .toList();
        List<Theory> theories = new ArrayList<>();
        for (boolean misses500 : List.of(false, true)) {
            for (Grouping grouping : groupings) {
                delays.forEach(delay -> theories.add(new Theory(grouping, delay, right.timing(), misses500)));
            }
            if (right.timing() == Timing.BATCH) {
                theories.add(new Theory(right.grouping(), right.delay(), Timing.EVENT, misses500));
            }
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
        addIf(mistakes, Mistake.WRITTEN_TWICE, counts.size() < submission.rows().size());
        addIf(mistakes, Mistake.RATE, !submission.wrongRates().isEmpty());
        return mistakes;
    }

    /** Windows close in order, so whenever the job ended, it wrote the first so many of them. */
    private @Nullable Match match(Theory theory) {
        List<Life> lives = pieces.counts(theory);
        int written = counts.size();
        int closed = closed(lives).size();
        if (written > lives.size() || !counts.equals(withoutP95(rows(lives.subList(0, written))))) {
            return null;
        }
        boolean flushed = written > closed;
        if (flushed
                ? written < lives.size()
                : written > 0
                        && written < closed
                        && lives.get(written).row().key().end()
                                == lives.get(written - 1).row().key().end()) {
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

    /**
     * Whatever the batches, a window holds its lines up to some file, and no fewer than with one file to a batch and
     * a pause after each. The windows that close in the end are the same.
     */
    private boolean couldBeUnevenBatches() {
        if (batchesKnown || right.timing() == Timing.EVENT || !mistakesOf(right).isEmpty()) {
            return false;
        }
        List<WindowRow> fewest = closed(
                pieces.counts(new Theory(Grouping.even(pieces.count(), 1, true), right.delay(), Timing.BATCH, false)));
        List<WindowRow> most = closed(pieces.counts(
                new Theory(Grouping.even(pieces.count(), pieces.count(), false), right.delay(), Timing.BATCH, false)));
        if (settings.window() instanceof Window.Session) {
            // Lines move a session's bounds, so only the total is tested.
            long total = WindowRow.sum(submission.rows(), WindowRow::requests);
            LongSummaryStatistics bounds = Stream.of(fewest, most)
                    .mapToLong(rows -> WindowRow.sum(rows, WindowRow::requests))
                    .summaryStatistics();
            return bounds.getMin() <= total && total <= bounds.getMax();
        }
        Map<WindowKey, Long> written =
                counts.stream().collect(Collectors.toMap(WindowRow::key, WindowRow::requests, Math::max));
        Map<WindowKey, Set<WindowRow>> possible = pieces.runningTotals();
        return written.size() == counts.size()
                && most.stream().map(WindowRow::key).collect(Collectors.toSet()).containsAll(written.keySet())
                && counts.stream()
                        .allMatch(row ->
                                possible.getOrDefault(row.key(), Set.of()).contains(row))
                && fewest.stream().allMatch(row -> written.getOrDefault(row.key(), 0L) >= row.requests());
    }

    private static List<WindowRow> closed(List<Life> lives) {
        return rows(lives.stream().filter(life -> life.closing() != null).toList());
    }

    private static List<WindowRow> rows(List<Life> lives) {
        return lives.stream().map(Life::row).toList();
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
