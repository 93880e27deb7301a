package tidemark.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.history.Step;
import tidemark.intake.Batching;
import tidemark.intake.Delivery;
import tidemark.intake.InputSpec;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.job.Side;
import tidemark.notation.Names;
import tidemark.protocol.Order;
import tidemark.recording.Recording;
import tidemark.recording.Schedule;
import tidemark.report.Console;
import tidemark.report.terminal.ProgressLine;
import tidemark.rows.Rows;
import tidemark.runfolder.Layout;
import tidemark.runfolder.SideFolder;
import tidemark.side.CheckpointIdentity;
import tidemark.side.Task;
import tidemark.sides.Sides;
import tidemark.storedrun.Manifest;

/** What must hold before a run goes on from its checkpoints, and the replay for a side whose checkpoint no longer fits. */
record Resumption(Recording recording, Sides sides, Console console) {
    private static final String AFRESH = " Nothing was changed. To start afresh, run without --resume.";

    /** While this mark lies beside a side's old files, whatever is in their place was made by the replay. */
    private static final String ALL_ASIDE = "complete";

    interface Commitment {
        void make() throws IOException;
    }

    /** The files of an input that the run has not had, to be batched as before unless the user says otherwise. */
    Delivery rest(Plan plan, InputSpec spec, Manifest earlier) throws IOException {
        Set<String> taken = recording.schedule().files();
        Map<String, Path> files = spec.files();
        files.keySet().removeAll(taken);
        Batching asked = plan.batching(spec);
        Batching batching = asked != null ? asked : earlier.batching();
        if (spec.isTopic() && (batching == null || batching instanceof Batching.ByFiles)) {
            batching = new Batching.Whole();
        } else if (batching == null || (plan.live() != null && batching instanceof Batching.ByLines)) {
            batching = new Batching.ByFiles(recording.job().stepFormat().filesPerBatch());
        } else if (batching instanceof Batching.AsScheduled given) {
            batching = new Batching.AsScheduled(new Schedule(given.schedule().entries().stream()
                    .dropWhile(entry -> !taken.isEmpty() && taken.containsAll(entry.files()) && hasRead(entry))
                    .toList()));
        }
        return new Delivery(
                spec,
                List.copyOf(files.values()),
                batching,
                plan.mayMerge(spec) && (asked != null || earlier.mayMerge()));
    }

    private boolean hasRead(Schedule.Entry entry) {
        return entry.topics().entrySet().stream()
                .allMatch(wanted -> recording
                        .schedule()
                        .reached(wanted.getKey())
                        .filter(read -> read.covers(wanted.getValue()))
                        .isPresent());
    }

    /** Everything that can be told without an engine. Each engine would take these mistakes in silence, or badly. */
    void check(Manifest earlier, Manifest now, List<InputSpec> specs, Map<String, Rows> tables) throws IOException {
        Layout layout = recording.layout();
        Map<String, String> before = options(earlier, now);
        Map<String, String> after = options(now, now);
        for (String name : Lists.join(List.copyOf(after.keySet()), List.copyOf(before.keySet()))) {
            if (!Objects.equals(before.get(name), after.get(name))) {
                throw refusal("the run had " + name + " " + before.getOrDefault(name, "(none)") + ", and this one has "
                        + after.getOrDefault(name, "(none)")
                        + ". A checkpoint's state fits only the settings that made it.");
            }
        }
        Map<String, Rows> used = layout.readTables(recording.job());
        tables.forEach((name, table) -> {
            if (!table.equals(used.get(name))) {
                throw refusal((now.brought() == null ? "--" : "") + name
                        + " is not the table that the run used, which is kept as " + layout.table(name) + ".");
            }
        });
        Map<String, Path> input = new HashMap<>();
        for (InputSpec spec : specs) {
            input.putAll(spec.files());
            if (!spec.isTopic() && recording.schedule().reached(spec.stream()).isPresent()) {
                throw refusal("the run read a topic, and this one is given " + spec.address() + ".");
            }
        }
        for (String name : recording.schedule().filesOnDisk()) {
            Path file = input.get(name);
            if (file == null
                    || !Fingerprint.of(file).equals(earlier.inputFiles().get(name))) {
                throw refusal("the input was reset or edited: " + name
                        + (file == null
                                ? " is gone from "
                                        + specs.stream()
                                                .map(each -> each.address().toString())
                                                .collect(Collectors.joining(" and "))
                                : " has changed")
                        + " since the run counted it.");
            }
        }
        for (Step step : recording.schedule().steps()) {
            if (!Files.exists(recording.steps().file(step))) {
                throw refusal("the run folder is damaged: the file of step " + step.number() + " is missing from "
                        + recording.steps().path() + ".");
            }
        }
        if (recording.steps().released().size() > recording.schedule().entries().size()) {
            throw refusal(
                    "the run folder is damaged: " + layout.schedule() + " lacks steps that the engines have read.");
        }
    }

