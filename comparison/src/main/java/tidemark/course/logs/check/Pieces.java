package tidemark.course.logs.check;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tidemark.course.logs.explain.LineGroups;
import tidemark.course.logs.model.Line;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.WindowLifecycle;
import tidemark.course.logs.model.WindowModel;
import tidemark.history.Step;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;
import tidemark.recording.Recording;
import tidemark.verdict.Timing;

/** The input in its smallest batches, ready to go through the model under many theories. */
final class Pieces {
    private final Recording recording;
    private final LogsSettings settings;
    private final List<Step> pieces;
    private final Map<List<Object>, List<LineGroups>> groups = new HashMap<>();

    Pieces(Recording recording, LogsSettings settings) {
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
    List<WindowLifecycle> counts(Theory theory) {
        if (theory.timing() == Timing.EVENT) {
            return inFull(theory);
        }
        List<LineGroups> ofPieces = groups.computeIfAbsent(
                List.of(theory.misses500(), theory.zone()),
                unseen -> pieces.stream()
                        .map(piece -> {
                            LineGroups lines = new LineGroups(settings.window());
                            read(piece, piece, theory, lines::add);
                            return lines;
                        })
                        .toList());
        return run(theory, (model, piece, step) -> ofPieces.get(piece).feed(model));
    }

    List<WindowLifecycle> inFull(Theory theory) {
        return run(theory, (model, piece, step) -> read(pieces.get(piece), step, theory, model::accept));
    }

    private interface Feeder {
        void feed(WindowModel model, int piece, Step step);
    }

    private List<WindowLifecycle> run(Theory theory, Feeder feeder) {
        WindowModel model = new WindowModel(
                settings.withWatermarkDelay(theory.delay()),
                theory.timing(),
                recording.partitions().of(LogsSettings.NAME));
        List<List<Integer>> steps = theory.grouping().steps();
        for (int number = 0; number < steps.size(); number++) {
            Step step = new Step(number, number);
            steps.get(number).forEach(piece -> feeder.feed(model, piece, step));
            model.endStep(step);
        }
        return model.lifecycles();
    }

    private void read(Step piece, Step step, Theory theory, Consumer<Line> lines) {
        try {
            recording.replay(piece, (origin, recorded, record) -> {
                Request request = LogFormat.read(record);
                int status = theory.misses500() && request.status() == 500 ? 200 : request.status();
                lines.accept(new Line(
                        origin,
                        step,
                        new Request(request.time() + theory.zone(), request.endpoint(), status, request.latency())));
            });
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
