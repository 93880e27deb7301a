package tidemark.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tidemark.bench.Figures.Measure;
import tidemark.errors.Refusal;
import tidemark.history.Results;
import tidemark.history.Step;
import tidemark.installation.Preparation;
import tidemark.intake.Batching;
import tidemark.intake.files.InputFiles;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.protocol.Order;
import tidemark.recording.Recording;
import tidemark.side.Task;
import tidemark.sides.Engines;
import tidemark.sides.Sides;
import tidemark.sides.Workload;
import tidemark.verdict.Expected;
import tidemark.verdict.Prediction;
import tidemark.verdict.Terms;
import tidemark.verdict.Timing;
import tidemark.verdict.Verdict;

/** One side alone, in a JVM of its own, on steps that are already recorded. */
record SideTrials(BenchRunner runner) {
    void alone(Input input, Side side) throws IOException {
        alone(input.name(), input.recording(), side, Map.of(Timing.BATCH, input.prediction()), List.of());
    }

    /** The timing counts only if the side equals the model, or has what is expected. */
    void alone(String workload, Recording recording, Side side, Map<Timing, Prediction> model, List<Expected> expected)
            throws IOException {
        Task task = new Task(side, recording.job(), recording.layout());
        Disk.delete(task.folder().root());
        List<Double> stepsDoneAt = new ArrayList<>();
        try (Usage usage = new Usage()) {
            try (Sides sides = start(task)) {
                sides.ask(Order.Verb.FINISH, List.of(task), (which, done) -> {
                    if (done > 0) {
                        stepsDoneAt.add(usage.seconds());
                    }
                });
            }
            usage.noteAs(runner.figures(), workload, side.title());
            runner.figures()
                    .add(
                            workload,
                            side.title(),
                            Measure.LINES_PER_SECOND,
                            recording.schedule().records() / usage.seconds());
        }
        requireAgreement(task, model, expected);
        runner.figures().add(workload, side.title(), Measure.START_UP_SECONDS, stepsDoneAt.get(0));
        runner.figures()
                .add(
                        workload,
                        side.title(),
                        Measure.CHECKPOINT_KB,
                        Disk.tree(task.folder().checkpoint()).stream()
                                        .mapToLong(file -> file.toFile().length())
                                        .sum()
                                / 1e3);
    }

    /**
     * A file at a time, each followed by the pause in which its windows close, into a job that is running. The delay runs
     * from the file's arrival to the commit of those windows. The first file only warms the job up.
     */
    void liveDelays(Input input) throws IOException {
        for (Side side : Side.ALL) {
            Recording recording =
                    Input.record(runner.fresh("live"), InputFiles.list(input.files()), new Batching.ByFiles(1), true);
            Task task = new Task(side, recording.job(), recording.layout());
            List<Step> steps = recording.schedule().steps();
            try (Sides sides = start(task)) {
                for (int released = 2; released <= steps.size(); released += 2) {
                    int awaited = released;
                    recording.steps().release(steps.subList(released - 2, released));
                    long arrival = System.nanoTime();
                    sides.ask(
                            released == steps.size() ? Order.Verb.FINISH : Order.Verb.ADVANCE,
                            List.of(task),
                            (which, done) -> {
                                if (done == awaited && awaited > 2) {
                                    runner.figures()
                                            .add(
                                                    input.name(),
                                                    side.title(),
                                                    Measure.LIVE_DELAY_MS,
                                                    (System.nanoTime() - arrival) / 1e6);
                                }
                            });
                }
            }
            requireAgreement(task, Map.of(Timing.BATCH, Input.predict(recording)), List.of());
        }
    }

    private Sides start(Task task) throws IOException {
        Sides sides = new Sides(runner.installation(), Engines.LOCAL, Preparation.SILENT);
        sides.open(
                List.of(task.side()),
                Workload.of(task.job(), Disk.list(task.steps().path()), 0));
        sides.logTo(task.layout());
        return sides;
    }

    private static void requireAgreement(Task task, Map<Timing, Prediction> model, List<Expected> expected)
            throws IOException {
        Map<Side, Results> results = Map.of(task.side(), task.folder().read(task.job()));
        if (!Verdict.of(task.job(), results, model, Terms.of(task.job(), expected))
                .agrees()) {
            throw new Refusal(task.side().title()
                    + (model.isEmpty()
                            ? " gave no rows, or other rows than in the comparison"
                            : " differs from the model")
                    + ", so its timing does not count. Its results are in "
                    + task.folder().root());
        }
    }
}
