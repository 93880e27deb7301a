package tidemark.scenario.hunt;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.history.Results;
import tidemark.io.Disk;
import tidemark.io.Json;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.Recording;
import tidemark.report.Console;
import tidemark.report.Messages;
import tidemark.report.page.PageLinks;
import tidemark.run.job.ComparedJob;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.scenario.ScenarioRunner;
import tidemark.scenario.ScenarioWriter;
import tidemark.side.Interrupts;
import tidemark.sides.EngineShutdown;
import tidemark.sides.Workload;
import tidemark.storedrun.Manifest;
import tidemark.storedrun.Migration;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Status;
import tidemark.verdict.Terms;
import tidemark.verdict.Verdict;

/** Cuts the real input of a run that differs, or in which a side died, down to the fewest records on which it still does. */
public final class Shrink {
    private final ScenarioRunner runner;
    private final RunFolder run;
    private final Console console;

    /** Null if a side died. */
    private final @Nullable FoundDifference find;

    private final List<Side> needed;
    private final boolean partitionsCameLater;
    private Scenario smallest;
    private int trials;
    private volatile boolean interrupted;

    /** Judges the run again from its files. */
    public Shrink(ComparedJob ran, ScenarioRunner runner, RunFolder run, Manifest manifest, @Nullable Side died)
            throws IOException {
        this.runner = runner;
        this.run = run;
        console = runner.console();
        // A run's settings leave out an idleness of never, which may have been given in place of the job's own.
        runner.sides().stayWarm();
        ComparedJob compared = runner.output(
                ran.with(Map.of(Idleness.SETTING, Idleness.NEVER.toString())).with(manifest.settings()), run);
        Job job = compared.job();
        if (job.clock() == Clock.TEXTBOOK) {
            throw new Refusal("No two runs on the textbook clock need be alike, so none can be shrunk.");
        }
        if (!manifest.settings().entrySet().containsAll(job.settings().entrySet())) {
            throw new Refusal("The job's settings or columns have changed since the run. Compare again first.");
        }
        Recording recording = Recording.open(run.layout(), job);
        Migration.apply(manifest, recording);
        partitionsCameLater = job.clock() == Clock.NATIVE
                && recording.partitions().byStream().values().stream()
                        .flatMap(List::stream)
                        .anyMatch(each -> each.firstStep() > 0);
        find = died == null ? find(compared, recording) : null;
        needed = find == null ? List.of(requireNonNull(died)) : find.sides();
        smallest = Scenario.of(
                died == null
                        ? console.messages().get("shrink.title", job.name())
                        : console.messages().get("shrink.titleFails", died.title()),
                compared,
                recording);
    }

    private FoundDifference find(ComparedJob compared, Recording recording) throws IOException {
        Job job = recording.job();
        Map<Side, Results> results = new LinkedHashMap<>();
        for (Side side : runner.chosen()) {
            results.put(side, run.layout().of(side).read(job));
        }
        Verdict verdict =
                Verdict.of(job, results, compared.inputAnalysis(recording).predictions(), Terms.of(job, List.of()));
        return FoundDifference.in(verdict)
                .orElseThrow(() -> new Refusal("The sides in " + run.shown().root()
                        + " do not differ from each other, so there is nothing to shrink."));
    }

    public Status run() throws IOException {
        run.adoptSmallest();
        runner.sides().open(runner.chosen(), Workload.SHORT);
        Interrupts.onInterruptOrTermination(this::askToStop);
        console.note(console.messages().get("shrink.starting", size()));
        try (RunFolder trial = RunFolder.claim(run.draft().root())) {
            ScenarioRunner pair = runner.on(needed);
            Symptom symptom = find != null ? find : FoundFailure.of(smallest, pair, trial);
            start(symptom, pair, trial);
            Shrinker.shrink(smallest, List.of(), candidate -> fails(symptom, candidate, pair, trial));
            if (find != null && !needed.containsAll(runner.chosen())) {
                // On some other side, a smaller input may still differ.
                Shrinker.shrink(smallest, List.of(), candidate -> fails(symptom, candidate, runner, trial));
            }
        } catch (CancellationException stopped) {
            save();
            String said = ScenarioFile.fits(run.layout().smallest(), smallest) ? "shrink.stopped" : "shrink.tooLarge";
            console.result(console.messages()
                    .get(
                            said,
                            size(),
                            Console.word(run.shown().smallest())
                                    + runner.sides().engines().versionOptions()));
            return Status.DIFFER;
        }
        save();
        if (find != null) {
            runner.show(smallest, run.layout().smallest(), run.shown().smallestRun());
            PageLinks.set(
                    run.layout().page(),
                    Map.of("smallest", Disk.name(run.layout().smallestRun())));
        } else {
            console.result(smallest.events().stream()
                    .map(event -> event.origin().toString())
                    .toList());
        }
        console.result(console.messages()
                .get(
                        "shrink.done",
                        size(),
                        trials,
                        Console.word(run.shown().smallest())
                                + runner.sides().engines().versionOptions()));
        return Status.DIFFER;
    }

    /** With a guess if one holds, and otherwise with all. The job may have been edited since its run. */
    private void start(Symptom symptom, ScenarioRunner pair, RunFolder trial) throws IOException {
        for (Scenario guess : symptom.guesses(smallest)) {
            if (fails(symptom, guess, pair, trial)) {
                return;
            }
        }
        if (find != null
                && !find.isIn(pair.run(smallest, run.layout().smallest(), trial).verdict())) {
            throw new Refusal(
                    partitionsCameLater
                            ? "The sides differ only since a partition appeared during the run, and a scenario has all of its partitions from the start."
                            : "The sides no longer differ on this input: the job was mended since the run, or does not give the same rows each time.");
        }
    }

    private boolean fails(Symptom symptom, Scenario candidate, ScenarioRunner sides, RunFolder trial)
            throws IOException {
        if (interrupted) {
            throw new CancellationException();
        }
        trials++;
        boolean fails = symptom.isShownBy(candidate, sides, trial);
        if (fails) {
            smallest = candidate;
            console.note(console.messages().get("shrink.progress", trials, size()));
        }
        return fails;
    }

    private void save() throws IOException {
        new ScenarioWriter(smallest).write(run.layout().smallest());
        ObjectNode summary = Json.read(run.layout().summary(), ObjectNode.class);
        ArrayNode lines =
                summary.putObject("smallest").put("minimal", !interrupted).putArray("lines");
        smallest.events().forEach(event -> lines.add(event.origin().toString()));
        Json.write(run.layout().summary(), summary);
    }

    private String size() {
        Messages messages = console.messages();
        return messages.get(
                "shrink.size",
                messages.count(smallest.events().size(), "record"),
                messages.count(smallest.steps().size(), "step"));
    }

    private void askToStop() {
        if (interrupted) {
            EngineShutdown.now(Status.UNKNOWN.exitCode());
        }
        interrupted = true;
        console.note(console.messages().get("shrink.finishing"));
    }
}
