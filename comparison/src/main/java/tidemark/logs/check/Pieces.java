package tidemark.logs.check;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tidemark.history.Step;
import tidemark.job.Clock;
import tidemark.job.Mode;
import tidemark.logs.LogFormat;
import tidemark.logs.LogViews;
import tidemark.logs.LogsJob;
import tidemark.logs.Request;
import tidemark.logs.explain.LineGroups;
import tidemark.logs.model.Life;
import tidemark.logs.model.Line;
import tidemark.logs.model.WindowKey;
import tidemark.logs.model.WindowModel;
import tidemark.logs.model.WindowRow;
import tidemark.recording.Recording;
import tidemark.verdict.Timing;

/** The input in its smallest batches, ready to go through the model under many theories. */
final class Pieces {
    private final Recording recording;
    private final LogsJob settings;
    private final List<Step> pieces;
    private final Map<Boolean, List<LineGroups>> groups = new HashMap<>();

    Pieces(Recording recording, LogsJob settings) {
        this.recording = recording;
        this.settings = settings;
        pieces = recording.schedule().steps().stream()
                .filter(step -> !step.idle())
                .toList();
    }

    int count() {
        return pieces.size();
    }

    /** The windows that the theory gives, with their counts. Quick, but on the batch clock it leaves p95 out. */
    List<Life> counts(Theory theory) {
        if (theory.timing() == Timing.EVENT) {
            return inFull(theory);
        }
        List<LineGroups> ofPieces = groups.computeIfAbsent(
                theory.misses500(),
                misses500 -> pieces.stream()
                        .map(piece -> {
                            LineGroups lines = new LineGroups(settings.window());
                            read(piece, piece, misses500, lines::add);
                            return lines;
                        })
                        .toList());
        return run(theory, (model, piece, step) -> ofPieces.get(piece).feed(model));
    }

    List<Life> inFull(Theory theory) {
        return run(theory, (model, piece, step) -> read(pieces.get(piece), step, theory.misses500(), model::accept));
    }

    private interface Feeder {
        void feed(WindowModel model, int piece, Step step);
    }

    private List<Life> run(Theory theory, Feeder feeder) {
        WindowModel model = new WindowModel(settings.withWatermarkDelay(theory.delay()), theory.timing());
        List<List<Integer>> steps = theory.grouping().steps();
        for (int number = 0; number < steps.size(); number++) {
            Step step = new Step(number, number);
            steps.get(number).forEach(piece -> feeder.feed(model, piece, step));
            model.endStep(step);
        }
        return model.lives();
    }

    /** For each window, its requests and errors after each piece that adds to it. */
    Map<WindowKey, Set<WindowRow>> runningTotals() {
        LogsJob complete =
                new LogsJob(settings.window(), Duration.ZERO, Mode.COMPLETE, Clock.SHARED, settings.alertRule());
        WindowModel model = new WindowModel(complete, Timing.BATCH);
        for (Step piece : pieces) {
            requireNonNull(groups.get(false)).get(requireNonNull(piece.batch())).feed(model);
            model.endStep(piece);
        }
        return WindowRow.of(model.history().byBatch(LogViews.COUNTS, false)).stream()
                .collect(Collectors.groupingBy(WindowRow::key, Collectors.toSet()));
    }

    private void read(Step piece, Step step, boolean misses500, Consumer<Line> lines) {
        try {
            recording.replay(piece, (origin, recorded, record) -> {
                Request request = LogFormat.read(record);
                boolean missed = misses500 && request.status() == 500;
                lines.accept(new Line(
                        origin,
                        step,
                        missed ? new Request(request.time(), request.endpoint(), 200, request.latency()) : request));
            });
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
