package tidemark.scenario;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.report.Console;
import tidemark.report.Messages;
import tidemark.report.page.IndexPage;
import tidemark.run.FailedRun;
import tidemark.run.job.ComparedJob;
import tidemark.sides.JobFailure;
import tidemark.sides.Sides;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Status;

/** The scenarios of one command, each with a run folder under one folder, and an index of them. */
public final class ScenarioSuite {

    private final ScenarioIndex scenarioIndex;
    private final Path out;
    private final Console console;
    private final Messages messages;
    private final Map<Path, Path> folders = new LinkedHashMap<>();
    private final Map<Path, Scenario> scenarios = new LinkedHashMap<>();
    private final Map<Path, IndexPage.Entry> done = new LinkedHashMap<>();

    public ScenarioSuite(Syllabus syllabus, List<Path> files, Path out, Console console) {
        this.out = out;
        this.console = console;
        messages = console.messages();
        scenarioIndex = new ScenarioIndex(syllabus, new IndexPage(out, messages));
        Map<String, Integer> seen = new HashMap<>();
        for (Path file : files) {
            int copy = seen.merge(Syllabus.nameOf(file), 1, Integer::sum);
            folders.putIfAbsent(file, out.resolve(Syllabus.nameOf(file) + (copy == 1 ? "" : "~" + copy)));
        }
    }

    public interface Reader {
        ComparedJob jobOf(Path file) throws IOException;
    }

    /**
     * Reads every file before any engine starts, so that a mistake shows at once.
     *
     * @param settings in place of the files' own
     * @param unfit why a job is to be left out, if it is
     */
    public void load(Reader reader, Map<String, String> settings, Function<ComparedJob, Optional<String>> unfit)
            throws IOException {
        for (Path file : folders.keySet()) {

            Scenario scenario = new ScenarioFile(reader.jobOf(file)).read(file, messages.locale());
            unfit.apply(scenario.compared())
                    .ifPresentOrElse(
                            why -> console.note(messages.get("note.leavingOut", Syllabus.nameOf(file), why)),
                            () -> scenarios.put(file, scenario.with(settings)));
        }
        folders.keySet().retainAll(scenarios.keySet());
    }

    public Status run(Sides sides) throws IOException {
        IndexPage index = scenarioIndex.index();
        if (scenarios.size() > 1 && index.isForeign()) {
            throw new Refusal(out
                    + " holds an index.html that Tidemark did not write, and will not replace. Choose another --out.");
        }
        sides.stayWarm();
        Status status = Status.AGREE;
        for (Map.Entry<Path, Scenario> each : scenarios.entrySet()) {
            status = status.worst(run(
                    each.getKey(),
                    each.getValue(),
                    new ScenarioRunner(each.getValue().job(), sides, console)));
        }
        List<IndexPage.Entry> failed =
                done.values().stream().filter(entry -> !entry.passed()).toList();
        console.result(messages.get("scenario.total", done.size() - failed.size(), failed.size(), out)
                + (index.read().size() > 1 ? " " + messages.get("scenario.index", index.file()) : ""));
        failed.forEach(entry -> console.result("  ✗ " + entry.name()));
        return status;
    }

    /** A job that fails keeps no other scenario from running. */
    private Status run(Path file, Scenario scenario, ScenarioRunner runner) throws IOException {
        Path folder = requireNonNull(folders.get(file));
        Status status;
        String said;
        // In case the command is killed before this scenario ends.
        scenarioIndex.withdraw(Disk.name(folder));
        try {
            Outcome outcome = runner.show(scenario, file, folder);
            status = outcome.passes() ? Status.AGREE : Status.DIFFER;
            said = !outcome.passes()
                    ? "index.unexpected"
                    : outcome.verdict().agrees() ? "index.agrees" : "index.differs";
        } catch (JobFailure failure) {
            new FailedRun(scenario.job().name(), failure, messages).withdraw(folder);
            console.note("tidemark: " + file + ": " + failure.getMessage());
            status = Status.UNKNOWN;
            said = "index.failed";
        }
        IndexPage.Entry entry = new IndexPage.Entry(
                Disk.name(folder), scenario.title(), scenario.teaches(), messages.get(said), status == Status.AGREE);
        done.put(file, entry);
        scenarioIndex.list(entry);
        return status;
    }

    /** After a failure, a scenario that it did not come to keeps no earlier verdict. */
    public void withdraw(FailedRun failure) throws IOException {
        for (Map.Entry<Path, Path> each : folders.entrySet()) {
            if (!done.containsKey(each.getKey())) {
                failure.withdraw(each.getValue());
                scenarioIndex.withdraw(Disk.name(each.getValue()));
            }
        }
    }
}