    /** Asks each side whether it can go on from its state. One whose state is damaged is refused. */
    Map<Side, CheckpointIdentity.Mismatch> outdated() throws IOException {
        putBack();
        Map<Side, CheckpointIdentity.Mismatch> outdated = new LinkedHashMap<>();
        try {
            sides.ask(Order.Verb.CHECK, tasks(sides.current()), Sides.Listener.NONE)
                    .forEach((side, report) -> outdated.computeIfAbsent(
                            side, unseen -> report.answer().mismatch()));
        } catch (RuntimeException failure) {
            sides.stop();
            putBack();
            throw failure;
        }
        return outdated;
    }

    /**
     * Runs the steps that these sides have had again, into new state. Their old files wait aside until that succeeds.
     *
     * @param commitment made at the last moment at which everything can still be put back
     */
    void replay(Map<Side, CheckpointIdentity.Mismatch> outdated, Commitment commitment) throws IOException {
        List<Side> replayed = List.copyOf(outdated.keySet());
        List<Task> tasks = tasks(replayed);
        outdated.forEach(
                (side, why) -> console.result(console.messages().get("replay." + Names.of(why), side.title())));
        try {
            for (Task task : tasks) {
                for (Path file : task.folder().files()) {
                    Disk.move(file, task.folder().previous().view(Disk.name(file)));
                }
                Files.createDirectories(task.folder().previous().view(ALL_ASIDE));
            }
            if (!tasks.isEmpty()) {
                // Spark takes files by date, and a copy of the folder may have lost those.
                recording.steps().release(recording.steps().released());
                try (ProgressLine progress = new ProgressLine(
                        console,
                        recording.job(),
                        replayed,
                        recording.steps().released().size())) {
                    sides.ask(Order.Verb.FINISH, tasks, progress);
                }
            }
        } catch (IOException | RuntimeException failure) {
            sides.stop();
            putBack();
            throw failure;
        }
        commitment.make();
        for (Task task : tasks) {
            Path discarded = task.scratch();
            Disk.move(task.folder().previous().root(), discarded);
            Disk.delete(discarded);
        }
    }

    /** Undoes a check or a replay that failed, or was killed. */
    private void putBack() throws IOException {
        for (Task task : tasks(sides.current())) {
            SideFolder aside = task.folder().previous();
            if (Files.exists(aside.view(ALL_ASIDE))) {
                for (Path made : task.folder().files()) {
                    Disk.delete(made);
                }
                Disk.delete(aside.view(ALL_ASIDE));
            }
            for (Path file : aside.files()) {
                Disk.move(file, task.folder().view(Disk.name(file)));
            }
            Disk.delete(aside.root());
            task.clearScratch();
        }
    }

    private List<Task> tasks(List<Side> of) {
        return of.stream()
                .map(side -> new Task(side, recording.job(), recording.layout()))
                .toList();
    }

    private static Map<String, String> options(Manifest run, Manifest now) {
        Map<String, String> options = new LinkedHashMap<>();
        Map<String, String> settings = new LinkedHashMap<>(run.settings());
        // Format 1 stored every job's settings with each.
        if (run.format() == 1) {
            settings.keySet().retainAll(now.settings().keySet());
        }
        settings.forEach((name, value) ->
                options.put(name.equals("job") ? "the job" : (run.brought() == null ? "--" : "") + name, value));
        if (run.brought() != null) {
            run.brought()
                    .reading()
                    .forEach((input, reading) -> reading.options()
                            .forEach((name, value) -> options.put(name.replace("--", input + "."), value)));
        }
        options.put("--sides", String.join(",", run.sides()));
        options.putAll(run.reading().options());
        return options;
    }

    private static Refusal refusal(String cause) {
        return new Refusal("Cannot resume: " + cause + AFRESH);
    }
}
