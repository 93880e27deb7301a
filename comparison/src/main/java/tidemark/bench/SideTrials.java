package tidemark.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import tidemark.bench.Figures.Measure;
import tidemark.files.Disk;
import tidemark.history.Results;
import tidemark.history.Step;
import tidemark.intake.Batching;
import tidemark.intake.InputFiles;
import tidemark.job.Side;
import tidemark.recording.Recording;
import tidemark.side.Order;
import tidemark.side.Task;
import tidemark.sides.Engines;
import tidemark.sides.Installation;
import tidemark.sides.Sides;
import tidemark.sides.Workload;
import tidemark.text.Refusal;
import tidemark.verdict.Prediction;
import tidemark.verdict.Terms;
import tidemark.verdict.Timing;
import tidemark.verdict.Verdict;

/** One side alone, in a JVM of its own, on steps that are already recorded. */
record SideTrials(Installation installation, Figures figures) {
    void throughput(Side side, Input input) throws IOException {
        Task task = new Task(side, Input.SETTINGS, input.recording().layout());
        Disk.delete(task.folder().root());
        AtomicLong firstStep = new AtomicLong();
        long start = System.nanoTime();
        try (MemoryWatch memory = new MemoryWatch()) {
            try (Sides sides = start(task, input)) {
                sides.ask(
                        Order.Verb.FINISH,
                        List.of(task),
                        (which, done) -> firstStep.compareAndSet(0, done > 0 ? System.nanoTime() : 0));
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            requireAgreement(task, input.prediction());
            Bench.record(figures, input, side.title(), seconds, memory);
        }
        if (input.name().equals(Bench.COURSE)) {
            figures.add(input.name(), side.title(), Measure.START_UP_SECONDS, (firstStep.get() - start) / 1e9);
        }
        try (Stream<Path> files = Files.walk(task.folder().checkpoint())) {
            figures.add(
                    input.name(),
                    side.title(),
                    Measure.CHECKPOINT_KB,
                    files.filter(Files::isRegularFile)
                                    .mapToLong(file -> file.toFile().length())
                                    .sum()
                            / 1e3);
        }
    }

    /**
     * A file at a time, each followed by the pause in which its windows close, into a job that is running. The delay
     * runs from the file's arrival to the commit of those windows. The first file only warms the job up.
     */
    void live(Side side, Input input, Path folder) throws IOException {
        Disk.delete(folder);
        Recording recording = Input.record(folder, InputFiles.list(input.files()), new Batching.ByFiles(1), true);
        Task task = new Task(side, Input.SETTINGS, recording.layout());
        List<Step> steps = recording.schedule().steps();
        List<Double> delays = new ArrayList<>();
        try (Sides sides = start(task, input)) {
            for (int released = 2; released <= steps.size(); released += 2) {
                int awaited = released;
                recording.steps().release(steps.subList(released - 2, released));
                long arrival = System.nanoTime();
                sides.ask(
                        released == steps.size() ? Order.Verb.FINISH : Order.Verb.ADVANCE,
                        List.of(task),
                        (which, done) -> {
                            if (done == awaited && awaited > 2) {
                                delays.add((System.nanoTime() - arrival) / 1e6);
                            }
                        });
            }
        }
        requireAgreement(task, Input.predict(recording));
        delays.forEach(delay -> figures.add(input.name(), side.title(), Measure.LIVE_DELAY_MS, delay));
    }

    private Sides start(Task task, Input input) throws IOException {
        Sides sides = new Sides(installation, Engines.LOCAL);
        sides.open(List.of(task.side()), Workload.of(InputFiles.list(input.files()), 0));
        sides.logTo(task.layout());
        return sides;
    }

    private static void requireAgreement(Task task, Prediction model) throws IOException {
        Results results = task.folder().read(task.job());
        if (!Verdict.of(
                        task.job(),
                        Map.of(task.side(), results),
                        Map.of(Timing.BATCH, model),
                        Terms.of(task.job(), List.of()))
                .agrees()) {
            throw new Refusal(
                    task.side().title() + " differs from the model, so its timing does not count. Its results are in "
                            + task.folder().root());
        }
    }
}
