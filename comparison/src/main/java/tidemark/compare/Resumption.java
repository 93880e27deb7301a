package tidemark.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.format.Disk;
import tidemark.format.Fingerprint;
import tidemark.format.ZoneTable;
import tidemark.intake.InputFiles;
import tidemark.job.Refusal;
import tidemark.job.Side;
import tidemark.recording.Recording;
import tidemark.run.Manifest;
import tidemark.schedule.Step;
import tidemark.side.Task;

/** The checks before a run goes on from its checkpoints. Each engine would take these mistakes in silence, or badly. */
final class Resumption {
    private static final String AFRESH = " Nothing was changed. To start afresh, run without --resume.";

    private Resumption() {}

    /** Everything that can be told without an engine. */
    static void check(Manifest earlier, Manifest now, Recording recording, @Nullable ZoneTable zones)
            throws IOException {
        if (!earlier.folder().equals(now.folder())) {
            throw refusal("the run was made in " + earlier.folder()
                    + ", and both engines' checkpoints name that path. Move it back.");
        }
        Map<String, String> before = options(earlier);
        options(now).forEach((name, value) -> {
            if (!value.equals(before.get(name))) {
                throw refusal("the run had " + name + " " + before.get(name) + ", and this one has " + value
                        + ". A checkpoint's state fits only the settings that made it.");
            }
        });
        Path zonesUsed = earlier.folder().resolve(Task.ZONES);
        if (zones != null && !zones.equals(ZoneTable.read(zonesUsed))) {
            throw refusal("the zone table is not the one that the run used, which is kept as " + zonesUsed + ".");
        }
        Map<String, Path> input =
                InputFiles.list(now.input()).stream().collect(Collectors.toMap(Disk::name, file -> file));
        for (String name : recording.schedule().files()) {
            Path file = input.get(name);
            if (file == null
                    || !Fingerprint.of(file).equals(earlier.inputFiles().get(name))) {
                throw refusal("the input was reset or edited: " + name
                        + (file == null ? " is gone from " + now.input() : " has changed")
                        + " since the run counted it.");
            }
        }
        for (Map.Entry<String, Fingerprint> stored : earlier.checkpointFiles().entrySet()) {
            Path file = earlier.folder().resolve(stored.getKey());
            if (!Files.isRegularFile(file) || !Fingerprint.of(file).equals(stored.getValue())) {
                throw refusal(
                        "the checkpoint is damaged: " + file + (Files.exists(file) ? " has changed." : " is missing."));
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
                    "the run folder is damaged: " + Recording.SCHEDULE + " lacks steps that the engines have read.");
        }
    }

    private static Map<String, String> options(Manifest run) {
        Map<String, String> options = new LinkedHashMap<>();
        run.settings()
                .toMap()
                .forEach((name, value) -> options.put(name.equals("job") ? "the job" : "--" + name, value));
        options.put("--sides", run.sides().stream().map(Side::toString).collect(Collectors.joining(",")));
        options.put("--pattern", Objects.requireNonNullElse(run.pattern(), "(none)"));
        return options;
    }

    private static Refusal refusal(String cause) {
        return new Refusal("Cannot resume: " + cause + AFRESH);
    }
}
